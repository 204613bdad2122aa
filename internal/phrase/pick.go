package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// pick is a place in the mail's lists: a move's number, or a whole turn's letter.
type pick struct {
	number int
	letter string
	// explicit means that it can be nothing else, as "option 2" is no card or slot.
	explicit bool
}

// spokenLetters are what dictation writes after "option".
var spokenLetters = map[string]string{"be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d", "ay": "a", "eh": "a"}

var theOneWhere = list("it where, it that says, it which says, option where")

// pickIn reads "2", "the second one", "b please" and "the usual".
func (s *Script) pickIn(in instruction) (pick, bool) {
	words := in.words
	if p, found := s.purposeIn(in); found {
		return p, true
	}
	around := listWords.in(words) | listFiller.in(words)
	// "As usual" only goes with a move.
	if usual := advised.in(words) | handovers.in(words); usual != 0 && len(s.purposes()) > 0 && (usual == whole(words) || only(words, usual|around) && !in.has("as")) {
		return pick{letter: s.purposes()[0].Letter, explicit: true}, true
	}
	for i, w := range words {
		// "No. 2" is short for number, and any other "no" is meant.
		isRefused := in.has("no") && (textAt(words, i-1) != "no" || !w.isNumber())
		if !only(words, around|1<<i) || isRefused || isCount(words, i) {
			continue
		}
		if letter, isLetter := s.letterAt(words, i); isLetter {
			return pick{letter: letter, explicit: listWords.in(words) != 0}, true
		}
		if p, isPlace := s.placeAt(in, i); isPlace {
			return p, true
		}
	}
	return pick{}, false
}

// placeAt reads a word as a place in the numbered list. "The 7" and "in 4" are a card and a slot.
func (s *Script) placeAt(in instruction, i int) (pick, bool) {
	w, before := in.words[i], textAt(in.words, i-1)
	hasListWord := listWords.in(in.words) != 0
	isListed := hasListWord && !in.has("number") || textAt(in.words, i+1) == "it" && (w.ordinal || !w.isNumber())
	digits := w.text
	if alike := soundAlikes[w.text]; slices.Contains(w.slips, alike) && among(before, "option", "number") {
		digits = alike
	}
	switch n, _ := strconv.Atoi(digits); {
	case before == "number" && determiners.hasWord(textAt(in.words, i-2)) && len(cleanFits(in.fits)) > 0:
		return pick{}, false
	case isNumber(digits):
		return pick{number: n, explicit: isListed}, w.ordinal || isListed || !determiners.hasWord(before) && !among(before, "in", "into", "at", "on")
	case lastWords.hasWord(w.text):
		return pick{number: len(s.mail.Printed), explicit: true}, isListed || before == "the" && i == len(in.words)-1
	}
	return pick{number: 1, explicit: hasListWord}, w.text == "top" && isListed
}

// isCount knows the number of "one more" and "3 to go". "2 this time" counts nothing.
func isCount(words []word, i int) bool {
	return words[i].isNumber() && !words[i].ordinal && textAt(words, i+1) != "this" && slices.ContainsFunc(words[i+1:], func(w word) bool {
		return among(w.text, "more", "go", "turns", "action", "actions", "moves", "time")
	})
}

// letterAt tells the letter of a whole turn from the "a" of "have a go".
func (s *Script) letterAt(words []word, i int) (string, bool) {
	letter := words[i].text
	if spoken := spokenLetters[letter]; spoken != "" && among(textAt(words, i-1), "option", "letter") {
		letter = spoken
	}
	after := words[i+1:]
	isArticle := letter == "a" && len(after) > 0 && !listWords.hasWord(textAt(words, i-1)) && !courtesy.opens(after) && !among(after[0].text, "is", "it", "again", "then", "sounds", "works", "will", "this", "i")
	isListed := among(letter, "a", "b", "c", "d")
	return strings.ToUpper(letter), isListed && !isArticle && !words[i].possessive && len(s.purposes()) > 0 && courtesy.in(words)>>i&1 == 0
}

// purposeIn reads a whole turn by its title. A move's own verb stays that single move.
func (s *Script) purposeIn(in instruction) (pick, bool) {
	isMove := slices.ContainsFunc(cleanFits(in.fits), func(f fit) bool {
		return s.printed(f.Move) && slices.ContainsFunc(in.words, func(w word) bool { return w.is(f.verb) })
	})
	isNumber := len(in.words) == 1 && in.words[0].isNumber()
	if isMove || isNumber || courtesy.in(in.words) == whole(in.words) {
		return pick{}, false
	}
	for _, p := range s.purposes() {
		if !couldQuote(in.words, p.Title) {
			continue
		}
		title := phrases{}
		words := withoutMarks(s.lexicon.recognise(split(p.Title)))
		title.add(textsOf(without(words, determiners.in(words))))
		// One word, such as "Rummage", is as much a single move.
		if found := title.find(in.words, true); found != 0 && only(in.words, found|theOneWhere.in(in.words)) && (len(words) > 1 || len(cleanFits(in.fits)) == 0) {
			return pick{letter: p.Letter, explicit: true}, true
		}
	}
	return pick{}, false
}

