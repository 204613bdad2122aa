package replies

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
)

// A line that was typed inside the signature box or the quote lies among lines of our own, or of a signature.

var (
	shortAnswer = regexp.MustCompile(`(?i)^(?:\d{1,2}|[a-d]|yes|no|this one|that one)(?:\?|,? (?:please|thanks)\b.*)?$`)
	firstPerson = regexp.MustCompile(`\b(?:I|my|me)\b`)
	// Our own lines are full of these, and a typed move has none.
	ourPunctuation = regexp.MustCompile(`^- |[:;“”"(\[♥♡]|[.?] `)
)

// maxNameBytes is room for a line that only names a move: "Duchess von Gristle please".
const maxNameBytes = 32

// A search tells the misplaced words of one reply from our own.
type search struct {
	*reading
	hasOrdersOnTop bool
	// tableText and rulesText are "" until they are needed.
	tableText, rulesText string
	// asking is what asks for something, and secondThoughts any other "No wait" or "Actually B".
	asking         []find
	secondThoughts []string
}

// A find is misplaced words that ask for something.
type find struct {
	// means is typed, unless that only points at a choice.
	typed, means string
	isDoubted    bool
	// around is the lines on either side.
	around []mailread.Misplaced
}

// findMisplaced takes up misplaced words if they are the only ones, are no command, and the rest
// of the reply asks for nothing. Otherwise it returns those that ask for something.
func (r *reading) findMisplaced(hasOrdersOnTop bool) (notDone []string) {
	s := search{reading: r, hasOrdersOnTop: hasOrdersOnTop}
	s.throughPointers()
	s.throughLines()
	s.throughEndings()
	for _, found := range s.asking {
		notDone = append(notDone, found.typed)
	}
	// A yes is never doubted, or it could be asked for for ever.
	isProposed := r.answered.Proposal != nil
	switch {
	case hasOrdersOnTop:
		notDone = append(notDone, s.secondThoughts...)
		r.answered.Doubtful = !isProposed && slices.ContainsFunc(notDone, func(text string) bool { return !r.hasCommand(text) })
		return notDone
	case len(s.asking) == 0:
		return s.secondThoughts
	case len(s.asking) > 1 || r.hasCommand(s.asking[0].means):
		return notDone
	}
	found := s.asking[0]
	isDoubted := found.isDoubted || len(s.secondThoughts) > 0 || s.isHeldBack(found)
	if isDoubted && isProposed {
		return notDone
	}
	r.mail.Typed, r.answered.Doubtful = found.means, isDoubted
	return nil
}

// throughLines finds what was typed on lines of its own.
func (s *search) throughLines() {
	lines := s.mail.Misplaced
	for i, line := range lines {
		if s.hasFound(line.Text) {
			continue
		}
		if weighed, asks := s.weighLine(line); asks {
			around := slices.Concat(lines[max(i-1, 0):i], lines[i+1:min(i+2, len(lines))])
			s.asking = append(s.asking, find{line.Text, line.Text, weighed.Doubtful, around})
		} else if s.isSecondThought(line.Text) {
			s.secondThoughts = append(s.secondThoughts, line.Text)
		}
	}
}

func (s *search) weighLine(line mailread.Misplaced) (_ mailread.Misplaced, asks bool) {
	// Beside orders on top, only a line that is surely the writer's own is worth a word.
	if s.hasOrdersOnTop && (line.Doubtful || !opensInLowerCase(line.Text) && !shortAnswer.MatchString(line.Text)) {
		return line, false
	}
	line, asks = s.weigh(line)
	return line, asks && (!line.Doubtful || s.isWordForWord(line.Text) || !s.isStock(line.Text))
}

// isSecondThought knows one with or without the capital that Outlook gives it.
func (s *search) isSecondThought(text string) bool {
	if strings.Contains(text, ":") || strings.HasPrefix(text, "- ") {
		return false
	}
	thought := phrase.SecondThoughtIn(text)
	if thought == "" || strings.ContainsAny(text, "“”") || s.opensWithName(text) {
		return false
	}
	return (len(text) <= maxNameBytes || opensInLowerCase(text) || isWritersOwn(thought, text)) && !s.isStock(text)
}

// isWritersOwn weighs a second thought in a sentence. One of ours may have a "wait" in it, but never first, and never an "I".
func isWritersOwn(thought, sentence string) bool {
	return thought == sentence || firstPerson.MatchString(sentence)
}

