package mailread

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxMarkLines is room for each word of the end mark on a line of its own, with blank lines between.
const maxMarkLines = 6

func isMenuItem(l line) bool {
	number, _, found := strings.Cut(clip(l.text, len("999. ")), " ")
	return found && isItemNumber(number)
}

// isItemNumber knows "12." and "B)".
func isItemNumber(text string) bool {
	n := len(text) - 1
	if n < 1 || n > 3 || text[n] != '.' && text[n] != ')' {
		return false
	}
	return strings.Trim(text[:n], "0123456789") == "" || n == 1 && 'A' <= text[0] && text[0] <= 'H'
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

// opens reports whether a line is the first of a mail of ours.
func (m Marks) opens(l line) bool { return m.Start != "" && strings.HasPrefix(l.text, m.Start) }

func (r *reply) isStart(l line) bool { return r.ours.opens(l) }

// endOfOurMail returns the line after the next end mark, or len(r.lines).
func (r *reply) endOfOurMail(from int) int {
	end, _ := r.findEnd(from)
	return end
}

// findEnd allows for a mark that has been wrapped.
func (r *reply) findEnd(from int) (after int, found bool) {
	opening, _, _ := strings.Cut(r.ours.End, " ")
	mark := withoutSpaces(r.ours.End)
	for i := from; i < len(r.lines) && opening != ""; i++ {
		if !strings.Contains(r.lines[i].text, opening) {
			continue
		}
		var joined strings.Builder
		for last := i; last < min(len(r.lines), i+maxMarkLines); last++ {
			joined.WriteString(withoutSpaces(r.lines[last].text))
			if strings.Contains(joined.String(), mark) {
				return last + 1, true
			}
		}
	}
	return len(r.lines), false
}

func withoutSpaces(text string) string { return strings.ReplaceAll(text, " ", "") }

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
