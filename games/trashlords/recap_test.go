package trashlords

import (
	"testing"

	"github.com/turnpost/turnpost/games"
)

func TestARecapTellsWhatHasHappenedInItsOrder(t *testing.T) {
	t.Parallel()
	offering := discarded{Seat: 1, Why: sacrificed}
	for want, events := range map[string][]games.Event[state]{
		"":                 nil,
		"Ann did nothing.": {turnEnded{Seat: 1}},
		"Ann sacrificed 1 card at the Altar and dug up nothing to keep at the Bowling Alley.": {offering, dug{At: Bowling}},
	} {
		if got := (rules{}).Recap(&state{}, 1, events, games.Reader{Seat: 2, Names: games.Names{"Ann", "Bo"}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
