package phrase

import (
	"slices"
)

// inContext lets the clauses before a move bear on it.
func (d *draft) inContext(in instruction) instruction {
	if in.mood != commanding && in.mood != supposing && in.isException(d.previous()) {
		in.mood, in.excepts = negating, true
	}
	if !in.isMove() && in.mood != commanding && in.mood != agreeing {
		return in
	}
	if d.onlyCounts(in) {
		return instruction{clause: in.clause, times: 1}
	}
	before := d.previous()
	sentence := keep(d.all, func(other instruction) bool { return other.sentence == in.sentence })
	speaksAfresh := in.has("i", "let", "please") || in.joint == bySo || in.joint == byBut
	isLoneNumber := len(in.words) == 1 && in.words[0].isNumber() && before.has("no")
	isCarried := len(sentence) > 0 && in.joint.continues() && !speaksAfresh
	switch {
	case isAddress(in) && len(sentence) > 0 && before.mood != correcting && before.mood != disagreeing && rethinks.in(before.words) == 0:
		in.mood = chatting
		d.doubtAsAdvice()
	case slices.ContainsFunc(sentence, governs):
		in.mood = supposing
	case slices.ContainsFunc(sentence, framesTheRest) && in.joint != bySo && in.joint != byBut && !in.has("now"):
		in.mood = telling
	case in.joint == byOr && before.mood == negating, in.attached && in.isMove() && (!in.saysVerb() || in.words[0].text == "the") && !isLoneNumber:
		in.mood = negating
	case in.joint == byOr && in.isMove() && before.mood == rambling && !in.saysVerb():
		in.mood = rambling // "live or die"
	case in.joint == byOr && in.isMove():
		return d.undecided(in)
	case isCarried && before.joint == byReason && d.lastMove() != nil:
		in.doubted = in.doubted || in.joint != byThen // it may be more of the reason
	case isCarried && (before.mood == telling || before.mood == asking) && (len(before.fits) > 0 || laterWords.in(before.words) != 0):
		in.mood = before.mood
	case isCarried && before.command.Word == Hint && len(before.fits) > 0:
		in.mood = asking // "Should I go home and stash?"
	case isCarried && hidesAStep(before, in.joint), in.attached && !in.isWished() && !isLoneNumber, d.followsDoubt(in):
		in.doubted = true
	case len(sentence) > 0 && before.mood != chatting && opensCondition(before):
		in.doubted = true
	case !speaksAfresh:
		isForAnother := len(sentence) > 0 && (isAdviceTo(before) || isAddress(before))
		in.doubted = in.doubted || isForAnother || in.isMove() && d.isLedUpTo(in)
	}
	return in
}

// onlyCounts knows the "just once" that says how often the move before it is made, though a game may have a move of that name.
func (d *draft) onlyCounts(in instruction) bool {
	if !in.has("once") || in.again || !only(in.words, 0) {
		return false
	}
	last := d.lastMove()
	if n := len(d.withdrawn); n > 0 {
		last = &d.withdrawn[n-1]
	}
	return last != nil && len(last.fits) > 0 && len(last.fits[0].objects) == 0 && last.verb() != in.verb() && !d.printed(in.firstMove())
}

func (in instruction) saysVerb() bool { return len(in.fits) > 0 && in.fits[0].hasVerb() }

// governs reports whether a condition is about the moves of its sentence, as "let me know if it works" is not.
func governs(in instruction) bool {
	return (in.mood == supposing || in.mood == asking && conditions.in(in.words)&^filler(in.words) != 0) && (len(in.fits) > 0 || conditions.opens(opening(in.words)) || in.joint == byBut || in.words[0].text == "not")
}

// framesTheRest knows "Next turn, …" and "Bo said: …".
func framesTheRest(in instruction) bool {
	frame := frames.in(in.words) | laterWords.in(in.words)
	return frame != 0 && only(in.words, frame) || reports.in(in.words).has(len(in.words)-1) && !in.has("i")
}

