// Package accounts is the people: who they are, how they sign in, and the
// links and tokens that stand for them. Nobody has a password.
package accounts

import (
	"errors"
	"fmt"
	"time"

	"github.com/turnpost/turnpost/events"
)

// Account is one person. Its Email is never shown to another player.
type Account struct {
	ID int64
	// Email is "" for a guest.
	Email string
	Profile
	Mailing
	Host bool
	// Accepted means that they have joined a game or signed in.
	Accepted bool
	Blocked  bool
	// Became is the account of which this is a former self, or 0.
	Became int64

	bounces, invited, linkEpoch, stampEpoch int
	invitedAt                               time.Time
}

const accountColumns = `accounts.id, coalesce(accounts.email, ''), name, zone, mail, digest_hour, quiet_from, quiet_to,
	bounces, host, link_epoch, accepted, invited, invited_at, blocked, coalesce(became, 0), stamp_epoch`

func (a *Account) fields() []any {
	return []any{
		&a.ID, &a.Email, &a.Name, &a.Zone, &a.Often, &a.DigestHour, &a.QuietFrom, &a.QuietTo,
		&a.bounces, &a.Host, &a.linkEpoch, &a.Accepted, &a.invited, events.Time(&a.invitedAt), &a.Blocked,
		&a.Became, &a.stampEpoch,
	}
}

// IsGuest reports whether the person has given no address.
func (a Account) IsGuest() bool { return a.Email == "" }

// Location is the person's time zone, or UTC while it is unknown.
func (a Account) Location() *time.Location {
	if location, err := loadZone(a.Zone); err == nil {
		return location
	}
	return time.UTC
}

// Lookup returns the zero Account for an id of 0, or one that was erased.
func Lookup(r events.Reader, id int64) (Account, error) {
	if id == 0 {
		return Account{}, nil
	}
	account, _, err := events.One(r, (*Account).fields, `SELECT `+accountColumns+` FROM accounts WHERE id = ?`, id)
	return account, err
}

// Get returns an account that is known to exist.
func Get(r events.Reader, id int64) (Account, error) {
	account, err := Lookup(r, id)
	if err == nil && account.ID == 0 {
		err = fmt.Errorf("account %d is missing", id)
	}
	return account, err
}

// Find looks up an address from [ParseAddress].
func Find(r events.Reader, email string) (Account, bool, error) {
	return events.One(r, (*Account).fields, `SELECT `+accountColumns+` FROM accounts WHERE email = ?`, email)
}

// Ensure is [Find], but makes the account if need be.
func Ensure(tx *events.Tx, email string) (Account, error) {
	account, found, err := Find(tx, email)
	if found || err != nil {
		return account, err
	}
	if err := tx.Exec(`INSERT INTO accounts (email, created_at) VALUES (?, ?)`, email, tx.Now.UnixMilli()); err != nil {
		return Account{}, err
	}
	account, _, err = Find(tx, email)
	return account, err
}

// EnsureFromCommandLine is [Ensure] for someone who has the data folder. On a
// site that has never had a host, the first account that they make is the host's.
func EnsureFromCommandLine(tx *events.Tx, email string) (Account, error) {
	_, found, _ := Find(tx, email) // a failure fails the next statement too
	account, err := Ensure(tx, email)
	if err == nil {
		err = Accept(tx, account.ID)
	}
	if found || err != nil {
		return account, err
	}
	hadHost, err := events.Setting(tx, hadHostSetting)
	if hadHost != "" || err != nil {
		return account, err
	}
	account.Host = true
	return account, makeHost(tx, account.ID)
}

// hadHostSetting outlives the host's account.
const hadHostSetting = "had_host"

// HasHost reports whether the host has set up their account.
func HasHost(r events.Reader) (bool, error) {
	_, found, err := events.One(r, events.Column[int64], `SELECT id FROM accounts WHERE host`)
	return found, err
}

// HostAddress is "" if there is no host yet.
func HostAddress(r events.Reader) (string, error) {
	email, _, err := events.One(r, events.Column[string], `SELECT coalesce(email, '') FROM accounts WHERE host`)
	return email, err
}

func makeHost(tx *events.Tx, id int64) error {
	return errors.Join(
		tx.Exec(`DELETE FROM sign_ins WHERE purpose = ? AND used_by IS NULL`, hostSetup),
		tx.Exec(`UPDATE accounts SET host = 1 WHERE id = ?`, id),
		tx.SetSetting(hadHostSetting, "yes"))
}

// NewGuest makes an account with no address.
func NewGuest(tx *events.Tx, p Profile) (Account, error) {
	account, _, err := events.One(tx, (*Account).fields,
		`INSERT INTO accounts (name, zone, created_at) VALUES (?, ?, ?) RETURNING `+accountColumns, p.Name, p.Zone, tx.Now.UnixMilli())
	return account, err
}

// EndLinks makes every link that was ever mailed to an account useless, and
// has the browsers that played through them forget their seats.
func EndLinks(tx *events.Tx, id int64) error {
	return errors.Join(
		tx.Exec(`UPDATE accounts SET link_epoch = link_epoch + 1, stamp_epoch = stamp_epoch + 1 WHERE id = ?`, id),
		tx.Exec(`DELETE FROM browser_seats WHERE account = ?`, id),
		tx.Exec(`DELETE FROM mandates WHERE account = ?`, id),
		tx.Exec(`DELETE FROM aliases WHERE account = ?`, id),
		tx.Exec(`DELETE FROM sign_ins WHERE email = (SELECT email FROM accounts WHERE id = ?)`, id))
}
