package phrase

import (
	"cmp"
	"slices"
	"strings"
)

// No list has every word that people use. Where a clause has the shape of an
// order, the words that its move does not account for are strays, and can be
// overlooked unless one of them could change what is meant.

// maxStrays are overlooked in one clause, beside those that give its purpose.
const maxStrays = 3

// overlookStrays makes a clean fit of each that has only harmless words left.
func (s *Script) overlookStrays(words []word, fits []fit) []fit {
	for i, f := range fits {
		if f.isClean() || !f.isOrderDespiteStrays(words) {
			continue
		}
		if telling := warnings(words, f.purposeIn(words)) | s.claimed(words, fits, f) | repeated(words, f.verbAt, f.verb); f.left&telling == 0 {
			fits[i].strays, fits[i].left = f.left, 0
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(a.left.count(), b.left.count()) })
	return fits
}

// isOrderDespiteStrays goes by where the strays stand. The more of a move is said, the more of them it can carry.
func (f fit) isOrderDespiteStrays(words []word) bool {
	verb := (f.verbAt | f.helperAt).first()
	strays := f.left &^ f.purposeIn(words) &^ adverbs(words)
	namesAll := f.isComplete() && f.things()&^f.verbAt != 0
	switch {
	case strays.count() > maxStrays, !f.isSpeltSurely(words), chores.in(words) != 0, f.isAboutAnother(words):
		return false
	case f.verbAt == 0 && copulas.in(words) != 0, negations.in(words).has(verb):
		return false // "slot 3 is a bad idea", "no use for that"
	case f.isErrand():
		return namesAll && f.isErrandInPlay(words, strays)
	case verb == maxClause || strays.first() < verb:
		return f.isSaidByItsEnd(words, strays, namesAll)
	case namesAll:
		return !f.countsAStray(words) && (f.verbAt != 0 || !slices.ContainsFunc(words, word.isNumber) || strays == 0)
	case f.verbAt == 0, isGerund(words[verb]):
		return false // "I'm digging for victory"
	}
	// A stray after a verb alone is most likely its object: "take the dog out".
	hasSupport := (f.extrasAt&^filler(words)&^f.verbAt)>>verb != 0
	return strays == 0 && !habits.opens(words) && (words[verb].is(f.verb) || hasSupport || f.verbAt.count() > 1) || strays.count() == 1 && hasSupport
}

// isErrand reports whether a move is said as people speak of real life: "go to the clinic".
func (f fit) isErrand() bool {
	return f.Bare && f.verbAt == 0 && f.aboutAt == 0 && !slices.ContainsFunc(f.objects, isNumber)
}

// isErrandInPlay takes any way of getting there, as in "catch a lift to the Bakery", but nothing to do there but a purpose.
func (f fit) isErrandInPlay(words []word, strays span) bool {
	place, first := f.things().first(), opening(words)[0]
	if textAt(words, place-1) == "from" || textAt(words, place-2) == "from" && determiners.hasWord(words[place-1].text) {
		return isFetching(words, place, strays)
	}
	isUnderWay := slices.ContainsFunc(words[:place], isGerund)
	if isUnderWay && !freshStarts.opens(opening(words)) || strays>>place != 0 || among(textAt(words, f.left.first()-1), "for") && f.left.first() > place {
		return false
	}
	if strays == 0 {
		return f.helperAt != 0
	}
	isLedTo := slices.Contains(textsOf(words[strays.first():place]), "to") || strays.count() == 1 && f.helperAt.first() < strays.first()
	return isLedTo && remarkWords.in(words)&strays == 0 && (!first.unknown || !strings.HasSuffix(first.text, "s"))
}

// isFetching knows "get some cigarettes from the Bowling Alley", whose strays are what is fetched.
func isFetching(words []word, place int, strays span) bool {
	verb := fetching.in(words).first()
	if verb >= min(place, strays.first()) || strays == 0 || strays>>place != 0 {
		return false
	}
	isThing := determiners.in(words[verb:strays.first()]) != 0 || strings.HasSuffix(words[strays.first()].text, "s") // and no "get away from"
	return isThing && only(words[:verb], 0) && !isGerund(words[verb])
}

