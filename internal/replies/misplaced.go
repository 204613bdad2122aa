package replies

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
)

// A line that was typed inside the signature box or the quote lies among lines of our own, or of a signature.

var (
	shortAnswer = regexp.MustCompile(`(?i)^(?:\d{1,2}|[a-d]|yes|no|this one|that one)(?:\?|,? (?:please|thanks)\b.*)?$`)
	// Our own lines are full of these, and a typed move has none.
	ourPunctuation = regexp.MustCompile(`^- |[:;“”"(\[♥♡]|[.?] `)
)

// A search tells the misplaced lines of one reply from our own.
type search struct {
	*reading
	stock func() string
}

// findMisplaced takes up such a line if it is the only one, is a move, and the rest of the reply
// asks for nothing. Otherwise it returns the lines that ask for something.
func (r *reading) findMisplaced(hasOrdersOnTop bool) (notDone []string) {
	if len(r.mail.Misplaced) == 0 {
		return nil
	}
	s := search{r, sync.OnceValue(func() string { return r.stockText(r.table(), r.Game().Setup) })}
	found, at, notDone := s.findAsking(hasOrdersOnTop)
	secondThoughts := s.findSecondThoughts(notDone)
	isProposed := r.answered.Proposal != nil
	if hasOrdersOnTop || len(notDone) == 0 {
		notDone = append(notDone, secondThoughts...)
	}
	if hasOrdersOnTop {
		// The line below may be a second thought. A yes is never doubted, or it could be asked for for ever.
		r.answered.Doubtful = !isProposed && slices.ContainsFunc(notDone, func(text string) bool { return !r.hasCommand(text) })
		return notDone
	}
	if len(notDone) != 1 || found.Text == "" || r.hasCommand(found.Text) {
		return notDone
	}
	isDoubted := found.Doubtful || len(secondThoughts) > 0 || s.isHeldBack(at)
	if isDoubted && isProposed {
		return notDone
	}
	r.mail.Typed, r.answered.Doubtful = found.Text, isDoubted
	return nil
}

// findAsking lists the lines that ask for something, and gives the last of them with its place.
func (s search) findAsking(hasOrdersOnTop bool) (last mailread.Misplaced, at int, texts []string) {
	for i, line := range s.mail.Misplaced {
		// Beside orders on top, only a line that is surely the writer's own is worth a word.
		if hasOrdersOnTop && (line.Doubtful || !opensInLowerCase(line.Text) && !shortAnswer.MatchString(line.Text)) {
			continue
		}
		if line, asks := s.weigh(line); asks && !s.isStock(line) && !slices.Contains(texts, line.Text) {
			last, at, texts = line, i, append(texts, line.Text)
		}
	}
	return last, at, texts
}

// findSecondThoughts lists any other lines such as "No wait" and "Actually B", with or without the capital that Outlook gives them.
func (s search) findSecondThoughts(known []string) (texts []string) {
	for _, line := range s.mail.Misplaced {
		text := line.Text
		if strings.ContainsAny(text, ":“”") || strings.HasPrefix(text, "- ") || s.opensWithName(text) || slices.Contains(known, text) || slices.Contains(texts, text) {
			continue
		}
		if phrase.IsSecondThought(text) && !strings.Contains(s.stock(), text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// isStock knows a line that could be our own, and is.
func (s search) isStock(line mailread.Misplaced) bool {
	return line.Doubtful && !s.isWordForWord(line.Text) && strings.Contains(s.stock(), line.Text)
}

// isHeldBack looks for a "wait", a "not" or an "if" on top, and in the lines on either side of a move.
func (s search) isHeldBack(at int) bool {
	texts := []string{s.mail.Typed}
	for i := max(at-1, 0); i <= min(at+1, len(s.mail.Misplaced)-1); i++ {
		text := s.mail.Misplaced[i].Text
		isOurs := strings.ContainsAny(text, ":“") || !opensInLowerCase(text) && strings.Contains(s.stock(), text)
		if i != at && !isOurs {
			texts = append(texts, text)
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
	// Our own sentences open with a capital, and seldom as an order does.
	isLower, isOrder := opensInLowerCase(text), r.lexicon.OpensAsOrder(text, r.answered)
	if !isLower && !isOrder {
		return line, false
	}
	steps := r.stepsOf(text)
	isMove := len(steps) > 0 && (steps[0].Kind == phrase.Move || steps[0].Kind == phrase.Turn)
	isAttempt := len(steps) > 0 && isOrder && !line.Doubtful && steps[0].Kind != phrase.Conditional
	// One with a full stop may be about a player who has changed their name since.
	line.Doubtful = line.Doubtful || !isLower || !isOrder || text != line.Text
	return line, isMove || isAttempt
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
