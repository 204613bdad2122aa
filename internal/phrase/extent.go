package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// A move does not always end where its clause does. This file finds the ones
// that run over several, and the several that share one.

const (
	// maxMerged clauses can make one move, and maxRunOn words are searched for several.
	maxMerged = 5
	maxRunOn  = 16
)

// merge joins "stash snax, dope and booze". It returns how many clauses it took.
func (d *draft) merge(clauses []clause) (clause, int) {
	n := 1
	for n < min(len(clauses), maxMerged) && clauses[n].joint != byOr && clauses[n].joint < byContrast && !clauses[n-1].asked {
		n++
	}
	for ; n > 1 && !d.mail.Invitation; n-- {
		if len(d.lexicon.evoked(clauses[n-1].words)) == 0 {
			continue // "and thank you" adds nothing to any move
		}
		c := clauses[0]
		c.words, c.asked = nil, clauses[n-1].asked
		for _, part := range clauses[:n] {
			c.words = append(c.words, part.words...)
		}
		if len(c.words) > maxClause || slices.ContainsFunc(c.words, func(w word) bool { return w.unknown && w.slips == nil && !w.aside }) {
			continue
		}
		if clean := cleanFits(d.lexicon.fits(c.words)); len(clean) > 0 && (clean[0].guessed == 0 || c.sentence == clauses[n-1].sentence) && eachAdds(clauses[:n], clean[0]) && !d.startsWithAnother(clauses[0], clean[0]) {
			return c, n
		}
	}
	return clauses[0], 1
}

// eachAdds reports whether each clause brings a move something that those before it did not.
func eachAdds(clauses []clause, f fit) bool {
	var before span
	verbs := 0
	for _, c := range clauses {
		part := whole(c.words) << before.count()
		isNew := func(place span) bool { return place&part != 0 && place&before == 0 }
		if slices.Contains(textsOf(c.words), f.verb) {
			verbs++
		}
		isNumber := before == 0 && len(c.words) == 1 && c.words[0].isNumber()
		if verbs > 1 || isNumber || !slices.ContainsFunc(f.places, isNew) && !isNew(f.verbAt) || corrections.in(c.words) != 0 || rethinks.in(c.words) != 0 {
			return false
		}
		before |= part
	}
	return true
}

// startsWithAnother keeps "I'll have the Wild, and put it in slot 4" as the two moves that it is.
func (d *draft) startsWithAnother(first clause, merged fit) bool {
	isPrinted := func(verb string) bool {
		return slices.ContainsFunc(d.mail.Printed, func(c games.Choice) bool { return string(c.Move.Verb()) == verb })
	}
	return !isPrinted(merged.verb) && slices.ContainsFunc(cleanFits(d.lexicon.fits(first.words)), func(f fit) bool {
		return f.verb != merged.verb && (isPrinted(f.verb) || f.verbAt != 0 && f.aboutAt != 0)
	})
}

// divide makes sense of a clause, as several where dictation left out the commas.
func (d *draft) divide(c clause) []instruction {
	if steps := d.inOrder(c); steps != nil {
		return steps
	}
	in := d.understand(c)
	if steps := d.withTarget(in); steps != nil {
		return steps
	}
	if !slices.Contains([]mood{suggesting, mentioning, telling, negating}, in.mood) || len(in.fits) == 0 || in.doubted || c.joint == byReason || len(c.words) > maxRunOn {
		return []instruction{in}
	}
	for n := len(c.words) - 1; n > 0; n-- {
		head, tail := c, c
		head.words, tail.words, tail.joint = c.words[:n], c.words[n:], byThen
		if determiners.hasWord(c.words[n-1].text) || !d.startsAnew(tail.words) && (c.words[n-1].text != "just" || !d.lexicon.opensWithVerb(tail.words)) {
			continue
		}
		steps, isSettled := d.divideInto(d.understand(head), head, tail)
		if steps != nil {
			return steps
		}
		if isSettled {
			break
		}
	}
	if steps := d.runOn(c); steps != nil {
		return steps
	}
	return []instruction{in}
}

// divideInto reads a clause as two parts. isSettled means that no shorter head is worth trying.
func (d *draft) divideInto(first instruction, head, tail clause) (_ []instruction, isSettled bool) {
	last := head.words[len(head.words)-1]
	if first.mood == negating && len(first.fits) > 0 && (last.isNumber() || among(last.text, "just", "it")) && len(head.words) > 2 {
		tail.joint = bySo // "not the 7 draw"
		if second := d.understand(tail); second.mood == ordering && second.verb() != first.verb() && second.fits[0].verbAt.has(0) {
			return []instruction{first, second}, true
		}
	}
	if first.mood != ordering || !first.saysVerb() {
		return nil, false
	}
	hasObject := first.fits[0].things() != 0
	if hasObject && describes(tail.words) && !glue.hasWord(last.text) {
		return []instruction{first}, true
	}
	if among(tail.words[0].text, "to", "for") {
		if second := d.understand(tail); hasObject && first.leadsTo(second) {
			return []instruction{first, second}, true
		}
		return nil, false
	}
	rest := d.divide(tail)
	if rest[0].mood != ordering || !rest[0].saysVerb() || len(rest[len(rest)-1].fits) == 0 {
		return nil, true
	}
	// "draw take" may as well be a list of what there is to choose from.
	first.doubted = !hasObject && first.times == 0 && !first.isWished() && rest[len(rest)-1].fits[0].Move != d.lexicon.book.EndTurn
	return append([]instruction{first}, rest...), true
}

