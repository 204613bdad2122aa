package accounts

import (
	"errors"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

// AskAddress makes the sign-in that confirms an address which an account wants
// for its own, and reports whether it is to be mailed. It does not say whether
// the address is taken: only its owner may learn that. Any other address that
// the account asked for was a mistake, so its link ends.
func AskAddress(tx *events.Tx, asker Account, email string) (_ SignIn, mail bool, _ error) {
	if email == asker.Email {
		return SignIn{}, false, refusal.New(refusal.Invalid, "That is already your address.")
	}
	owner, _, err := Find(tx, email)
	if err != nil {
		return SignIn{}, false, err
	}
	why := newAddress
	if refusesAll := owner.Blocked || owner.Often == Never && !owner.Accepted; refusesAll {
		why = unsent
	}
	s, err := askByMail(tx, why, email, "/settings?notice=address")
	if err != nil {
		return s, false, err
	}
	s.Asker = asker.ID
	return s, why == newAddress, errors.Join(
		endAddressRequests(tx, asker.ID, email),
		tx.Exec(`UPDATE sign_ins SET account = ? WHERE id = ?`, asker.ID, s.ID))
}

// AskedAddress is the address that an account has asked for and may still confirm, or "".
func AskedAddress(r events.Reader, asker int64, now time.Time) (string, error) {
	email, _, err := events.One(r, events.Column[string],
		`SELECT email FROM sign_ins WHERE account = ? AND purpose IN (?, ?) AND used_by IS NULL AND expires_at > ?`,
		asker, newAddress, unsent, now.UnixMilli())
	return email, err
}

// endAddressRequests marks them as used by nobody, and so they still count against their addresses.
func endAddressRequests(tx *events.Tx, asker int64, except string) error {
	return tx.Exec(`UPDATE sign_ins SET used_by = x'00' WHERE account = ? AND email <> ? AND used_by IS NULL`, asker, except)
}

// Readdress gives an account an address that is free and has been confirmed.
// Whoever reads the old mailbox, or another that was asked for, loses their way in.
func Readdress(tx *events.Tx, account Account, email string) error {
	if !account.IsGuest() {
		if err := EndLinks(tx, account.ID); err != nil {
			return err
		}
	}
	return errors.Join(
		endAddressRequests(tx, account.ID, ""),
		tx.Exec(`UPDATE accounts SET email = ?, bounces = 0 WHERE id = ?`, email, account.ID),
		NoteRevocation(tx, account.ID))
}
