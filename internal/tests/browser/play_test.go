package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shortGames are seeds that end soon, with the first player winning. Any other would only be slower.
var shortGames = []struct {
	setup
	seed int32
}{
	{setup{game: "trashed", bots: 1, options: map[string]string{"rounds": "1"}}, 2},
	{setup{game: "trashlords", bots: 2}, 4},
}

func TestBothGamesArePlayedToTheEndByClicking(t *testing.T) {
	t.Parallel()
	for _, short := range shortGames {
		for _, s := range []screen{phone, desktop} {
			for _, scripts := range []bool{true, false} {
				t.Run(fmt.Sprintf("%s/%s/scripts=%t", short.game, s.name, scripts), func(t *testing.T) {
					w := newWorld(t)
					table := short.setup
					table.people = w.players("Ann")
					w.seed.Store(short.seed - 1)
					g, ann := w.deal(table), table.people[0]
					b := w.tab(s).scripts(scripts).as(ann).open(g.path)
					b.check(fmt.Sprint(`(typeof addCopyButtons === "function") === `, scripts))
					for before := ann.Game(g.id); !over(before); {
						move := ann.Hint(g.id)
						b.play(move)
						after := ann.Game(g.id)
						if after.Step <= before.Step {
							t.Fatalf("clicking %q played nothing", move)
						}
						before = after
					}
					b.check(`/won|draw/.test(document.title)`).click(first("h1")).press("Rematch").sees("h1", "Your turn")
				})
			}
		}
	}
}

func TestATurnIsPlayedByKeyboardAlone(t *testing.T) {
	t.Parallel()
	for name, opening := range map[string]string{"trashed": "draw", "trashlords": "skitch"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			people := w.players("Ann", "Bo", "Cy")
			g, ann := w.find(setup{game: name, people: people}, offers(opening)), people[0]
			b := w.tab(desktop).as(ann).open(g.path)
			for myTurn(ann.Game(g.id)) {
				move := moveButton(ann.Hint(g.id))
				if sheet := eval[string](b, move+`.closest("[popover]")?.id ?? ""`); sheet != "" {
					b.tabTo(first(`[popovertarget="` + sheet + `"]`)).keys(kb.Enter)
				}
				b.tabTo(move).submit(chromedp.KeyEvent(kb.Enter)).check("!" + first(".problem"))
			}
			b.sees("h1", "Waiting for").tabTo(first("#text")).keys("your go").submit(chromedp.KeyEvent(kb.Enter))
			b.sees(".talk", "your go")
		})
	}
}

func TestAMailedMoveIsConfirmedWithOneTap(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo")
	g := w.find(setup{game: "trashed", people: people}, offers("draw"))
	before := people[0].Game(g.id).Step
	b := w.tab(phone).open(w.mailed("turn", people[0].email)+"?move=draw").sees(".confirm", "Not played yet").play("draw")
	if steps := people[0].History(g.id); len(steps) <= before || steps[before].Move != "draw" || steps[before].Source != "link" {
		t.Errorf("the steps are %+v", steps)
	}
	if news := b.text("#news"); !strings.Contains(news, "You drew") {
		t.Errorf("the news is %q", news)
	}
}