// isSaidByItsEnd knows a move whose verb the game does not list: "plonk the Wild in 4", "fish one from the deck".
func (f fit) isSaidByItsEnd(words []word, strays span, namesAll bool) bool {
	at := strays.first()
	if strays.count() != 1 || !only(words[:at], 0) {
		return false
	}
	if len(f.named()) > 1 && freshStarts.opens(opening(words)) {
		return true
	}
	w, verb := words[at], f.verbAt.first()
	if english[w.text] || w.capital && at > 0 || strings.HasSuffix(w.text, "s") || isGerund(w) {
		return false
	}
	isSource := verb < maxClause && among(textAt(words, verb-2), "from", "off")
	return isSource || namesAll && (f.Bare && textAt(words, at+1) == "it" || f.verbAt != 0 && determiners.hasWord(textAt(words, at+1)))
}

// countsAStray knows "take 2 tablets".
func (f fit) countsAStray(words []word) bool {
	for i, w := range words {
		if w.isNumber() && f.things().has(i) && f.left.has(i+1) && words[i+1].unknown && !determiners.hasWord(textAt(words, i-1)) {
			return true
		}
	}
	return false
}

// purposeIn finds the end of "dig for treasure" and "draw to see what comes", which says why or how, and not what.
func (f fit) purposeIn(words []word) span {
	said := f.verbAt | f.helperAt | f.objectSpan()
	for i, w := range words {
		next := textAt(words, i+1)
		opens := among(w.text, "for", "like") && !among(next, "my", "your", "his", "her") || w.text == "where" || w.text == "to" && !determiners.hasWord(next) || w.text == "in" && among(next, "hope", "hopes", "search", "order")
		if opens && said != 0 && said>>i == 0 {
			return whole(words) >> i << i
		}
	}
	return 0
}

// adverbs finds the words like "cautiously", but for those that say how often or how likely.
func adverbs(words []word) (found span) {
	for i, w := range words {
		if w.unknown && len(w.text) > 5 && strings.HasSuffix(w.text, "ly") && (!w.capital || i == 0) && !vagueAdverbs.hasWord(w.text) {
			found |= 1 << i
		}
	}
	return found
}

// warnings finds the words that could make something else of an order: a "not", an "if", a number, a name.
func warnings(words []word, purpose span) span {
	found := negations.in(words) | conditions.in(words) | laterWords.in(words) | hedges.in(words) | frames.in(words) | delays.in(words) | realLife.in(words)
	found |= qualifiers.in(words)&^purpose | family.in(words) | people.in(words)
	found |= (storyWords.in(words) | copulas.in(words) | questionWords.in(words)) &^ purpose
	for i, w := range words {
		isName := w.unknown && w.capital && i > 0 || w.seats != nil && !purpose.has(i)
		isMisspeltNo := w.unknown && slices.ContainsFunc([]string{"dont", "not", "never", "cant", "wont", "later", "maybe", "unless"}, func(no string) bool { return isSlip(w.text, no) })
		isOtherNumber := w.isNumber() && w.text != "1" && !purpose.has(i)
		if isOtherNumber || isName || isMisspeltNo || isPast(w) && i == 0 || w.unknown && strings.HasPrefix(w.text, "un") {
			found |= 1 << i
		}
	}
	return found
}

// claimed finds the words that belong to a rival: the same verb with another object, or another move.
func (s *Script) claimed(words []word, fits []fit, f fit) (found span) {
	for _, rival := range fits {
		if rival.verb == f.verb || rival.Bare && s.printed(rival.Move) {
			found |= rival.things()
		}
		if rival.verb != f.verb && (s.printed(rival.Move) || len(rival.objects) == 0 || slices.Contains(textsOf(words), rival.verb)) {
			found |= rival.verbAt
		}
	}
	return found
}
