package mailread

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var menuItem = regexp.MustCompile(`^(?:\d{1,3}|[A-H])[.)] +\S`)

func isMenuItem(l line) bool {
	return strings.ContainsAny(clip(l.text, len("999.")), ".)") && menuItem.MatchString(l.text)
}

// splitAtStart copies the lines so that the start mark always opens one,
// except where it stands in a field such as a quoted subject.
func splitAtStart(lines []line, start string) []line {
	split := make([]line, 0, len(lines))
	for _, l := range lines {
		at := strings.Index(l.text, start)
		if _, _, isField := field(l.text[:max(at, 0)]); at > 0 && !isField {
			before := line{text: strings.TrimSpace(l.text[:at]), role: l.role}
			if strings.ContainsFunc(before.text, isWordy) {
				split = append(split, before)
			}
			l.text = l.text[at:]
		}
		split = append(split, l)
	}
	return split
}

func (r *reply) isStart(l line) bool {
	return r.ours.Start != "" && strings.HasPrefix(l.text, r.ours.Start)
}

// endOfOurMail returns the line after the next end mark, or len(r.lines).
func (r *reply) endOfOurMail(from int) int {
	end, _ := r.findEnd(from)
	return end
}

// findEnd remembers its last answer, since each pass over a reply asks for it.
func (r *reply) findEnd(from int) (after int, found bool) {
	if r.lastEnd.from != from || r.lastEnd.after == 0 {
		r.lastEnd.from = from
		r.lastEnd.after, r.lastEnd.found = r.searchForEnd(from)
	}
	return r.lastEnd.after, r.lastEnd.found
}

// searchForEnd ignores spaces, because the mark may have been wrapped.
func (r *reply) searchForEnd(from int) (after int, found bool) {
	mark := []byte(strings.ReplaceAll(r.ours.End, " ", ""))
	var tail []byte
	for i := from; i < len(r.lines) && len(mark) > 0; i++ {
		tail = slices.Delete(tail, 0, max(0, len(tail)-len(mark)))
		for _, b := range []byte(r.lines[i].text) {
			if b != ' ' {
				tail = append(tail, b)
			}
		}
		if bytes.Contains(tail, mark) {
			return i + 1, true
		}
	}
	return len(r.lines), false
}

// dropOurMail is the last defence: between our marks, only lines that plainly
// interrupt a marked quote are typed.
func (r *reply) dropOurMail() {
	for i := 0; i < len(r.lines); i++ {
		l := r.lines[i]
		switch {
		case r.isStart(l), r.ours.Start != "" && l.role == fresh && strings.Contains(l.text, r.ours.Start):
			end, whole := r.findEnd(i)
			if l.isQuoted() {
				r.dropUnlessInterrupting(i, end, whole)
			} else {
				r.drop(i, end)
			}
			i = end - 1
		case r.isEnd(l):
			r.drop(i, i+1)
		}
	}
}

func (r *reply) dropUnlessInterrupting(start, end int, whole bool) {
	quotedText := map[string]bool{}
	for _, l := range r.lines[start:end] {
		if l.isQuoted() {
			quotedText[l.text] = true
		}
	}
	// Our first line has lost its mark, and so has a line of our menu unless it was copied from the quote.
	// Where marks were lost, the lines around it have lost theirs too.
	lostMark := func(l line) bool {
		return isMenuItem(l) && !quotedText[l.text] || strings.Contains(l.text, r.ours.Start)
	}
	gap := start
	for i := start; i < end; i++ {
		if r.lines[i].isQuoted() {
			if slices.ContainsFunc(r.lines[gap:i], lostMark) {
				r.drop(gap, i)
			}
			gap = i + 1
		}
	}
	if whole || !r.isBelowTrimmedQuote(gap, len(quotedText)) || slices.ContainsFunc(r.lines[gap:end], lostMark) {
		r.drop(gap, end)
	}
}

// isBelowTrimmedQuote tells typed lines, under a quote whose end was cut away,
// from the rest of our mail with its marks lost.
func (r *reply) isBelowTrimmedQuote(from, quotedLines int) bool {
	first := r.next(from, line.hasText)
	if first == len(r.lines) {
		return false
	}
	// One marked line does not show that marks are being kept. Our own lines open with a capital.
	initial, _ := utf8.DecodeRuneInString(r.lines[first].text)
	return quotedLines > 2 || !unicode.IsUpper(initial)
}