// leadsTo knows a move that is made for the sake of the next: "ride the Chariot to the Altar", "off to the Bakery for a rummage".
func (in instruction) leadsTo(next instruction) bool {
	if next.mood != ordering || next.verb() == in.verb() && waypoints.in(in.words) == 0 {
		return false
	}
	return next.fits[0].Bare && next.has("to") || next.fits[0].verbAt != 0 && in.fits[0].Bare || next.has(next.verb())
}

// startsAnew reports whether some words can begin a move, or a description.
func (d *draft) startsAnew(words []word) bool {
	return describes(words) || !determiners.hasWord(words[0].text) && (d.lexicon.isVerb(words[0].text) || among(words[0].text, "go", "put", "to", "for"))
}

// describes knows the end of "take the 7 that Bo threw away".
func describes(words []word) bool {
	if among(words[0].text, "that", "which") {
		words = words[1:]
	}
	hasSubject := len(words) > 1 && (words[0].seats != nil && !words[0].possessive || among(words[0].text, "i", "he", "she", "you", "they"))
	isPastOrNeed := slices.ContainsFunc(words, func(w word) bool {
		return strings.HasSuffix(w.text, "ed") || among(w.text, "threw", "left", "found", "got", "put", "dug", "have", "need", "stole", "drew", "gave")
	})
	return hasSubject && isPastOrNeed && negations.in(words)|conditions.in(words)|laterWords.in(words)|reports.in(words) == 0
}

var pointers = list("this, it, ok, yes")

// label is what the mail calls a move, or the title of a whole turn.
type label struct {
	words  []string
	move   games.Move
	letter string
}

// labels are those that some words may have copied, and that are long enough to
// have a comma or a small word that could mislead. The longest are first.
func (s *Script) labels(words []word) (all []label) {
	const shortest = 3
	polite := courtesy.in(words)
	for len(words) > 0 && (polite.has(len(words)-1) || words[len(words)-1].text == "and") {
		words = words[:len(words)-1]
	}
	if len(words) < shortest {
		return nil
	}
	add := func(text string, l label) {
		if !couldQuote(words, text) {
			return
		}
		if l.words = textsOf(withoutMarks(s.lexicon.recognise(split(text)))); len(l.words) >= shortest {
			all = append(all, l)
		}
	}
	for _, c := range s.mail.Printed {
		add(c.Label, label{move: c.Move})
		if short, _, hasNote := strings.Cut(c.Label, " ("); hasNote {
			add(short, label{move: c.Move})
		}
	}
	// Only a title with an "and" would be cut into clauses. [Script.purposeIn] reads the others.
	if slices.Contains(textsOf(words), "and") {
		for _, p := range s.purposes() {
			if strings.Contains(p.Title, " and ") {
				add(p.Title, label{letter: p.Letter})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b label) int { return len(b.words) - len(a.words) })
	return all
}

// copiedLabel knows a line that is a label from the mail, with nothing but its number and politeness.
func (d *draft) copiedLabel(l line, clauses []clause) (in instruction, copied bool) {
	words := l.unmarked
	if len(clauses) == 0 || len(words) == maxClause || slices.ContainsFunc(clauses, func(c clause) bool { return c.asked }) {
		return in, false
	}
	in.clause = clauses[0]
	in.words, in.typed = words, l.text
	hasLetter := len(words) > 1 && !words[0].isNumber() && len(words[0].text) == 1 && words[0].text != "i"
	if hasLetter || len(words) > 1 && words[0].isNumber() {
		in.bullet, _ = strconv.Atoi(words[0].text)
		words = words[1:]
	}
	for _, label := range d.labels(words) {
		at := phrases{label.words[0]: {label.words}}.in(words)
		rest := without(words, at)
		if at.count() != len(label.words) || courtesy.in(rest)|wishes.in(rest)|pointers.in(rest) != whole(rest) || questionWords.opens(rest) || neverMoves.in(words) != 0 {
			continue
		}
		if hasLetter && label.move != "" && label.move.Verb() == d.lexicon.book.Formality {
			break // "B. Be Captain Lint" asks for both
		}
		if label.letter != "" {
			in.mood, in.pick = picking, pick{letter: label.letter, explicit: true}
		} else {
			in.mood, in.exact, in.fits = ordering, label.move, []fit{d.lexicon.fitOf(label.move)}
		}
		return in, true
	}
	return in, false
}

// fitOf is the fit of a move that was named in full.
func (x *Lexicon) fitOf(move games.Move) fit {
	e := *x.byMove[move][0]
	e.Holds = nil
	return fit{entry: &e, verbAt: 1, places: slices.Repeat([]span{1}, len(e.objects))}
}
