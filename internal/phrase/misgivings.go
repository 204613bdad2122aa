package phrase

import (
	"slices"
	"strings"
)

// A clause that names no move can still speak against the one beside it. Such a move is asked about.

var (
	// misgivings speak against the move before them, and comparisons for another.
	misgivings  = list("too risky, too dangerous, bad idea, do not understand, makes no sense")
	comparisons = list("better, best, safer, safest, wiser, smarter, luckier, quicker, nearer, more sensible, prefer")
	// waverings show a change of heart, whatever else their clause says.
	waverings = list("on reflection, on balance, on the other hand, then again, come to think of it, silly me, what i wanted, what i meant, will do that, let us do that")
)

// isLedUpTo reports whether the last clause has no move of its own, and so may be about the next: "If it is safe", "Next turn", "Not this one:".
func (d *draft) isLedUpTo(in instruction) bool {
	before := d.previous()
	if before.place == 0 || before.isMove() || before.command.TakesRest {
		return false
	}
	isOpenCondition := before.mood == supposing && governs(before) && len(cleanFits(before.fits)) == 0
	return isOpenCondition || framesTheRest(before) || before.doubtsThis() || before.line != in.line && before.runsOnAgainst()
}

// runsOnAgainst knows a line that has no full stop, and would spoil a choice after it: "Anything but", "I nearly chose".
func (in instruction) runsOnAgainst() bool {
	if !wordyEnd.MatchString(in.source) || in.joint == byReason || len(cleanFits(in.fits)) > 0 || in.mood == correcting || in.mood == disagreeing {
		return false
	}
	against := nots.in(in.words) | laterWords.in(in.words) | misgivings.in(in.words) | vagueAdverbs.in(in.words)
	isOpen := openEnd.MatchString(in.source) && !in.has("then", "will") || in.has("explain") || in.has("would") && !in.has("i")
	return isOpen || against&^courtesy.in(in.words) != 0 && (len(in.words) <= 4 || in.has("this"))
}

// doubtsThis knows a question or a refusal about "this", which is most likely a choice that was pasted beside it.
func (in instruction) doubtsThis() bool {
	at := slices.Index(textsOf(in.words), "this")
	isPronoun := at >= 0 && (among(textAt(in.words, at+1), "", "it", "mean", "means", "do", "does", "option", "choice") || at == 1 && in.words[0].text == "is")
	return isPronoun && (in.asked || questionWords.opens(in.words) || (nots.in(in.words)|aboutWords.in(in.words)|conditions.in(in.words))&^courtesy.in(in.words) != 0)
}

// weighMisgivings doubts the moves that a clause speaks against.
func (d *draft) weighMisgivings(in instruction) {
	if d.previous().isMove() && in.hasMisgivings() {
		d.doubt(d.previous().sentence)
	}
	if last := d.lastMove(); last != nil && (d.favoursAnother(in, *last) || in.wavers(*last)) {
		d.doubt(0)
	}
}

// hasMisgivings knows a clause that speaks against the move before it, and does not name it.
func (in instruction) hasMisgivings() bool {
	isWondering := in.mood == asking && (in.has("that") && among(in.words[0].text, "is", "would", "will") || in.has("what") && in.has("would"))
	return !in.isMove() && !in.command.TakesRest && (isWondering || in.doubtsThis())
}

// wavers knows a later remark that goes back on a move, or on how often it is made: "Silly me", "Once is enough".
func (in instruction) wavers(move instruction) bool {
	if in.mood == ordering || in.mood == picking || in.command.TakesRest || in.joint == byReason {
		return false
	}
	isFewer := move.times > 1 && in.has("once") && in.sentence > move.sentence && conditions.in(in.words) == 0
	isContent := in.has("what") && !in.has("not") // "just what I wanted"
	return isFewer || waverings.in(in.words) != 0 && !isContent || misgivings.in(in.words) != 0 && len(in.fits) == 0
}

// favoursAnother knows a remark that sets another choice against a move: "The Clinic would be better", "Grandad says C".
func (d *draft) favoursAnother(in, move instruction) bool {
	if in.mood == ordering || in.mood == picking || in.mood == negating || in.command.TakesRest || in.joint == byReason {
		return false
	}
	isOtherLetter := func(w word) bool {
		return among(w.text, "b", "c", "d") && !w.aside && !w.possessive && !strings.EqualFold(w.text, move.pick.letter) && len(d.purposes()) > 0
	}
	isOtherNumber := func(w word) bool { return w.isNumber() && !move.has(w.text) }
	isOtherMove := len(in.fits) > 0 && (in.verb() != move.verb() || !in.fits[0].isSame(move))
	return slices.ContainsFunc(in.words, isOtherLetter) ||
		comparisons.in(in.words)&^courtesy.in(in.words) != 0 && (isOtherMove || in.has("a", "other") || slices.ContainsFunc(in.words, isOtherNumber))
}

// isOnlyQuoted reports whether a pasted turn has any remark beside it. People paste a turn to talk about it, too.
func (d *draft) isOnlyQuoted(in instruction) bool {
	return d.pasted && in.pick.letter != "" && slices.ContainsFunc(d.all, func(other instruction) bool {
		return !other.isMove() && other.mood != chatting && other.mood != agreeing && !other.command.TakesRest
	})
}