// isBullet reports whether a pick only numbers the move that follows it on its line.
func (in instruction) isBullet(next instruction) bool {
	isMarked := next.joint == byNothing || next.joint == byColon || next.joint == byBracket || strings.HasPrefix(in.source[in.words[len(in.words)-1].to:], ")")
	return in.pick.letter == "" && next.mood == ordering && isMarked && (len(in.words) == 1 || in.pick.explicit && next.joint != byNothing)
}

// settlePick finds what a number or a letter stood for.
func (s *Script) settlePick(in instruction, now Now) Step {
	if in.pick.letter != "" {
		return s.settleLetter(in, now)
	}
	// The number may be a card's or a slot's instead.
	named := s.candidates(in, now)
	isBare := !slices.ContainsFunc(without(in.words, courtesy.in(in.words)), func(w word) bool { return w.spelt || w.ordinal || !w.isNumber() && !w.aside && w.text != "ok" })
	n := in.pick.number
	if n < 1 || n > len(s.mail.Printed) {
		if in.asked && len(named) == 0 && len(s.passed) > 0 {
			return Step{} // "Three numbers? Why three?"
		}
		if in.mood = ordering; len(named) == 0 || in.pick.explicit {
			return Step{Kind: Illegal, Text: in.text()}
		}
		return s.settleMove(in, now)
	}
	printed := s.mail.Printed[n-1]
	choice, isLegal := games.Prompt{Choices: now.Choices}.Find(printed.Move)
	others := keep(choicesOf(named, now), func(c games.Choice) bool { return c.Move != printed.Move })
	switch {
	case in.pick.explicit || isBare:
	case len(named) > 0 && named[0].verbAt != 0 && (!in.has("number") || len(others) == 0) || len(others) > 0 && s.played != nil:
		in.mood = ordering
		return s.settleMove(in, now)
	case len(others) > 0 && isLegal:
		return Step{Kind: Ambiguous, Text: in.text(), Choices: append(others, choice)}
	case len(in.fits) > 0 && in.fits[0].isClean() && in.fits[0].verbAt != 0 && !in.has("number", "will"):
		in.doubted = true // "take 2", with no 2 to take
	}
	if s.played != nil && s.played.Move == printed.Move && s.last.mood != picking && !in.joint.continues() && in.pick.explicit {
		return Step{} // "Dig (option 1)"
	}
	if !isLegal {
		return Step{Kind: Illegal, Text: in.text() + " (" + printed.Label + ")", Wanted: printed.Move}
	}
	rival, hasRival := s.rivalOf(in, choice)
	in.doubted = in.doubted || hasRival
	step := s.play(in, s.lexicon.fitOf(choice.Move), choice, now)
	step.Rival = rival
	return step
}

// rivalOf finds the whole turn that "the first one" could as well mean, since a mail
// lists those above its numbered moves. One that starts with the same move is no rival.
func (s *Script) rivalOf(in instruction, choice games.Choice) (_ games.Purpose, found bool) {
	n := in.pick.number
	isCounted := in.has("top") || slices.ContainsFunc(in.words, func(w word) bool { return w.ordinal })
	if in.has("last", "final", "bottom", "latter") && len(s.purposes()) > 1 {
		n, isCounted = len(s.purposes()), true
	}
	if !isCounted || s.played != nil || in.has("move", "number") || n > len(s.purposes()) || s.purposes()[n-1].First == choice.Move {
		return games.Purpose{}, false
	}
	return s.purposes()[n-1], true
}

// rulesOut knows "B, but not Dave", where that is a part of B.
func (in instruction) rulesOut(p games.Purpose) bool {
	return slices.ContainsFunc(in.ruledOut, func(object string) bool { return isName(object) && slices.Contains(plainWords(p.Does), object) })
}

// settleLetter holds only as the first move: the letters were worked out for the position in the mail.
func (s *Script) settleLetter(in instruction, now Now) Step {
	purpose, offered := s.purposes().Find(in.pick.letter)
	hasMoved := s.played != nil && games.Move(s.played.verb) != s.lexicon.book.Formality
	switch {
	case s.tookTurn || hasMoved && len(in.words) == 1 && !in.joint.continues():
		return Step{} // an initial
	case hasMoved && len(in.words) > 1 && len(cleanFits(in.fits)) > 0:
		in.mood = ordering
		return s.settleMove(in, now)
	case !offered && len(choicesOf(s.candidates(in, now), now)) == 1:
		in.mood, in.doubted = ordering, true // "d" for "draw"
		return s.settleMove(in, now)
	case !offered || hasMoved || len(now.Choices) == 0:
		return Step{Kind: Illegal, Text: in.text()}
	case in.doubted || s.unsure || in.rulesOut(purpose):
		rival, _ := s.purposes().Find(in.rival)
		return Step{Kind: Likely, Text: in.text(), Purpose: purpose, Rival: rival, Proposal: []string{"option " + purpose.Letter}}
	}
	s.tookTurn = true
	return Step{Kind: Turn, Text: in.text(), Purpose: purpose}
}
