package e2e

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// A game plays with the cards in its log. But if it was dealt the default deck, its card list,
// standing orders and reply words come from default.csv, so a change to that must see to those.
func TestReleasedGamesStillListTheCardsThatTheyWereDealt(t *testing.T) {
	onReleasedSites(t, func(w *world, kept siteFixture) {
		referee, checked := w.service.Load().Referee, 0
		for _, id := range kept.gameIDs() {
			g, err := referee.Games.Load(id)
			w.must(err)
			if g.Rules.Info().ID != "trashlords" || g.Setup.Deck != "" || g.Setup.Options["gutter_scum"] == "on" || g.Setup.Players == 5 {
				continue
			}
			dealt, found, err := events.One(referee.Store, func(d *deck.Deck) []any { return []any{events.JSON(d)} },
				`SELECT data ->> '$.facts[0].data.deck' FROM events WHERE game = ? AND kind = 'started'`, id)
			if w.must(err); !found {
				continue
			}
			listed := append(deck.Deck(nil), deck.Standard...)
			for i := range listed {
				listed[i].Gutter = nil
			}
			if diff := cmp.Diff(dealt, listed); diff != "" {
				w.Errorf("game %s was dealt other cards than it lists:\n%s", id, diff)
			}
			checked++
		}
		if checked == 0 {
			w.Error("no released game has the default deck")
		}
	})
}
