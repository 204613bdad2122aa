package replies

import (
	"regexp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/phrase"
)

var numberOrLetter = regexp.MustCompile(`^(?:\d{1,2}|[A-Da-d])$`)

// findMisplacedMove reads a move that was typed inside the signature box or the
// quote, if there is just one and the rest of the reply asks for nothing.
func (r *reading) findMisplacedMove() {
	if len(r.mail.Misplaced) == 0 || len(r.stepsOf(r.mail.Typed)) > 0 {
		return
	}
	moves := slices.DeleteFunc(slices.Clone(r.mail.Misplaced), func(line string) bool { return !r.isPlainlyMoves(line) })
	if len(moves) == 1 {
		r.mail.Typed = moves[0]
	}
}

// isPlainlyMoves is strict, since most such lines are our own or a signature's.
// Those open with a capital, so such a line must be a move word for word.
func (r *reading) isPlainlyMoves(line string) bool {
	line = strings.TrimRight(line, ".! ")
	verb, _, _ := strings.Cut(strings.ReplaceAll(line, ",", " "), " ")
	// Where there is only one move, our own mail names it in place of a question.
	legal := r.legal()
	isMove := len(legal) > 1 && slices.ContainsFunc(legal, func(c games.Choice) bool {
		return strings.EqualFold(line, string(c.Move)) || strings.EqualFold(line, c.Label)
	})
	if !isMove && !slices.Contains(r.Game().Rules.Info().Verbs, games.Move(verb)) && !numberOrLetter.MatchString(line) {
		return false
	}
	steps := r.stepsOf(line)
	return len(steps) > 0 && slices.Contains([]phrase.Kind{phrase.Move, phrase.Turn, phrase.Ambiguous}, steps[0]) && !slices.Contains(steps, phrase.Run)
}

// stepsOf is what a text would be read as, with nothing played.
func (r *reading) stepsOf(text string) (kinds []phrase.Kind) {
	script := r.lexicon.Read(text, r.answered)
	for step := script.Next(r.atFirst); step.Kind != phrase.End && len(kinds) < maxInstructions; step = script.Next(r.atFirst) {
		kinds = append(kinds, step.Kind)
	}
	return kinds
}
