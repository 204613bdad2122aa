package phrase

import (
	"slices"
	"strings"
)

// joint is how a clause hangs on the one before it.
type joint int

// The joints. Where several come together, as in ", and then", the later in this list counts.
const (
	byNothing joint = iota
	byComma
	byColon
	byBracket
	bySo
	byAnd
	byThen
	byBut
	byOr
	// byContrast is the "not" of "draw not take".
	byContrast
	// byReason leads to why, and never to what.
	byReason
)

// continues reports whether a joint adds one more step to the same thought.
func (j joint) continues() bool { return j == byAnd || j == byThen }

// clause is a run of words with one thing to say.
type clause struct {
	words []word
	joint joint
	// source is its line. Lines and sentences are counted through the whole text.
	source         string
	line, sentence int
	// typed is its text, where its words have been changed.
	typed string
	// asked means that a question mark ends it.
	asked bool
	// attached means that it follows a word like "ignore" with no mark between.
	attached bool
	// comesLater means that it follows a "before".
	comesLater bool
}

// text is the clause as it was typed.
func (c clause) text() string {
	if c.typed != "" {
		return c.typed
	}
	return strings.TrimSpace(c.source[c.words[0].from:c.words[len(c.words)-1].to])
}

// rest is what follows one of its words on the line.
func (c clause) rest(i int) string {
	return strings.TrimSpace(strings.TrimLeft(c.source[c.words[i].to:], " \t:,\"”'’"))
}

var (
	// spoken are the marks as dictation writes them out.
	spoken = map[string]string{
		"comma": ",", "period": ".", "full stop": ".", "question mark": "?", "exclamation mark": ".", "exclamation point": ".", "new line": ".", "new paragraph": ".",
	}
	joints = map[string]joint{
		",": byComma, ":": byColon, "(": byBracket, ")": byComma, "so": bySo, "and": byAnd, "plus": byAnd, "then": byThen, "after that": byThen, "afterwards": byThen,
		"after this": byThen, "after which": byThen, "followed by": byThen, "but": byBut, "however": byBut, "although": byBut, "or": byOr, "because": byReason, "since": byReason,
		"before": byReason, "hoping": byReason, "hopefully": byReason, "seeing as": byReason, "due to": byReason, "owing to": byReason, "given that": byReason, "whilst": byReason, "even though": byReason, "even if": byReason, "while": byReason,
	}
	// leadIns are words after which "I will" starts nothing new.
	leadIns = list("think, thinks, thought, sure, say, said, says, doubt, bet, that, know, believe, hope, guess, suppose, reckon, mean, like, wish, maybe, " +
		"perhaps, probably, which, what, where, why, how, when, if, unless, whether, until, time, turn, promise, pretend, imagine")
	freshStarts = list("i will, i shall, let us, i want, i would like, i am going to, i choose, i may as well, i might as well, i had better, i would better")
	contrasts   = list("instead of, rather than, than, except, apart from, aside from, other than, without")
	auxiliaries = list("do, does, did, will, would, can, could, should, shall, must, may, might, am, is, are, was, have, has, had, rather, prefer, better, " +
		"afraid, why, maybe, us, i, to, please, definitely, certainly, really, absolutely, probably, if, just")
)

// cutter cuts the lines of a text into clauses.
type cutter struct {
	unbroken phrases
	clauses  []clause
	open     clause
}

func (k *cutter) cut(l line) []clause {
	k.clauses = nil
	k.open = clause{source: l.text, line: k.open.line + 1, sentence: k.open.sentence + 1}
	for words := l.words; len(words) > 0; {
		words = words[k.take(words):]
	}
	k.close(byNothing)
	return k.clauses
}

