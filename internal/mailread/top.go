package mailread

import (
	"bytes"
	"slices"
	"strings"
)

// Most replies are a few words on top of a long quote. These find the top without decoding the rest.

// plainTop is a plain part as far as our start mark, if that is quoted and nothing is typed below the first quote mark.
func plainTop(p *part, ours Marks) (top *part, found bool) {
	opening := []byte("\n> " + ours.Start)
	at := bytes.Index(p.body, opening)
	if at < 0 || ours.Start == "" || !endsInOneQuote(p) {
		return p, false
	}
	top = new(*p)
	top.body = p.body[:at+len(opening)]
	return top, true
}

// endsInOneQuote reads a part as it was sent. In quoted-printable a line that
// ends in "=" goes on, and "=0A" or "=0D" hides a line end.
func endsInOneQuote(p *part) bool {
	encoded := p.transferEncoding() == "quoted-printable"
	var quoting, goesOn bool
	for l := range bytes.Lines(p.body) {
		l = bytes.TrimRight(l, " \r\n")
		if bytes.IndexByte(l, '\r') >= 0 || encoded && bytes.Contains(l, []byte("=0")) {
			return false
		}
		if len(l) > 0 && !goesOn {
			if quoting && l[0] != '>' {
				return false
			}
			quoting = l[0] == '>'
		}
		goesOn = encoded && bytes.HasSuffix(l, []byte("="))
	}
	return quoting
}

// htmlTop is the other form of a text that has a [plainTop], ended in the same way. It is "" if it could add nothing.
func (b *budget) htmlTop(p *part, plain []line, ours Marks) string {
	top, found := p.above("<blockquote", *b)
	switch {
	case !found:
		return b.text(p)
	case opensAs(top, plain) && !mentions(top, signatureContainers):
		return ""
	}
	*b -= budget(len(top))
	return p.inUTF8(top) + "<blockquote>" + ours.Start
}

// repeatsUnmarkedReply reports whether some HTML shows no more than the plain text
// does: words on top of our mail, which neither form marks as a quote.
func repeatsUnmarkedReply(p *part, plain []line, ours Marks) bool {
	start := slices.IndexFunc(plain, func(l line) bool { return ours.Start != "" && strings.HasPrefix(l.text, ours.Start) })
	if start < 1 || slices.ContainsFunc(plain, line.isQuoted) {
		return false
	}
	top, found := p.above(ours.Start, maxBodyBytes)
	return found && opensAs(top, plain) && !mentions(top, signatureContainers, quoteContainers, quoteWrappers, quoteTags)
}

// above decodes a part only as far as it must, to give what stands before a mark.
func (p *part) above(mark string, most budget) (top []byte, found bool) {
	// The mark can mostly be seen before decoding, which gives the size at once.
	for size := budget(max(512, bytes.Index(p.body, []byte(mark))+len(mark))); size < most; size *= 4 {
		head := size // a copy, since decoding uses a budget up
		if top, _, found = bytes.Cut(head.content(p), []byte(mark)); found || int(size) >= len(p.body) {
			break
		}
	}
	return top, found
}

// opensAs reports that some HTML has the plain text's first line by itself, so that it does not run on.
func opensAs(markup []byte, plain []line) bool {
	own := withoutBanners(plain)
	return len(own) > 0 && own[0].hasText() && !own[0].flows && bytes.Contains(markup, []byte(">"+own[0].text+"<"))
}

// mentions finds any of some names anywhere in HTML, which is far quicker than finding its tags.
func mentions(markup []byte, sets ...map[string]bool) bool {
	text := string(bytes.ToLower(markup))
	for _, set := range sets {
		for name := range set {
			if strings.Contains(text, name) {
				return true
			}
		}
	}
	return false
}
