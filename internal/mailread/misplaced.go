package mailread

import (
	"regexp"
	"slices"
	"strings"
)

// No line that is worth reading as a move is longer.
const maxMisplacedBytes = 80

var (
	// Outlook puts the writer's name before what they type inside a quote.
	inlineName = regexp.MustCompile(`^\[\pL[\pL .,'-]{1,40}\]:? *`)
	// The number of an item, where it has a line to itself.
	itemNumber = regexp.MustCompile(`^(?:\d{1,3}|[A-H])[.)]$`)
)

// topOfSignature is the first line of a signature box that opens the body.
// On a phone, a tap just above the signature puts the cursor inside that box.
func topOfSignature(lines []line) []string {
	if len(lines) == 0 || lines[0].role != signature || len(lines[0].text) > maxMisplacedBytes {
		return nil
	}
	return []string{lines[0].text}
}

// underRule is the line below the first rule. That opens a footer, unless the
// rule closes a banner that is not known as one.
func (r *reply) underRule() []string {
	rule := r.next(0, func(l line) bool { return l.isTyped() && isRule(l.text) })
	below := r.next(min(rule+1, len(r.lines)), line.hasText)
	if below == len(r.lines) || !r.lines[below].isTyped() || len(r.lines[below].text) > maxMisplacedBytes {
		return nil
	}
	return []string{r.lines[below].text}
}

// insideQuote lists the lines that may have been typed into our newest mail,
// where that is quoted with no marks. Many are our own: only their words can tell.
func (r *reply) insideQuote() []string {
	start := r.next(0, r.isStart)
	if start == len(r.lines) || r.lines[start].isQuoted() {
		return nil
	}
	quote := r.lines[start:r.endOfOurMail(start)]
	if !slices.ContainsFunc(quote, isMenuItem) {
		return nil
	}
	var found []string
	question := r.previous(r.next(start, isMenuItem))
	for i := start + 1; i < start+len(quote)-1 && len(found) < maxListed; i++ {
		l := r.lines[i]
		if !l.hasText() || l.isQuoted() || isMenuItem(l) || isLink(l.text) {
			continue
		}
		text := l.text[len(inlineName.FindString(l.text)):]
		if mark := strings.LastIndexByte(text, '?'); mark >= 0 && i == question {
			text = strings.TrimSpace(text[mark+1:])
		} else if r.mayBeWrapped(i) || isBrief(text) && !r.isBesideMenu(i) {
			continue
		}
		if len(text) <= maxMisplacedBytes {
			found = append(found, text)
		}
	}
	return distinct(found)
}

// mayBeWrapped keeps out the end of a long line, such as another player's chat.
func (r *reply) mayBeWrapped(i int) bool {
	above := r.lines[i-1]
	if next := r.next(i+1, line.hasText); isLink(above.text) || endsInAny(above.text, "?") && next < len(r.lines) && isMenuItem(r.lines[next]) {
		return false
	}
	word, _, _ := strings.Cut(r.lines[i].text, " ")
	return itemNumber.MatchString(r.lines[r.previous(i)].text) || above.hasText() && above.width+1+columns(word) > minWrapWidth
}

// isBesideMenu tells a typed number or letter from a card on the board, which stands among others.
func (r *reply) isBesideMenu(i int) bool {
	above, below := r.previous(i), r.next(i+1, line.hasText)
	if below == len(r.lines) || isBrief(r.lines[above].text) || isBrief(r.lines[below].text) {
		return false
	}
	if isLink(r.lines[above].text) {
		above = r.previous(above)
	}
	return isMenuItem(r.lines[above]) || isMenuItem(r.lines[below])
}

// isBrief knows a number or a letter.
func isBrief(text string) bool { return len(strings.TrimRight(text, ".)")) <= 2 }
