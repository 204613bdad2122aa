package notify

import (
	"errors"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailfault"
)

const (
	firstRetry = 2 * time.Second
	maxRetry   = 30 * time.Minute
	// maxAttempts at one mail come to about a week.
	maxAttempts = 350
)

func retryAfter(attempts int) time.Duration { return min(firstRetry<<min(attempts, 20), maxRetry) }

// refused is a "no" to one mail. Its cause is "" if we could not write the mail.
type refused struct {
	error
	cause mailfault.Cause
}

func (r refused) Unwrap() error { return r.error }

// outage is a time in which the relay answers, but refuses each mail for a
// reason that holds for all, such as a quota. Each mail backs off by itself, in
// case the reason is its own after all. One at a time comes back sooner, to
// find out when the outage is over.
type outage struct {
	on                    bool
	nextProbe, lastRecall time.Time
}

// noteRefusal gives up at once on a bad address, and after a week on a mail that is refused while others go.
// But a mail that tells of a turn holds its clock, so it is kept until it is out of date.
func (d *draft) noteRefusal(tx *events.Tx, m events.Notice, cause mailfault.Cause, problem string) error {
	delay := retryAfter(m.Attempts)
	switch {
	case cause == mailfault.BadAddress && d.to == d.person.Email:
		return errors.Join(accounts.Bounced(tx, m.Account), d.dequeue(tx, events.Failed, problem))
	case cause == mailfault.BadAddress, cause == "" && m.Attempts >= maxAttempts:
		return d.dequeue(tx, events.Failed, problem)
	case !cause.StopsAllMail() && m.Attempts >= maxAttempts && !holdsClock(m):
		return d.dequeue(tx, events.Failed, problem)
	case !cause.StopsAllMail():
		return tx.Retry(m, delay, problem)
	}
	d.outage.on = true
	if !d.outage.nextProbe.After(tx.Now) {
		delay = min(delay, maxRelayPause)
		d.outage.nextProbe = tx.Now.Add(delay).Truncate(time.Millisecond) // as the outbox stores it
	}
	return errors.Join(tx.RelayFailed(m, problem), tx.Retry(m, delay, problem))
}

// end calls back the mail that is backing off. Under a rate limit an outage ends
// again and again, so it does that no more often than a relay that is down is tried.
func (o *outage) end(tx *events.Tx) error {
	if !o.on {
		return nil
	}
	o.on = false
	switch earliest := o.lastRecall.Add(maxRelayPause); {
	case o.lastRecall.After(tx.Now): // one is planned already
	case earliest.After(tx.Now):
		o.lastRecall = earliest
	default:
		o.lastRecall = tx.Now
	}
	return tx.RetryMailBy(o.lastRecall)
}
