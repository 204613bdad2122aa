package e2e

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAMailThatIsRefusedForAWeekIsLeftToTheHost(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin := w.signInAsHost()
	w.inbox.Refuse(answer("RCPT", "bo@", 550, "5.7.1 Blocked"))
	w.player("ann").Create(inviteBo)
	w.expectMail()
	w.exec(`UPDATE outbox SET attempts = 349 WHERE state = 'queued'`)
	for _, state := range []string{"Still trying", "Given up"} {
		w.pass(30 * time.Minute)
		w.expectMail()
		admin.Open(w.url+"/admin").Expect(http.StatusOK, state)
	}
	w.expectBounces("bo", 0)

	w.inbox.Refuse(nil)
	admin.Send(http.MethodPost, w.url+"/admin/mail/retry", map[string][]string{"mail": {w.ask(`SELECT id FROM outbox WHERE state = 'failed'`)}}, nil)
	w.expectMail("invitation bo")
}

func TestATurnMailThatAlwaysComesBackCostsNoTurn(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	called := d.first
	o.exec(`UPDATE outbox SET attempts = 24`)
	for range 5 {
		o.must(o.hand(overTheLimit(called)))
		o.pass(wholeDay)
		called = o.expectMail("turn ann")[0]
	}
	if step := d.ann.Game(d.id).Step; step != 0 {
		t.Errorf("the game went on to step %d", step)
	}
}

func TestHealthFailsOnceTheMailboxHasLongBeenUnreadable(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	jobs := &w.service.Load().Jobs
	sweepAfter := func(wait time.Duration, mailbox error) testkit.Page {
		w.elapsed.Add(int64(wait))
		jobs.Collect = func(context.Context) error { return mailbox }
		if err := jobs.Sweep(t.Context()); !errors.Is(err, mailbox) {
			t.Fatal(err)
		}
		return testkit.NewScanner(t).Open(w.url + "/healthz")
	}
	refused := errors.New("no login for play@example.org")
	sweepAfter(0, refused).Expect(http.StatusOK)
	sweepAfter(14*time.Minute, refused).Expect(http.StatusOK)
	lacks(t, sweepAfter(time.Minute, refused).Expect(http.StatusServiceUnavailable, "mailbox cannot be read").Body, "play@")
	sweepAfter(time.Minute, nil).Expect(http.StatusOK)
	sweepAfter(time.Hour, refused).Expect(http.StatusOK)
}
