package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Words that are no legal move may still point to something that the mail offered.

var seeking = list("look for, search for, hunt for, hunt, find, seek, fetch, go after")

// settleByOffer reads a reply's only move by the mail's titles and labels. It gives [End] if they do not help.
func (s *Script) settleByOffer(in instruction, now Now) Step {
	if s.played != nil || in.proposed || len(now.Choices) == 0 || slices.ContainsFunc(s.pending, instruction.isMove) {
		return Step{}
	}
	if sought := keep(s.purposes(), in.seeks); len(sought) == 1 {
		in.pick.letter, in.doubted = sought[0].Letter, in.doubted || seeking.in(in.words) == 0 || in.asked
		return s.settleLetter(in, now)
	}
	if !in.again || !only(in.words, 0) {
		return Step{}
	}
	// "One more" is the move that the mail calls "Dig again".
	repeats := keep(now.Choices, func(c games.Choice) bool { return slices.Contains(plainWords(c.Label), "again") })
	if len(repeats) != 1 {
		return Step{}
	}
	in.doubted = true
	return s.play(in, s.lexicon.fitOf(repeats[0].Move), repeats[0], now)
}

// seeks reports whether a clause names nothing but what a whole turn looks for: "go find dope" for "Look for dope".
func (in instruction) seeks(p games.Purpose) bool {
	title := split(p.Title)
	if !seeking.opens(title) {
		return false
	}
	thing := title[len(title)-1].text
	named := phrases{thing: {{thing}}}.in(in.words)
	for _, f := range in.fits {
		if i := slices.Index(f.objects, thing); i >= 0 && f.guessed == 0 {
			named |= f.places[i]
		}
	}
	seeks := seeking.in(in.words)
	return named != 0 && only(in.words, named|seeks) && (seeks != 0 || in.verb() != thing)
}
