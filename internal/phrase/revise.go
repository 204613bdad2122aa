package phrase

import (
	"slices"
)

// revise lets a clause that asks for nothing take back, or cast doubt on, what came before it.
func (d *draft) revise(in instruction) {
	last := d.lastMove()
	isLimit := in.has("more") && len(in.fits) == 0 // "one round, not more"
	isRefusal := in.mood == negating && only(in.words, refusalWords.in(in.words)) && (len(in.words) > 1 || !in.has("never"))
	if in.mood == negating {
		d.ruleOut(in)
	}
	switch {
	case isLimit && in.mood == negating && len(in.words) == 2:
	case in.mood == correcting, in.mood == disagreeing && !d.answersOnlyQuestion(), isRefusal:
		d.withdraw()
	case in.mood == delaying && wonderings.in(in.words) == 0:
		d.withdraw()
	case in.mood == supposing && governs(in):
		d.suppose(in)
	case last != nil && d.questions(in, *last):
		d.doubt(last.sentence)
	}
}

// answersOnlyQuestion reports whether a "no" answers the writer's own question, and not their move: "Draw. Am I lucky? No."
func (d *draft) answersOnlyQuestion() bool {
	return d.previous().mood == asking && len(d.previous().fits) == 0
}

// withdraw takes back every move so far, and every command that changes something.
func (d *draft) withdraw() {
	d.dropGaps()
	if moves := keep(d.wanted, instruction.isMove); len(moves) > 0 {
		d.withdrawn = moves
	}
	d.wanted = keep(d.wanted, func(in instruction) bool {
		return in.mood == enquiring || in.mood == commanding && (in.command.TakesRest || in.command.Weight == Harmless)
	})
}

// doubt has everything from a sentence on confirmed first.
func (d *draft) doubt(sentence int) {
	for i := range d.wanted {
		d.wanted[i].doubted = d.wanted[i].doubted || d.wanted[i].sentence >= sentence
	}
}

// suppose drops the moves that a condition governs: those of its sentence, or of
// the one before if it only adds to that, as "But only if it is safe" does.
func (d *draft) suppose(in instruction) {
	from := in.sentence
	if opensSentence := d.previous().sentence != in.sentence; opensSentence && (in.joint == byBut || in.has("only", "unless", "provided", "assuming", "long")) {
		from = d.previous().sentence
	} else if opensSentence && !in.has("otherwise") {
		d.unfinished = in.sentence
	}
	governed := func(other instruction) bool {
		return other.sentence >= from && !other.command.TakesRest && other.mood != enquiring
	}
	if moves := keep(d.wanted, governed); len(moves) > 0 {
		d.withdrawn = moves
	}
	d.wanted = slices.DeleteFunc(d.wanted, governed)
}

// questions reports whether a later clause makes a move less than sure.
func (d *draft) questions(in, move instruction) bool {
	isNear := in.sentence == move.sentence
	isAboutIt := len(in.fits) > 0 && in.fits[0].verb == move.verb() && (in.fits[0].verbAt != 0 || in.fits[0].isSame(move))
	switch {
	case len(in.words) == 1 && in.has("everyone", "everybody", "kids", "team", "all", "lads", "people", "friends") && isNear && !move.isWished():
		return true // "Dig in, everyone"
	case in.joint == byOr, slipsOfTheHand.in(in.words) != 0 && in.joint != byReason && in.mood != asking, in.has("actually"), d.previous().has("actually") && !d.previous().isMove():
		return true
	case in.joint == byReason || in.joint == byBracket && in.mood != supposing && in.mood != delaying && !isAboutIt:
		return false
	case in.joint == byBut && move.has("want", "like", "love", "prefer", "wish"), in.mood == delaying, in.mood == supposing && isNear, hedges.says(in.words):
		return true
	case in.mood == negating:
		isMissingComma := in.words[0].text == "no" && len(in.fits) > 0 && in.fits[0].verbAt.has(1) // "no take the discard"
		return isMissingComma || isAboutIt && slices.ContainsFunc(strongest(in.fits), move.isDeniedBy) && !in.again || (in.joint == byContrast || in.joint == byBut) && len(in.fits) == 0
	case in.mood == asking:
		return isAboutIt || isNear && len(in.words) > 2 && !in.has("not") && (in.has("that", "it", "then", "i") || len(in.fits) > 0) || in.has("that", "it", "should") && in.has("safe", "wise", "allowed", "ok", "good", "right", "legal", "bad", "possible", "should", "risky", "mean")
	case in.mood == telling && isNear && in.joint != byThen && in.joint != byAnd:
		// "Dig, he said", "Draw, that's what I did last time"
		return framesTheRest(in) || reports.in(in.words) != 0
	}
	// "Dig. That is what I would do."
	return in.has("would") && in.has("what") || in.joint == byBut && in.mood == mentioning
}

