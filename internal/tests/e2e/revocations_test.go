package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// mailedTo lists the names that some mail went to.
func mailedTo(mail []testkit.Mail) (names string) {
	for _, m := range mail {
		names += strings.TrimSuffix(m.To, "example.org") + " "
	}
	return names
}

func TestAJoinLinkThatWasChangedStaysEndedAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room, gus := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "open", "2"), testkit.NewBrowser(t)
	first := field(room, "join")
	gus.Open(first).Press("Join", "name", "Gus").Expect(http.StatusOK)
	watch := w.url + "/watch/" + w.data.Key.TableToken(accounts.WatchLink, filepath.Base(room.URL.Path))
	restore := w.backUp()
	ended := []string{first, field(room.Press("Change the link"), "join")}

	for _, recordIsLost := range []bool{false, false, true, false} {
		if recordIsLost {
			testkit.NewBrowser(t).Open(watch).Expect(http.StatusOK)
			w.must(os.RemoveAll(filepath.Join(w.dir, accounts.RevocationsFolder)))
			ended = append(ended, watch)
		}

		restore()

		room = testkit.NewBrowser(t).Open(lastTo(t, w.mail(), "news", "ann").Link())
		renewed := field(room, "join")
		testkit.NewBrowser(t).Open(renewed).Expect(http.StatusOK, "Ann invites you")
		changed := field(room.Press("Change the link"), "join")
		for _, link := range ended {
			testkit.NewBrowser(t).Open(link).Expect(http.StatusNotFound)
		}
		gus.Open(first).Expect(http.StatusOK, "Gus")
		ended = append(ended, renewed, changed)
	}
}

func TestARestoreEndsUnsubscribeLinksAndRepliesToMailAboutNoGame(t *testing.T) {
	t.Parallel()
	o := newOffice(t)

	o.player("ann").Found("Bins", "bo@example.org")
	restore := o.backUp()
	lost := o.expectMail("invitation bo")[0]

	restore()

	fresh := o.mail()[0]
	unsubscribe := regexp.MustCompile(`http[^>]+`).FindString
	testkit.NewBrowser(t).Open(unsubscribe(lost.GetHeader("List-Unsubscribe"))).Expect(http.StatusNotFound)
	testkit.NewBrowser(t).Open(unsubscribe(fresh.GetHeader("List-Unsubscribe"))).Expect(http.StatusOK)
	o.write(lost, "join", "Nothing was done")
	o.write(fresh, "join", "You have joined")
}

func TestAfterARestoreNoMailGoesToWhoeverHadGone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	for _, name := range []string{"erased", "blocked", "quiet", "moved", "stays"} {
		w.player(name).Join(ann.Create(`{"game":"trashed","players":[{"email":"` + name + `@example.org"}]}`).ID)
	}
	mistaken := ann.Create(`{"game":"trashed","players":[{"email":"mistaken@example.org"}]}`).ID
	club := ann.Found("Bins", "uninvited@example.org").ID
	w.mail()
	restore := w.backUp()
	referee := w.service.Load().Referee
	w.must(referee.Erase(t.Context(), w.accountOf("erased")))
	w.must(referee.Block(t.Context(), w.accountOf("blocked"), true))
	testkit.Must[struct{}](w.player("quiet"), http.MethodPut, "/me", `{"mail":"none"}`)
	testkit.Must[struct{}](ann, http.MethodPost, "/games/"+mistaken+"/withdraw", `{"seat":2}`)
	testkit.Must[struct{}](ann, http.MethodPost, "/clubs/"+club+"/remove", `{"member":2}`)
	w.mail()
	moved := w.signIn("moved")
	moved.Open(w.url+"/settings").Press("Mail me a link to confirm it", "email", "arrived@example.org")
	moved.Open(w.expectMail("sign-in arrived")[0].Link()).Press("Confirm").Expect(http.StatusOK)

	for range 2 {
		restore()

		var withLinks []testkit.Mail
		for _, m := range w.mail() {
			if m.To != "moved@example.org" || strings.Contains(m.Text, "/t/") {
				withLinks = append(withLinks, m)
			}
		}
		contains(t, mailedTo(withLinks), "ann@", "stays@", "arrived@")
		lacks(t, mailedTo(withLinks), "erased@", "blocked@", "quiet@", "moved@", "mistaken@", "uninvited@")
		lacks(t, w.dump("accounts"), "erased@")
		w.audit()
	}
}

