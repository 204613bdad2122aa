package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func plan(c testkit.Client, id, text string, want int) string {
	c.T.Helper()
	status, answer := c.Call(http.MethodPut, "/games/"+id+"/plan", `{"plan":`+asJSON(text)+`}`)
	if status != want {
		c.T.Fatalf("the plan %q: got %d, want %d: %s", text, status, want, answer)
	}
	return answer
}

// playedFor demands the moves of a seat that its player did not make in person.
func playedFor(g gang, seat int, want string) {
	g.ann.T.Helper()
	var moves []string
	for _, step := range g.ann.History(g.id) {
		if step.Seat == seat && step.Source == "order" {
			moves = append(moves, step.Move)
		}
	}
	if got := strings.Join(moves, ", "); got != want {
		g.ann.T.Errorf("seat %d played %q, want %q", seat, got, want)
	}
}

// secondRound is Ann's turn, with all in the Squat and Booze in her hand. It also returns Bo's newest mail.
func (w *world) secondRound() (gang, testkit.Mail) {
	w.Helper()
	g := w.gang()
	play(g.ann, g.id, "be dave, skitch bakery, dig, dig, skitch squat, end")
	bos := lastTo(w.T, w.mail(), "turn", "bo")
	play(g.bo, g.id, "be sue, end")
	play(g.cy, g.id, "be lint, end")
	w.mail()
	return g, bos
}

var stocked = loaded{bakery: []string{"Booze", "Snax", "Snax", "Snax", "Snax"}}

func TestAPlanRunsWhenTheTurnArrivesAndBringsOneMail(t *testing.T) {
	t.Parallel()
	const typed = "skitch to the bakery, dig, dig, end"
	for name, queue := range map[string]func(*world, gang, testkit.Mail){
		"page": func(w *world, _ gang, m testkit.Mail) {
			w.visit(m).Press("Save the plan", "plan", typed).Expect(200, "Your next turn is planned")
		},
		"reply": func(w *world, _ gang, m testkit.Mail) {
			w.writeBack(m, "plan "+typed)
			contains(w.T, w.expectMail("answer bo")[0].Text, "Your plan is saved")
		},
		"api": func(_ *world, g gang, _ testkit.Mail) { plan(g.bo, g.id, typed, 200) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, stocked.install, takingReplies)
			g, bos := w.secondRound()
			queue(w, g, bos)
			w.restart()
			play(g.ann, g.id, "end")
			playedFor(g, 2, "skitch bakery, dig, dig, end")
			contains(t, w.expectMail("turn cy", "news bo")[1].Text, "Your plan was played", "Dug up Snax", "(as planned)")
			w.pass(time.Hour)
			w.expectMail()

			// It is used up.
			play(g.cy, g.id, "end")
			play(g.ann, g.id, "end")
			lacks(t, w.expectMail("turn bo")[0].Text, "Your plan")
		})
	}
}

func TestAPlanStopsAndAsksAtAStepThatIsNotLegal(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, _ := w.secondRound()
	plan(g.bo, g.id, "skitch bakery, trash dope Cy, dig, end", 200)
	play(g.ann, g.id, "end")
	playedFor(g, 2, "skitch bakery")
	asked := w.expectMail("turn bo")[0]
	contains(t, asked.Text, "Your plan stopped before “trash dope Cy”", "(in 48 hours)")
	lacks(t, w.visit(asked).Expect(200, "Your plan stopped").Play("dig").Words(), "Your plan stopped")
}

func TestAPlanIsNotPlayedAfterAnAttack(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, _ := w.secondRound()
	g.bo.Orders(g.id, `{"ask_attacked":"off"}`)
	plan(g.bo, g.id, "skitch bakery, dig, end", 200)
	plan(g.cy, g.id, "skitch bakery, dig, end", 200)
	play(g.ann, g.id, "trash booze p2, fight once")
	g.ann.PlayOn(g.id)
	playedFor(g, 2, "")
	contains(t, w.expectMail("turn bo")[0].Text, "Your plan was not played, because you were attacked")
	// The fight was none of Cy's.
	play(g.bo, g.id, "end")
	playedFor(g, 3, "skitch bakery, dig, end")
}

func TestAPlanThatWaitsForAnotherPlayerSaysSoAndTakesNoNewPlanInMidTurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, _ := w.secondRound()
	play(g.ann, g.id, "end")
	play(g.bo, g.id, "end")
	plan(g.ann, g.id, "trash booze Bo, fight once, skitch bakery, end", 200)
	play(g.cy, g.id, "end")
	news := w.expectMail("turn bo", "news ann")[1]
	contains(t, news.Text, "Your plan stopped before “skitch bakery”")
	// A plan for her next turn would be played in what is left of this one.
	plan(g.ann, g.id, "end", 409)
	play(g.bo, g.id, "fight")
	plan(g.ann, g.id, "end", 200)
}

func TestAPlanWhoseTurnComesStraightBackBringsOnlyTheTurnMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, _ := w.secondRound()
	plan(g.bo, g.id, "skitch bakery, dig, end", 200)
	plan(g.cy, g.id, "end", 200)
	w.tableOf("ann", g.id).Follow("Leave").Press("Leave the game")
	contains(t, lastTo(t, w.expectMail("turn bo", "news cy"), "turn", "bo").Text, "Dug up Snax", "(as planned)")
}

func TestAPlanIsCheckedAndCanBeDropped(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, bos := w.secondRound()
	w.unchanged(func() {
		plan(g.ann, g.id, "end", 409)
		plan(g.bo, g.id, strings.Repeat("dig, ", 21), 422)
		if refused := w.visit(bos).Press("Save the plan", "plan", "dig, juggle").Expect(422, "is not a move"); refused.Find("#plan").Text() != "dig, juggle" {
			t.Errorf("what was typed is lost: %q", refused.Find("#plan").Text())
		}
	})
	w.visit(bos).Press("Save the plan", "plan", "skitch bakery, end").Press("Drop the plan").Expect(200, "Plan your next turn")
	play(g.ann, g.id, "end")
	playedFor(g, 2, "")
}

func TestAPlanCannotBeSeenFromAnotherSeat(t *testing.T) {
	t.Parallel()
	var twins [2]twin
	for i := range twins {
		w := newWorld(t, stocked.install)
		twins[i] = twin{world: w, browser: w.signIn("ann")}
		twins[i].gang, _ = w.secondRound()
	}
	// Bo's plans differ past the step at which both stop, and only one Cy has a plan at all.
	plan(twins[0].bo, twins[0].id, "skitch bakery, trash dope Ann, end", 200)
	plan(twins[1].bo, twins[1].id, "skitch bakery, stash booze, dig, dig", 200)
	plan(twins[1].cy, twins[1].id, "trash dope Ann", 200)
	for moment, happen := range []func(twin){
		func(twin) {},
		func(tw twin) { play(tw.ann, tw.id, "end") },
		func(tw twin) { play(tw.bo, tw.id, "end") },
		func(tw twin) { play(tw.cy, tw.id, "end") },
	} {
		var seen [2]string
		for i, tw := range twins {
			happen(tw)
			seen[i] = tw.shown("ann", tw.ann, tw.browser, tw.mail())
		}
		if seen[0] != seen[1] {
			t.Fatalf("at moment %d, Ann can tell the games apart:\n%s", moment, firstDifference(seen[0], seen[1]))
		}
		lacks(t, seen[0], "by plan", "planned")
	}
	playedFor(twins[0].gang, 2, "skitch bakery")
}
