package e2e

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// field is the value of the input with this id.
func field(p testkit.Page, id string) string { return p.Find("#"+id).AttrOr("value", "") }

func TestTheOrganiserArrangesTheWaitingRoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	room := ann.Open(w.url+"/games/new").Press("Start", "friends", "bo@example.org cy@example.org di@example.org")
	invitations := w.expectMail("invitation bo", "invitation cy", "invitation di")

	room.Press("Resend: bo@example.org").Expect(200, "Invited twice")
	w.expectMail("invitation bo")
	w.pass(time.Minute) // or it would be a second tap
	w.unchanged(func() { room.Press("Resend: bo@example.org").Expect(409, "sent twice") })

	room.Press("Withdraw the invitation").Expect(200, "Open seat", "group chat")
	w.expectMail("news bo")
	testkit.NewBrowser(t).Open(invitations[0].Link()).Expect(410, "withdrawn")
	w.pass(time.Minute)
	w.unchanged(func() { room.Press("Withdraw the invitation").Expect(409, "has changed") })

	testkit.NewBrowser(t).Open(invitations[1].Link()).Follow("decline").Press("Decline").Expect(200, "You have declined")
	news := w.expectMail("news ann")[0]
	contains(t, news.Text, "An invitation was declined")
	lacks(t, news.Text, "cy@")

	di := testkit.NewScanner(t).Open(invitations[2].Link()).Press("Join", "name", "Di").Expect(200, "Waiting for players")
	lacks(t, di.Body, "Cancel this game")
	w.unchanged(func() {
		testkit.NewScanner(t).Send(http.MethodPost, di.URL.String()+"/cancel", nil, nil).Expect(403, "Only the player who set up")
	})

	room = ann.Open(room.URL.String()).Press("Invite", "email", "di@example.org").Expect(422, "already has a seat")
	room.Press("Start with the 2").Expect(200, "Trashed with Di")
	// Di moved from seat 4 to seat 2, and her link must have moved with her.
	if first := w.mailAfterPutOff(); first.To == "di@example.org" {
		testkit.NewScanner(t).Open(first.Link()).Expect(200, "Di (you)")
	} else {
		testkit.NewScanner(t).Open(di.URL.String()).Expect(200, "Di (you)")
	}
	before := w.dump("games", "seats")
	w.rebuild()
	if after := w.dump("games", "seats"); after != before {
		t.Errorf("a rebuild made\n%s\nof\n%s", after, before)
	}
}

func TestATableIsFilledWithABotOrCancelled(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	room := ann.Open(w.url+"/games/new?game=trashlords").Press("Start", "open", "1", "bots", "1").Expect(200, "Expect about")
	w.unchanged(func() {
		ann.Send(http.MethodPost, room.URL.String()+"/start", nil, nil).Expect(422, "3 to 5 players")
	})
	room.Press("Add a seat").Expect(200, "4 players").Press("Fill with a bot").Press("Fill with a bot").Expect(200, "The Lord")

	room = ann.Open(w.url+"/games/new").Press("Start", "friends", "bo@example.org cy@example.org")
	invitations := w.expectMail("invitation bo", "invitation cy")
	testkit.NewBrowser(t).Open(invitations[0].Link()).Press("Join", "name", "Bo")
	room.Press("Cancel this game").Expect(200, "The game was cancelled")
	contains(t, w.expectMail("result bo", "news cy")[0].Text, "The game was cancelled")
	testkit.NewBrowser(t).Open(invitations[1].Link()).Expect(410, "called off")
}

// guestTable is a game of Trashed between Ann, who is signed in, and the guest Gus.
func (w *world) guestTable() (ann, gus *testkit.Browser, table string) {
	w.Helper()
	ann, gus = w.signIn("ann"), testkit.NewBrowser(w.T)
	w.seeds.Store(annStarts - 1)
	room := ann.Open(w.url+"/games/new").Press("Start", "open", "1").Expect(200, "works on this computer only", "no limit if a guest joins")
	form := gus.Open(field(room, "join")).Expect(200, "Ann invites you")
	form.Press("Join", "name", "Gus").Expect(200, "Gus (you)", "No time limit", "You are a guest")
	w.unchanged(func() {
		form.Press("Join", "name", "Gus").Expect(200, "Gus (you)")
		late := testkit.NewBrowser(w.T)
		late.Open(field(room, "join")).Expect(409, "no open seat")
		late.Send(http.MethodPost, field(room, "join"), url.Values{"name": {"Late"}}, nil).Expect(409, "no open seat")
	})
	return ann, gus, room.URL.String()
}

