package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAfterARestoreEachSeatGetsOneMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	for _, name := range []string{"erased", "moved"} {
		w.player(name).Join(ann.Create(`{"game":"trashed","players":[{"email":"` + name + `@example.org"}]}`).ID)
	}
	restore := w.backUp() // its turn mails have yet to go
	w.must(w.service.Load().Referee.Erase(t.Context(), w.accountOf("erased")))
	w.mail()
	moved := w.signIn("moved")
	moved.Open(w.url+"/settings").Press("Mail me a link to confirm it", "email", "arrived@example.org")
	moved.Open(w.expectMail("sign-in arrived")[0].Link()).Press("Confirm").Expect(http.StatusOK)
	w.mail()

	restore()

	mail := w.mail()
	if len(mail) != 3 {
		t.Errorf("three seats are left, and mail went to %s", mailedTo(mail))
	}
	for _, m := range mail {
		contains(t, m.Text, "restored from a backup")
	}
}

func TestWhoeverLeftOrDeclinedStaysOutAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	running := ann.Create(`{"game":"trashed","players":[{"email":"left@example.org"}]}`).ID
	w.player("left").Join(running)
	waiting := ann.Create(`{"game":"trashed","players":[{"email":"declined@example.org"}]}`).ID
	w.mail()
	restore := w.backUp()
	gone := map[string]string{running: "left", waiting: "declined"}
	for game, name := range gone {
		if status, answer := w.player(name).Call(http.MethodPost, "/games/"+game+"/leave", ""); status != http.StatusNoContent {
			t.Fatal(status, answer)
		}
	}

	for range 2 {
		restore()

		if got := mailedTo(w.mail()); got != "ann@ ann@ " {
			t.Errorf("mail went to %s", got)
		}
		for game, name := range gone {
			g, err := w.service.Load().Referee.Games.Load(game)
			w.must(err)
			if _, seated := g.SeatOf(w.accountOf(name)); seated || g.JoinLinkChanges != 0 {
				t.Errorf("%s has a seat: %t, and the join link has changed %d times", name, seated, g.JoinLinkChanges)
			}
		}
		w.audit()
	}
}

func TestARecordThatIsFoundAfterARestoreStillErasesAndBlocks(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, name := range []string{"ann", "erased", "blocked", "pardoned"} {
		w.player(name)
	}
	restore := w.backUp()
	referee := w.service.Load().Referee
	w.must(referee.Erase(t.Context(), w.accountOf("erased")))
	w.must(referee.Block(t.Context(), w.accountOf("blocked"), true))
	w.must(referee.Block(t.Context(), w.accountOf("pardoned"), true))
	w.must(referee.Block(t.Context(), w.accountOf("pardoned"), false))
	record, mislaid := filepath.Join(w.dir, accounts.RevocationsFolder), filepath.Join(t.TempDir(), "record")
	w.must(os.Rename(record, mislaid))
	restore()
	contains(t, w.dump("accounts"), "erased@")

	w.must(os.CopyFS(record, os.DirFS(mislaid)))
	w.must(w.data.Store.Close())
	w.open()

	lacks(t, w.dump("accounts"), "erased@")
	for name, want := range map[string]bool{"blocked": true, "pardoned": false} {
		person, err := accounts.Get(w.data.Store, w.accountOf(name))
		if w.must(err); person.Blocked != want {
			t.Errorf("%s is blocked: %t", name, person.Blocked)
		}
	}
}

func TestAnInviteeWhoWasWithdrawnHearsNothingOfATableThatARestoreCallsOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.player("ann")
	bo := w.player("bo")
	game := bo.Create(`{"game":"trashed","players":[{"email":"mistaken@example.org"}]}`).ID
	w.mail()
	restore := w.backUp()
	testkit.Must[struct{}](bo, http.MethodPost, "/games/"+game+"/withdraw", `{"seat":2}`)
	w.must(w.service.Load().Referee.Erase(t.Context(), w.accountOf("bo")))
	w.mail()

	restore()

	w.expectMail()
}

func TestTheHostSeesAGuestWhoSignedInAsOnePerson(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, _ := w.guestTable()
	w.player("bo")
	gus.Open(w.url+"/sign-in").Press("Mail me", "email", "bo@example.org")
	gus.Open(lastTo(t, w.mail(), "sign-in", "bo").Link()).Press("Sign in").Expect(http.StatusOK)

	listed, err := accounts.Search(w.data.Store, "", 0, 10)
	w.must(err)
	counted, err := accounts.Count(w.data.Store)
	if w.must(err); len(listed) != 2 || counted != 2 {
		t.Errorf("of two people, %d are listed and %d counted", len(listed), counted)
	}
}

func TestAnOrganiserIsToldOfALinkToPassOnAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, _, table := w.guestTable()
	restore := w.backUp()
	restore()
	mail := lastTo(t, w.mail(), "turn", "ann")
	lacks(t, mail.Text, "from you")
	ann := w.signIn("ann")
	testkit.NewBrowser(t).Open(relink(ann, table)).Press("Join").Expect(http.StatusOK)

	restore()

	contains(t, lastTo(t, w.mail(), "turn", "ann").Text, "Gus cannot be mailed, and needs a new link from you")
}
