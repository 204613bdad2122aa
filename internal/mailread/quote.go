package mailread

import (
	"slices"
	"strings"
)

// maxQuoteLines is more lines with text than a mail of ours has, even with the rules in it.
const maxQuoteLines = 400

// A quote is our newest mail as it came back, with whatever was typed into it.
type quote struct {
	*reply
	// first and last are the lines of its marks.
	first, last int
	// question is the line above the first choice.
	question int
	// fullAt is the width past which a line may have been broken.
	fullAt int
}

// findQuote passes over a mail with no choices, since nobody would type into that.
func (r *reply) findQuote() (_ quote, found bool) {
	start := r.next(0, r.isStart)
	lines := r.lines[start:r.endOfOurMail(start)]
	choice := slices.IndexFunc(lines, isMenuItem)
	if choice < 0 {
		return quote{}, false
	}
	return quote{r, start, start + len(lines) - 1, r.previous(start + choice), min(minWrapWidth, widestProse(lines))}, true
}

func (q quote) isMarked() bool { return q.lines[q.first].isQuoted() }

// inside yields each line between the marks that has text, and is marked as the quote is.
func (q quote) inside(yield func(int, line) bool) {
	for i, count := q.first+1, 0; i < q.last && count < maxQuoteLines; i++ {
		if l := q.lines[i]; l.hasText() && l.isQuoted() == q.isMarked() {
			if count++; !yield(i, l) {
				return
			}
		}
	}
}

// widestProse leaves out links and other long words, which no program breaks.
func widestProse(lines []line) (widest int) {
	for _, l := range lines {
		if l.width > widest && strings.Contains(l.text, " ") && !strings.Contains(l.text, "://") {
			widest = l.width
		}
	}
	return widest
}

// isFull reports whether the first word of the next line would not have fitted on a line.
func (q quote) isFull(i int) bool {
	l := q.lines[i]
	word, _, _ := strings.Cut(q.lines[i+1].text, " ")
	canWrap := l.width > 0 && (l.width <= maxWrapWidth || l.width >= smtpWrapWidth)
	return canWrap && l.hasText() && word != "" && l.width+1+columns(word) > q.fullAt
}

// mayBeWrapped reports whether a line could go on with the sentence above it.
func (q quote) mayBeWrapped(i int) bool {
	if isItemNumber(q.lines[q.previous(i)].text) {
		return true
	}
	above := q.lines[i-1].text
	return q.isFull(i-1) && (!endsSentence(above) && !isLink(above) || q.isInChat(i-1))
}

// isInChat looks for the colon and quotation mark that open another player's words, which can have any shape.
func (q quote) isInChat(i int) bool {
	for ; ; i-- {
		text, goesOn := q.lines[i].text, i > 0 && q.isFull(i-1)
		if containsAny(text, `: “`, `: "`) || goesOn && opensWithAny(text, `“`, `"`) {
			return true
		}
		if !goesOn {
			return false
		}
	}
}

func endsSentence(text string) bool { return endsInAny(text, ".!?)") }

func (q quote) isAboveMenu(i int) bool {
	below := q.next(i+1, line.hasText)
	return below < len(q.lines) && isMenuItem(q.lines[below])
}
