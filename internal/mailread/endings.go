package mailread

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Ending is a part of a line in the quote, where the writer may have added words of their own. Few did.
type Ending struct {
	Text string
	Look Look
	// Choice is the number or letter of the choice that the line belongs to, if any.
	Choice string
}

// Look is what an [Ending] seems to be by its shape alone.
type Look int

// The looks.
const (
	// Added is where people write: on a short line of its own, after a link or a choice, or in place of a whole sentence.
	Added Look = iota
	// Sentence is a whole one, as we would write it.
	Sentence
	// Row is a whole line that has no sentence, such as one of the board.
	Row
	// Label is all that follows a move's number. Only the move can tell where our part of it ends.
	Label
)

const maxEndingBytes = 200

// An endingList gathers the endings of a quote, line by line.
type endingList struct {
	quote
	all    []Ending
	choice string
}

// endingsIn lists the endings in our newest mail, however that is quoted.
func endingsIn(lines []line, ours Marks) []Ending {
	// Some programs put stars around what was bold.
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].text = strings.TrimSpace(strings.ReplaceAll(lines[i].text, "*", ""))
	}
	q, found := (&reply{lines: lines, ours: ours}).findQuote()
	if !found {
		return nil
	}
	list := endingList{quote: q, all: make([]Ending, 0, min(q.last-q.first, maxQuoteLines)/2)}
	for i, l := range q.inside {
		list.read(i, l)
	}
	return list.all
}

func (e *endingList) add(text string, look Look) {
	if text = strings.TrimSpace(text); text != "" && len(text) <= maxEndingBytes && len(e.all) < maxQuoteLines {
		e.all = append(e.all, Ending{text, look, e.choice})
	}
}

func (e *endingList) read(i int, l line) {
	text, opensChoice := l.text, isMenuItem(l)
	if opensChoice {
		number, rest, _ := strings.Cut(text, " ")
		e.choice, text = strings.TrimRight(number, ".)"), rest
	} else if !e.lines[i-1].hasText() {
		e.choice = ""
	}
	if !opensChoice && !isLink(text) && !strings.HasPrefix(text, "Risk: ") && !e.mayBeWrapped(i) {
		// A line of the writer's own may stand under a choice. Nothing below it belongs to that choice.
		if e.couldBeTyped(i) {
			e.add(text, lookOfLine(text))
		}
		e.choice = ""
	}
	if e.choice == "" && e.isInChat(i) {
		if end := strings.LastIndex(text, "”"); end >= 0 && !e.goesOn(i) {
			e.add(text[end+len("”"):], Sentence)
		}
		return
	}
	text, afterLink := cutAtLink(text)
	first, rest := cutSentence(text)
	switch {
	case opensChoice && unicode.IsDigit(rune(l.text[0])):
		e.add(text, Label)
	case rest != "":
		e.addSentences(strings.Replace(rest, "(Advised)", "", 1), e.wrappedRest(i))
	case endsSentence(first) || e.goesOn(i) && !isTitledRow(first):
		if strings.Contains(first, " I ") { // no line of ours has that
			e.add(first+e.wrappedRest(i), Sentence)
		}
	case e.choice == "" && e.isAboveMenu(i) && strings.Contains(first, ": "):
		e.add(first[strings.LastIndex(first, ": ")+1:], Added)
	default:
		e.add(first, Row)
	}
	if !strings.Contains(afterLink, "://") {
		e.add(afterLink, Added)
	}
}

func (e *endingList) addSentences(rest, wrappedRest string) {
	for rest != "" {
		var text string
		text, rest = cutSentence(rest)
		initial, _ := utf8.DecodeRuneInString(text)
		isBrokenOff := wrappedRest != "" && rest == "" && !endsSentence(text)
		switch {
		case unicode.IsLower(initial), !isBrokenOff && (e.choice != "" || !endsSentence(text) || isBrief(text)):
			e.add(text, Added)
		case isBrokenOff:
			e.add(text+wrappedRest, Sentence)
		default:
			e.add(text, Sentence)
		}
	}
}

// wrappedRest is as much of the next line as may finish this one's sentence, after a space.
func (q quote) wrappedRest(i int) string {
	if !q.goesOn(i) {
		return ""
	}
	rest, _ := cutSentence(q.lines[i+1].text)
	return " " + rest
}

// couldBeTyped knows a short line with one thing to say, where no part of our own text would stand alone.
func (q quote) couldBeTyped(i int) bool {
	own, may := q.misplacedAt(i)
	return may && !own.Doubtful && own.Text == q.lines[i].text && len(own.Text) <= maxMisplacedBytes && !containsAny(own.Text, ":", ". ")
}

// lookOfLine takes a long sentence with a capital for one of ours.
func lookOfLine(text string) Look {
	const longestOrder = 40
	if initial, _ := utf8.DecodeRuneInString(text); len(text) > longestOrder && unicode.IsUpper(initial) {
		return Sentence
	}
	return Added
}

// goesOn reports whether the next line may be the wrapped rest of this one.
func (q quote) goesOn(i int) bool {
	next := q.lines[i+1]
	return q.isFull(i) && !isLink(next.text) && !isMenuItem(next) && !strings.HasPrefix(next.text, "- ") && !isTitledRow(next.text)
}

// isTitledRow knows "Risk: none" and a row of the board.
func isTitledRow(text string) bool {
	name, _, found := strings.Cut(text, ": ")
	initial, _ := utf8.DecodeRuneInString(name)
	return found && unicode.IsUpper(initial) && !strings.ContainsAny(name, ".,")
}

// cutSentence does not take the "?" of a face-down card for the end of one.
func cutSentence(text string) (first, rest string) {
	for i := 2; i < len(text); i++ {
		if text[i] == ' ' && (text[i-1] == '.' || text[i-1] == '?' || text[i-1] == '!') && text[i-2] != ' ' {
			return text[:i], strings.TrimLeft(text[i:], " ")
		}
	}
	return text, ""
}
