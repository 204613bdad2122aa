package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

var clubNames = []string{"ann", "bo", "cy", "di", "ed", "flo", "gil", "hal", "ivy", "jo"}

// club is one that Ann organises. Its members are in the order of their numbers.
type club struct {
	*world
	id      string
	ann     testkit.Client
	members []testkit.Client
}

// club has so many members, who have all accepted.
func (w *world) club(members int) *club {
	w.Helper()
	c := &club{world: w, ann: w.player("ann")}
	c.id, c.members = c.ann.Found("The Bin Divers").ID, []testkit.Client{c.ann}
	for len(c.members) < members {
		c.admit()
	}
	w.mail()
	return c
}

// admit adds the next member.
func (c *club) admit() {
	c.Helper()
	name := clubNames[len(c.members)]
	member := c.player(name)
	c.ann.AtClub(c.id, "invite", `{"members":["`+name+`@example.org"]}`)
	member.AtClub(c.id, "join", "")
	c.members = append(c.members, member)
}

// start begins a season of short games.
func (c *club) start(size, rounds int) testkit.Season {
	c.Helper()
	return c.ann.StartSeason(c.id, fmt.Sprintf(`{"game":"trashed","table_size":%d,"rounds":%d,"options":{"rounds":"1"}}`, size, rounds))
}

func (c *club) season() testkit.Season { return c.ann.Season(c.id, 1) }

// order is one of the organiser's calls about the first season.
func (c *club) order(call, body string) testkit.Season {
	c.Helper()
	return testkit.Must[testkit.Season](c.ann, http.MethodPost, "/clubs/"+c.id+"/seasons/1/"+call, body)
}

// finish has those who still sit at a table play it out, and returns the game.
func (c *club) finish(table testkit.ClubGame) (g testkit.Game) {
	c.Helper()
	for {
		for _, p := range table.Players {
			if p.Outcome != "" {
				continue
			}
			if g = c.members[p.Member-1].PlayOn(table.ID); g.Status != "playing" {
				return g
			}
		}
	}
}

// playOut finishes every table until the first season is over.
func (c *club) playOut() testkit.Season {
	c.Helper()
	for range 10 {
		season := c.season()
		if season.Status == "finished" {
			return season
		}
		for _, table := range season.Games {
			if table.Status == "playing" {
				c.finish(table)
			}
		}
		c.pass(0)
	}
	c.Fatalf("the season does not end: %+v", c.season())
	return testkit.Season{}
}

func (c *club) expectStatus(who testkit.Client, want int, method, path, body string) (answer string) {
	c.Helper()
	status, answer := who.Call(method, "/clubs/"+c.id+path, body)
	if status != want {
		c.Errorf("%s %s %s: got %d, want %d: %s", method, path, body, status, want, answer)
	}
	return answer
}

func lineOf(season testkit.Season, member int) testkit.Standing {
	return season.Standings[slices.IndexFunc(season.Standings, func(s testkit.Standing) bool { return s.Member == member })]
}

// clubMailTo keeps the mail to one person that is about no game.
func clubMailTo(name string, mail []testkit.Mail) []testkit.Mail {
	return slices.DeleteFunc(slices.Clone(mail), func(m testkit.Mail) bool {
		return !strings.HasPrefix(m.To, name+"@") || m.GetHeader("X-Turnpost-Game") != ""
	})
}

func (d *described) tryClubCalls(ann, bo testkit.Client) {
	const club, season = "/clubs/{club}", "/clubs/{club}/seasons/{season}"
	id := d.call(ann, "POST /clubs", "", `{"name":"Bins","members":["bo@example.org"]}`, 201).ID
	d.call(bo, "GET "+club, id, "", 200)
	d.call(bo, "POST "+club+"/join", id, "", 200)
	d.call(ann, "POST "+club+"/invite", id, `{"members":["cy@example.org","di@example.org"]}`, 200)
	d.table = d.call(ann, "POST "+club+"/games", id, `{"game":"trashed","members":[2],"bots":1}`, 201).ID
	d.call(bo, "GET "+club+"/tables/{table}", id, "", 200)
	d.call(ann, "POST "+club+"/seasons", id, `{"game":"trashed","table_size":2,"rounds":3,"players":["ann@example.org","bo@example.org"]}`, 201)
	d.player("cy").AtClub(id, "join", "")
	for _, c := range [][2]string{
		{"POST " + club + "/remove", `{"member":4}`}, {"POST " + club + "/appoint", `{"member":2,"organiser":true}`}, {"POST " + club + "/rename", `{"name":"Skips"}`},
		{"POST " + club + "/house", `{"game":"trashed","turn_limit":"3d","options":{"rounds":1}}`}, {"GET " + club + "/house"},
		{"POST " + season + "/replace", `{"member":2,"substitute":3}`}, {"POST " + season + "/enter", `{"member":2}`}, {"POST " + season + "/sit-out", `{}`},
		{"POST " + season + "/end-table", `{"game":"` + ann.Season(id, 1).Games[0].ID + `"}`},
		{"GET " + season}, {"POST " + season + "/end"}, {"GET " + season + "/standings.csv"}, {"GET " + club}, {"GET /clubs"},
	} {
		d.call(ann, c[0], id, c[1], 200)
	}
	d.call(bo, "POST "+club+"/leave", id, "", 204)
}
