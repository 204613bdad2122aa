package mailread

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// No line that is worth reading as a move is longer.
	maxMisplacedBytes = 80
	// maxQuoteLines is more lines than a mail of ours has, even with the rules in it.
	maxQuoteLines = 400
)

// Misplaced is a line that may have been typed where it does not belong: under a
// rule, or inside a signature box or an unmarked quote. Most were not.
type Misplaced struct {
	Text string
	// Doubtful means that it stands where a part of our own text could: at the end of a wrapped line, or among cards.
	Doubtful bool
}

var (
	// Outlook puts the writer's name before what they type inside a quote.
	inlineName = regexp.MustCompile(`^\[\pL[\pL .,'-]{1,40}\]:? *`)
	// The number of an item, where it has a line to itself.
	itemNumber = regexp.MustCompile(`^(?:\d{1,3}|[A-H])[.)]$`)
)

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

// An unmarkedQuote is our newest mail, from its start mark to its end mark, with whatever was typed into it.
type unmarkedQuote struct {
	*reply
	// question is the line above the first choice.
	question int
	// fullAt is the width past which a line may have been broken.
	fullAt int
}

// insideQuote lists the lines that may have been typed into our newest mail,
// where that is quoted with no marks. Many are our own: only their words can tell.
func (r *reply) insideQuote() (found []Misplaced) {
	start := r.next(0, r.isStart)
	if start == len(r.lines) || r.lines[start].isQuoted() {
		return nil
	}
	lines := r.lines[start:r.endOfOurMail(start)]
	if !slices.ContainsFunc(lines, isMenuItem) {
		return nil
	}
	quote := unmarkedQuote{r, r.previous(r.next(start, isMenuItem)), min(minWrapWidth, widestProse(lines))}
	for i, tried := start+1, 0; i < start+len(lines)-1 && tried < maxQuoteLines; i++ {
		if l := r.lines[i]; !l.hasText() || l.isQuoted() || isMenuItem(l) || isLink(l.text) {
			continue
		}
		tried++
		if m, may := quote.misplacedAt(i); may && m.Text != "" && len(m.Text) <= maxMisplacedBytes && !slices.Contains(found, m) {
			found = append(found, m)
		}
	}
	return found
}

// widestProse leaves out links and other long words, which no program breaks.
func widestProse(lines []line) (widest int) {
	for _, l := range lines {
		if strings.Contains(l.text, " ") && !strings.Contains(l.text, "://") {
			widest = max(widest, l.width)
		}
	}
	return widest
}

func (q unmarkedQuote) misplacedAt(i int) (_ Misplaced, may bool) {
	l := q.lines[i]
	text := l.text
	if strings.HasPrefix(text, "[") {
		text = text[len(inlineName.FindString(text)):]
	}
	if mark := strings.LastIndexByte(text, '?'); mark >= 0 && i == q.question {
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

// isFull reports whether the first word of the next line would not have fitted on a line.
func (q unmarkedQuote) isFull(i int) bool {
	l := q.lines[i]
	word, _, _ := strings.Cut(q.lines[i+1].text, " ")
	canWrap := l.width > 0 && (l.width <= maxWrapWidth || l.width >= smtpWrapWidth)
	return canWrap && l.hasText() && word != "" && l.width+1+columns(word) > q.fullAt
}

// mayBeWrapped reports whether a line could go on with the sentence above it.
func (q unmarkedQuote) mayBeWrapped(i int) bool {
	if before := q.lines[q.previous(i)].text; len(before) <= len("999.") && itemNumber.MatchString(before) {
		return true
	}
	above := q.lines[i-1].text
	return q.isFull(i-1) && (!endsSentence(above) && !isLink(above) || q.isInChat(i-1))
}

// isInChat looks for the colon and quotation mark that open another player's words, which can have any shape.
func (q unmarkedQuote) isInChat(i int) bool {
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

func (q unmarkedQuote) isBesideMenu(i int) bool {
	above := q.previous(i)
	if isLink(q.lines[above].text) {
		above = q.previous(above)
	}
	below := q.next(i+1, line.hasText)
	return isMenuItem(q.lines[above]) || below < len(q.lines) && isMenuItem(q.lines[below])
}

func (q unmarkedQuote) isAmongCards(i int) bool {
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

func endsSentence(text string) bool { return endsInAny(text, ".!?)") }
