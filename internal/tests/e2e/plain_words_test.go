package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAResentInvitationSaysThatItIsRenewed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "friends", "bo@example.org")
	w.expectMail("invitation bo")
	lacks(t, room.Press("Resend").Expect(http.StatusOK, "The invitation is renewed").Words(), "The seat is kept")
	w.expectMail("invitation bo")
}

func TestALatecomerIsNotToldToAskForASeatThatCannotBeAdded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	link := field(w.signIn("ann").Open(w.url+"/games/new").Press("Start", "open", "1"), "join")
	testkit.NewBrowser(t).Open(link).Press("Join", "name", "Gus").Expect(http.StatusOK)
	lacks(t, testkit.NewBrowser(t).Open(link).Expect(http.StatusConflict, "This game has begun", "for a new link").Words(), "add a seat")
}

func TestAGuestsUsedLinkOffersNoMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, _, table := w.guestTable()
	link := relink(ann, table)
	testkit.NewBrowser(t).Open(link).Press("Join").Expect(http.StatusOK)
	lacks(t, testkit.NewBrowser(t).Open(link).Expect(http.StatusGone, "no address to mail").Words(), "Mail me")
}

func TestThePageNamesWhatStopsAThirdInvitation(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	room := ann.Open(w.url+"/games/new").Press("Start", "friends", "bo@example.org").URL.String()
	testkit.NewBrowser(t).Open(w.expectMail("invitation bo")[0].Link()).Follow("No thanks").Press("Decline")
	invite := func() testkit.Page { return ann.Open(room).Press("Invite", "email", "bo@example.org") }
	second := invite()
	w.expectMail("news ann", "invitation bo")
	second.Press("Withdraw the invitation")
	w.expectMail("news bo")

	invite().Expect(http.StatusOK, "has had two and accepted neither")

	w.expectMail()
}

func TestTheReplyThatCompletesAPauseSaysThatItHolds(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.write(o.duel().first, "pause", "It holds once everyone is")
	lacks(t, o.write(o.latest("news", "bo"), "pause", "so is everyone else").Text, "once everyone is")
}

func TestABotTakesTheNameThatTheAPIsManualGivesIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	testkit.Must[struct{}](d.bo, http.MethodPut, "/me", `{"name":"Robo","mail":"none"}`)
	if name := d.ann.PlayOn(d.id).Players[1].Name; name != "Robo" {
		t.Errorf("the bot is called %q", name)
	}
	w.expectMail()
}

func TestTheInvitedAreToldWhoseGameIsOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	id := ann.Create(inviteBo).ID
	w.expectMail("invitation bo")
	command(ann, id, "leave", "", http.StatusNoContent)
	contains(t, w.expectMail("news bo")[0].Text, "Ann's game of Trashed")
}

func TestYourGamesTellsWaitingRoomsApart(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	browser, ann := w.signIn("ann"), w.player("ann")
	ann.Create(`{"game":"trashed","players":[{"email":"bo@example.org"},{"email":"cy@example.org"},{"bot":"normal"}]}`)
	first, second := ann.Create(`{"game":"trashed","players":[{"open":true}]}`), ann.Create(`{"game":"trashed","players":[{"open":true}]}`)
	browser.Open(w.url+"/").Expect(http.StatusOK, "waits for bo@example.org, cy@example.org", first.ID[:4]+" waits for an open seat", second.ID[:4]+" waits for an open seat")
}

func TestTooManyDaysAwayAreRefusedWithThePagesOwnCount(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	command(d.ann, d.id, "away", `{"first":"2027-02-01","last":"2027-02-02"}`, http.StatusOK)
	refused := w.signIn("ann").Open(w.url+"/games/"+d.id+"/away").Press("Save my dates", "first", "2027-03-01", "last", "2027-03-25")
	if words := refused.Expect(http.StatusUnprocessableEntity, "and 2 more from the dates").Words(); strings.Count(words, "You have 19 of") != 2 {
		t.Errorf("the page says: %s", words)
	}
}
