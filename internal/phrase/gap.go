package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// A gap is a clause that seems to be a step, and that gave no move: "I'll nip next
// door for a bun". What follows it was meant for another position, so reading stops there.

var waiting = list("see, wait, hope, pray, cross fingers")

// noteGap keeps a clause that may prove to be a gap, or the one that a move goes on from.
func (d *draft) noteGap(in instruction) {
	before := d.previous()
	isNoted := len(d.gaps) > 0 && d.gaps[len(d.gaps)-1].place == before.place
	if in.isMove() && before.place > 0 && !isNoted && d.goesOnFrom(before, in) {
		d.gaps = append(d.gaps, before)
	}
	if in.travels || in.joint == byThen && d.lastMove() != nil && in.couldBeStep() {
		d.gaps = append(d.gaps, in)
	}
}

// dropGaps forgets those that a correction takes back: "I'll nip next door. No, dig."
func (d *draft) dropGaps() {
	last := d.lastMove()
	d.gaps = keep(d.gaps, func(gap instruction) bool { return last != nil && gap.place < last.place })
}

// goesOnFrom reports whether a move is written as the step after a clause.
func (d *draft) goesOnFrom(before, in instruction) bool {
	isNear := before.sentence == in.sentence
	isOneWord := len(before.words) == 1 && before.words[0].unknown
	switch {
	case !before.couldBeStep():
		return false
	case in.joint == byThen && (before.isWished() || isNear && !interjections.opens(before.words)):
		return true
	case d.lastMove() == nil && in.pointsBack(before):
		return true
	case isOneWord:
		return isNear && in.joint == byAnd || !before.words[0].capital && d.lastMove() != nil
	}
	return isNear && slices.ContainsFunc(before.fits, func(f fit) bool {
		isNamed := f.Bare && f.guessed == 0 && slices.ContainsFunc(f.named(), isName)
		return isNamed && f.Move != in.firstMove() && (in.joint == byAnd || before.has("on", "to", "from"))
	})
}

// mayFollowPlace knows "church, dig", in which a lone unknown word may be where to do it.
func (in instruction) mayFollowPlace(before instruction) bool {
	isLoneWord := len(before.words) == 1 && before.words[0].unknown && before.couldBeStep() && !interjections.opens(before.words)
	return isLoneWord && before.sentence == in.sentence && in.mood == ordering && in.leavesPlaceUnsaid()
}

// leavesPlaceUnsaid reports whether a move depends on where its player is, and the clause does not say where.
func (in instruction) leavesPlaceUnsaid() bool {
	return len(in.fits) > 0 && in.fits[0].After != "" && in.fits[0].aboutAt == 0
}

// pointsBack knows the "there" of "The place with the buns. Dig there.", and not that of "What a bin. Dig there."
func (in instruction) pointsBack(before instruction) bool {
	n := len(in.words)
	isThere := in.words[n-1].text == "there" && !among(textAt(in.words, n-2), "in", "down", "is")
	return isThere && in.leavesPlaceUnsaid() && in.fits[0].nouns.in(before.words) == 0
}

// isName knows a card or a place from a number or a player.
func isName(object string) bool { return !isNumber(object) && !isSeat(object) }

// couldBeStep leaves out a plain move, and what is plainly a remark.
func (in instruction) couldBeStep() bool {
	if in.mood != rambling && in.mood != mentioning && in.mood != suggesting || in.joint == byReason {
		return false
	}
	return (remarkWords.in(in.words)|copulas.in(in.words))&^filler(in.words) == 0 && waiting.in(in.words) == 0
}

// gapBefore finds a gap that lies between the last step and a move.
func (s *Script) gapBefore(in instruction, move games.Move) (_ instruction, found bool) {
	for _, gap := range s.gaps {
		if gap.place > s.reached && gap.place < in.place && s.lexicon.dependsOn(gap, in, move) {
			return gap, true
		}
	}
	return instruction{}, false
}

// dependsOn is false for a move that only says a journey more plainly: "I'll nip next door. The Bakery."
func (x *Lexicon) dependsOn(gap, in instruction, move games.Move) bool {
	switch {
	case !gap.travels || in.joint == byThen:
		return true
	case in.joint == bySo && slices.ContainsFunc(gap.words, isGerund) && !in.has("there", "can"):
		return false // "I'm heading into a meeting, so just dig"
	case slices.ContainsFunc(gap.fits, func(f fit) bool { return f.Move == move && f.verbAt != 0 }) && !gap.wantsAnotherPlace():
		return false // "Back to the digging. Dig."
	}
	return !slices.ContainsFunc(x.byMove[move], func(e *entry) bool { return e.Bare })
}

// stopAt gives a gap as a step, after which nothing is sure.
func (s *Script) stopAt(gap instruction) Step {
	s.reached, s.unsure = gap.place, true
	return Step{Kind: Unclear, Text: gap.text()}
}

// gapBeforeNext is [Script.gapBefore] for the first of the instructions that are left.
func (s *Script) gapBeforeNext(now Now) (_ instruction, found bool) {
	in := s.pending[0]
	if len(s.gaps) == 0 || !in.isMove() && in.mood != mentioning || in.pick.letter != "" {
		return instruction{}, false
	}
	move := in.firstMove()
	if n := in.pick.number; in.mood == picking && n > 0 && n <= len(s.mail.Printed) {
		move = s.mail.Printed[n-1].Move
	} else if legal := s.candidates(in, now); len(legal) > 0 {
		move = legal[0].Move
	}
	return s.gapBefore(in, move)
}

// lastGap is a step that the moves were to go on to: "Dig, then nip next door".
func (s *Script) lastGap() Step {
	for _, gap := range s.gaps {
		if gap.place > s.reached && gap.joint.continues() && s.played != nil && !s.tookTurn {
			return s.stopAt(gap)
		}
	}
	return Step{}
}