func TestARestoreRedoesOnlyWhatCameAfterItsBackup(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, table := w.guestTable()
	gus.Open(w.url + "/settings").Press("Sign out everywhere").Expect(http.StatusOK)
	// The record has not heard of this browser, which is newer than it.
	w.exec(`INSERT INTO browser_seats SELECT x'01', game, account, 0 FROM seats WHERE seat = 2`)

	w.backUp()()

	gus.Open(table).Expect(http.StatusOK, "Gus (you)")
	contains(t, w.dump("browser_seats"), "X'01'")
}

func TestAGuestsBrowserThatWasEndedStaysSoAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t, pushServicesAreLocal)
	ann, lostPhone, table := w.guestTable()
	device := w.turnOnPush(lostPhone.Open(table))
	restore := w.backUp()
	testkit.NewBrowser(t).Open(relink(ann, table)).Press("Join").Expect(http.StatusOK)

	restore()

	lostPhone.Open(table).Expect(http.StatusGone)
	anns := testkit.NewBrowser(t).Open(lastTo(t, w.mail(), "turn", "ann").Link())
	newPhone := testkit.NewBrowser(t)
	newPhone.Open(field(anns, "by-hand-p2")).Press("Join").Expect(http.StatusOK, "Gus (you)")
	anns.Play("draw")
	w.pass(2 * time.Minute)
	w.expectPushes(device, 0)
	w.audit()
}

func TestARemovedGuestStaysOutAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus := w.signIn("ann"), testkit.NewBrowser(t)
	room := ann.Open(w.url+"/games/new").Press("Start", "open", "2")
	gus.Open(field(room, "join")).Press("Join", "name", "Gus").Expect(http.StatusOK)
	restore := w.backUp()
	ann.Open(room.URL.String()).Press("Remove Gus").Expect(http.StatusOK)

	restore()

	gus.Open(room.URL.String()).Expect(http.StatusGone, "removed")
}

func TestAGuestWhoSignedInAndOutHasTheirSeatByMailAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, table := w.guestTable()
	restore := w.backUp()
	w.player("gus")
	gus.Open(w.url+"/sign-in").Press("Mail me", "email", "gus@example.org")
	gus.Open(lastTo(t, w.mail(), "sign-in", "gus").Link()).Press("Sign in").Expect(http.StatusOK)
	gus.Open(w.url + "/settings").Press("Sign out everywhere").Expect(http.StatusOK)

	restore()

	gus.Open(table).Expect(http.StatusNotFound)
	w.visit(lastTo(t, w.mail(), "news", "gus")).Expect(http.StatusOK, "Gus (you)")
}

func TestWithTheRecordLostTooAGuestKeepsTheirSeatAndPlayersAreWarned(t *testing.T) {
	t.Parallel()
	w := newWorld(t, pushServicesAreLocal)
	_, gus, table := w.guestTable()
	w.turnOnPush(gus.Open(table))
	restore := w.backUp()
	restore()
	gus.Open(table+"/push").Expect(http.StatusOK, "Notifications are on")
	lacks(t, lastTo(t, w.mail(), "turn", "ann").Text, "still stands")
	w.must(os.RemoveAll(filepath.Join(w.dir, accounts.RevocationsFolder)))

	restore()

	lacks(t, gus.Open(table+"/push").Expect(http.StatusOK).Words(), "Notifications are on")
	contains(t, strings.Join(strings.Fields(lastTo(t, w.mail(), "turn", "ann").Text), " "), "check that it still stands")
}
