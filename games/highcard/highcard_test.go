package highcard

import (
	"os"
	"slices"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/gametest"
)

func TestContract(t *testing.T) {
	gametest.Conform(t, gametest.Suite[state]{
		Game:  Game,
		Setup: games.Setup{Players: 3},
		Hidden: func(s *state, seat games.Seat) [][]games.Card {
			hidden := slices.Concat(s.deck, s.discards)
			for i, card := range s.hands {
				if s.winner == 0 && games.Seat(i+1) != seat {
					hidden = append(hidden, card)
				}
			}
			return [][]games.Card{hidden}
		},
		Swap: func(s *state, a, b games.Card) {
			s.numbers = slices.Clone(s.numbers) // clones of a state share it
			s.numbers[a], s.numbers[b] = s.numbers[b], s.numbers[a]
		},
	})
}

func TestRules(t *testing.T) {
	gametest.Scenarios[state](t, Game, os.DirFS("testdata"), nil)
}
