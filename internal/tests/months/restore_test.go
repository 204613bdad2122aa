package months

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/backup"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// restore loses a turn of every game, and some hours. Play must go on from the
// new mail alone, and the mail from the lost time must never open or play.
// Whoever was erased, blocked or removed in that time, or left, must stay so.
func (w *world) restore(lost time.Duration) {
	file := filepath.Join(w.TempDir(), "backup.zip")
	side := w.setSideTable()
	w.must(backup.Write(w.dir, file))
	w.emptySideTable(side)
	lostMail := w.playUnrecorded()
	for _, t := range w.unfinished() {
		w.owe(t, lost)
		clear(t.called)
	}
	w.advance(lost)

	w.must(w.data.Store.Close())
	_, err := backup.Restore(backup.Restoring{File: file, Dir: w.dir, Replace: true}, w.now())
	w.must(err)
	w.open()
	w.restoredAt = w.now()
	w.checkStillGone(side)

	for _, p := range w.people {
		if status, _ := w.request(p, http.MethodGet, "/api/v1/me", ""); status != http.StatusUnauthorized {
			w.must(fmt.Errorf("a token from before the restore got %d", status))
		}
		w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) (err error) {
			p.token, err = accounts.APIToken.Issue(tx, p.account)
			return err
		}))
	}
	for _, t := range w.unfinished() {
		for _, m := range lostMail {
			if m.GetHeader("X-Turnpost-Game") == t.id {
				// Over these hours the game is likely to come to the very turn that the mail was for.
				for hours := range 12 {
					w.after(time.Duration(hours)*time.Hour, func() { w.tryLostMail(t, m) })
				}
			}
		}
	}
}

// playUnrecorded has each awaited player take their turn, and returns the mail that comes of it.
func (w *world) playUnrecorded() []testkit.Mail {
	for _, t := range w.unfinished() {
		for _, wait := range w.game(t).Play.Waits {
			for g := w.game(t); referee.Asks(g, wait.Seat, g.Seat(wait.Seat).Prompt); g = w.game(t) {
				s := g.Seat(wait.Seat)
				body := fmt.Sprintf(`{"prompt":%q,"move":%q}`, s.Prompt, g.Hint(wait.Seat, referee.Whim(g)))
				p := w.person(func(p *person) bool { return p.account == s.Account })
				if status, answer := w.request(p, http.MethodPost, "/api/v1/games/"+t.id+"/moves", body); status != http.StatusOK {
					w.fail(t, "%s gave %s", body, answer)
				}
			}
		}
	}
	w.must(w.service.Sender.Flush(w.Context()))
	return w.inbox.Take()
}

func (w *world) tryLostMail(t *table, m testkit.Mail) {
	if status, _ := w.request(nil, http.MethodGet, m.Link(), ""); status != http.StatusNotFound {
		w.fail(t, "a link from the lost time got %d", status)
	}
	if status, _ := w.request(nil, http.MethodGet, strings.Trim(m.GetHeader("List-Unsubscribe"), "<>"), ""); status != http.StatusNotFound {
		w.fail(t, "an unsubscribe link from the lost time got %d", status)
	}
	step := w.game(t).Step()
	queued, _, err := events.One(w.data.Store, events.Column[int64], `SELECT coalesce(max(id), 0) FROM outbox`)
	w.must(err)
	raw := fmt.Sprintf("From: %s\r\nTo: %s\r\n\r\n1\r\n", m.To, m.GetHeader("Reply-To"))
	if err := w.service.Desk.Accept(w.Context(), intake.Message{Raw: []byte(raw)}); !errors.Is(err, intake.ErrNotOurs) {
		w.must(err)
	}
	// The reply brings its writer their turn mails again, which would be taken for doubles.
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error { return tx.Exec(`DELETE FROM outbox WHERE id > ?`, queued) }))
	if w.game(t).Step() != step {
		w.fail(t, "a reply to a mail from the lost time was played")
	}
	w.tally["lost mails tried"]++
}

// predatesRestore is whether a mail's links have been ended.
func (w *world) predatesRestore(m testkit.Mail) bool {
	sent, err := m.Date()
	w.must(err)
	return sent.Before(w.restoredAt.Truncate(time.Second))
}
