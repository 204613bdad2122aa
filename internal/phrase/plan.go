package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

const maxPlanSteps = 20

// Plan reads moves that are not yet legal. Its steps are in the game's own
// words, with seats for players, so that nothing of what was typed is stored.
// Its errors are fit for a player.
func (x *Lexicon) Plan(typed string) (steps []string, _ error) {
	s := x.Read(typed, Mail{})
	for _, in := range s.passed {
		switch {
		case in.mood == supposing:
			return nil, fmt.Errorf("%.40q has a condition, and a plan takes none", in.text())
		case in.mood != correcting && in.mood != disagreeing && in.joint != byReason && in.joint != byBracket:
			return nil, x.notAMove(in)
		}
	}
	for _, in := range s.pending {
		more := s.stepsOf(in)
		switch {
		case len(more) == 0:
			return nil, x.notAMove(in)
		case x.hasPhrasings() && (in.mood != ordering || in.doubted || !in.fits[0].isSpeltSurely(in.words)):
			return nil, fmt.Errorf("%.40q is not a move as it stands. If you mean %q, write that", in.text(), more[0])
		}
		if steps = append(steps, more...); len(steps) > maxPlanSteps {
			return nil, fmt.Errorf("a plan has at most %d steps", maxPlanSteps)
		}
	}
	if len(steps) == 0 && strings.TrimSpace(typed) != "" {
		return nil, x.notAMove(instruction{clause: clause{typed: typed}})
	}
	return steps, nil
}

func (x *Lexicon) notAMove(in instruction) error {
	var verbs []string
	for _, e := range x.entries {
		if !slices.Contains(verbs, e.verb) {
			verbs = append(verbs, e.verb)
		}
	}
	return fmt.Errorf("%.40q is not a move. Moves start with one of: %s", in.text(), strings.Join(verbs, ", "))
}

// stepsOf writes down an instruction for later. What it leaves open, as "stash"
// does, stays open until it is played.
func (s *Script) stepsOf(in instruction) []string {
	if in.mood != ordering && in.mood != suggesting || len(in.fits) == 0 {
		return nil
	}
	best := strongest(prefer(in.fits, func(f fit) bool { return f.left.count() == in.fits[0].left.count() && (f.hasVerb() || f.Bare) }))
	best = prefer(best, func(f fit) bool { return in.has(f.verb) })
	if slices.ContainsFunc(best, func(f fit) bool { return f.guessed&f.verbAt != 0 && f.verb != best[0].verb }) {
		return nil
	}
	words := strings.Fields(best[0].step())
	for _, f := range keep(best, func(f fit) bool { return f.verb == best[0].verb }) {
		words = keep(words, func(text string) bool { return slices.Contains(strings.Fields(f.step()), text) })
	}
	if !s.lexicon.hasPhrasings() {
		return bareSteps(in, best[0])
	}
	if !best[0].hasVerb() && !best[0].Bare {
		return nil
	}
	return slices.Repeat([]string{strings.Join(words, " ")}, max(in.times, 1))
}

// bareSteps is for a game that gave only its verbs. Numbers and seats are all else that is known to be no name.
func bareSteps(in instruction, f fit) []string {
	words := []string{string(f.Move)}
	for _, w := range without(in.words, ^f.left) {
		switch {
		case w.isNumber():
			words = append(words, w.text)
		case len(w.seats) == 1:
			words = append(words, w.seats[0].Word())
		default:
			return nil
		}
	}
	return slices.Repeat([]string{strings.Join(words, " ")}, max(in.times, 1))
}

// Step finds the legal move that a step of a plan stands for.
func (x *Lexicon) Step(step string, now Now) (games.Move, bool) {
	x.tries = 0
	x.learn(now.Choices)
	if _, isLegal := (games.Prompt{Choices: now.Choices}).Find(games.Move(step)); isLegal {
		return games.Move(step), true
	}
	s := &Script{lexicon: x}
	in := s.instructionOf(step)
	best := s.narrow(in, s.candidates(in, now), now)
	if len(choicesOf(best, now)) != 1 || now.isMinor(best[0]) && !best[0].isComplete() || !best[0].isSpeltSurely(in.words) {
		return "", false
	}
	return best[0].Move, true
}
