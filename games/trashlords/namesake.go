package trashlords

import "slices"

// Namesakes are things of one kind that a deck calls by different names, such
// as a Bagel and Crisps that are both snax. "trash snax" takes the first in
// hand, and each other has moves of its own. They play alike, so bots are not
// offered those.

// hasNamesake reports whether a deck has another name for the same thing.
func hasNamesake(faces []Face, f *Face) bool {
	return f.Kind.IsThing() && slices.ContainsFunc(faces, func(other Face) bool { return other.Kind == f.Kind && other.Name != f.Name })
}

// personOptions are the options, with each that spends a thing repeated for its namesakes.
func (v *View) personOptions() options {
	all, cards := v.options(), v.me().Hand
	if !slices.ContainsFunc(cards, func(f Face) bool { return f.OwnWord != "" }) {
		return all
	}
	if v.Question != nil && v.Question.About == passCards {
		cards = v.Question.Cards
	}
	var more options
	for _, o := range all {
		more = append(more, o)
		for _, namesake := range laterNamesakes(cards, o.spentWord()) {
			o.card, o.things = &namesake, nil
			more = append(more, o)
		}
	}
	return more
}

// spentWord is the word of the one card that an option takes from the hand, or "".
func (o *option) spentWord() string {
	switch {
	case o.verb == stash && len(o.things) == 1:
		return string(o.things[0])
	case o.card != nil && o.verb != tithe:
		return o.card.Word
	}
	return ""
}

// laterNamesakes are the cards that a word passes over, each with its own word in that word's place.
func laterNamesakes(cards []Face, word string) (later []Face) {
	var names []string
	for _, f := range cards {
		if f.Word != word || slices.Contains(names, f.Name) {
			continue
		}
		if names = append(names, f.Name); len(names) > 1 {
			f.Word = f.OwnWord
			later = append(later, f)
		}
	}
	return later
}