// hidesAStep reports whether what "and" or "then" goes on from may be a move
// that was not understood, or may take the next one under its "not".
func hidesAStep(before instruction, j joint) bool {
	switch {
	case before.mood == negating:
		return before.has("not", "never")
	case before.mood != rambling && before.mood != mentioning && before.mood != telling:
		return false
	}
	return j == byThen || len(before.words) == 1 || before.has("to", "at", "into") || len(before.fits) > 0 && (before.fits[0].objectSpan() != 0 || before.has(before.verb()))
}

// followsDoubt reports whether a move leans on one that came to nothing: "If it is safe, dig. Then end."
func (d *draft) followsDoubt(in instruction) bool {
	wasConditional := slices.ContainsFunc(d.passed, func(other instruction) bool { return other.mood == supposing && len(other.fits) > 0 })
	return in.isMove() && wasConditional && (in.joint.continues() || !in.isWished() && in.joint != bySo)
}

// isAdviceTo knows the start of "Bo should go to the Bakery, dig, and end".
func isAdviceTo(before instruction) bool {
	return before.doubted && before.isMove() || before.mood == telling && before.saysVerb() && modals.in(before.words) != 0 && !before.has("have")
}

// opensCondition knows the "if" that is not said: "Should the 7 be there, take it".
func opensCondition(before instruction) bool {
	return among(before.words[0].text, "should", "were", "had") && !before.asked
}

// doubtAsAdvice is for a bare order that turns out to be addressed to someone: "Take that, Bo!"
func (d *draft) doubtAsAdvice() {
	if last := d.lastMove(); last != nil && d.previous().isMove() && !last.isWished() && !last.has("i", "you", "your") {
		last.doubted = true
	}
}

// isAddress knows the "Bo" of "Bo, take the 7".
func isAddress(before instruction) bool {
	return len(before.words) == 1 && before.words[0].seats != nil && !before.words[0].aside && !english[before.words[0].text]
}

// undecided drops both sides of an "or", and offers advice in their place.
func (d *draft) undecided(in instruction) instruction {
	if last := d.lastMove(); last != nil && last.sentence >= in.sentence-1 {
		last.mood = asking
		d.wanted = slices.DeleteFunc(d.wanted, func(in instruction) bool { return in.mood == asking })
	}
	in.mood = asking
	if advice, advises := d.command(Hint); advises {
		in.mood, in.command = commanding, advice
	}
	return in
}

// isOffGame reports whether a remark names nothing of the game's.
func isOffGame(in instruction) bool {
	names := func(f fit) bool {
		return f.guessed == 0 && (f.aboutAt != 0 || slices.ContainsFunc(f.named(), func(object string) bool { return !isNumber(object) }))
	}
	return (in.mood != negating || len(in.fits) == 0) && !slices.ContainsFunc(in.fits, names)
}

// weighLine doubts what needs a line or a sentence to itself, now that all of the line is known.
func (d *draft) weighLine(line []instruction) {
	isProse := func(in instruction) bool {
		return slices.Contains([]mood{rambling, telling, mentioning, asking, negating, supposing}, in.mood) && in.joint != byReason && in.joint != byBracket
	}
	var kept []instruction
	for _, in := range d.wanted {
		prose := keep(line, func(other instruction) bool { return other.line == in.line && isProse(other) })
		near := keep(prose, func(other instruction) bool { return other.sentence == in.sentence })
		switch {
		case in.mood == commanding && (in.command.TakesRest || in.command.Weight == Harmless || in.has("i", "please", "me")):
		case in.mood == commanding && len(near) > 0:
			continue
		case in.mood == commanding:
			in.doubted = in.doubted || len(prose) > 0 || in.command.Weight >= Lasting && len(kept) > 0 && kept[len(kept)-1].mood != agreeing
		case in.mood == ordering && in.fits[0].Move == d.lexicon.book.EndTurn && !in.has(in.verb(), "turn", "next"):
			// "I'm done, I hate this game"
			in.doubted = in.doubted || slices.ContainsFunc(near, isOffGame)
		case in.isMove() && !in.isWished() && !in.saysVerb() && !in.pick.explicit:
			// "2, High Street" is an address, and "bakery, bank, school run" a list of errands.
			in.doubted = in.doubted || slices.ContainsFunc(near, func(other instruction) bool { return other.mood != negating && isOffGame(other) })
		}
		kept = append(kept, in)
	}
	d.wanted = kept
}
