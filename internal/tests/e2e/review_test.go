package e2e

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// reviewed is the API's review, written from the documentation.
type reviewed struct {
	Steps []struct {
		Step    int       `json:"step"`
		Chances []float64 `json:"chances"`
	} `json:"steps"`
	Players []struct {
		Seat   int     `json:"seat"`
		Luck   float64 `json:"luck"`
		Own    float64 `json:"own"`
		Others float64 `json:"others"`
	} `json:"players"`
}

func (w *world) workOutReviews() { w.service.Load().Background.Flush(w.Context()) }

func (w *world) expectReview(player testkit.Client, id string, want int) {
	w.Helper()
	if status, answer := player.Call(http.MethodGet, "/games/"+id+"/review", ""); status != want {
		w.Fatalf("got %d, want %d: %.200s", status, want, answer)
	}
}

func TestAReviewIsShutThenWorkedOutThenKept(t *testing.T) {
	t.Parallel()
	for name, start := range tables {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			browser := w.signIn("ann")
			id, people := start(w)
			ann := people[0]
			w.expectReview(ann, id, http.StatusConflict)
			browser.Open(w.url + "/games/" + id + "/review").Expect(http.StatusConflict)
			lacks(t, browser.Open(w.url+"/games/"+id+"/replay").Expect(200).Body, "Chance of winning")
			finish(id, people, func() {})

			w.expectReview(ann, id, http.StatusAccepted)
			w.restart()
			browser.Open(w.url+"/games/"+id+"/review").Expect(200, "being worked out: 0%")
			w.workOutReviews()
			w.restart()
			w.expectReview(ann, id, http.StatusOK)

			g, review := ann.Game(id), testkit.Must[reviewed](ann, http.MethodGet, "/games/"+id+"/review", "")
			if len(review.Steps) != g.Step+1 || len(review.Players) != len(people) {
				t.Fatalf("%d steps and %d players", len(review.Steps), len(review.Players))
			}
			for i, p := range review.Players {
				end := review.Steps[g.Step].Chances[i]
				if math.Abs(review.Steps[0].Chances[i]+p.Luck+p.Own+p.Others-end) > 1e-12 || (end == 1) != slices.Contains(g.Winners, p.Seat) {
					t.Errorf("%+v ended on %v, and %v won", p, end, g.Winners)
				}
			}
		})
	}
}

func TestATapOnTheGraphGoesToThatStepByASharedLinkToo(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id, ann, _ := w.playedByTwo()
	friend, link := testkit.NewBrowser(t), w.share(ann, id)
	friend.Open(link+"/replay").Expect(200, "being worked out")
	w.workOutReviews()

	page := friend.Open(link).Follow("Review").Expect(200, "Turning points", "Ann's costliest choices", "Luck or skill?")

	tap, err := url.Parse(page.Find("svg.chances a").Last().AttrOr("href", ""))
	w.must(err)
	step, _ := strconv.Atoi(tap.Query().Get("step"))
	if last := ann.Game(id).Step; step < last-last/50 {
		t.Errorf("the right edge of %d steps leads to %s", last, tap)
	}
	friend.Open(w.url+tap.String()).Expect(200, fmt.Sprint("Move ", step, " of"), "Chance of winning").Follow("Turning points").Expect(200, "Luck or skill?")
}

func TestTheQueueOfReviewsIsBounded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	g := playedAgainstABot(ann)
	for range 20 {
		w.expectReview(ann, playOut(ann, forkOf(ann, g.ID, g.Step-1, 1)).ID, http.StatusAccepted)
	}
	w.expectReview(ann, g.ID, http.StatusTooManyRequests)
	lacks(t, w.log.String(), "ERROR")
}
