package e2e

import (
	"fmt"
	"math"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// finish has people follow the bot's hints, and calls each before every move and at the end.
func finish(id string, people []testkit.Client, each func()) { playUpTo(id, people, math.MaxInt, each) }

func playUpTo(id string, people []testkit.Client, step int, each func()) {
	for each(); ; each() {
		g := people[0].Game(id)
		if len(g.WaitingOn) == 0 || g.Step >= step {
			return
		}
		mover := people[g.WaitingOn[0]-1]
		if g = mover.Game(id); g.Prompt.CanUndo && g.Step%7 == 0 {
			testkit.Must[testkit.Game](mover, http.MethodPost, "/games/"+id+"/undo", `{"prompt":"`+g.Prompt.ID+`"}`)
		} else {
			mover.Move(g, mover.Hint(id))
		}
	}
}

// tables starts a short game of each kind between people alone.
var tables = map[string]func(*world) (string, []testkit.Client){
	"trashed": func(w *world) (string, []testkit.Client) {
		ann, bo := w.player("ann"), w.player("bo")
		id := ann.Create(`{"game":"trashed","players":[{"email":"bo@example.org"}],"options":{"rounds":"2"}}`).ID
		bo.Join(id)
		ann.Orders(id, `{"swap":"ask"}`)
		bo.Orders(id, `{"swap":"ask"}`)
		return id, []testkit.Client{ann, bo}
	},
	"trashlords": func(w *world) (string, []testkit.Client) {
		w.mail()
		g := w.gang()
		return g.id, []testkit.Client{g.ann, g.bo, g.cy}
	},
}

func TestTheReplayAtEachStepIsWhatThatSeatSawLive(t *testing.T) {
	t.Parallel()
	for name, start := range tables {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			id, people := start(w)
			cache := w.service.Load().Referee.Games
			var live [][]string
			finish(id, people, func() {
				g, err := cache.Load(id)
				w.must(err)
				var seen []string
				for seat := range games.Seat(len(people) + 1) {
					seen = append(seen, fmt.Sprint(asJSON(g.Table(seat, nil).View), g.Story(seat, nil, g.Step(), g.Step())))
				}
				live = append(live, seen)
			})
			w.restart()
			g, err := w.service.Load().Referee.Games.Load(id)
			w.must(err)
			if len(live) != g.Step()+1 || g.Step() < 30 {
				t.Fatalf("saw %d of %d steps", len(live), g.Step())
			}
			for step := g.Step(); step >= 0; step-- {
				for seat, want := range live[step] {
					r, err := g.Replay(games.Seat(seat), nil, step)
					w.must(err)
					if got := fmt.Sprint(asJSON(r.Table.View), r.Story[len(r.Story)-1:]); got != want {
						t.Fatalf("step %d from seat %d:\n%s", step, seat, firstDifference(got, want))
					}
				}
			}
		})
	}
}

func TestTheReplayJumpsByTurnAndRoundAndCatchesUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Possum"}}.install)
	ann := w.signIn("ann")
	g := w.gang()
	play(g.ann, g.id, "be dave, skitch clinic, end")
	play(g.bo, g.id, "be sue, skitch bakery, dig, end")
	play(g.cy, g.id, "be lint, end")

	page := ann.Open(w.url+"/games/"+g.id).Follow("Catch up").Expect(200, "Move 3 of 9", "Round 1, turn 1")
	page = page.Follow("Next turn").Expect(200, "Move 7 of 9", "Bo dug up a card")
	lacks(t, page.Body, "Possum")
	page = page.Follow("Back a move").Expect(200, "Move 6 of", "Round 1, turn 2").Follow("Back a turn").Expect(200, "Move 3 of")
	page.Follow("Next round").Expect(200, "Move 9 of 9", "Round 1, turn 3").Follow("Back a round").Expect(200, "The deal")
	for _, secret := range []string{"/replay?seat=2", "/replay?seat=all", "/replay?seat=-1", "/summary", "/export", "/transcript"} {
		if refused := ann.Open(w.url + "/games/" + g.id + secret); refused.Status != 404 && refused.Status != 409 {
			t.Errorf("%s gave %d in a running game", secret, refused.Status)
		}
	}
}

