package browser

import (
	"testing"

	"github.com/turnpost/turnpost/games/trashlords"
)

// bringLopsidedDeck opens the page of a deck with one card that is far too strong, and one that is dead.
func (b *tab) bringLopsidedDeck() *tab {
	b.Helper()
	file := trashlords.Game.Info().Deck + "The Big Heist,keeper,1,0,0,0,free,steal_hand 5 then steal_stash 4 then actions 5\nPoison,keeper,2,0,0,0,free,hp -1"
	return b.open("/my-decks").script(first("details") + ".open = true; " + first("#text") + ".value = " + quoted(file)).press("Bring it in")
}

func tourTrial(b *tab, look look) {
	b.as(b.players("Ann")[0]).bringLopsidedDeck().press("Try it")
	look("waiting", "bots are playing")
	b.service.Background.Flush(b.Context())
	look("report", "far too strong")
	b.press("Poison").fill("#name", "Tonic").press("Save the card")
	look("deck", "has changed since")
	b.press("the bots' report")
	look("changed", "Try it again")
}

func TestATrialsProgressTurnsIntoItsReport(t *testing.T) {
	for name, scripts := range map[string]bool{"with script": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			b := w.tab(phone).as(w.players("Ann")[0]).bringLopsidedDeck().scripts(scripts).press("Try it").sees("main", "bots are playing")
			w.service.Background.Flush(t.Context())
			b.sees("main", "The Big Heist is far too strong").press("The Big Heist").sees("main", "Save the card")
		})
	}
}

func TestATrialsProgressEndsWhenItsDeckIsDeleted(t *testing.T) {
	w := newWorld(t)
	b := w.tab(phone).as(w.players("Ann")[0]).bringLopsidedDeck().press("Try it").sees("main", "bots are playing")
	b.script(`void fetch("delete", { method: "POST" })`).sees("main", "That deck is deleted")
}
