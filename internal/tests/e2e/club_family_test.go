package e2e

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAFounderWithNoNameIsAskedForIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	w.exec(`UPDATE accounts SET name = ''`)
	refused := ann.Open(w.url+"/clubs").Press("Start the club", "own_name", "Annie", "name", "Bins", "members", "bo").Expect(422)
	refused.Press("Start the club", "members", "bo@example.org").Expect(200, "You are Annie")
	contains(t, w.expectMail("invitation bo")[0].Text, "Annie invites you to join Bins")
	lacks(t, ann.Open(w.url+"/clubs").Body, "own_name")
}

func TestANewOrganiserIsToldAndTheHeirHasBeenThereLongest(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(4)
	bo, cy := c.members[1], c.members[2]
	c.expectStatus(bo, 204, http.MethodPost, "/leave", "")
	w.pass(time.Hour)
	c.ann.AtClub(c.id, "invite", `{"members":["bo@example.org"]}`)
	bo.AtClub(c.id, "join", "")
	w.mail()

	c.expectStatus(c.ann, 204, http.MethodPost, "/leave", "")
	contains(t, w.expectMail("news cy")[0].Text, "You are now an organiser of The Bin Divers", "The last organiser has gone")
	for range 2 {
		cy.AtClub(c.id, "appoint", `{"member":4,"organiser":true}`)
	}
	contains(t, w.expectMail("news di")[0].Text, "has appointed you")

	cy.AtClub(c.id, "appoint", `{"member":2,"organiser":true}`)
	cy.AtClub(c.id, "appoint", `{"member":2,"organiser":false}`)
	w.expectMail()
}

func TestAGameThatIsStartedByMailKeepsTheHouseRules(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c := o.club(2)
	c.expectStatus(c.ann, 200, http.MethodPost, "/house", `{"game":"trashed","turn_limit":"5d","weekends_off":true,"options":{"rounds":"1"}}`)
	answer := o.fresh("bo@example.org", "hello")[0]
	newest := func() string {
		_, listed := c.members[1].Call(http.MethodGet, "/games", "")
		return listed
	}

	o.write(answer, "new trashed with Ann and zed@example.org", "is set up")
	lacks(t, newest(), `"120h"`, `"rounds":"1"`)
	o.write(answer, "new trashed with ann@example.org and a bot", "It counts for The Bin Divers")
	contains(t, newest(), `"120h"`, `"rounds":"1"`, `"weekends_off":true`)
}

func TestALateMemberIsToldOfTheSeasonAndCanSitItOutByMail(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c := o.club(2)
	c.start(2, 3)
	c.ann.AtClub(c.id, "invite", `{"members":["cy@example.org"]}`)
	welcome := o.write(lastTo(t, o.mail(), "invitation", "cy"), "join as Cy", "Season 1 is under way, and you play from round 2 of 3")
	lacks(t, o.write(welcome, "standings", "Cy (you), with no result").Text, "1st")

	answer := o.write(o.write(welcome, "Please sit out the season", "Reply yes"), "yes", "You sit out the rounds to come of season 1 of The Bin Divers")
	if plannedFor(c, 3) {
		t.Error("Cy is still seated")
	}
	c.start(2, 2)
	o.write(answer, "enter the season", "Nothing was changed", "“enter season 1 of The Bin Divers”")
	o.write(answer, "enter season 1 of the bin divers", "You play in the rounds to come of season 1")
	if !plannedFor(c, 3) {
		t.Error("Cy is not seated")
	}
}

// plannedFor reports whether a member has a table in the first season's next round.
func plannedFor(c *club, member int) bool {
	season := testkit.Must[struct{ Planned [][][]int }](c.ann, http.MethodGet, "/clubs/"+c.id+"/seasons/1", "")
	return slices.Contains(slices.Concat(season.Planned[0]...), member)
}

func TestAMemberWatchesATableByTheAPIAsASpectator(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(3)
	id := testkit.Must[testkit.Game](c.ann, http.MethodPost, "/clubs/"+c.id+"/games", `{"game":"trashed","members":[2]}`).ID
	for _, member := range c.members {
		contains(t, c.expectStatus(member, 200, http.MethodGet, "/tables/"+id, ""), `"status":"playing"`, `"prompt":null`)
	}
	c.expectStatus(w.player("di"), 404, http.MethodGet, "/tables/"+id, "")
	private := c.ann.Create(`{"game":"trashed","players":[{"bot":"normal"}]}`).ID
	c.expectStatus(c.members[1], 404, http.MethodGet, "/tables/"+private, "")
}

func TestAProfileTellsNamesakesApart(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.playOut(w.player("ann"), "bo", "cy")
	testkit.Must[struct{}](w.player("cy"), http.MethodPut, "/me", `{"name":"Bo"}`)
	w.signInLater("ann").Open(w.url+"/profile").Expect(200, "Bo (1)", "Bo (2)")
}

func TestAnswersSayOnceAndTrulyWhatCameOfACommand(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	lacks(t, o.write(d.first, "say one\nsay two\nsay three", "3 of your lines are in the chat").Text, "Your line is", "2 of your")
	command(d.ann, d.id, "pause", "", 200)
	command(d.bo, d.id, "pause", "", 200)
	lacks(t, o.write(o.write(d.first, "status"), "A", "played nothing", "The game is paused").Text, "not understood")
}