// hasFound is true of the end of a line that was found, too.
func (s *search) hasFound(text string) bool {
	endsInIt := func(found string) bool { return found == text || strings.HasSuffix(found, " "+text) }
	return slices.ContainsFunc(s.secondThoughts, endsInIt) || slices.ContainsFunc(s.asking, func(found find) bool { return endsInIt(found.typed) })
}

// isStock looks at the rules last, since they are slow to make.
func (s *search) isStock(text string) bool {
	if s.tableText == "" {
		s.tableText = s.stock.Table(s.table())
	}
	if strings.Contains(s.tableText, text) {
		return true
	}
	if s.rulesText == "" {
		s.rulesText = s.stock.Rules(s.table(), s.Game().Setup)
	}
	return strings.Contains(s.rulesText, text)
}

// isHeldBack looks for a "wait", a "not" or an "if" on top, and in the lines on either side of a move.
func (s *search) isHeldBack(found find) bool {
	texts := []string{s.mail.Typed}
	for _, line := range found.around {
		if isOurs := strings.ContainsAny(line.Text, ":“") || !opensInLowerCase(line.Text) && s.isStock(line.Text); !isOurs {
			texts = append(texts, line.Text)
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return s.lexicon.Read(text, s.answered).HoldsBack() })
}

func opensInLowerCase(text string) bool {
	initial, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(initial)
}

// weigh reports whether a line asks for something, and doubts it unless it cannot be our own.
func (r *reading) weigh(line mailread.Misplaced) (_ mailread.Misplaced, asks bool) {
	text := strings.TrimRight(line.Text, ".! ")
	if r.isWordForWord(text) {
		return line, !line.Doubtful || len(r.stepsOf(text)) > 0
	}
	if ourPunctuation.MatchString(text) || r.opensWithName(text) {
		return line, false
	}
	// Our own sentences open with a capital, seldom as an order does, and are more than a name.
	isLower, isOrder := opensInLowerCase(text), r.lexicon.OpensAsOrder(text, r.answered)
	isQuestion := strings.HasSuffix(text, "?")
	isName := !line.Doubtful && text == line.Text && len(text) <= maxNameBytes
	if !isLower && !isOrder && !isQuestion && !isName {
		return line, false
	}
	steps := r.stepsOf(text)
	if len(steps) == 0 {
		return line, false
	}
	switch kind := steps[0].Kind; {
	case isQuestion && !isLower:
		asks = kind == phrase.Explain // the question above our own choices reads as a move
	case isQuestion && (kind == phrase.Explain || kind == phrase.Run), kind == phrase.Move, kind == phrase.Turn:
		asks = true
	default:
		asks = isOrder && !line.Doubtful && kind != phrase.Conditional
	}
	// One with a full stop may be about a player who has changed their name since.
	line.Doubtful = line.Doubtful || !isLower || !isOrder || text != line.Text
	return line, asks
}

// isWordForWord knows a number, a letter, a yes or a no, and what the mail calls a move or a whole turn.
// Where there is only one move, our own mail names it in place of a question.
func (r *reading) isWordForWord(text string) bool {
	if shortAnswer.MatchString(text) {
		return true
	}
	if len(r.answered.Printed) < 2 {
		return false
	}
	isMove := func(c games.Choice) bool {
		return strings.EqualFold(text, string(c.Move)) || strings.EqualFold(text, c.Label)
	}
	isTurn := func(p games.Purpose) bool { return strings.EqualFold(text, p.Title) }
	return slices.ContainsFunc(r.answered.Printed, isMove) || slices.ContainsFunc(r.answered.Purposes(), isTurn)
}

// opensWithName knows our own lines about a player, whose name could be any words at all.
func (r *reading) opensWithName(text string) bool {
	return slices.ContainsFunc(r.names, func(name string) bool { return strings.HasPrefix(text, name+" ") })
}

func (r *reading) hasCommand(text string) bool {
	return slices.ContainsFunc(r.stepsOf(text), func(step phrase.Step) bool { return step.Word != "" })
}

// stepsOf is what a text would be read as, with nothing played.
func (r *reading) stepsOf(text string) (steps []phrase.Step) {
	script := r.lexicon.Read(text, r.answered)
	for step := script.Next(r.atFirst); step.Kind != phrase.End && len(steps) < maxInstructions; step = script.Next(r.atFirst) {
		steps = append(steps, step)
	}
	return steps
}
