package accounts

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

// Often is how often a person wants mail about their games.
type Often string

// The choices. Mail that the person asks for comes whichever is chosen.
const (
	EveryTurn Often = "turn"
	Digest    Often = "digest"
	Never     Often = "none"
)

const (
	// maxBounces hard bounces pause an address, unless they are further apart than bounceMemory.
	maxBounces   = 3
	bounceMemory = 30 * 24 * time.Hour
	maxQuiet     = 16
	// maxInvitations go to an address that has not accepted, until it has had none for invitationMemory.
	maxInvitations   = 2
	invitationMemory = 30 * 24 * time.Hour
)

// Mailing is a person's wishes about being called on. Hours are from 0 to 23,
// in their own zone.
type Mailing struct {
	Often      Often
	DigestHour int
	// QuietFrom and QuietTo are equal for no quiet hours.
	QuietFrom, QuietTo int
}

// Check refuses wishes that cannot be met.
func (m Mailing) Check() error {
	switch {
	case m.Often != EveryTurn && m.Often != Digest && m.Often != Never:
		return refusal.New(refusal.Invalid, "Choose how often you are mailed: turn, digest or none.")
	case min(m.DigestHour, m.QuietFrom, m.QuietTo) < 0 || max(m.DigestHour, m.QuietFrom, m.QuietTo) > 23:
		return refusal.New(refusal.Invalid, "An hour must be from 0 to 23.")
	case (m.QuietTo-m.QuietFrom+24)%24 > maxQuiet:
		return refusal.New(refusal.Invalid, "Quiet hours can last %d hours at most.", maxQuiet)
	}
	return nil
}

// SetMailing stores wishes that have been checked, and lets paused mail flow
// again. Call it through notify.SetMailing, which sees to the digest.
func SetMailing(tx *events.Tx, id int64, m Mailing) error {
	before, unread := Get(tx, id)
	err := tx.Exec(`UPDATE accounts SET mail = ?, digest_hour = ?, quiet_from = ?, quiet_to = ?, bounces = 0 WHERE id = ?`,
		m.Often, m.DigestHour, m.QuietFrom, m.QuietTo, id)
	if err := errors.Join(unread, err); err != nil || before.Often == m.Often {
		return err
	}
	return NoteRevocation(tx, id)
}

// NextDigest is the first time after now that the person's hour comes round.
func (a Account) NextDigest(now time.Time) time.Time {
	local := now.In(a.Location())
	for day := local.Day(); ; day++ {
		at := time.Date(local.Year(), local.Month(), day, a.DigestHour, 0, 0, 0, local.Location())
		if at.After(now) {
			return at
		}
	}
}

// Bouncing reports whether mail to the address is paused.
func (a Account) Bouncing() bool { return a.bounces >= maxBounces }

// Bounced counts a hard bounce.
func Bounced(tx *events.Tx, id int64) error {
	return tx.Exec(`UPDATE accounts SET bounces = iif(bounces < ? AND bounced_at < ?, 1, bounces + 1), bounced_at = ? WHERE id = ?`,
		maxBounces, tx.Now.Add(-bounceMemory).UnixMilli(), tx.Now.UnixMilli(), id)
}

// Reached notes proof that the address works.
func Reached(tx *events.Tx, a Account) error {
	if a.bounces == 0 {
		return nil
	}
	return tx.Exec(`UPDATE accounts SET bounces = 0 WHERE id = ?`, a.ID)
}

// TakesInvitation reports whether one more may be mailed to the address.
func (a Account) TakesInvitation(now time.Time) bool {
	return a.Accepted || a.invited < maxInvitations || now.Sub(a.invitedAt) > invitationMemory
}

// Accept notes that a person wants to be here, and sends the invitations that waited for that.
func Accept(tx *events.Tx, id int64) error {
	_, first, err := events.One(tx, events.Column[int64], `UPDATE accounts SET accepted = 1 WHERE id = ? AND NOT accepted RETURNING id`, id)
	if !first {
		return err
	}
	return tx.ReleaseHeld(id)
}

// Stamp is a token that names an account, for one narrow purpose.
type Stamp string

// Unsubscribe may change how often the person is mailed, and lasts until they end their links.
const Unsubscribe Stamp = "unsubscribe"

// Postmark is in the Message-ID of one mail, so that a bounce can be matched to it.
func Postmark(serial string) Stamp { return postmark + Stamp(serial) }

const postmark Stamp = "postmark "

// StampToken ties a stamp to an account at its present address.
func (k Key) StampToken(stamp Stamp, a Account) string {
	id := strconv.FormatInt(a.ID, 10)
	if endsWithLinks := stamp == Unsubscribe || strings.HasPrefix(string(stamp), string(postmark)); endsWithLinks && a.stampEpoch > 0 {
		stamp += Stamp("/" + strconv.Itoa(a.stampEpoch))
	}
	return id + k.sign(string(stamp)+" "+id+" "+a.Email)
}

// StampedID is the account that a token from [Key.StampToken] claims, or 0.
func StampedID(token string) int64 {
	id, _ := strconv.ParseInt(strings.TrimSpace(token[:max(len(token)-signatureLength, 0)]), 10, 64)
	return id
}

// Stamped returns the account that a token from [Key.StampToken] names.
func (k Key) Stamped(r events.Reader, stamp Stamp, token string) (Account, bool, error) {
	token = cleanToken(token)
	account, err := Lookup(r, StampedID(token))
	return account, account.ID != 0 && Same(token, k.StampToken(stamp, account)), err
}

// Postmarked is [Key.Stamped] for a [Postmark], and gives the zero Account for one that we never made.
// A mail can still bounce after its reader has ended their links, but only a current one may be answered.
func (k Key) Postmarked(people *Edition, serial, token string) (_ Account, current bool, _ error) {
	account, err := people.Lookup(StampedID(cleanToken(token)))
	if account.ID == 0 {
		return Account{}, false, err
	}
	for then := account; then.stampEpoch >= max(account.stampEpoch-maxEndings, 0); then.stampEpoch-- {
		if SameToken(token, k.StampToken(Postmark(serial), then)) {
			return account, then.stampEpoch == account.stampEpoch, nil
		}
	}
	return Account{}, false, nil
}
