package phrase

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// fit is how well a clause asks for one move.
type fit struct {
	*entry
	// verbAt, helperAt, aboutAt and extrasAt are where those were said, and places where each object was.
	verbAt, helperAt, aboutAt, extrasAt span
	places                              []span
	// left is the words that the move does not account for, strays those that it overlooks, and guessed those that it takes as slips.
	left, strays, guessed span
	// supported means that a word beside the guessed ones belongs to this move too.
	supported bool
}

// isClean reports whether the move accounts for every word.
func (f fit) isClean() bool { return f.left == 0 }

func (f fit) objectSpan() (all span) {
	for _, place := range f.places {
		all |= place
	}
	return all
}

// things is where the objects were said, the one that the phrasing is about included.
func (f fit) things() span { return f.objectSpan() | f.aboutAt }

// named lists the move's objects that were said.
func (f fit) named() (objects []string) {
	for i, place := range f.places {
		if place != 0 {
			objects = append(objects, f.objects[i])
		}
	}
	return objects
}

func (f fit) isComplete() bool { return !slices.Contains(f.places, 0) }

// hasVerb reports whether the clause says what to do, and not only with what.
func (f fit) hasVerb() bool { return f.verbAt != 0 || f.helperAt != 0 }

// strength is how many words point to this move and no other kind.
func (f fit) strength() int { return (f.verbAt | f.helperAt | f.aboutAt | f.objectSpan()).count() }

func (f fit) holds(v games.View) bool { return f.Holds == nil || v == nil || f.Holds(v) }

// step is the move with what was said about it, in the game's own words.
func (f fit) step() string {
	if f.aboutAt != 0 {
		return string(f.Move) + " " + f.About
	}
	return string(f.Move)
}

// evoked lists the moves that some word could be a verb or an object of.
func (x *Lexicon) evoked(words []word) (all []*entry) {
	evoke := func(texts ...string) {
		for _, text := range texts {
			all = append(all, x.byWord[text]...)
		}
	}
	for _, w := range words {
		if w.aside && x.namesCharacter(w.text) {
			continue
		}
		evoke(w.text, w.hinted.Word())
		evoke(w.forms...)
		evoke(w.slips...)
		for _, seat := range w.seats {
			evoke(seat.Word())
		}
	}
	slices.SortFunc(all, func(a, b *entry) int { return a.order - b.order })
	return slices.Compact(all)
}

// fits finds every move of the game that a clause has a verb or an object of, the best first.
func (x *Lexicon) fits(words []word) (all []fit) {
	candidates := x.evoked(words)
	if x.tries += len(candidates); x.tries > maxTries || len(candidates) == 0 {
		return nil
	}
	idle := filler(words)
	for _, e := range candidates {
		if f, fits := x.fit(e, words, idle); fits {
			all = append(all, f)
		}
	}
	slices.SortFunc(all, func(a, b fit) int {
		return cmp.Or(cmp.Compare(a.left.count(), b.left.count()), cmp.Compare(a.guessed.count(), b.guessed.count()),
			cmp.Compare(b.strength(), a.strength()), cmp.Compare(a.order, b.order))
	})
	return all
}

func (x *Lexicon) fit(e *entry, words []word, idle span) (f fit, fits bool) {
	var exact, loose span
	slips := misspelt(words)
	find := func(p phrases) span {
		found := p.in(words)
		exact |= found
		if slips != 0 {
			found = p.find(words, true)
		}
		loose |= found
		return found
	}
	f = fit{entry: e, verbAt: find(e.verbs), helperAt: find(e.helpers), aboutAt: find(x.namesOf(e.About)), places: make([]span, len(e.objects))}
	nouns := find(e.nouns)
	f.extrasAt = find(e.extras) | nouns
	if nouns != 0 && (f.helperAt&^nouns).first() < nouns.first() {
		f.verbAt |= f.helperAt | nouns
	}
	var hints span
	for i, object := range e.objects {
		named, hinted := seatIn(words, object)
		exact, loose, hints = exact|named, loose|named, hints|hinted
		f.places[i] = cmp.Or(find(x.namesOf(object))|named, hinted)
		// The 1 of "dumpster 1" or "1 HP" is no object.
		if isNumber(object) && f.places[i]&^f.extrasAt != 0 {
			f.places[i] &^= f.extrasAt
		}
	}
	if f.verbAt&^courtesy.in(words) == 0 {
		f.verbAt = 0 // "take care"
	}
	// A move's own verb is enough where it is all that was said.
	if len(words) == 1 && words[0].text == e.verb {
		f.verbAt = 1
	}
	said := f.objectSpan()&^hints | f.aboutAt
	if said == 0 {
		f.helperAt = 0
	}
	f.left = whole(words) &^ (loose | idle)
	f.left |= repeated(words, f.verbAt, e.verb)
	f.guessed = loose &^ exact & slips
	f.supported = loose&^f.guessed&^idle != 0 || (loose&^exact).count() > f.guessed.count() || f.helperAt != 0 && f.guessesOwnWord(words)
	if f.guessed != 0 && !f.supported {
		if w := words[f.guessed.first()]; f.left != 0 && !isPlainSlip(w) || ordinaryWords.hasWord(w.text) && len(words) > 1 {
			return f, false // "busy day" is no "busk"
		}
	}
	if f.things()|nouns == 0 && f.guessesVerbInRemark(words) {
		return f, false
	}
	return f, f.verbAt != 0 || f.objectSpan()&^hints != 0 || f.aboutAt != 0 && e.Bare
}

