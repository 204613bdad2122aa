package notify

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/templates"
)

// draft is a message being written, from a notice and the game as it now stands.
type draft struct {
	*Sender
	message
	// ctx lasts as long as the draft: one try at one mail.
	ctx    context.Context
	row    events.Notice
	person accounts.Account
	// seat is set for a kind of notice that is about one.
	seat seated
	// token is the reply token, if the mail is about one game.
	token string
	// proposal is the tag that goes into the token of an answer that asks for a yes.
	proposal string
	// told is the held mail that a digest covers.
	told []events.Notice
	// chat is the lines that the reader has yet to be told, and showsTalk means that this mail tells them.
	chat      []events.Notice
	showsTalk bool
}

// write returns errObsolete or errHeld for a mail that is not to go now.
func (d *draft) write() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("write the mail: %v", p)
		}
	}()
	entry, err := noticeOf(d.row.Kind)
	if err != nil {
		return err
	}
	lastErasure, err := accounts.LastErasure(d.Store)
	if err != nil {
		return err
	}
	if d.person, err = accounts.Lookup(d.Store, d.row.Account); err != nil {
		return err
	}
	d.message = message{
		from: d.From, to: d.person.Email, id: d.row.MessageID, date: d.Store.Now(),
		kind: entry.public, game: d.row.Game, lastErasure: lastErasure,
	}
	if d.seat, err = d.seatIfStillTrue(d.row); err != nil {
		return err
	}
	if err := entry.wanted(d.person, d.seat.Clock, d.date); err != nil {
		return err
	}
	letter, err := entry.letter(d)
	if err != nil {
		return err
	}
	// A sign-in may go to an address that is nobody's yet, and an old address is nobody's any more.
	if d.row.Kind != signIn && d.row.Kind != AddressChanged {
		d.stamp(&letter)
	}
	letter.Sent = templates.Clock{Now: d.date, Zone: d.person.Location()}
	d.subject, d.text = letter.Subject, letter.Text()
	if d.html, err = letter.HTML(d.ctx); err == nil && letter.Asks() {
		d.text = Marks.WithChecksum(d.text)
		d.html, err = Marks.WithChecksumInHTML(d.html)
	}
	return err
}

// Marks are what every mail opens and closes with.
var Marks = mailread.Marks{Start: templates.StartMark, End: templates.EndMark}

// stamp adds the ways back: by reply, by bounce and by unsubscribing.
func (d *draft) stamp(letter *templates.Letter) {
	id, retried := mailid.ParseMessageID(d.id)
	if !retried {
		id = mailid.NewMessageID(d.Key, d.row.MessageID, d.person, d.token)
		d.id = id.String()
	}
	if d.game != "" {
		d.thread = "game." + d.game + "." + strconv.FormatInt(d.person.ID, 10)
	}
	if d.ReplyAddress.IsSet() {
		d.replyTo = d.ReplyAddress.With(cmp.Or(d.token, id.AddressToken(d.Key, d.person)))
	}
	d.unsubscribe = d.BaseURL + "/u/" + d.Key.StampToken(accounts.Unsubscribe, d.person)
	letter.Unsubscribe = d.unsubscribe
}

// makeUpFor gives back the time by which a mail is late, so that it tells the new deadline.
func (d *draft) makeUpFor(s seated, since time.Time) (seated, error) {
	if d.row.Problem == "" {
		return s, nil
	}
	if err := d.Late(d.ctx, s.game.ID, s.Account, since); err != nil {
		return s, err
	}
	return d.seatOf(s.game.ID, s.Account)
}
