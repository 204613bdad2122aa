package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/jobs"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

var (
	parameter = regexp.MustCompile(`\?(\d*)`)
	scan      = regexp.MustCompile(`^SCAN |AUTOMATIC`)
	// The schema is as small as the code, and the directory and the host's index have one row.
	// The index of pending trials is as short as their queue.
	tiny = regexp.MustCompile(`^SCAN (CONSTANT ROW|sqlite_schema|directory$|\(subquery|.* INDEX (accounts_host|trials_pending)$)`)
)

// scans lists the steps of a statement's plan that read a whole table or index.
func (w *world) scans(statement string) (found []string) {
	w.Helper()
	args := make([]any, 0, 16)
	for _, match := range parameter.FindAllStringSubmatch(statement, -1) {
		number := len(args) + 1
		_, _ = fmt.Sscan(match[1], &number)
		for len(args) < number {
			args = append(args, 0)
		}
	}
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error {
		plan, err := events.All(tx, func(detail *string) []any { return []any{new(int), new(int), new(int), detail} }, "EXPLAIN QUERY PLAN "+statement, args...)
		for _, step := range plan {
			if scan.MatchString(step) && !tiny.MatchString(step) {
				found = append(found, step)
			}
		}
		return err
	}))
	return found
}

func TestNoHotPathScansATable(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(w *world) {
		w.config.ReplyAddress, _ = mailid.ParseAddress("play@example.net")
		w.config.Sweep, _ = jobs.ParseSchedule("@every 6h")
	})
	w.restart() // the first start builds the projections
	d := w.duel()
	w.pass(time.Hour)
	page := testkit.NewBrowser(t).Open(d.first.Link()).Press("Send", "text", "Hello").Expect(200)
	page.Follow("Replay").Expect(200)
	reply := "From: ann@example.org\r\nTo: " + d.first.GetHeader("Reply-To") + "\r\n\r\ndraw\r\n"
	w.must(w.service.Load().Desk.Accept(t.Context(), intake.Message{Raw: []byte(reply)}))
	w.expectMail("answer ann", "turn bo")
	testkit.Must[struct{}](d.bo, http.MethodPut, "/me", `{"mail":"digest"}`)
	w.inbox.Stop()
	for _, wait := range []time.Duration{20 * time.Hour, 20 * time.Hour, 20 * time.Hour, 100 * time.Hour} {
		w.pass(wait)
		_ = w.flush()
	}
	w.inbox.Start()
	for range 8 {
		w.mail()
		w.pass(20 * time.Hour)
	}
	w.must(w.service.Load().Sender.CallHooks(t.Context()))
	w.mail()
	browser := w.signIn("cy")
	cy := w.player("cy")
	g := cy.PlayOn(cy.Create(`{"game":"trashlords","players":[{"bot":"normal"},{"bot":"normal"}]}`).ID)
	testkit.Must[struct{}](cy, http.MethodGet, "/games", "")
	for _, path := range []string{"/", "/games/" + g.ID, "/profile", "/settings", "/healthz"} {
		browser.Open(w.url + path).Expect(200)
	}

	ran := w.data.Store.Statements()
	contains(t, strings.Join(ran, "\n"), "INSERT INTO events", "FROM games", "FROM seats", "FROM outbox", "FROM outages", "INTO received", "FROM tokens", "state = 'held'")
	for _, statement := range ran {
		if found := w.scans(statement); len(found) > 0 {
			t.Errorf("%q in:\n%s", found, statement)
		}
	}
	if len(w.scans(`SELECT 1 FROM events WHERE kind = ?`)) == 0 {
		t.Error("a scan goes unnoticed")
	}
}
