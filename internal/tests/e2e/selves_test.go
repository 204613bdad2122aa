package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// mailTo is the first mail of a kind that a person has had since mail was last read.
func (w *world) mailTo(kind, name string) testkit.Mail {
	w.Helper()
	mail := w.mail()
	i := slices.IndexFunc(mail, func(m testkit.Mail) bool { return m.Kind() == kind && m.To == name+"@example.org" })
	if i < 0 {
		w.Fatalf("none of %d mails is a %s for %s", len(mail), kind, name)
	}
	return mail[i]
}

// signInPage is where a mailed sign-in link takes a browser.
func (w *world) signInPage(browser *testkit.Browser, name string) testkit.Page {
	w.Helper()
	browser.Open(w.url+"/sign-in").Press("Mail me", "email", name+"@example.org")
	return browser.Open(w.mailTo("sign-in", name).Link())
}

// addAddress asks for an address in one browser, and confirms it in another.
func (w *world) addAddress(asking, confirming *testkit.Browser, name string) testkit.Page {
	w.Helper()
	asking.Open(w.url+"/settings").Press("confirm it", "email", name+"@example.org")
	return confirming.Open(w.mailTo("sign-in", name).Link()).Press("Confirm")
}

// edsTable is a waiting room to which ed@ is invited, and where Ed sat down by the join link.
type edsTable struct {
	ann, phone          *testkit.Browser
	address, invitation string
}

func (w *world) edsTable() edsTable {
	w.Helper()
	e := edsTable{ann: w.signIn("ann"), phone: testkit.NewBrowser(w.T)}
	room := e.ann.Open(w.url+"/games/new").Press("Start", "friends", "ed@example.org", "open", "1")
	e.address, e.invitation = room.URL.String(), w.expectMail("invitation ed")[0].Link()
	e.phone.Open(field(room, "join")).Press("Join", "name", "Ed").Press("Save my notes", "notes", "mind the jacks")
	return e
}

func TestAnInvitedPersonWhoSatByTheJoinLinkKeepsOneSeat(t *testing.T) {
	t.Parallel()
	for name, prove := range map[string]func(*world, edsTable){
		"confirms there":     func(w *world, e edsTable) { w.addAddress(e.phone, e.phone, "ed").Expect(200) },
		"confirms elsewhere": func(w *world, e edsTable) { w.addAddress(e.phone, testkit.NewBrowser(w.T), "ed").Expect(200) },
		"signs in":           func(w *world, e edsTable) { w.signInPage(e.phone, "ed").Press("Sign in").Expect(200, "Trashed") },
		"accepts":            func(_ *world, e edsTable) { e.phone.Open(e.invitation).Press("That is me").Expect(200) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			e := w.edsTable()
			prove(w, e)
			contains(t, w.mailTo("news", "ann").Text, "had two seats")
			e.phone.Open(w.url).Expect(200, "Trashed")
			e.phone.Open(e.address).Expect(200, "Waiting for players", "mind the jacks")
			testkit.NewBrowser(t).Open(e.invitation).Expect(200, "Waiting for players", "mind the jacks")
			e.ann.Open(e.address).Expect(200, "Open seat").Press("Start with the 2").Expect(200, "Trashed with Ed")
			e.phone.Open(e.address).Expect(200, "Ed (you)")
			w.audit()
		})
	}
}

func TestSomeoneElseCanAcceptOnAGuestsDevice(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	e := w.edsTable()
	e.phone.Open(e.invitation).Press("someone else", "name", "Edna").Expect(200, "Edna (you)")
	e.phone.Open(e.address).Expect(200, "Ed (you)")
}

func TestSomeoneWhoWasDealtTwoSeatsLosesNeither(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	e, laptop := w.edsTable(), testkit.NewBrowser(t)
	laptop.Open(e.invitation).Press("Join", "name", "Edward")
	w.addAddress(e.phone, laptop, "ed")
	laptop.Open(e.address).Expect(200, "Edward (you)")
	laptop.Open(w.url).Follow("As Ed").Expect(200, "Ed (you)", "mind the jacks")
	e.phone.Open(e.address).Expect(200, "Ed (you)")
	contains(t, laptop.Open(w.url+"/settings/data").Body, "mind the jacks")

	w.must(w.service.Load().Referee.End(w.Context(), e.address[len(e.address)-accounts.GameIDLength:]))
	e.ann.Open(e.address).Press("Rematch").Expect(200, "Edward", "Open seat")

	laptop.Open(w.url + "/settings").Press("Sign out everywhere")
	e.phone.Open(e.address).Expect(404)
}

func TestBlockingSomeoneTakesBothTheirSeats(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	e, laptop := w.edsTable(), testkit.NewBrowser(t)
	laptop.Open(e.invitation).Press("Join", "name", "Edward")
	w.addAddress(e.phone, laptop, "ed")
	w.must(w.service.Load().Referee.Block(w.Context(), w.accountCalled("Edward").ID, true))
	e.ann.Open(e.address+"/chat").Expect(200, "Ed left the game", "Edward left the game")
	e.phone.Open(e.address).Expect(404)
}

func TestAnAcceptedInvitationIsNotFollowedByAnOpenSeat(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room, ed := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "friends", "ed@example.org", "open", "1"), testkit.NewBrowser(t)
	otherTab := ed.Open(field(room, "join"))
	ed.Open(w.mailTo("invitation", "ed").Link()).Press("Join", "name", "Ed")
	w.unchanged(func() { otherTab.Press("Join", "name", "Ed").Expect(200, "Open seat") })
}

