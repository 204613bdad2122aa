package mailread

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// No line that is worth reading as a move is longer.
const maxMisplacedBytes = 80

// Misplaced is a line that may have been typed where it does not belong: under a
// rule, or inside a signature box or an unmarked quote. Most were not.
type Misplaced struct {
	Text string
	// Doubtful means that it stands where a part of our own text could: at the end of a wrapped line, or among cards.
	Doubtful bool
}

// Outlook puts the writer's name before what they type inside a quote.
var inlineName = regexp.MustCompile(`^\[\pL[\pL .,'-]{1,40}\]:? *`)

// topOfSignature is the first line of a signature box that opens the body.
// On a phone, a tap just above the signature puts the cursor inside that box.
func topOfSignature(lines []line) []Misplaced {
	if len(lines) == 0 || lines[0].role != signature || len(lines[0].text) > maxMisplacedBytes {
		return nil
	}
	return []Misplaced{{Text: lines[0].text}}
}

// underRule is the line below the first rule. That opens a footer, unless the
// rule closes a banner that is not known as one.
func (r *reply) underRule() []Misplaced {
	rule := r.next(0, func(l line) bool { return l.isTyped() && isRule(l.text) })
	below := r.next(min(rule+1, len(r.lines)), line.hasText)
	if below == len(r.lines) || !r.lines[below].isTyped() || len(r.lines[below].text) > maxMisplacedBytes {
		return nil
	}
	return []Misplaced{{Text: r.lines[below].text}}
}

// insideQuote lists the lines that may have been typed into our newest mail,
// where that is quoted with no marks. Many are our own: only their words can tell.
func (r *reply) insideQuote() (found []Misplaced) {
	q, hasQuote := r.findQuote()
	if !hasQuote || q.isMarked() {
		return nil
	}
	for i, l := range q.inside {
		if isMenuItem(l) || isLink(l.text) {
			continue
		}
		if m, may := q.misplacedAt(i); may && m.Text != "" && len(m.Text) <= maxMisplacedBytes && !slices.Contains(found, m) {
			found = append(found, m)
		}
	}
	return found
}

func (q quote) misplacedAt(i int) (_ Misplaced, may bool) {
	l := q.lines[i]
	text := l.text
	if strings.HasPrefix(text, "[") {
		text = text[len(inlineName.FindString(text)):]
	}
	if mark := strings.LastIndexByte(text, '?'); mark >= 0 && mark < len(text)-1 && i == q.question {
		return Misplaced{strings.TrimSpace(text[mark+1:]), q.isInChat(i)}, true
	}
	wrapped := q.mayBeWrapped(i)
	// The rest of a sentence of ours either ends it, or is broken in its turn.
	if initial, _ := utf8.DecodeRuneInString(text); wrapped && !unicode.IsUpper(initial) && (endsSentence(text) || q.isFull(i)) {
		return Misplaced{}, false
	}
	if !isBrief(text) {
		// A long line may be the start of a sentence of ours.
		return Misplaced{text, wrapped || q.isFull(i) && l.width > q.fullAt/2}, true
	}
	isNumber := strings.ContainsFunc(text, unicode.IsDigit)
	if q.isAmongCards(i) {
		return Misplaced{text, true}, !isNumber
	}
	return Misplaced{text, wrapped || isNumber && !q.isBesideMenu(i)}, true
}

func (q quote) isBesideMenu(i int) bool {
	above := q.previous(i)
	if isLink(q.lines[above].text) {
		above = q.previous(above)
	}
	return isMenuItem(q.lines[above]) || q.isAboveMenu(i)
}

func (q quote) isAmongCards(i int) bool {
	below := q.next(i+1, line.hasText)
	return isRowOfCards(q.lines[q.previous(i)]) || below == len(q.lines) || isRowOfCards(q.lines[below])
}

// isRowOfCards knows "Wild 2 ? ? 5", and a card that has a line to itself.
func isRowOfCards(l line) bool {
	const longestCard = 5
	words := strings.Fields(l.text)
	named := slices.DeleteFunc(slices.Clone(words), isBrief)
	return !isMenuItem(l) && 2*len(named) < len(words) && !slices.ContainsFunc(named, func(word string) bool { return len(word) > longestCard })
}

// isBrief knows a number or a letter.
func isBrief(text string) bool { return len(strings.TrimRight(text, ".)")) <= 2 }
