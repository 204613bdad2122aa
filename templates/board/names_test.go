package board

import (
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

func TestANameIsShortenedOnlyWhileItTellsItsPlayerApart(t *testing.T) {
	var table projections.Table
	wanted := [][3]string{
		{"Ann Lee", "Ann Lee", "AL"}, {"ann Moss", "ann Moss", "ann Moss"}, {"Abe Marsh", "Abe", "Abe Marsh"}, {"Émile van Dam", "Émile", "ÉvD"}, {"Cy", "Cy", "Cy"},
	}
	for i, names := range wanted {
		table.Players = append(table.Players, projections.Player{Seat: games.Seat(i + 1), Name: names[0]})
	}
	for i, p := range table.Players {
		if got := [3]string{p.Name, FirstName(table, p), initials(table, p)}; got != wanted[i] {
			t.Errorf("got %q, want %q", got, wanted[i])
		}
	}
}
