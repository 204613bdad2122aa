package trashlords

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

var namesakeDeck = strings.Replace(deck.Default, "Snax,snax,5,1,1,0,,,,", "Bagel,snax,4,3,3,0,,,,\nCrisps,snax,4,3,3,0,,,,\nSnax,snax,4,3,3,0,,,,", 1)

func TestContractWithNamesakes(t *testing.T) {
	t.Parallel()
	for n := range 3 {
		conform(t, games.Setup{Players: 3, Deck: namesakeDeck, Options: games.Settings{"max_turns": "24"}}, nil, n)
	}
}
