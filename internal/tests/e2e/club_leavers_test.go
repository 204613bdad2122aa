package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestOnlyWhileAMemberCanSomeoneWatchTheClubsTables(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c, cy := w.club(3), w.signIn("cy")
	outside := c.ann.Create(`{"game":"trashed","players":[{"bot":"normal"}]}`)
	id := testkit.Must[testkit.Game](c.ann, http.MethodPost, "/clubs/"+c.id+"/games", `{"game":"trashed","members":[2]}`).ID
	tables := "/clubs/" + c.id + "/tables/"

	page := cy.Open(w.url + "/clubs/" + c.id)
	contains(t, page.Body, tables+id)
	lacks(t, page.Body, "/watch/")
	for _, below := range []string{"", "/rules", "/replay"} {
		lacks(t, cy.Open(w.url+tables+id+below).Expect(200).Body, "/watch/", "/games/"+id)
	}
	cy.Open(w.url + tables + outside.ID).Expect(404)

	c.ann.AtClub(c.id, "remove", `{"member":3}`)
	for _, below := range []string{"", "/live", "/rules", "/replay"} {
		cy.Open(w.url + tables + id + below).Expect(404)
	}
}

func TestLeavingIsALossInEveryTally(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(2)
	anns, bos := w.signIn("ann"), w.signIn("bo")
	id := testkit.Must[testkit.Game](c.ann, http.MethodPost, "/clubs/"+c.id+"/games", `{"game":"trashed","members":[2],"options":{"rounds":"1"}}`).ID
	c.members[1].Call(http.MethodPost, "/games/"+id+"/leave", "")
	bos.Open(w.url+"/profile").Expect(200, "Trashed101")

	annWon := "0"
	if slices.Contains(c.ann.PlayOn(id).Winners, 1) {
		annWon = "1"
	}
	contains(t, lastTo(t, w.mail(), "result", "ann").Text, "You "+annWon+", Bo 0, in 1 game together.")
	lacks(t, anns.Open(w.url+"/profile").Expect(200, "Bo1"+annWon+"0").Body, "The bots")
	bos.Open(w.url+"/profile").Expect(200, "Trashed101", "Ann10"+annWon)

	// With nobody else at the table, the game is only called off.
	alone := c.members[1].Create(`{"game":"trashed","players":[{"bot":"normal"}]}`)
	c.members[1].Call(http.MethodPost, "/games/"+alone.ID+"/leave", "")
	bos.Open(w.url+"/profile").Expect(200, "Trashed101")
	w.audit()
}

func TestTheMembersPageSaysWhatWasDone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(2)
	page := w.signIn("ann").Open(w.url + "/clubs/" + c.id + "/members")
	page = page.Press("Rename", "name", "Skips").Expect(200, "The club has its new name")
	page = page.Press("Make Bo an organiser").Expect(200, "They are now an organiser")
	page = page.Press("Make Bo a plain member").Expect(200, "They are now a plain member")
	page.Press("Remove Bo").Expect(200, "They are out of the club")
}

func TestANamelessMemberWithOnlyMail(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	ann := o.player("ann")
	id := ann.Found("Bins", "bo@example.org", "cy@example.org").ID
	invitations := o.expectMail("invitation bo", "invitation cy")
	o.write(invitations[0], "unsubscribe", "You get no more mail")
	help := o.write(invitations[1], "help", "“decline”", "Once you have joined", "“standings”")
	answer := o.write(o.write(help, "join", "You have joined"), "help", "“standings”")

	// Each of the two may go first, so Cy starts games until she does.
	for range 10 {
		o.besides = nil
		if table := o.write(answer, "new trashed with Ann", "Your new game has begun"); len(o.besides) == 0 {
			contains(t, table.Text, "Your turn")
			page := o.signIn("ann").Open(o.url+"/clubs/"+id).Expect(200, "Waiting for Member 3")
			lacks(t, page.Body, "Player 1")
			// The answer showed the table, so the turn mail is put off.
			if turn := o.mailAfterPutOff(); turn.Kind() != "turn" || turn.To != "cy@example.org" {
				t.Errorf("then came %q to %s", turn.Kind(), turn.To)
			}
			return
		}
		if other := o.besides[0]; len(o.besides) > 1 || other.To != "ann@example.org" {
			t.Fatalf("beside the answer came %q to %s", other.Kind(), other.To)
		}
	}
	t.Fatal("Cy never went first")
}
