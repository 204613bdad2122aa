package phrase

import (
	"slices"
	"strings"
)

// readShorthand reads the digits of "go 2 the bakery" and "go 4 it" as words, where no number could stand.
func (x *Lexicon) readShorthand(words []word) {
	for i := range words {
		if words[i].text == "and" && x.isVerb("end") && endsTurn(words[i+1:]) {
			words[i].text = "end"
		}
		if words[i].text == "no" && isNumber(textAt(words, i+1)) && among(textAt(words, i-1), "on", "in", "into", "slot", "option", "with") {
			words[i].text = "number"
		}
		if words[i].text == "except" && textAt(words, i-1) == "i" {
			words[i].text = "accept"
		}
	}
	for i := 1; i < len(words)-1; i++ {
		switch w, before, rest := &words[i], words[i-1], words[i+1:]; {
		case w.spelt || w.ordinal:
		case w.text == "2" && x.takesTo(before, rest):
			w.text = "to"
		case w.text == "4" && x.takesFor(before, rest):
			w.text = "for"
		}
	}
}

// endsTurn knows what follows the "end" that dictation wrote as "and".
func endsTurn(rest []word) bool {
	if among(textAt(rest, 0), "my", "the") {
		rest = rest[1:]
	}
	return textAt(rest, 0) == "turn" && among(textAt(rest, 1), "", ".", ",", "please", "now", "thanks", "period")
}

func (x *Lexicon) takesTo(before word, rest []word) bool {
	if among(before.text, "want", "like", "love", "going", "have", "need", "time") && (x.isVerb(rest[0].text) || rest[0].text == "go") {
		return true
	}
	if len(rest) > 1 && rest[0].text == "the" {
		rest = rest[1:]
	}
	lead := []word{before}
	return slices.ContainsFunc(x.entries, func(e *entry) bool {
		isDestination := e.Bare && len(e.objects) == 1 && !isNumber(e.objects[0]) && x.namesOf(e.objects[0]).at(rest, 0, true) != 0
		return isDestination && (e.verbs.opens(lead) || e.helpers.opens(lead) || among(before.text, "off", "over", "back", "on", "me"))
	})
}

func (x *Lexicon) takesFor(before word, rest []word) bool {
	if among(before.text, "go", "going", "opt", "vote", "time", "look", "looking") {
		return among(rest[0].text, "the", "a", "some", "it") || strings.HasPrefix(before.text, "look") && x.own[rest[0].text] && !rest[0].isNumber()
	}
	// "Draw 4 me" and "dig 4 snax" have verbs that take no number.
	takesNothing := slices.ContainsFunc(x.byWord[before.text], func(e *entry) bool { return e.verb == before.text && len(e.objects) == 0 && !e.Bare })
	return takesNothing && (rest[0].text == "me" || x.own[rest[0].text] && !rest[0].isNumber() && !english[rest[0].text] && !x.isVerb(rest[0].text))
}
