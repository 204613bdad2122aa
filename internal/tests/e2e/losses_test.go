package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func (w *world) lead(b *testkit.Browser, g gang) string {
	return b.Open(w.url + "/games/" + g.id).Find("#latest > b:first-child").Text()
}

func TestACardLostInMyOwnTurnLeadsTheNewsUntilIHaveSeenIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		wait  time.Duration
		leads bool
	}{"the next player is quick": {time.Second, true}, "the next player is slow": {time.Hour, false}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, loaded{bakery: []string{"Snax", "Fruitcake"}}.install)
			ann, g := w.signIn("ann"), w.gang()
			play(g.ann, g.id, "be dave, skitch bakery, dig, dig, end")
			contains(t, w.lead(ann, g), "You passed Snax")
			w.pass(c.wait)
			play(g.bo, g.id, "be sue, end")
			if lead := w.lead(ann, g); strings.HasPrefix(lead, "You passed Snax") != c.leads {
				t.Errorf("the news leads with %q", lead)
			}
		})
	}
}

func TestALossStillLeadsAfterAnotherPlayerAnsweredInMyTurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Snax", "Fruitcake", "Booze"}}.install)
	ann, g := w.signIn("ann"), w.gang()
	play(g.ann, g.id, "be dave, skitch bakery, end")
	play(g.bo, g.id, "be sue, skitch bakery, end")
	play(g.cy, g.id, "be lint, end")
	play(g.ann, g.id, "dig, dig, dig, trash booze p2, fight")
	play(g.bo, g.id, "fight once")
	play(g.ann, g.id, "flee squat")
	contains(t, w.lead(ann, g), "You passed Snax")
}

// raided is [loaded], but for cops that come when the test says so.
type raided struct {
	loaded
	cops *bool
}

func (r raided) Roll(n, count, sides int) []int {
	dice := r.loaded.Roll(n, count, sides)
	if *r.cops {
		dice[0] = 1
	}
	return dice
}

func TestAPlansMailLeadsWithWhatThePlanLost(t *testing.T) {
	t.Parallel()
	cops := false
	w := newWorld(t, func(w *world) {
		w.playBy(riggedGame{trashlords.Game, raided{loaded{bakery: []string{"Snax", "Fruitcake", "Booze"}}, &cops}})
	})
	g := w.gang()
	play(g.ann, g.id, "be dave, end")
	play(g.bo, g.id, "be sue, end")
	play(g.cy, g.id, "be lint, end")
	plan(g.bo, g.id, "skitch to the bakery, dig, dig, end", 200)
	play(g.ann, g.id, "skitch bakery, dig, dig")
	w.mail()
	cops = true
	play(g.ann, g.id, "end")
	text := lastTo(t, w.mail(), "news", "bo").Text
	if loss, older := strings.Index(text, "The cops took Snax"), strings.Index(text, "Ann passed Snax"); loss < 0 || older < loss {
		t.Errorf("the loss does not come first:\n%s", text)
	}
}
