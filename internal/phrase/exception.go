package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// "Anywhere but slot 3" names the one move that is not wanted.

var (
	anyWords = list("anything, anywhere, anyone, anybody, any, everything, everyone, everybody, wherever, whatever, whichever, whoever")
	// rareExcepts mean "except" after one of those, and something else elsewhere.
	rareExcepts = list("bar, barring, besides, save, excluding, excepting")
)

// endsInAny knows the start of "anywhere but 3" and "any of them bar 3".
func endsInAny(words []word) bool {
	n := len(words)
	return textAt(words, n-1) == "all" || anyWords.in(words[max(0, n-3):]) != 0
}

// isException knows the end of "anywhere but slot 3", and the rest of its list: "or 4".
func (in instruction) isException(before instruction) bool {
	if len(in.fits) == 0 || in.sentence != before.sentence || in.isWished() {
		return false
	}
	if before.excepts {
		isAlike := func(f fit) bool { return f.verb == before.verb() && f.things() != 0 && f.verbAt == 0 }
		return slices.Contains([]joint{byComma, byAnd, byOr}, in.joint) && !in.has(in.verb()) && slices.ContainsFunc(in.fits, isAlike)
	}
	// "I'll keep everything but the dope" turns nothing down.
	if before.mood == negating || !endsInAny(before.words) {
		return false
	}
	return in.joint == byBut || in.mood == negating && (contrasts.opens(in.words) || in.has("not"))
}

// turnedDown are the legal moves that the text names only to refuse them.
func (s *Script) turnedDown(now Now) (refused []games.Choice) {
	for _, in := range s.standing {
		if in.excepts {
			refused = append(refused, choicesOf(s.narrow(in, keep(in.fits, now.allows), now), now)...)
		}
	}
	return refused
}

// withoutTurnedDown keeps a question from offering what the writer has refused.
func (s *Script) withoutTurnedDown(step Step, now Now) Step {
	if step.Kind != Likely && step.Kind != Ambiguous || len(step.Choices) == 0 {
		return step
	}
	refused := s.turnedDown(now)
	left := keep(step.Choices, func(c games.Choice) bool { return !slices.Contains(refused, c) })
	if len(left) == len(step.Choices) {
		return step
	}
	return s.offerAmong(left)
}

// settleException offers the moves that an exception leaves, if they are of its own kind or there is just one.
func (s *Script) settleException(now Now) Step {
	refused := s.turnedDown(now)
	if len(refused) == 0 {
		return Step{}
	}
	left := keep(now.Choices, func(c games.Choice) bool { return !c.Minor && !slices.Contains(refused, c) })
	return s.offerAmong(prefer(left, func(c games.Choice) bool { return c.Move.Verb() == refused[0].Move.Verb() }))
}

// offerAmong asks about the only one of some moves or the advised one, and otherwise lists them.
func (s *Script) offerAmong(choices []games.Choice) Step {
	if len(s.purposes()) > 0 && s.played == nil {
		choices = prefer(choices, func(c games.Choice) bool { return c.Move == s.purposes()[0].First })
	}
	switch len(choices) {
	case 0:
		return Step{}
	case 1:
		return Step{Kind: Likely, Text: s.Said(), Choices: choices, Proposal: []string{string(choices[0].Move)}}
	}
	return Step{Kind: Ambiguous, Text: s.Said(), Choices: choices}
}
