package mailread

import (
	"strings"
)

// A reply is a body whose lines are ruled out step by step.
type reply struct {
	lines  []line
	shapes []shape
	ours   Marks
	name   string // ours, as it may stand in an attribution
}

// A writing is what was found in a body. See [Mail].
type writing struct {
	typed     string
	misplaced []Misplaced
	endings   []Ending
}

func readLines(lines []line, ours Marks) writing {
	r := reply{ours: ours, name: strings.TrimFunc(ours.Start, func(c rune) bool { return !isWordy(c) })}
	r.lines = unglue(splitAtStart(lines, ours.Start))
	r.shapes = make([]shape, len(r.lines))
	r.dropIntroductions()
	r.dropOurMail()
	r.dropContinuations()
	misplaced := append(r.underRule(), r.insideQuote()...)
	r.dropSignatures()
	return writing{typed: r.text(), misplaced: misplaced}
}

func (r *reply) drop(from, to int) {
	for i := from; i < to; i++ {
		if r.lines[i].role != quoted {
			r.lines[i].role = dropped
		}
	}
}

// next finds the first line at or after from that matches, or len(r.lines).
func (r *reply) next(from int, match func(line) bool) int {
	for from < len(r.lines) && !match(r.lines[from]) {
		from++
	}
	return from
}

// previous finds the last line with text before i, or -1.
func (r *reply) previous(i int) int {
	for i--; i >= 0 && !r.lines[i].hasText(); {
		i--
	}
	return i
}

// text joins the typed lines, with one blank line wherever something lay between.
func (r *reply) text() string {
	var text strings.Builder
	last := -1
	for i, l := range r.lines {
		if !l.isTyped() {
			continue
		}
		switch {
		case last < 0:
		case last < i-1:
			text.WriteString("\n\n")
		case !r.lines[last].flows:
			text.WriteByte('\n')
		case !r.lines[last].glued:
			text.WriteByte(' ')
		}
		text.WriteString(l.text)
		last = i
	}
	return strings.TrimSpace(clip(text.String(), maxTypedBytes))
}
