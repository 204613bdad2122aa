package mailread

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxAttributionLines = 3

// A header block may open with a bare name or a subject, which have no shape.
var openingLabels = setOf(`from von de da van från fra frá od от від kimden lähettäjä feladó από
	差出人 送信者 发件人 寄件者 보낸사람 מאת من từ dari จาก subject betreff objet asunto oggetto onderwerp assunto`)

// dropIntroductions drops what programs write above a quote: header blocks,
// titled rules and attributions. A quote that has no marks goes with them.
func (r *reply) dropIntroductions() {
	lastQuoted := -1
	for i, l := range r.lines {
		if l.isQuoted() {
			lastQuoted = i
		}
	}
	for i := 0; i < len(r.lines); i++ {
		l := r.lines[i]
		if !l.hasText() || l.isQuoted() || isChat(l.text) {
			continue
		}
		if r.isStart(l) {
			i = r.endOfOurMail(i) - 1
		} else if end := r.headerBlock(i); end > i {
			r.drop(r.headingAbove(i), end)
			i = r.dropUnmarkedQuote(end) - 1
		} else if isTitledRule(l.text) {
			r.drop(i, i+1)
			if next := r.next(i+1, line.hasText); r.headerBlock(next) == next && !r.isSureAttribution(next) {
				i = r.dropUnmarkedQuote(i+1) - 1
			}
		} else if first, ok := r.attribution(i); ok {
			r.drop(first, i+1)
			// Before a marked quote, what follows was typed under the attribution.
			if lastQuoted < i {
				i = r.dropUnmarkedQuote(i+1) - 1
			}
		}
	}
}

// dropUnmarkedQuote drops from a line to the start of our mail, or else to the
// end, since nothing shows where another's mail stops. It returns where it got to.
func (r *reply) dropUnmarkedQuote(from int) int {
	if next := r.next(from, line.hasText); next == len(r.lines) || r.lines[next].isQuoted() {
		return from
	}
	to := r.next(from, func(l line) bool { return r.isStart(l) && !l.isQuoted() })
	r.drop(from, to)
	return to
}

// headerBlock returns the end of the header block that opens at first, or first.
func (r *reply) headerBlock(first int) int {
	if first == len(r.lines) || !r.opensHeaderBlock(first) {
		return first
	}
	fields, end := 0, first
	// A value may wrap, and some conversions put a blank line after each.
	for i := first; i < len(r.lines) && i <= end+2 && i < first+24; i++ {
		l := r.lines[i]
		if l.isQuoted() || r.isStart(l) {
			break
		}
		if _, _, ok := field(l.text); ok {
			fields, end = fields+1, i+1
		} else if i == first+1 && l.hasText() && !r.shape(i).hasAny(withAddress|withDate) && r.lines[first].width < minWrapWidth {
			break
		}
	}
	var seen shape
	for i := first; i < end; i++ {
		seen |= r.shape(i)
		isTelling := seen.hasAny(withDate | withTime | withOurName)
		if fields >= 3 && (isTelling || seen.hasAny(withAddress)) || fields == 2 && isTelling && seen.hasAny(withAddress) {
			return end
		}
	}
	return first
}

// opensHeaderBlock keeps a typed "move: 2" out of the block below it.
func (r *reply) opensHeaderBlock(i int) bool {
	label, value, ok := field(r.lines[i].text)
	if !ok {
		return false
	}
	if r.shape(i).hasAny(withAddress|withDate|withOurName) || openingLabels[strings.ToLower(strings.ReplaceAll(label, " ", ""))] {
		return true
	}
	if above := r.previous(i); above >= 0 && (isRule(r.lines[above].text) || isTitledRule(r.lines[above].text)) {
		return true
	}
	// A sender's name, with the date below it.
	initial, _ := utf8.DecodeRuneInString(value)
	return unicode.IsLetter(initial) && !unicode.IsLower(initial) && i+1 < len(r.lines) && r.shape(i+1).hasAny(withDate)
}

// headingAbove takes in a line such as "Begin forwarded message:".
func (r *reply) headingAbove(block int) int {
	if above := r.previous(block); above >= 0 && endsInColon(r.lines[above].text) && !isChat(r.lines[above].text) {
		return above
	}
	return block
}

func (r *reply) isSureAttribution(i int) bool {
	if i == len(r.lines) || !endsInColon(r.lines[i].text) {
		return false
	}
	_, seen := r.unwrap(i)
	return (seen.hasAny(withDate) && seen.hasAny(withTime|withAddress|withOurName)) ||
		(seen.hasAny(withAddress) && seen.hasAny(withTime|withOurName))
}

// attribution finds the first line of an attribution that ends on line last.
func (r *reply) attribution(last int) (first int, ok bool) {
	text := r.lines[last].text
	below := r.next(last+1, line.hasText)
	aboveQuote := below < len(r.lines) && (r.lines[below].isQuoted() || r.isStart(r.lines[below]))
	if len(text) > maxShapedBytes || (!aboveQuote && !endsInColon(text)) {
		return 0, false
	}
	first, seen := r.unwrap(last)
	if !aboveQuote {
		return first, r.isSureAttribution(last)
	}
	if endsInColon(text) {
		// Inside a quote, a colon alone proves nothing.
		above := r.previous(first)
		return first, above < 0 || !r.lines[above].isQuoted() || r.isStart(r.lines[below]) || seen != measured
	}
	if r.shape(last) == measured {
		return 0, false
	}
	return first, (seen.hasAny(withOurName) && r.isStart(r.lines[below])) ||
		(seen.hasAny(withAddress) && (strings.Contains(text, ">") || seen.hasAny(withTime|withOurName))) ||
		(seen.hasAny(withDate) && seen.hasAny(withTime|withAddress|withOurName))
}

// unwrap climbs from an attribution's last line for as long as the lines above
// bring what it still lacks. A typed line brings nothing, and so stays.
func (r *reply) unwrap(last int) (first int, seen shape) {
	first, seen = last, r.shape(last)
	for i := last - 1; i >= 0 && i > last-maxAttributionLines; i-- {
		l := r.lines[i]
		if !l.isTyped() || isChat(l.text) || endsInColon(l.text) {
			break
		}
		brings := r.shape(i) &^ seen
		switch {
		case brings.hasAny(withDate) && (r.shape(i).hasAny(withTime|withAddress|withOurName) || seen.hasAny(withTime) || l.width >= minWrapWidth),
			brings.hasAny(withAddress) && strings.ContainsAny(l.text, "<>[("),
			brings.hasAny(withOurName) && strings.HasPrefix(r.lines[i+1].text, "<"),
			strings.HasSuffix(l.text, "<"):
			first, seen = i, seen|r.shape(i)
		case r.shape(i) == measured && l.width < minWrapWidth/2:
			return first, seen
		}
	}
	return first, seen
}
