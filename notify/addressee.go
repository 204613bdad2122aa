package notify

import (
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
)

// Addressee is where a notice goes, which for two kinds is not its account's address. It is "" if that is no longer known.
func Addressee(r events.Reader, n events.Notice) (string, error) {
	if n.Kind == AddressChanged {
		return n.About, nil
	}
	if n.Kind == signIn {
		asked, _, err := accounts.OpenSignIn(r, n.About, "", time.Time{})
		return asked.Email, err
	}
	person, err := accounts.Lookup(r, n.Account)
	return person.Email, err
}
