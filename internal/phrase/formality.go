package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Formality is the move that a plan or a reply may make unasked, if the question now is one that changes nothing.
func (x *Lexicon) Formality(now Now) (games.Move, bool) {
	if len(now.Choices) == 0 || now.Choices[0].Move.Verb() != x.book.Formality {
		return "", false
	}
	return now.Choices[0].Move, true
}

// formalityBefore makes that move for a text that comes straight to a plain order, and nowhere answers the question.
func (s *Script) formalityBefore(in instruction, now Now) (_ Step, isDue bool) {
	_, isDue = s.lexicon.Formality(now)
	clean := cleanFits(in.fits)
	isPlain := in.mood == ordering && !in.doubted && !s.unsure && len(clean) > 0 && (clean[0].hasVerb() || clean[0].Bare) && games.Move(clean[0].verb) != s.lexicon.book.Formality
	answers := func(other instruction) bool {
		return other.has(string(s.lexicon.book.Formality)) || slices.ContainsFunc(other.fits, now.allows)
	}
	if !isDue || !isPlain || slices.ContainsFunc(s.standing, answers) {
		return Step{}, false
	}
	s.pending = slices.Insert(s.pending, 0, in)
	return Step{Kind: Move, Text: in.text(), Choices: now.Choices[:1]}, true
}

// isLateFormality knows the crusty of "B, but I want to be Sue", which has to be chosen first.
func (d *draft) isLateFormality(in instruction) bool {
	isFormality := func(in instruction) bool {
		return in.mood != picking && len(cleanFits(in.fits)) > 0 && games.Move(in.verb()) == d.lexicon.book.Formality
	}
	isNumber := func(in instruction) bool { return in.pick.number > 0 }
	return isFormality(in) && len(d.withdrawn) == 0 && !slices.ContainsFunc(d.wanted, isFormality) && !slices.ContainsFunc(d.wanted, isNumber)
}

// namesCharacter knows a word that asks for nothing but the formality, as a crusty's name does. In "Hi Sue" it is a friend's.
func (x *Lexicon) namesCharacter(text string) bool {
	entries := x.byWord[text]
	return len(entries) > 0 && !english[text] && !slices.ContainsFunc(entries, func(e *entry) bool { return games.Move(e.verb) != x.book.Formality })
}
