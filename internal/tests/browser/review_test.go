package browser

import (
	"net/http"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func tourReview(b *tab, look look) {
	people := b.players("Ann", "Bartholomew Featherstonehaugh")
	g := b.find(setup{game: "trashed", people: people, bots: 1, options: map[string]string{"rounds": "1"}}, over)
	b.as(people[0]).open(g.path + "/review")
	look("waiting", "being worked out")
	b.service.Background.Flush(b.Context())
	look("done", "Luck or skill?")
	b.open(g.path + "/replay?step=5")
	look("replay", "Try again from here")
	shared := testkit.Must[struct{ URL string }](people[0].Client, http.MethodPost, "/games/"+g.id+"/share", "")
	b.open(g.path + "/summary")
	look("sharing", "Withdraw this link")
	b.as(player{}).open(shared.URL)
	look("shared", "Key moments")
}

func TestATapOnTheGraphMovesTheReplayInPlace(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann")
	g := w.find(setup{game: "trashed", people: people, bots: 1, options: map[string]string{"rounds": "1"}}, over)
	b := w.tab(phone).as(people[0]).open(g.path+"/replay").sees("#chances", "being worked out").script("window.samePage = true")
	w.service.Background.Flush(t.Context())

	b.sees("#chances", "Ann 50%").click(first(".chances a:last-child rect")).sees("h1", "Move").check("window.samePage")
}