func TestAGuestPlaysWithNoAddressAndAddsOneLater(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus, table := w.guestTable()
	waiting := ann.Open(table).Play("draw").Expect(200, "Gus gets no mail")
	if got := field(waiting, "tell"); got != "Gus, it is your turn in Trashed: "+table {
		t.Errorf("the message to copy is %q", got)
	}
	w.expectMail()
	gus.Open(w.url).Expect(200, "Your turn", "You are a guest")

	gus.Open(w.url+"/settings").Press("confirm it", "email", "Gus@example.org").Expect(200, "on its way")
	link := w.expectMail("sign-in gus")[0].Link()
	phone := testkit.NewBrowser(t)
	phone.Open(link).Press("Confirm").Expect(200, "gus@example.org")
	testkit.NewScanner(t).Open(w.expectMail("turn gus")[0].Link()).Expect(200, "Gus (you)")
	lacks(t, ann.Open(table).Body, "gets no mail")
	gus.Open(table).Expect(200, "Your turn")
}

func TestAGuestWhoHadAnAccountBringsTheirSeatToIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, table := w.guestTable()
	owner := w.player("augustus")
	gus.Open(w.url+"/settings").Press("confirm it", "email", "augustus@example.org")
	testkit.NewBrowser(t).Open(w.expectMail("turn ann", "sign-in augustus")[1].Link()).Press("Confirm")
	if g := owner.Game(table[len(table)-12:]); g.Seat != 2 {
		t.Errorf("%+v", g)
	}
	gus.Open(table).Expect(200, "Augustus (you)")
	lacks(t, gus.Open(w.url+"/settings").Body, "augustus@")
}

func TestTheOrganiserGivesAGuestANewLinkInFullView(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, lost, table := w.guestTable()
	lost.Open(table).Press("Save my notes", "notes", "my secret plan")
	link := field(ann.Open(table).Press("Make a new link").Expect(200, "Ann made a new link for Gus's seat"), "by-hand-p2")
	lost.Open(table).Expect(410, "a new link for your seat")
	ann.Open(table).Play("draw")

	found := testkit.NewBrowser(t)
	lacks(t, found.Open(link).Press("Join").Expect(200, "Your turn", "Gus (you)").Body, "secret plan")
	found.Open(w.url).Expect(200, "Trashed with Ann")
	testkit.NewBrowser(t).Open(link).Expect(410, "earlier turn")
	lacks(t, ann.Open(table).Body, "by-hand")
}

func TestAChosenLimitStaysWhenAGuestJoins(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "open", "1", "turn_limit", "48h")
	testkit.NewBrowser(t).Open(field(room, "join")).Press("Join", "name", "Gus").Expect(200, "48 hours for each turn")
}

func TestAStrangerCanTryBotsOnlyWhereSignUpIsOpen(t *testing.T) {
	t.Parallel()
	closed := newWorld(t)
	closed.unchanged(func() {
		stranger := testkit.NewBrowser(t)
		lacks(t, stranger.Open(closed.url).Expect(200, "for invited players", "How to play").Words(), "Play Trashed against")
		stranger.Send(http.MethodPost, closed.url+"/try", url.Values{"game": {"trashed"}}, nil).Expect(200, "Mail me a sign-in link")
	})
	open := newWorld(t, func(w *world) { w.config.OpenSignUp = true })
	guest := testkit.NewBrowser(t)
	guest.Open(open.url).Press("Play Trash Lords against").Expect(200, "Your turn", "Guest (you)")
	guest.Send(http.MethodPost, open.url+"/games", url.Values{"game": {"trashed"}, "friends": {"bo@example.org"}}, nil).Expect(422, "Add your own address")
}
