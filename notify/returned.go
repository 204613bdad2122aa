package notify

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailfault"
)

// Each try may use up a quota or harm the host's name, so these are slower than
// retries at the relay. They come to nearly three days, which outlasts a daily limit.
const (
	firstResend   = time.Minute
	slowestResend = 4 * time.Hour
	maxResends    = 24
	// lateResend follows them, for a mail that a clock waits for.
	lateResend = 24 * time.Hour
)

// ErrStillSending means that a bounce has overtaken our own note that its mail was sent.
var ErrStillSending = errors.New("the mail that came back is still being sent")

// Returned is a mail that the relay took, and that came back in a bounce.
type Returned struct {
	Account int64
	// Serial opens its Message-ID. If that is not known, it is the latest mail about Game.
	Serial, Game string
	Cause        mailfault.Cause
	// Reason is the server's own words.
	Reason string
}

// Problem is what the host is shown.
func (r Returned) Problem() string {
	return "it came back: " + r.Cause.Advice() + ": " + mailAddress.ReplaceAllString(r.Reason, "the address")
}

// Requeue puts the mail back in the queue, as if the relay had refused it: the
// host sees it, and a player whom it would have told of a turn is not timed out.
func (r Returned) Requeue(tx *events.Tx) error {
	n, state, err := events.FindMail(tx, r.Account, r.Serial, r.Game)
	switch {
	case err == nil && state == events.Queued && !n.Due.After(tx.Now):
		return ErrStillSending
	case err != nil || state != events.Sent:
		return err
	case n.Attempts >= maxResends && !holdsClock(n):
		return tx.Dequeue(n, events.Failed, r.Problem())
	}
	if n, err = unsend(tx, n); err != nil {
		return err
	}
	delay := lateResend
	if n.Attempts < maxResends {
		delay = min(firstResend<<n.Attempts, slowestResend)
	}
	return errors.Join(tx.Dequeue(n, events.Queued, ""), tx.Retry(n, delay, r.Problem()))
}

// unsend takes back what was done when the mail was noted as sent.
func unsend(tx *events.Tx, n events.Notice) (_ events.Notice, err error) {
	if isInvitation(n) {
		return n, accounts.InvitationReturned(tx, n.Account)
	}
	if n.Kind == answer {
		// Its words were wiped, but it shows the table as it then stands.
		about, err := json.Marshal(Answer{Done: []string{"Your last reply arrived, but the answer to it was lost on the way."}})
		n.About = string(about)
		return n, err
	}
	if n.Kind == digest {
		// What it told left the queue in the same instant. It queues the next digest again once it has gone.
		err = errors.Join(
			tx.Exec(`UPDATE outbox SET state = 'dropped' WHERE state = 'queued' AND kind = 'digest' AND account = ?`, n.Account),
			tx.Exec(`UPDATE outbox SET state = 'held' WHERE state = 'sent' AND channel = 'mail' AND account = ? AND due_at = ?
				AND (game <> '' AND kind NOT IN (?, ?, ?) OR kind = ?)`, n.Account, n.Due.UnixMilli(), Invitation, answer, alias, standings))
	}
	return n, err
}
