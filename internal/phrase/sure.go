package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// The ways in which a legal move, with every word accounted for, may still not be meant.

// isSure weighs the one legal move that accounts for all of a clause.
func (s *Script) isSure(in instruction, f fit, now Now) bool {
	usesOwnVerb := in.exact != "" || slices.ContainsFunc(in.words, func(w word) bool { return w.is(f.verb) || slices.Contains(w.slips, f.verb) })
	isSaidByEffect := f.verbAt != 0 && !usesOwnVerb && slices.ContainsFunc(f.named(), isSeat) // "point the Lord at Bo"
	switch {
	case in.mood == mentioning, !f.isSpeltSurely(in.words) && !s.isLoneSlip(in, f), now.isMinor(f) && !f.isComplete() && !isSaidByEffect:
		return false
	case s.played == nil && laterWords.in(in.words)&f.verbAt != 0 && !in.has("turn"):
		return false // "I'm done for tonight" may only put the turn off
	case s.isContested(f, now), isNoun(in, f), in.words[len(in.words)-1].text == "for" && f.guessed == 0:
		return false
	case s.played != nil && !in.joint.continues() && !usesOwnVerb && f.objectSpan() == 0:
		return in.isWished() || in.has("turn") || in.joint == byComma && in.has("done", "finish") // "Dig. That's all."
	case !in.isWished() && among(opening(in.words)[0].text, "nice", "lovely", "good", "sweet", "big"):
		return false // praise
	case f.verbAt == 0 && isClockTime(in, f), f.verbAt == 0 && f.things() != 0 && isCount(in.words, f.things().first()):
		return false
	case f.verbAt == 0 && f.helperAt != 0 && f.helperAt == f.guessed && f.things().first() < f.helperAt.first():
		return false // the "hip" of "squats for my hip" is no "hop"
	case f.hasVerb(), len(f.named()) > 1 && in.has("on", "at", "against"):
		return true
	case s.played != nil && in.joint.continues() && f.verb == s.played.verb:
		return true
	case isObservation(in), s.played != nil && in.has("a", "an"): // "Draw, and give me a 7"
		return false
	}
	isOnlyVerb := !slices.ContainsFunc(now.Choices, func(c games.Choice) bool {
		return string(c.Move.Verb()) != f.verb && !c.Minor && !s.lexicon.byMove[c.Move][0].Bare
	})
	namesAThing := f.aboutAt != 0 || slices.ContainsFunc(f.named(), func(object string) bool { return !isSeat(object) })
	return f.Bare && namesAThing || isOnlyVerb && (in.isWished() || len(s.passed) == 0)
}

func isSeat(object string) bool {
	_, found := games.SeatFromWord(object)
	return found
}

// isLoneSlip knows a reply that is all one verb with one wrong letter, and so no name or remark: "Deaw".
func (s *Script) isLoneSlip(in instruction, f fit) bool {
	if f.guessed.count() != 1 || s.played != nil || len(s.passed) > 0 {
		return false
	}
	typed := in.words[f.guessed.first()].text
	return (len(f.verb) > 3 || len(typed) == 3 && len(in.words) == 1) && typed[0] == f.verb[0] && isSlip(typed, f.verb)
}

// isObservation knows "Oh, a 7!" and "At the Bakery", which name a thing and do not ask for it.
func isObservation(in instruction) bool {
	first := opening(in.words)[0].text
	isPlace := first == "at" || first == "in" && !in.words[len(in.words)-1].isNumber()
	return !in.isWished() && (among(first, "a", "an", "another") || isPlace || first == "the" && in.again)
}

// isClockTime knows "I'll be there at 3".
func isClockTime(in instruction, f fit) bool {
	at := f.things().first()
	return len(f.objects) < 2 && at < len(in.words) && in.words[at].isNumber() && textAt(in.words, at-1) == "at" && !in.has("it")
}

// isNoun knows the verb of "the luck of the draw", "off to the bank" and "deck needs painting".
func isNoun(in instruction, f fit) bool {
	at := f.verbAt.first()
	if f.verbAt.count() != 1 {
		return false
	}
	if among(textAt(in.words, at+1), "needs", "wants") && len(f.named()) == 0 {
		return true
	}
	if !in.words[at].is(f.verb) {
		return textAt(in.words, at-2) == "to" && textAt(in.words, at-1) == "the" && len(f.objects) > 0
	}
	return len(f.named()) == 0 && among(textAt(in.words, at-1), "the", "your", "his", "her", "their", "much") && !in.isWished()
}

