package phrase_test

import (
	"sync"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/phrase"
)

func TestSeatsThatShareADictionaryEachMeanThemselves(t *testing.T) {
	var shelf phrase.Shelf
	now := phrase.Now{Choices: []games.Choice{{Move: "trash snax p1"}, {Move: "trash snax p2"}, {Move: "trash snax p3"}}}
	var seats sync.WaitGroup
	for seat := games.Seat(1); seat <= 3; seat++ {
		seats.Go(func() {
			x := shelf.Lexicon(trashlords.Game, games.Setup{Players: 3}, seat, nil)
			step := x.Read("trash snax on me", phrase.Mail{Commands: commands}).Next(now)
			if want := games.Move("trash snax " + seat.Word()); step.Kind != phrase.Move || step.Choices[0].Move != want {
				t.Errorf("seat %d got %+v", seat, step)
			}
		})
	}
	seats.Wait()
}

func TestWhatOneTableTeachesItsLexiconReachesNoOther(t *testing.T) {
	var shelf phrase.Shelf
	read := func(now phrase.Now) phrase.Kind {
		return shelf.Lexicon(trashlords.Game, games.Setup{Players: 3}, 1, nil).Read("juggle", phrase.Mail{Printed: now.Choices}).Next(now).Kind
	}
	if kind := read(phrase.Now{Choices: []games.Choice{{Move: "juggle", Label: "Juggle"}}}); kind != phrase.Move {
		t.Errorf("a move that the phrasebook lacks was read as kind %d", kind)
	}
	if kind := read(phrase.Now{Choices: []games.Choice{{Move: "dig", Label: "Dig"}}}); kind != phrase.End {
		t.Errorf("at another table, that word was read as kind %d", kind)
	}
}
