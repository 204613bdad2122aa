package mailread

import (
	"bytes"
	"maps"
	"slices"
	"strings"
)

// Most replies are a few words on top of a long quote, in two forms. These spare the decoding of most of the HTML.

// endsInOurQuote reports whether our mail is marked as a quote, and nothing is typed below the first quote mark.
func endsInOurQuote(plain []line, ours Marks) bool {
	first := slices.IndexFunc(plain, line.isQuoted)
	return first >= 0 && !slices.ContainsFunc(plain[first:], line.isTyped) && slices.ContainsFunc(plain[first:], ours.opens)
}

// htmlTop is the HTML of a reply that [endsInOurQuote], as far as that quote. It is "" if it could add nothing.
func (b *budget) htmlTop(p *part, plain []line, ours Marks) string {
	top, found := p.above("<blockquote", *b)
	switch {
	case !found:
		return b.text(p)
	case hasFirstLineAlone(top, plain) && !mentions(top, signatureSigns):
		return ""
	}
	*b -= budget(len(top))
	return p.inUTF8(top) + "<blockquote>" + ours.Start
}

// repeatsUnmarkedReply reports whether some HTML shows no more than the plain text
// does: words on top of our mail, which neither form marks as a quote.
func repeatsUnmarkedReply(p *part, plain []line, ours Marks) bool {
	start := slices.IndexFunc(plain, ours.opens)
	if start < 1 || slices.ContainsFunc(plain, line.isQuoted) {
		return false
	}
	top, found := p.above(ours.Start, maxBodyBytes)
	return found && hasFirstLineAlone(top, plain) && !mentions(top, containerSigns)
}

// above decodes a part only as far as it must, to give what stands before a mark.
func (p *part) above(mark string, most budget) (top []byte, found bool) {
	// The mark can mostly be seen before decoding, which gives the size at once.
	for size := budget(max(256, bytes.Index(p.body, []byte(mark))+len(mark))); size < most; size *= 4 {
		head := size // a copy, since decoding uses a budget up
		if top, _, found = bytes.Cut(head.content(p), []byte(mark)); found || int(size) >= len(p.body) {
			break
		}
	}
	return top, found
}

// hasFirstLineAlone reports whether some HTML shows that the plain text's first line does not run on.
func hasFirstLineAlone(markup []byte, plain []line) bool {
	own := withoutBanners(plain)
	return len(own) > 0 && own[0].hasText() && !own[0].flows && bytes.Contains(markup, []byte(">"+own[0].text+"<"))
}

var (
	signatureSigns = shortestOf(signatureContainers)
	containerSigns = shortestOf(signatureContainers, quoteContainers, quoteWrappers, quoteTags)
)

// shortestOf leaves out each name that has another in it.
func shortestOf(sets ...map[string]bool) []string {
	var names []string
	for _, set := range sets {
		names = slices.AppendSeq(names, maps.Keys(set))
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return other != name && strings.Contains(name, other) })
	})
}

// mentions finds any of some names anywhere in HTML, which is far quicker than finding its tags.
func mentions(markup []byte, names []string) bool {
	return containsAny(strings.ToLower(string(markup)), names...)
}
