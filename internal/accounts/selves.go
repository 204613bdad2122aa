package accounts

import (
	"errors"

	"github.com/turnpost/turnpost/events"
)

// One person can come to have two accounts: they play as a guest and then sign
// in, or are invited at an address that they later move to. Once that is proved,
// one becomes a former self of the other. It no longer signs in, and any seat
// that could not be moved is opened by the account that it became.

// Unite makes one account a former self of another. The referee moves its seats.
func Unite(tx *events.Tx, self, owner int64) error {
	return errors.Join(
		tx.Exec(`UPDATE accounts SET became = ?1 WHERE became = ?2`, owner, self),
		tx.Exec(`UPDATE accounts SET became = ?1, email = NULL WHERE id = ?2`, owner, self),
		tx.Exec(`UPDATE OR IGNORE decks SET account = ? WHERE account = ?`, owner, self),
		tx.Exec(`UPDATE kept_decks SET account = ? WHERE account = ?`, owner, self),
		tx.Exec(`UPDATE OR REPLACE push_subscriptions SET account = ? WHERE account = ?`, owner, self),
		tx.Exec(`UPDATE OR IGNORE club_members SET account = ? WHERE account = ?`, owner, self),
		tx.Exec(`DELETE FROM absences WHERE account = ? AND ends_at <= ?`, owner, tx.Now.UnixMilli()),
		tx.Exec(`UPDATE OR IGNORE absences SET account = ? WHERE account = ?`, owner, self),
		endAddressRequests(tx, self, ""),
		NoteRevocation(tx, self),
		NoteRevocation(tx, owner))
}

// Person is the id of the account that this one's person now uses.
func (a Account) Person() int64 {
	if a.Became != 0 {
		return a.Became
	}
	return a.ID
}

// Guest returns who joined with no address in this browser, even if they are
// now blocked or a former self, or else the zero Account.
func (b Browser) Guest(r events.Reader) (Account, error) {
	guest, _, err := events.One(r, (*Account).fields,
		`SELECT `+accountColumns+` FROM tokens JOIN accounts ON accounts.id = account WHERE hash = ? AND purpose = ? AND email IS NULL`,
		hash(string(b)), Guest)
	return guest, err
}

// Selves lists the accounts whose every seat the browser opens, beside the one
// that is signed in: its own guest, and that account's former selves.
func (b Browser) Selves(r events.Reader, signedIn int64) ([]int64, error) {
	return events.All(r, events.Column[int64],
		`SELECT account FROM tokens JOIN accounts ON accounts.id = account WHERE hash = ? AND purpose = ? AND email IS NULL AND NOT blocked
		UNION ALL SELECT id FROM accounts WHERE became = ?`, hash(string(b)), Guest, signedIn)
}

// KeptGames lists some of the games in which the browser keeps a seat, the latest first.
func (b Browser) KeptGames(r events.Reader, limit int) ([]string, error) {
	return events.All(r, events.Column[string],
		`SELECT game FROM browser_seats WHERE browser = ? ORDER BY kept_at DESC LIMIT ?`, hash(string(b)), limit)
}

// HandOver lets the browsers of a guest keep one seat that now belongs to
// another account. They do not get into that account: anyone can ask for an
// address, and its owner may confirm without thinking.
func HandOver(tx *events.Tx, game string, guest, to int64) error {
	return errors.Join(moveSeat(tx, game, guest, to),
		tx.Exec(`UPDATE OR REPLACE browser_seats SET account = ? WHERE account = ? AND game = ?`, to, guest, game),
		tx.Exec(`INSERT OR IGNORE INTO browser_seats (browser, game, account, kept_at)
			SELECT hash, ?, ?, ? FROM tokens WHERE account = ? AND purpose = ?`, game, to, tx.Now.UnixMilli(), guest, Guest))
}
