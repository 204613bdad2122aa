// Package intake brings in the mail that players send: by listening for SMTP,
// or by polling an IMAP mailbox. It does not look at what a message says.
package intake

import (
	"context"
	"errors"
	"regexp"
	"time"
)

// MaxBytes is the size of the largest message that is taken in.
const MaxBytes = 10 << 20

const acceptTimeout = time.Minute

// Message is one mail as it arrived, with its envelope where that is known.
type Message struct {
	Raw        []byte
	Recipients []string
	NullSender bool
	// TooLarge means that it is over [MaxBytes], and that Raw is only its start.
	TooLarge bool
}

// Accept returns nil only once the message is stored. A Refusal is final; any
// other error means try again later. It may be given the same message twice.
// It keeps no hold of the message's bytes.
type Accept func(ctx context.Context, m Message) error

func (a Accept) call(ctx context.Context, m Message) error {
	ctx, cancel := context.WithTimeout(ctx, acceptTimeout)
	defer cancel()
	return a(ctx, m)
}

// Answers of Accept that leave a message in a mailbox, and hold up no other.
var (
	ErrNotOurs = errors.New("the message answers no mail of ours")
	// ErrSetAside is a fault of ours that trying again at once will not mend.
	ErrSetAside = errors.New("the message cannot be acted on just now")
)

// Refusal turns a message away for good. Its sender may be shown the Reason.
type Refusal struct {
	Reason   string
	TooLarge bool
	// Ours means that its token or id has been checked. Only then may it be deleted from a mailbox.
	Ours bool
}

func (r Refusal) Error() string { return r.Reason }

var mailAddress = regexp.MustCompile(`\S+@\S+`)

// withoutAddresses makes others' words fit for the log: a reply address holds a token.
func withoutAddresses(text string) string { return mailAddress.ReplaceAllString(text, "[address]") }
