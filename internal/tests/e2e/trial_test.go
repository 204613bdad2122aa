package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/simulate"
)

const (
	lopsided = "<b>Heist</b> & Co,keeper,1,0,0,0,free,steal_hand 5 then steal_stash 4 then actions 5\nPoison,keeper,2,0,0,0,free,hp -1\n"
	reloads  = `<noscript><meta http-equiv="refresh"`
)

func trialsOf(count int) func(*world) { return func(w *world) { w.config.TrialGames = count } }

func (w *world) playTrials() { w.service.Load().Background.Flush(w.Context()) }

func TestATrialOutlivesARestartAndNamesCardsThatLeadToTheEditor(t *testing.T) {
	t.Parallel()
	w := newWorld(t, trialsOf(200))
	ann := w.signIn("ann")
	deck := w.bringDeck(ann, defaultDeck+lopsided)
	waiting := deck.Press("Try it").Expect(200, "bots are playing: 0%")
	contains(t, waiting.Body, reloads)
	ann.Open(deck.URL.String()).Expect(200, "The bots are trying it now")

	w.restart()
	w.playTrials()
	report := ann.Open(deck.URL.String()).Follow("See the bots' report").Expect(200,
		"4 bots played 200 games", "as many with the default deck", "<b>Heist</b> & Co is far too strong", "Poison is dead", "Game length", "Endings", "Wins by seat")
	for _, unwanted := range []string{reloads, "<b>Heist", "has changed"} {
		lacks(t, report.Body, unwanted)
	}

	same, err := simulate.Compare(t.Context(), simulate.Plan{Game: trashlords.Game, Setup: games.Setup{Players: 4, Deck: defaultDeck + lopsided}, Games: 200, Seed: 1})
	w.must(err)
	var download struct {
		Decks []struct {
			Trial struct{ Report simulate.Report }
		}
	}
	w.must(json.Unmarshal([]byte(ann.Open(w.url+"/settings").Follow("Download").Expect(200).Body), &download))
	if got := asJSON(download.Decks[0].Trial.Report); got != asJSON(same) {
		t.Errorf("simulate gives another report than the site's:\n%s", got)
	}

	contains(t, report.Follow("<b>Heist</b> & Co").Expect(200, "Save the card").Body, "steal_stash")
	changed := report.Follow("Poison").Press("Save", "name", "Tonic").Expect(200, "The deck has changed since")
	stale := changed.Follow("the bots' report").Expect(200, "The deck has changed since this report", "Poison is dead")
	lacks(t, stale.Body, "name=Poison")
	stale.Press("Try it again").Expect(200, "bots are playing")
	w.playTrials()
	lacks(t, ann.Open(stale.URL.String()).Expect(200, "Tonic is dead").Body, "has changed")
}

func TestEachPersonHasOneTrialAtATimeAndTenInARow(t *testing.T) {
	t.Parallel()
	w := newWorld(t, trialsOf(1), func(w *world) { w.config.RateLimits = true })
	ann, bo := w.signIn("ann"), w.signIn("bo")
	first, second := w.startDeck(ann), w.bringDeck(ann, defaultDeck+lopsided)
	for range 12 { // taps that are repeated count once
		first.Press("Try it").Expect(200, "bots are playing")
	}
	second.Press("Try it").Expect(http.StatusTooManyRequests, "one trial of yours at a time", "have not tried this deck")
	w.startDeck(bo).Press("Try it").Expect(200, "number 2 in the queue")
	for range 9 {
		w.playTrials()
		second.Press("Try it").Expect(200, "bots are playing")
	}
	w.playTrials()
	second.Press("Try it").Expect(http.StatusTooManyRequests, "Ask again in three minutes", "4 bots played 1 game")
}

func TestATrialNeedsADeckThatServesItsTable(t *testing.T) {
	t.Parallel()
	w := newWorld(t, trialsOf(1))
	ann := w.signIn("ann")
	scarce := w.bringDeck(ann, strings.Replace(defaultDeck, "Dope,dope,0,2,5", "Dope,dope,0,2,1", 1))
	trial := scarce.Press("Try it").URL.String()
	w.playTrials()
	ann.Open(trial).Expect(200, "3 bots played").Press("5 players").Expect(422, "5 players need at least 5 dope", "3 bots played")

	scarce.Follow("Dope").Press("Remove this card")
	scarce.Press("Try it").Expect(422, "draft with mistakes", "The deck has changed", "Mend its mistakes")
}

func TestATrialGoesWithItsDeck(t *testing.T) {
	t.Parallel()
	w := newWorld(t, trialsOf(1))
	ann := w.signIn("ann")
	deck := w.bringDeck(ann, defaultDeck+lopsided)
	trial := deck.Press("Try it").URL.String()
	deck.Press("Delete this deck")
	w.playTrials()
	lacks(t, ann.Open(trial).Body, "bots played")
	contains(t, w.dump("trials"), "Poison")
	w.pass((decks.KeptDays*24 + 2) * time.Hour)
	w.must(w.service.Load().Jobs.Tidy(t.Context()))
	lacks(t, w.dump("trials"), "Poison")
}

func TestATrialThatTakesTooLongIsGivenUpAndFreesItsOwner(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(w *world) { w.config.TrialTime = time.Nanosecond })
	ann := w.signIn("ann")
	deck := w.startDeck(ann)
	deck.Press("Try it")
	w.playTrials()
	w.restart()
	failed := ann.Open(deck.URL.String()).Follow("The last trial failed").Expect(200, "too slow to try")
	lacks(t, failed.Body, reloads)
	failed.Press("3 players").Expect(200, "bots are playing")
}
