package phrase

import "slices"

// Some moves read just as well as small talk. What stands around them decides.

// sighs open a remark on a thing: "Ah, the Bakery".
var sighs = list("ah, oh, ooh, ugh, mm, hm, hmm, wow, omg, meh")

// couldBeSmallTalk weighs the last move of a text against the remarks beside it.
func (d *draft) couldBeSmallTalk(in instruction) bool {
	remarks := keep(d.passed, func(other instruction) bool {
		return isOffGame(other) && len(other.words) > 1 && other.joint != byReason && !other.has("need", "want") || other.mood == asking
	})
	if in.couldBeNews() {
		return len(remarks) > 0
	}
	if in.mood == ordering && in.fits[0].things() == 0 && in.fits[0].verbAt.has(0) && (isGerund(in.words[0]) || in.fits[0].verbAt.count() == 2 && isGerund(in.words[1]) && !in.has("keep")) {
		// "Rummaging in bins, at my age!"
		return slices.ContainsFunc(remarks, func(remark instruction) bool { return remark.sentence == in.sentence })
	}
	// "Captain Lint, ha! Who thinks of these?"
	isRemarkedOn := slices.ContainsFunc(remarks, func(remark instruction) bool {
		return remark.mood == asking || remark.line == in.line && remark.sentence > in.sentence && len(remark.words) > 2
	})
	sentence := keep(d.all, func(other instruction) bool { return other.sentence == in.sentence })
	isSighedAt := len(sentence) > 0 && sighs.opens(sentence[0].words) && len(sentence[0].words) <= 1+len(in.words) && !in.has("fine", "ok", "then", "go")
	isAsked := len(sentence) > 0 && sentence[len(sentence)-1].asked
	return in.isOnlyAName() && !in.confirmed && (isRemarkedOn || (isSighedAt || isAsked) && !slices.ContainsFunc(sentence, instruction.isWished))
}

// comesFromPlace knows "just back from the clinic".
func (in instruction) comesFromPlace() bool {
	if len(in.fits) == 0 || !in.fits[0].isErrand() {
		return false
	}
	from := slices.Index(textsOf(in.words), "from")
	return among(textAt(in.words, from-1), "back", "home", "in") && in.fits[0].things().first() > from && !in.has("to")
}

// isOnlyAName reports whether a move is named, with no word that asks for it.
func (in instruction) isOnlyAName() bool {
	return in.mood == ordering && !in.saysVerb() && !in.isWished() && !in.has("to") && in.exact == ""
}

// couldBeNews reports whether a move reads as well as word from real life: "I'm off to the clinic".
func (in instruction) couldBeNews() bool {
	if in.mood != ordering || in.fits[0].verbAt != 0 || !in.fits[0].Bare || in.has("will", "please", "let", "choose", "pick", "with", "for") {
		return false
	}
	for i, w := range in.words {
		if among(w.text, "am", "are", "off", "have", "need", "must", "way") || isGerund(w) && in.fits[0].helperAt.has(i) {
			return true
		}
	}
	return false
}
