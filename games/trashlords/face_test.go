package trashlords

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestBoozeWithItsOwnTextSaysWhatItDoesAtThisTable(t *testing.T) {
	t.Parallel()
	file := strings.Replace(deck.Default, "Booze,booze,3,2,2,0,,,,", "Booze,booze,3,2,2,0,,,,Hic", 1)
	for players, want := range map[int]string{
		4: "Stash it, or trash it to start a fight. “Hic”",
		5: "Trash it to start a fight, which costs no action. “Hic”",
	} {
		if got := Faces(games.Setup{Players: players, Deck: file})[3].Text; got != want {
			t.Errorf("%d players read %q", players, got)
		}
	}
}