func TestAGuestWhoSignsInBringsTheirGames(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus, table := w.guestTable()
	ann.Open(table).Play("draw")
	w.player("augustus")
	w.signInPage(gus, "augustus").Expect(200, "as the guest Gus").Press("Sign in").Expect(200, "Trashed with Ann")
	testkit.NewScanner(t).Open(w.mailTo("turn", "augustus").Link()).Expect(200, "Augustus (you)", "Your turn")
	w.signIn("augustus").Open(table).Expect(200, "Augustus (you)")
}

func TestAGuestOnASharedDeviceOutlastsSomeoneElsesVisit(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, tablet, table := w.guestTable()
	w.player("mum")
	w.signInPage(tablet, "mum").Press("Sign in", "apart", "on").Follow("As Gus").Expect(200, "Gus (you)")
	tablet.Open(w.url+"/settings").Press("Sign out on this device").Expect(200, "You are a guest", "Trashed with Ann")
	w.signInPage(tablet, "mum").Press("Sign in", "apart", "on")
	tablet.Open(w.url+"/settings/delete").Press("Delete my account", "confirm", "delete")
	tablet.Open(table).Expect(200, "Gus (you)")
}

func TestAGuestsPhoneIsNoEmptyGuestOnceTheirSeatsHaveMoved(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, phone, _ := w.guestTable()
	w.player("augustus")
	deleting := phone.Open(w.url + "/settings/delete")
	w.addAddress(phone, testkit.NewBrowser(t), "augustus")
	phone.Open(w.url).Expect(200, "Your games are in your account").Follow("Trashed with Ann").Expect(200, "Augustus (you)")
	w.unchanged(func() {
		lacks(t, deleting.Press("Delete my account", "confirm", "delete").Expect(200, "Mail me a sign-in link").Words(), "deleted")
	})
	w.signInPage(phone, "augustus").Press("Sign in")
	phone.Open(w.url+"/settings/delete").Press("Delete my account", "confirm", "delete").Expect(200, "Your account is deleted")
	lacks(t, w.dump("accounts"), "Gus", "ugustus")
}

func TestASeatPassedByHandJoinsItsTakersAccount(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	gus := w.signIn("augustus")
	ann, _, table := w.guestTable()
	link := field(ann.Open(table).Press("Make a new link"), "by-hand-p2")
	gus.Open(link).Expect(200, "You join as Augustus").Press("Join").Expect(200, "Augustus (you)")
	w.signInPage(testkit.NewBrowser(t), "augustus").Press("Sign in").Expect(200, "Trashed with Ann")
	testkit.NewBrowser(t).Open(link).Expect(410, "own account")
}

func TestInvitationsFollowSomeoneToTheirNewAddress(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	w.player("bo").Create(`{"game":"trashed","players":[{"email":"annie@example.org"}]}`)
	w.addAddress(ann, ann, "annie").Expect(200, "confirmed", "annie@example.org")
	testkit.NewBrowser(t).Open(w.mailTo("reminder", "annie").Link()).Press("Join").Expect(200, "Ann (you)")
	ann.Open(w.url).Expect(200, "Trashed with Bo")
}

func TestAnUnreadableGameHoldsUpNoOtherSeat(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(w *world) { w.config.OpenSignUp = true })
	guest, owner := testkit.NewBrowser(t), w.player("augustus")
	var ids []string
	for range 2 {
		ids = append(ids, strings.TrimPrefix(guest.Open(w.url).Press("Play Trashed against").URL.Path, "/games/"))
	}
	w.behindItsBack(fmt.Sprintf(`INSERT INTO events (game, version, private_to, at, kind, data)
		SELECT game, max(version) + 1, 0, 0, 'from_the_future', '{}' FROM events WHERE game = '%s'`, ids[0]))
	w.addAddress(guest, guest, "augustus").Expect(200, "confirmed")
	if g := owner.Game(ids[1]); g.Seat != 1 {
		t.Errorf("%+v", g)
	}
	guest.Open(w.url).Expect(200, "Trashed")
}

func TestANewZoneMovesEveryDeadline(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	var waiting []testkit.Game
	for range 55 {
		waiting = append(waiting, ann.Create(`{"game":"trashed","players":[{"bot":"normal"}]}`))
	}
	// Noon in UTC is in Auckland's night.
	testkit.Must[struct{}](ann, http.MethodPut, "/me", `{"time_zone":"Pacific/Auckland"}`)
	for i, before := range waiting {
		if after := ann.Game(before.ID); !after.Deadline.After(before.Deadline) {
			t.Fatalf("game %d is still due at %v", i, after.Deadline)
		}
	}
}

func TestAZoneGivenOnJoiningMovesOtherDeadlines(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	browser, ann := w.signIn("ann"), w.player("ann")
	before := ann.Create(`{"game":"trashed","players":[{"bot":"normal"}]}`)
	room := w.player("bo").Create(`{"game":"trashed","players":[{"open":true}]}`)
	browser.Send(http.MethodPost, room.JoinURL, url.Values{"name": {"Ann"}, "zone": {"Pacific/Auckland"}}, nil).Expect(200)
	if after := ann.Game(before.ID); !after.Deadline.After(before.Deadline) {
		t.Errorf("the game is still due at %v", after.Deadline)
	}
}

// accountCalled finds a person by their name.
func (w *world) accountCalled(name string) accounts.Account {
	w.Helper()
	id, _, err := events.One(w.data.Store, events.Column[int64], `SELECT id FROM accounts WHERE name = ?`, name)
	w.must(err)
	account, err := accounts.Get(w.data.Store, id)
	w.must(err)
	return account
}