// isDeniedBy reports whether a fit, with a "not" beside it, is this very move.
func (in instruction) isDeniedBy(f fit) bool { return f.Move == in.fits[0].Move && f.isSame(in) }

// isSame reports whether a fit names nothing that a move does not.
func (f fit) isSame(move instruction) bool {
	return len(move.fits) > 0 && (f.aboutAt == 0 || move.fits[0].aboutAt == 0 || f.About == move.fits[0].About) &&
		!slices.ContainsFunc(f.named(), func(object string) bool { return !slices.Contains(move.fits[0].named(), object) })
}

// ruleOut notes the objects in "not the dope".
func (d *draft) ruleOut(in instruction) {
	for _, f := range in.fits {
		for _, object := range f.named() {
			if f.guessed == 0 && !slices.Contains(d.ruledOut, object) {
				d.ruledOut = append(d.ruledOut, object)
			}
		}
	}
}

// replaces reports whether a move corrects the last one with no word as strong as "no wait".
func (d *draft) replaces(in, last instruction) bool {
	before := d.previous()
	if in.joint.continues() {
		return false
	}
	isSameKind := in.mood == picking || in.verb() == last.verb() && !in.again
	return rethinks.in(in.words) != 0 || before.mood == chatting && (rethinks.in(before.words) != 0 || before.has("sorry") && isSameKind) ||
		last.doubted && last.asked || in.joint == byBut && last.has("want", "like", "love", "prefer", "wish")
}

// inPlaceOfWithdrawn settles how much a correction takes back, and fills in what it leaves out.
func (d *draft) inPlaceOfWithdrawn(in instruction) instruction {
	withdrawn := d.withdrawn
	d.withdrawn = nil
	last := withdrawn[len(withdrawn)-1]
	if mended, fits := d.mend(last, in); fits {
		in = mended
	}
	if startsAgain := in.verb() == withdrawn[0].verb() && in.verb() != last.verb(); len(withdrawn) > 1 && !startsAgain {
		// It is likely that only the last move was meant to go.
		for _, kept := range withdrawn[:len(withdrawn)-1] {
			kept.doubted = true
			d.wanted = append(d.wanted, kept)
		}
	}
	return in
}

// mend reads "Trash snax at Bo, I mean Cy" by putting the new words in place of one object.
func (d *draft) mend(old, in instruction) (instruction, bool) {
	if old.mood != ordering || len(old.fits) == 0 || in.pick.explicit || len(in.fits) == 0 || in.fits[0].verbAt != 0 {
		return in, false
	}
	for _, place := range old.fits[0].places {
		c := in.clause
		c.typed, c.words = in.text(), slices.Concat(without(old.words, place), in.words)
		if place == 0 || len(c.words) > maxClause {
			continue
		}
		if mended := d.understand(c); mended.mood == ordering && mended.verb() == old.verb() && len(mended.fits[0].named()) == len(old.fits[0].named()) {
			mended.doubted = in.doubted
			return mended, true
		}
	}
	return in, false
}