func TestAFinishedGameHasASummaryAndCountsInTheProfile(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	ann.Open(w.url+"/profile").Expect(200, "not finished a game")
	id, people := tables["trashlords"](w)
	finish(id, people, func() {})
	over := people[0].Game(id)

	table := ann.Open(w.url + "/games/" + id)
	summary := table.Follow("Summary").Expect(200, "Key moments", "Rolls with no cops", "Things dug up", over.Seed)
	if lines := summary.Find(".chart polyline").Length(); lines != 3 {
		t.Errorf("%d lines in the chart", lines)
	}
	summary.Follow("demanded a tithe").Expect(200, "demanded a tithe", "Stash:")
	transcript := summary.Follow("transcript").Body
	contains(t, transcript, "Turn 1\n", "won the game", over.Seed)

	// The luck table must agree with the story.
	for _, row := range summary.Find("table:contains('no cops') tbody tr").EachIter() {
		name := row.Find("th").Text()
		clean := len(regexp.MustCompile(name+` rolled [\d ]+: no cops`).FindAllString(transcript, -1))
		if got := row.Find("td").Eq(1).Text(); got != fmt.Sprint(clean) {
			t.Errorf("%s has %s clean rolls in the table and %d in the story", name, got, clean)
		}
	}
	testkit.NewBrowser(t).Open(field(table, "watch")+"/summary").Expect(404, "for the players")
	lacks(t, testkit.NewBrowser(t).Open(field(table, "watch")).Body, over.Seed)

	solo := people[0].Create(`{"game":"trashed","players":[{"bot":"normal"}],"options":{"rounds":"1"}}`)
	solo = people[0].PlayOn(solo.ID)
	won := func(g testkit.Game, seat int) string {
		return map[bool]string{true: "1", false: "0"}[g.Winners[0] == seat]
	}
	contains(t, strings.ReplaceAll(ann.Open(w.url+"/profile").Words(), " ", ""),
		"TrashLords1"+won(over, 1), "Bo1"+won(over, 1)+won(over, 2), "Cy1"+won(over, 1)+won(over, 3), "Thebots1"+won(solo, 1)+won(solo, 2))
}

// amended is a game whose rules have changed: its deal differs, and moves with
// a certain verb are gone.
type amended struct {
	games.Game
	banned games.Move
}

type amendedPosition struct {
	games.Position
	banned games.Move
}

func (a amended) Empty() games.Position         { return amendedPosition{a.Game.Empty(), a.banned} }
func (p amendedPosition) Clone() games.Position { return amendedPosition{p.Position.Clone(), p.banned} }

func (p amendedPosition) Start(setup games.Setup, hidden games.Hidden) (games.Outcome, error) {
	hidden.Chance = games.Seed{0xff}
	return p.Position.Start(setup, hidden)
}

func (p amendedPosition) Play(by games.Seat, m games.Move, hidden games.Hidden) (games.Outcome, error) {
	if m.Verb() == p.banned {
		return games.Outcome{}, games.ErrIllegal
	}
	hidden.Chance = games.Seed{0xff}
	return p.Position.Play(by, m, hidden)
}

func TestAChangeOfRulesLeavesOldHistoriesAsTheyWere(t *testing.T) {
	t.Parallel()
	for name, start := range tables {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			id, people := start(w)
			finish(id, people, func() {})
			told := func() string {
				_, history := people[0].Call(http.MethodGet, "/games/"+id+"/history", "")
				_, export := people[0].Call(http.MethodGet, "/games/"+id+"/export", "")
				return history + export
			}
			before := told()
			w.playBy(amended{trashed.Game, "draw"})
			w.playBy(amended{trashlords.Game, "dig"})
			if w.restart(); told() != before || !strings.Contains(before, `"move":"d`) {
				t.Error(firstDifference(told(), before))
			}
			w.audit()
		})
	}
}