// isFalseEnd reports whether words that could end the turn have more moves after them: "Nothing doing. Bakery."
func (s *Script) isFalseEnd(in instruction, f fit) bool {
	return f.Move == s.lexicon.book.EndTurn && !in.has(f.verb) && slices.ContainsFunc(s.pending, func(next instruction) bool {
		return next.mood == ordering && next.fits[0].Move != f.Move && (next.saysVerb() || next.fits[0].Bare)
	})
}

// isContested reports whether the next move is to come first, or in place of this one: "End, but dig first".
func (s *Script) isContested(f fit, now Now) bool {
	if len(s.pending) == 0 || s.pending[0].mood != ordering {
		return false
	}
	next := s.pending[0]
	rivals := s.candidates(next, now)
	if len(rivals) == 0 || slices.ContainsFunc(rivals, func(rival fit) bool { return rival.Move == f.Move }) {
		return false
	}
	// Where no move ends a turn, each question takes one answer.
	isOneAnswer := s.lexicon.book.EndTurn == "" && !next.joint.continues() && s.lexicon.hasPhrasings()
	return isOneAnswer || next.joint == byBut || next.has("first")
}

// isPreamble reports whether a clause only leads up to the real move: "Ugh, a 7. Draw."
func (s *Script) isPreamble(in instruction, f fit, now Now) bool {
	if len(s.pending) == 0 {
		return false
	}
	next := s.pending[0]
	if meant := choicesOf(s.narrow(next, s.candidates(next, now), now), now); len(meant) == 1 && meant[0].Move == f.Move && in.mood != ordering && next.mood == ordering && !next.joint.continues() {
		return true // "Let's see what is in there. Dig."
	}
	if !f.isComplete() && len(f.named()) == 0 && next.mood == ordering && next.fits[0].isComplete() && next.verb() == f.verb && !next.joint.continues() {
		return true // "A Wild, how exciting! Slot 3."
	}
	if in.isWished() || f.hasVerb() && in.mood == ordering {
		return false
	}
	isStepOnTheWay := f.Bare && f.aboutAt == 0 && (in.mood == ordering || f.hasVerb())
	return !isStepOnTheWay && next.mood == ordering && !next.joint.continues() && len(s.candidates(next, now)) > 0
}

// leadsUp reports whether a clause that fits no legal move is only a remark before the real one: "A Wild! Slot 3." or "The booze can go. Sacrifice it."
func (s *Script) leadsUp(in instruction, now Now) bool {
	if len(s.pending) == 0 || len(in.fits) == 0 {
		return false
	}
	f, next := in.fits[0], s.pending[0]
	if !next.isMove() || next.joint.continues() || len(s.candidates(next, now)) == 0 {
		return false
	}
	isRemark := isObservation(in) || f.verbAt == 0 && (next.joint == bySo || f.strays != 0 && !in.has("to") || !f.Bare && next.refersBack())
	return isRemark && !in.isWished()
}

// echoes reports whether a clause only says the last move over again: "I'll dig. Search that dumpster!"
func (s *Script) echoes(in instruction, now Now) bool {
	if s.played == nil || in.again || in.confirmed {
		return false
	}
	isSame := func(f fit) bool { return f.Move == s.played.Move && (f.isClean() || in.mood != ordering) }
	isAnother := func(f fit) bool {
		isNamed := in.has(f.verb) && !in.joint.continues() || f.objectSpan() != 0 && (f.hasVerb() || in.joint.continues())
		return f.Move != s.played.Move && f.isComplete() && isNamed
	}
	if !slices.ContainsFunc(in.fits, isSame) || slices.ContainsFunc(s.candidates(in, now), isAnother) {
		return false
	}
	// "I'll get my hands dirty and dig" is one dig.
	isFigure := in.joint == byAnd && s.last.mood == ordering && !s.last.has(s.played.verb) && s.last.fits[0].verbAt.count() > 2
	isRepeat := in.has(s.played.verb) && !isFigure && (in.joint.continues() || in.joint == byComma && len(in.words) == 1 && s.last.mood != picking) ||
		slices.Equal(textsOf(in.words), textsOf(s.last.words))
	return !isRepeat
}
