package mailread

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	blockTags = setOf(`address article aside blockquote body caption center dd details div dl dt fieldset figure
		footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section table tbody tfoot thead tr ul`)
	voidTags   = setOf(`area base br col embed hr img input link meta param source track wbr`)
	unseenTags = setOf(`iframe noembed noframes noscript script select style svg template textarea title xml`)

	// Classes, ids and names, in lower case.
	quoteContainers = setOf(`yahoo_quoted olk_src_body_section moz-forward-container zmail_extra
		blockquote_zmail mail-editor-reference-message-container ms-outlook-mobile-reference-message
		quote quoted-content quoted-text isreplycontent isforwardcontent ntes-mailmaster-quote`)
	// An answer typed inside the quote is in these, but outside their blockquotes.
	quoteWrappers = setOf(`gmail_quote protonmail_quote`)
	// A tag and a type that mark a quote by themselves.
	quoteTags         = setOf(`blockquote cite`)
	captionContainers = setOf(`gmail_attr`)
	// Not AppleMailSignature: phones put typed text in it too.
	signatureContainers = setOf(`gmail_signature gmail_signature_prefix moz-signature signature _rc_sig
		protonmail_signature_block ms-outlook-mobile-signature composer_signature ymail_android_signature
		zmail_signature_below messagesignaturesection`)
)

// A tag is a start tag, with the few attributes that matter.
type tag struct {
	name   string
	names  []string
	style  string // in lower case, without spaces, each rule between semicolons
	hidden bool
	cites  bool
	number int
}

func readTag(tokens *html.Tokenizer) tag {
	name, more := tokens.TagName()
	t := tag{name: string(name)}
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "class", "id", "name":
			t.names = append(t.names, strings.Fields(strings.ToLower(string(value)))...)
		case "style":
			rules := strings.Join(strings.Fields(strings.ToLower(string(value))), "")
			t.style = ";" + strings.ReplaceAll(rules, "!important", "") + ";"
		case "hidden":
			t.hidden = true
		case "type":
			t.cites = strings.EqualFold(string(value), "cite")
		case "start", "value":
			t.number, _ = strconv.Atoi(clip(string(value), 6))
		}
	}
	return t
}

func (t tag) isNamed(set map[string]bool) bool {
	return slices.ContainsFunc(t.names, func(name string) bool { return set[strings.TrimPrefix(name, "x_")] })
}

func (t tag) role() role {
	switch {
	case t.name == "blockquote", t.cites, t.isNamed(quoteContainers):
		return quoted
	case t.isNamed(signatureContainers):
		return signature
	case t.isNamed(captionContainers):
		return caption
	}
	return fresh
}

func (t tag) isHidden() bool {
	if t.hidden || unseenTags[t.name] {
		return true
	}
	for rule := range strings.SplitSeq(t.style, ";") {
		switch property, value, _ := strings.Cut(rule, ":"); property {
		case "display", "visibility", "mso-hide":
			if value == "none" || value == "hidden" || value == "all" {
				return true
			}
		case "font-size", "opacity", "max-height":
			if strings.HasPrefix(value, "0") && !strings.ContainsAny(value, "123456789") {
				return true
			}
		}
	}
	return false
}

func (t tag) keepsLineEnds() bool {
	return t.name == "pre" || strings.Contains(t.style, ";white-space:pre")
}

// impliesEnd says whether a start tag ends an element that is still open.
func impliesEnd(start, open string) bool {
	switch open {
	case "p":
		return blockTags[start]
	case "td", "th":
		return start == "td" || start == "th" || start == "tr"
	case "dd", "dt":
		return start == "dd" || start == "dt"
	case "li", "tr", "option", "a":
		return start == open
	}
	return false
}
