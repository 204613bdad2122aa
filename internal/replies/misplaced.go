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
	shortAnswer = regexp.MustCompile(`(?i)^(?:\d{1,2}|[a-d]|yes|no)(?:,? please)?$`)
	// Our own lines are full of these, and a typed move has none.
	ourPunctuation = regexp.MustCompile(`^- |[:;“”"(\[♥♡]|[.?] `)
)

// findMisplaced takes up such a line if it is the only one, is a move, and the rest of the reply
// asks for nothing. Otherwise it returns the lines that ask for something.
func (r *reading) findMisplaced() (notDone []string) {
	if len(r.mail.Misplaced) == 0 || len(r.stepsOf(r.mail.Typed)) > 0 {
		return nil
	}
	var last mailread.Misplaced
	stock := sync.OnceValue(func() string { return r.stockText(r.table(), r.Game().Setup) })
	for _, line := range r.mail.Misplaced {
		line, asks := r.weigh(line)
		if !asks || line.Doubtful && !r.isWordForWord(line.Text) && strings.Contains(stock(), line.Text) {
			continue
		}
		if !slices.Contains(notDone, line.Text) {
			last, notDone = line, append(notDone, line.Text)
		}
	}
	if len(notDone) != 1 || r.hasCommand(last.Text) {
		return notDone
	}
	r.mail.Typed, r.answered.Doubtful = last.Text, last.Doubtful
	return nil
}

// weigh reports whether a line asks for something, and doubts it unless it cannot be our own.
func (r *reading) weigh(line mailread.Misplaced) (_ mailread.Misplaced, asks bool) {
	text := strings.TrimRight(line.Text, ".! ")
	if r.isWordForWord(text) {
		return line, len(r.stepsOf(text)) > 0
	}
	if ourPunctuation.MatchString(text) || r.opensWithName(text) {
		return line, false
	}
	// Our own sentences open with a capital, and seldom as an order does.
	initial, _ := utf8.DecodeRuneInString(text)
	isLower, isOrder := unicode.IsLower(initial), r.lexicon.OpensAsOrder(text, r.answered)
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
