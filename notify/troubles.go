package notify

import (
	"slices"

	"github.com/turnpost/turnpost/events"
)

// Untold reports whether the relay has failed to take the mail that would tell
// a player of a clock: its turn mail, or a digest that is due.
func Untold(tx *events.Tx, account int64, game, clock string) (bool, error) {
	stuck, err := events.StuckMail(tx, account)
	return slices.ContainsFunc(stuck, func(n events.Notice) bool {
		return n.Game == game && (n.Kind == Turn && n.About == clock || n.Kind == LinksLost) || n.Kind == digest && !digestDue(n).After(tx.Now)
	}), err
}

// holdsClock is true of the kinds that [Untold] looks for.
func holdsClock(n events.Notice) bool {
	return n.Kind == Turn || n.Kind == LinksLost || n.Kind == digest
}

// Retriable is false for an answer that has failed, since its words are gone.
func Retriable(t events.Trouble) bool {
	return t.State == events.Queued || t.State == events.Failed && t.Kind != answer
}

// SendAgain makes a troubled notice due now, if it is [Retriable].
func SendAgain(tx *events.Tx, id int64) error {
	trouble, found, err := events.FindTrouble(tx, id)
	if !found || !Retriable(trouble) {
		return err
	}
	return tx.SendAgain(id)
}