// take deals with the start of some words, and returns how many that was.
func (k *cutter) take(words []word) int {
	near := words[:min(len(words), 8)]
	if n := corrections.at(near, 0, false).count(); n > 0 && !k.runsInto(near[:n], words[n:]) {
		k.close(byComma)
		k.open.words = slices.Clone(words[:n])
		k.close(byComma)
		k.open.attached = n < len(words) && !words[n].isMark() && !swaps.opens(near)
		return n
	}
	if n := k.unbroken.at(near, 0, false).count(); n > 0 && len(k.open.words)+n <= maxClause {
		k.open.words = append(k.open.words, words[:n]...)
		return n
	}
	text, n := markAt(words)
	if n == 2 && among(text, "?", ".") && among(textAt(k.open.words, len(k.open.words)-1), "the", "each") {
		text = words[0].text // "the question mark" is talked of, and not dictated
	}
	j, isJoint := joints[text]
	switch {
	case text == "." || text == "?":
		k.endSentence(text == "?")
		return n
	case isJoint && (text != "so" || !among(textAt(words, 1), "much", "be", "kind", "long")) && !k.endsIn(text):
		k.close(j)
		k.open.comesLater = text == "before"
		return n
	case text == "as" && among(textAt(words, 1), "i", "it", "there", "he", "she", "they", "that", "we") && textAt(words, 3) != "":
		k.close(byReason)
		return n
	case rareExcepts.hasWord(text) && endsInAny(k.open.words):
		k.close(byContrast)
		words[0].text, words[0].unknown, words[0].slips = "except", false, nil
	case k.startsContrast(near):
		k.close(byContrast)
	case len(k.open.words) == maxClause:
		k.close(byAnd)
	case k.startsAfresh(near):
		k.close(byComma)
	}
	k.open.words = append(k.open.words, words[0])
	return 1
}

// runsInto reports whether words that could be a correction only go on with the clause: "I will wait", "it is not really my thing".
func (k *cutter) runsInto(correction, rest []word) bool {
	last := textAt(k.open.words, len(k.open.words)-1)
	if last != "" && textAt(correction, 1) == "mean" && among(textAt(rest, 0), "", ".") || last == "would" || last == "the" && textAt(correction, 0) == "wait" {
		return true // "the Squat I mean", "I'd better not", "sorry for the wait"
	}
	if len(rest) == 0 || rest[0].isMark() || !slices.Contains(textsOf(correction), "not") {
		return among(last, "not", "to", "will", "i")
	}
	// Cut off from its "not", the end of "not really keen" would be a yes.
	return among(last, "not", "to", "will", "i", "am", "is", "are") || accepting.opens(rest) || softYes.opens(rest)
}

// markAt returns the one or two words that may be a mark or a joint.
func markAt(words []word) (text string, length int) {
	text, length = words[0].text, 1
	if two := text + " " + textAt(words, 1); spoken[two] != "" || joints[two] != byNothing {
		text, length = two, 2
	}
	if mark := spoken[text]; mark != "" {
		return mark, length
	}
	return text, length
}

// endsIn reports whether a joining word only finishes a phrase, as in "go on then".
func (k *cutter) endsIn(text string) bool {
	last := textAt(k.open.words, len(k.open.words)-1)
	return text == "so" && among(last, "suppose", "guess", "think") || text == "while" && among(last, "a", "the") || text == "but" && last == "nothing" ||
		text == "and" && slices.Contains(textsOf(k.open.words[max(0, len(k.open.words)-3):]), "between")
}

func (k *cutter) startsContrast(words []word) bool {
	n := len(k.open.words)
	if words[0].text == "without" && among(textAt(k.open.words, n-1), "do", "live", "manage") {
		return false
	}
	if words[0].text == "than" && n == 1 {
		return false // "other than" has begun one already
	}
	if words[0].text == "just" && textAt(words, 1) == "not" {
		return endsInAny(k.open.words)
	}
	return n > 0 && (contrasts.opens(words) || words[0].text == "not" && !auxiliaries.hasWord(k.open.words[n-1].text) && !only(k.open.words, 0))
}

// startsAfresh finds the second thought in "that card is useless I'll draw".
func (k *cutter) startsAfresh(words []word) bool {
	n := len(k.open.words)
	if n == 1 && k.open.words[0].text == "no" {
		return wishes.opens(words) && !courtesy.opens(words) && !among(words[0].text, "choice", "time", "option", "answer") || words[0].text == "just"
	}
	if n > 1 && words[0].text == "i" && among(k.open.words[n-1].text, "please", "thanks", "lol", "last") && !only(k.open.words, 0) {
		return true // "draw please I'm on the bus"
	}
	return n > 0 && freshStarts.opens(words) && !leadIns.hasWord(k.open.words[n-1].text) && !only(k.open.words, 0)
}

// close ends the open clause, and says how the next hangs on it.
func (k *cutter) close(next joint) {
	if len(k.open.words) > 0 {
		k.clauses = append(k.clauses, k.open)
		k.open.words, k.open.joint, k.open.attached, k.open.comesLater = nil, byNothing, false, false
	}
	k.open.joint = max(k.open.joint, next)
}

func (k *cutter) endSentence(asked bool) {
	k.close(byNothing)
	if n := len(k.clauses); n > 0 && asked {
		k.clauses[n-1].asked = true
	}
	k.open.joint = byNothing
	k.open.sentence++
}
