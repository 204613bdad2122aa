package phrase_test

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/internal/phrase"
)

func trashedBook() games.Phrasebook {
	return trashed.Game.Phrasebook(games.Setup{Players: len(players)})
}

func everySlot() (moves []games.Move) {
	for slot := 1; slot <= 10; slot++ {
		moves = append(moves, trashed.PlaceWild(slot))
	}
	return moves
}

func TestASlotIsNamedByItsPlace(t *testing.T) {
	expectAmong(t, trashedBook(), offering(everySlot()...), map[string]string{
		"Top row, far left please":                  "wild 1",
		"top left":                                  "wild 1",
		"Right, top row, second from the left":      "wild 2",
		"Put it in the middle of the top row":       "wild 3",
		"top row, second from the right":            "wild 4",
		"the last one on the top row":               "wild 5",
		"The first space on the second row":         "wild 6",
		"bottom row, 2nd one along":                 "wild 7",
		"bottom middle":                             "wild 8",
		"second to last on the bottom":              "wild 9",
		"the bottom right-hand corner":              "wild 10",
		"top left, no wait, bottom row on the left": "wild 6",
		"not the top left":                          "",
	})
	expectAmong(t, trashedBook(), offering("steal p2 4", "steal p2 7", "steal p3 7"), map[string]string{
		"steal Bo's bottom row, second from the left": "steal p2 7",
	})
}

func TestAPlaceThatIsHalfNamedPlaysNothing(t *testing.T) {
	x, legal := phrase.NewLexicon(trashedBook(), 1, players), offering(everySlot()...)
	for _, typed := range []string{"second from the right", "far left", "top row", "top row, seventh from the left", "next to the top left", "under the top right"} {
		if step := x.Read(typed, phrase.Mail{Printed: legal}).Next(phrase.Now{Choices: legal}); step.Kind == phrase.Move {
			t.Errorf("%q played %q", typed, step.Choices[0].Move)
		}
	}
}

func TestWhatIsRuledOutIsNeverOffered(t *testing.T) {
	cases := []struct {
		book    games.Phrasebook
		legal   []games.Move
		refused games.Move
		names   []string
	}{
		{trashedBook(), everySlot(), "wild 6", []string{"6", "slot 6", "the bottom left", "slot 5 or 6", "5 and 6"}},
		{trashedBook(), []games.Move{"wild 2", "wild 6"}, "wild 6", []string{"6", "slot 6"}},
		{trashedBook(), []games.Move{"draw", "take"}, "draw", []string{"draw", "the deck"}},
		{trashedBook(), []games.Move{"steal p2 4", "steal p3 7", "discard"}, "steal p2 4", []string{"Bo", "Bo's 4", "the 4"}},
		{lordsBook(t, ""), []games.Move{"dig", "skitch clinic", "skitch bakery", "end"}, "skitch clinic", []string{"the clinic"}},
	}
	for _, c := range cases {
		x, legal := phrase.NewLexicon(c.book, 1, players), offering(c.legal...)
		for _, opening := range []string{"anything", "Anywhere", "any slot", "any of them", "wherever you like,", "I don't mind, anything"} {
			for _, except := range []string{"but", "except", "except for", "apart from", "other than", "but not", "just not"} {
				for _, name := range c.names {
					typed := strings.Join([]string{opening, except, name}, " ")
					step := x.Read(typed, phrase.Mail{Printed: legal}).Next(phrase.Now{Choices: legal})
					if _, offered := (games.Prompt{Choices: step.Choices}).Find(c.refused); offered || step.Kind == phrase.Move {
						t.Errorf("%q gave %v, of kind %d", typed, step.Choices, step.Kind)
					}
				}
			}
		}
	}
}

func TestAnExceptionOffersWhatIsLeft(t *testing.T) {
	expectAmong(t, trashedBook(), offering("wild 2", "wild 6"), map[string]string{"anything bar slot 6": "(wild 2?)", "any slot but 6": "(wild 2?)"})
	expectAmong(t, trashedBook(), offering("wild 2", "wild 3", "wild 6"), map[string]string{"anything except slot 6": "?", "anywhere but 6 or 3": "(wild 2?)"})
	expectAmong(t, lordsBook(t, ""), offering("dig", "skitch clinic", "skitch bakery", "end"), map[string]string{"Anywhere but the clinic": "(skitch bakery?)"})
}

func TestTheFirstOneIsAskedAboutIfTheListsDiffer(t *testing.T) {
	x, legal := phrase.NewLexicon(trashedBook(), 1, players), offering("draw", "take")
	for first, cases := range map[games.Move]map[string]string{
		"take": {"The first one, dear": "(draw?)", "1": "draw", "the first move": "draw", "You choose for me dear, I am getting in a muddle": "(option A?)"},
		"draw": {"The first one, dear": "draw"},
	} {
		mail := phrase.Mail{Printed: legal, Purposes: lettered(games.Purpose{Letter: "A", Title: "Do well", First: first})}
		for typed, want := range cases {
			if got := readAll(x, typed, mail, phrase.Now{Choices: legal}); got != want {
				t.Errorf("%q, where A is %s: got %q, want %q", typed, first, got, want)
			}
		}
	}
}
