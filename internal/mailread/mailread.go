// Package mailread reads received mail: who sent it, what it answers, whether
// a person or a machine wrote it, and which text was newly typed.
//
// Where text might be either typed or quoted, it counts as quoted: a move that
// is missed can be sent again, and one that was never meant cannot be unmade.
package mailread

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/turnpost/turnpost/internal/mailfault"
)

const (
	maxBytes       = 10 << 20
	maxHeaderBytes = 512 << 10 // of all parts together
	maxMIMEDepth   = 20
	maxParts       = 500
	maxHTMLDepth   = 512

	// What lies beyond these is passed over, not refused.
	maxBodyBytes  = 2 << 20   // of each of plain text, HTML and reports, as sent
	maxTextBytes  = 256 << 10 // of the text that is searched for typed lines
	maxTypedBytes = 16_000
	maxListed     = 100 // addresses or Message-IDs in a list
)

// The reasons for which a message is refused.
var (
	ErrTooLarge = fmt.Errorf("the message is larger than %d MB, or its headers are larger than %d KB",
		maxBytes>>20, maxHeaderBytes>>10)
	errTooDeep = fmt.Errorf("the message has more than %d levels of MIME, %d parts or %d levels of HTML",
		maxMIMEDepth, maxParts, maxHTMLDepth)
	errNoHeader = errors.New("the message has no header")
)

// Marks are text of our own that opens the first line, and stands in the last
// line, of every mail that we send. An empty mark is not looked for.
type Marks struct{ Start, End string }

// Kind says who or what wrote a mail.
type Kind string

// The kinds of mail.
const (
	Personal  Kind = "personal"
	Automatic Kind = "automatic" // vacation notice, read receipt, emoji reaction, bulk mail, null sender
	Delayed   Kind = "delayed"   // delivery is still being tried
	Bounce    Kind = "bounce"    // delivery has been given up
)

// Mail is what a received message says. Addresses are bare and in lower case,
// with punycoded domains; Message-IDs have no angle brackets.
type Mail struct {
	Kind       Kind
	From       string // "" if there is none or several
	Name       string // the sender's, as From gives it
	Subject    string
	MessageID  string
	Recipients []string // Delivered-To, X-Original-To, Envelope-To, To, Cc
	Answers    []string // In-Reply-To, then References from newest to oldest

	// Typed is the newly typed text of Personal mail, at most 16 KB.
	Typed string
	// Misplaced may have been typed too. None may run a command.
	Misplaced []Misplaced
	// Endings are where words may have been added to our own lines.
	Endings []Ending
	// Seal is what hides the text of Personal mail, if anything does.
	Seal Seal

	// Returned are the Message-IDs, and ReturnedReplyTo the reply addresses, of
	// the mail that a Bounce or a delay is about.
	Returned, ReturnedReplyTo []string
	// Cause is that of a Bounce, and Reason the server's own words, in one short line.
	Cause  mailfault.Cause
	Reason string
}

// Read reads one raw message, or says why it is past the limits.
func Read(raw []byte, ours Marks) (Mail, error) {
	parts, err := outline(raw)
	if err == nil {
		parts, err = openSigned(parts)
	}
	if err != nil {
		return Mail{}, err
	}
	text, err := readBodies(parts, ours)
	if err != nil {
		return Mail{}, err
	}
	header := parts[0].header
	mail := Mail{
		Kind:       Personal,
		From:       sender(header),
		Name:       senderName(header),
		Subject:    subjectLine(header),
		MessageID:  ownID(header),
		Recipients: addressesIn(header, "Delivered-To", "X-Original-To", "Envelope-To", "To", "Cc"),
		Answers:    answered(header),
	}
	switch notice := isNotice(parts); {
	case isDeliveryReport(parts, text, notice):
		mail.readReport(parts, text, ours)
	case notice, isAutomatic(parts, text, ours):
		mail.Kind = Automatic
	default:
		w := text.read(ours)
		// The HTML may have what the plain text lacks, below where it was cut.
		if w.typed == "" && text.quote(ours) {
			if text, err = readBodies(parts, Marks{}); err != nil {
				return Mail{}, err
			}
			w = text.read(ours)
		}
		if mail.Seal = sealOf(parts, text, w.typed); mail.Seal == Unsealed {
			mail.Typed, mail.Misplaced, mail.Endings = w.typed, w.misplaced, w.endings
		}
	}
	return mail, nil
}

var endOfHeader = regexp.MustCompile(`\n\r?\n`)

// ReadHeader reads as much as the header tells, of a message that [Read] refuses or that is cut short.
func ReadHeader(raw []byte) (Mail, error) {
	raw = raw[:min(len(raw), maxHeaderBytes)]
	if end := endOfHeader.FindIndex(raw); end != nil {
		raw = raw[:end[1]]
	}
	return Read(raw, Marks{})
}
