package accounts

import (
	"errors"

	"github.com/turnpost/turnpost/events"
)

// SetBlocked shuts a person out, ending their links and tokens, or lets them sign in again.
func SetBlocked(tx *events.Tx, id int64, blocked bool) error {
	err := tx.Exec(`UPDATE accounts SET blocked = ? WHERE id = ?`, blocked, id)
	if blocked {
		err = errors.Join(err, RevokeAll(tx, id), EndLinks(tx, id))
	}
	return errors.Join(err, NoteRevocation(tx, id))
}

// Search lists accounts whose name or address has some text in it, newest first. Former selves are left out.
func Search(r events.Reader, text string, offset, limit int) ([]Account, error) {
	return events.All(r, (*Account).fields, `SELECT `+accountColumns+` FROM accounts
		WHERE became IS NULL AND instr(lower(name || ' ' || coalesce(email, '')), lower(?)) ORDER BY id DESC LIMIT ? OFFSET ?`, text, limit, offset)
}

// Count counts the people, each once.
func Count(r events.Reader) (int, error) {
	n, _, err := events.One(r, events.Column[int], `SELECT count(*) FROM accounts WHERE became IS NULL`)
	return n, err
}
