package e2e

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/turnpost/turnpost/internal/service"
)

// behindItsBack changes the database as another program would.
func (w *world) behindItsBack(statement string) {
	w.Helper()
	db, err := sql.Open("sqlite", filepath.Join(w.dir, service.DatabaseFile)+"?_pragma=foreign_keys(1)&_pragma=busy_timeout(5000)")
	w.must(err)
	_, err = db.ExecContext(w.Context(), statement)
	w.must(err)
	w.must(db.Close())
}

func TestARememberedTokenEndsAtOnceWhoeverEndsIt(t *testing.T) {
	const ann = `(SELECT id FROM accounts WHERE name = 'Ann')`
	for _, ending := range []string{
		`DELETE FROM tokens WHERE account = ` + ann,
		`UPDATE tokens SET purpose = 'session' WHERE account = ` + ann,
		`INSERT OR REPLACE INTO tokens SELECT hash, 'session', account, label, created_at FROM tokens WHERE account = ` + ann,
		`UPDATE accounts SET blocked = 1 WHERE id = ` + ann,
		`DELETE FROM accounts WHERE id = ` + ann,
	} {
		w := newWorld(t)
		d := w.duel()
		g := d.ann.Game(d.id)

		w.behindItsBack(ending)

		if status, answer := d.ann.Call("POST", "/games/"+d.id+"/moves", g.MoveBody("draw")); status != http.StatusUnauthorized {
			t.Errorf("after %s, a move got %d: %s", ending, status, answer)
		}
	}
}

func TestARememberedNameChangesAtOnceWhoeverChangesIt(t *testing.T) {
	w := newWorld(t)
	d := w.duel()
	expectBoIsCalled := func(want string) {
		t.Helper()
		if got := d.ann.Game(d.id).Players[1].Name; got != want {
			t.Errorf("Bo is called %q, and not %q", got, want)
		}
	}
	expectBoIsCalled("Bo")

	w.behindItsBack(`UPDATE accounts SET name = 'Boris' WHERE name = 'Bo'`)
	expectBoIsCalled("Boris")

	w.behindItsBack(`DELETE FROM tokens`)
	d.ann = w.player("ann")
	expectBoIsCalled("Boris")
	w.behindItsBack(`DELETE FROM accounts WHERE name = 'Boris'`)
	expectBoIsCalled("Player 2")
}
