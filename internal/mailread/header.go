package mailread

import (
	"net/textproto"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jhillyerd/enmime/v2"
	"golang.org/x/net/idna"
)

const maxFieldBytes = 16 << 10

var (
	addressPattern = regexp.MustCompile(`[\pL\pN_][\pL\pN._%+='-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)*`)
	// Display names and comments may hold what looks like an address.
	namePattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\([^()]*\)`)
)

// fromField is not From where a list has put its own address there, to pass DMARC.
func fromField(header textproto.MIMEHeader) string {
	if isFromList(header) && hasField(header, "X-Original-From") {
		return "X-Original-From"
	}
	return "From"
}

func sender(header textproto.MIMEHeader) string {
	name := fromField(header)
	if from := addressesIn(header, name); len(from) == 1 && len(header.Values(name)) == 1 {
		return from[0]
	}
	return ""
}

func addressesIn(header textproto.MIMEHeader, names ...string) []string {
	var found []string
	for _, name := range names {
		values := header.Values(name)
		for _, value := range values[:min(len(values), maxListed)] {
			found = append(found, addresses(clip(value, maxFieldBytes))...)
		}
	}
	return distinct(found)
}

// addresses reads a list by hand, because strict parsers give up on a whole
// field for one name in a wrong charset or with an unquoted comma.
func addresses(list string) []string {
	var found []string
	if strings.ContainsAny(list, `"(`) {
		list = namePattern.ReplaceAllString(list, " ")
	}
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		if open := strings.IndexByte(entry, '<'); open >= 0 {
			entry = entry[open:]
		}
		for word := range strings.FieldsFuncSeq(entry, func(r rune) bool { return r <= ' ' || strings.ContainsRune("<>:", r) }) {
			found = append(found, bare(word))
		}
	}
	return distinct(found)
}

// bare gives an address its one spelling, or "" if it is no address.
func bare(address string) string {
	if len(address) > 320 || !utf8.ValidString(address) {
		return ""
	}
	local, domain, _ := strings.Cut(strings.ToLower(address), "@")
	if local == "" || domain == "" || strings.Contains(domain, "@") {
		return ""
	}
	if !isASCII(domain) {
		var err error
		if domain, err = idna.Lookup.ToASCII(domain); err != nil {
			return ""
		}
	}
	return local + "@" + strings.TrimSuffix(domain, ".")
}

func messageIDs(value string) []string {
	var ids []string
	for rest, more := value, true; more; {
		var before string
		before, rest, more = strings.Cut(rest, ">")
		open := strings.LastIndexByte(before, '<')
		if id := before[open+1:]; more && open >= 0 && id != "" && !strings.ContainsAny(id, " \t\r\n\f") {
			ids = append(ids, id)
		}
	}
	if ids == nil {
		// Some programs leave the brackets out.
		ids = slices.DeleteFunc(strings.Fields(value), func(word string) bool {
			return !strings.Contains(word, "@") || strings.ContainsAny(word, "<>")
		})
	}
	return slices.DeleteFunc(ids, func(id string) bool { return len(id) > 998 || !utf8.ValidString(id) })
}

func ownID(header textproto.MIMEHeader) string {
	if ids := messageIDs(header.Get("Message-Id")); len(ids) > 0 {
		return ids[0]
	}
	return ""
}

func answered(header textproto.MIMEHeader) []string {
	references := messageIDs(strings.Join(header.Values("References"), " "))
	slices.Reverse(references)
	return distinct(append(messageIDs(header.Get("In-Reply-To")), references...))
}

func subjectLine(header textproto.MIMEHeader) string { return oneLine(header.Get("Subject")) }

// subject is in lower case.
func subject(header textproto.MIMEHeader) string { return strings.ToLower(subjectLine(header)) }

func senderName(header textproto.MIMEHeader) string {
	if name, _, named := strings.Cut(header.Get(fromField(header)), "<"); named {
		return strings.Trim(oneLine(name), `"' `)
	}
	return ""
}

// oneLine decodes a field's text.
func oneLine(value string) string {
	text := strings.ToValidUTF8(tidy(enmime.DecodeRFC2047(clip(value, 1000))), "")
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// keyword is a field's value without parameters or comments, in lower case.
func keyword(header textproto.MIMEHeader, name string) string {
	value := header.Get(name)
	if end := strings.IndexAny(value, ";( \t"); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(value)
}

func hasField(header textproto.MIMEHeader, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return len(header.Values(name)) > 0 })
}

// distinct keeps the first of each item, up to maxListed, and no empty one.
func distinct(items []string) []string {
	var kept []string
	for _, item := range items {
		if item != "" && len(kept) < maxListed && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