// guessesVerbInRemark knows "a bit busy" and "the dog is ill". With no object beside it, a doubtful
// slip counts only for the move's own verb, and only where that would stand in an order.
func (f fit) guessesVerbInRemark(words []word) bool {
	at := f.verbAt.first()
	if f.verbAt != f.guessed || f.verbAt.count() != 1 || isPlainSlip(words[at]) || len(words) == 1 {
		return false
	}
	isNoun := determiners.hasWord(textAt(words, at-1)) || copulas.in(words).has(at+1)
	return isNoun || !only(words[:at], 0) || !slices.Contains(words[at].slips, f.verb)
}

// guessesOwnWord reports whether a slip is of the move's own word for an object, and not of some other name for it.
func (f fit) guessesOwnWord(words []word) bool {
	return f.guessed != 0 && slices.ContainsFunc(f.objects, func(object string) bool {
		return slices.Contains(words[f.guessed.first()].slips, object) && !isNumber(object)
	})
}

// misspelt finds the words that may be slips.
func misspelt(words []word) (found span) {
	for i, w := range words {
		if w.slips != nil {
			found |= 1 << i
		}
	}
	return found
}

// seatIn finds where a seat is named, and where only a pronoun may stand for it.
func seatIn(words []word, object string) (named, hinted span) {
	seat, isSeat := games.SeatFromWord(object)
	for i, w := range words {
		switch {
		case !isSeat || w.aside:
		case slices.Contains(w.seats, seat) && !english[w.text]:
			named |= 1 << i
		case slices.Contains(w.seats, seat) || w.hinted == seat:
			hinted |= 1 << i
		}
	}
	return named, hinted
}

// repeated finds the second "dig" of "dig dig", which one dig does not account for.
func repeated(words []word, verbs span, verb string) span {
	for i := 1; i < len(words); i++ {
		if verbs.has(i) && words[i].text == verb && words[i-1].text == verb {
			return 1 << i
		}
	}
	return 0
}

// isSpeltSurely reports whether what had to be guessed can be relied on.
func (f fit) isSpeltSurely(words []word) bool {
	short := func(w word) bool {
		return slices.ContainsFunc(w.slips, func(meant string) bool { return strings.HasPrefix(meant, w.text) })
	}
	doubts := 0
	for i, w := range words {
		switch {
		case !f.guessed.has(i), isPlainSlip(w):
		case short(w) && f.verbAt.has(0): // "sk alt"
		default:
			doubts++
		}
	}
	// "Drae a card" can be little else, but "Drae" alone may be a name.
	return doubts == 0 || doubts == 1 && f.supported
}

// isAboutAnother reports whether someone else is the one who does it: "Bo takes the 7", "you dig".
func (f fit) isAboutAnother(words []word) bool {
	verb := (f.verbAt | f.helperAt).first()
	if verb == maxClause && len(words) > 1 && words[0].text == "you" {
		return true // "you want the 7"
	}
	for i, w := range words[:min(verb, len(words))] {
		isPlayer := w.seats != nil && !w.aside && !english[w.text] && (!w.possessive || i == verb-1) && !among(textAt(words, i-1), "what", "whatever", "card", "it")
		isYou := w.text == "you" && !(courtesy.in(words) | wishes.in(words) | f.extras.in(words)).has(i)
		if verb < len(words) && (isPlayer || isYou) && !slices.Contains(textsOf(words[i:verb]), "i") {
			return true
		}
	}
	return false
}

// cleanFits keeps those that account for every word.
func cleanFits(all []fit) []fit {
	return keep(all, fit.isClean)
}

func keep[T any](all []T, test func(T) bool) (kept []T) {
	for _, one := range all {
		if test(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

// prefer keeps those that pass a test, unless none does.
func prefer[T any](all []T, test func(T) bool) []T {
	if kept := keep(all, test); len(kept) > 0 {
		return kept
	}
	return all
}

// strongest keeps the fits that are as good as the first.
func strongest(all []fit) []fit {
	return prefer(keep(all, func(f fit) bool {
		return (f.left|f.strays).count() == (all[0].left|all[0].strays).count() && f.guessed.count() == all[0].guessed.count() && f.strength() == all[0].strength()
	}), fit.isComplete)
}
