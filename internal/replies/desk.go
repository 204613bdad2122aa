// Package replies acts on the mail that comes in, by whichever way it came.
// A reply is played, noted and answered in one transaction, and its text is
// not kept.
package replies

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/probe"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// Desk takes in mail.
type Desk struct {
	Referee *referee.Referee
	Key     accounts.Key
	Address mailid.Address
	// From is our sender address, to which bounces go.
	From string
	// Marks set the text of our own mails apart from what a player typed.
	Marks mailread.Marks
	Stock Stock
	Log   *slog.Logger
}

// Stock gives the board and the rules as our mails word them, which no player typed either.
type Stock struct {
	Table func(projections.Table) string
	Rules func(projections.Table, games.Setup) string
}

// TakesMailFor reports whether a recipient is one of our own addresses.
func (d Desk) TakesMailFor(recipient string) bool {
	_, ours := d.Address.Token(recipient)
	return ours || strings.EqualFold(recipient, d.From)
}

var (
	ourTokenOrID = regexp.MustCompile(`(?i)\+[a-z2-7]{12}\d+x\d+x\d+|\+[a-z2-7]{8}\d+[a-z2-7]{26}@|<tp\.[a-z2-7]{26}\.`)
	reportish    = regexp.MustCompile(`(?i)multipart/report|mailer-daemon|postmaster|<>`)
)

// MayBeOurs picks, by their headers, the messages of a shared mailbox that are worth reading.
func (d Desk) MayBeOurs(header mail.Header) bool {
	has := func(pattern *regexp.Regexp, fields ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return slices.ContainsFunc(header[field], pattern.MatchString) })
	}
	if probe.MayBeOne(header) {
		return true
	}
	// The host's own turn mail may land in this mailbox too.
	return header.Get("X-Turnpost-Kind") == "" &&
		(has(ourTokenOrID, "To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To", "In-Reply-To", "References") ||
			has(reportish, "Content-Type", "From", "Return-Path") || d.mayBeFresh(header))
}

// incoming is a mail that has been read.
type incoming struct {
	mailread.Mail
	// identity is the same for two copies, though servers add headers on the way.
	identity []byte
	// unreadable tells the writer why their text was not read, if it was not.
	unreadable string
}

// hash is what is kept of a mail, for each purpose that it must serve only once.
func (m incoming) hash(purpose string) []byte {
	sum := sha256.Sum256(slices.Concat([]byte(purpose+"\n"), m.identity))
	return sum[:]
}

// Accept is an [intake.Accept].
func (d Desk) Accept(ctx context.Context, message intake.Message) error {
	m, tooMuch := d.read(message)
	if arrival, isTest := probe.Recognise(d.Key, m.Mail, message.Raw); isTest {
		return d.Referee.Store.Write(ctx, arrival.Note)
	}
	err := d.sort(ctx, m)
	if tooMuch != nil && (err == nil || errors.Is(err, intake.ErrNotOurs)) {
		return intake.Refusal{Reason: tooMuch.Error(), TooLarge: errors.Is(tooMuch, mailread.ErrTooLarge), Ours: err == nil}
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, intake.ErrNotOurs) || errors.Is(err, intake.ErrSetAside) ||
		errors.Is(err, events.ErrUnavailable) || refusal.Is(err, refusal.TooFast) {
		return err
	}
	d.Log.Error("a reply could not be acted on", "error", errors.Join(err, d.apologise(ctx, m)))
	return intake.ErrSetAside
}

// read gives the header even of a mail that it refuses, so that its writer can be told.
func (d Desk) read(message intake.Message) (m incoming, refused error) {
	if refused = mailread.ErrTooLarge; !message.TooLarge {
		m.Mail, refused = mailread.Read(message.Raw, d.Marks)
	}
	if refused != nil {
		m.Mail, _ = mailread.ReadHeader(message.Raw) // with no header, it is nobody's
	}
	m.unreadable = whyUnreadable(m.Seal, refused)
	m.Recipients = slices.Concat(message.Recipients, m.Recipients)
	if message.NullSender && m.Kind == mailread.Personal {
		m.Kind = mailread.Automatic
	}
	if m.identity = message.Raw; m.MessageID != "" {
		m.identity = fmt.Append(nil, m.MessageID, "\n", m.Typed)
	}
	return m, refused
}

func whyUnreadable(seal mailread.Seal, refused error) string {
	switch {
	case errors.Is(refused, mailread.ErrTooLarge):
		return fmt.Sprintf("Your reply was too large to read, so nothing was played. The limit is %d MB: send it again without attachments.", intake.MaxBytes>>20)
	case refused != nil:
		return "Your reply had too many parts or layers to read, so nothing was played. Send it again as plain text."
	}
	switch seal {
	case mailread.Encrypted:
		return "Your reply was encrypted, so it could not be read and nothing was played. Send it again without encryption."
	case mailread.Winmail:
		return "Your reply came in Outlook's Rich Text format (winmail.dat), which cannot be read, so nothing was played. Send it again as plain text or HTML."
	case mailread.Unsealed:
	}
	return ""
}

func (d Desk) sort(ctx context.Context, m incoming) error {
	from, err := d.findOrigin(m.Mail)
	if err != nil {
		return err
	}
	switch {
	case from.person.ID != 0:
	case m.Kind != mailread.Personal:
		return intake.ErrNotOurs
	case d.isFresh(m):
		return d.answerFresh(ctx, m)
	default:
		return d.answerUnproved(ctx, m)
	}
	switch m.Kind {
	case mailread.Personal:
		return d.reply(ctx, from, m)
	case mailread.Bounce:
		return d.bounce(ctx, from, m)
	case mailread.Automatic, mailread.Delayed:
	}
	return nil
}
