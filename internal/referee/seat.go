package referee

import (
	"errors"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// Leave declines an invitation, or gives up a seat: to someone else before the
// deal, and to the bot after it. Nothing more can be done in the sitting.
func (s *Sitting) Leave() error {
	if s.game.Status.Over() {
		return errOver
	}
	if err := s.noteLeaving(s.Seat); err != nil {
		return err
	}
	// The others hear of it in their next turn mail, which a pause puts off.
	if err := s.leave(s.Seat); err != nil || s.game.Status != projections.Paused {
		return err
	}
	return s.tellTable(s.Seat)
}

func (c *change) leave(seat games.Seat) error {
	var gone projections.Event = projections.Left{Seat: seat}
	if c.game.Status == projections.Waiting {
		gone = projections.Vacated{Seat: seat, Declined: true}
	}
	last := c.game.EndsWithout(seat)
	if err := c.record(gone); err != nil {
		return err
	}
	switch {
	case last:
		return c.callOff(projections.Deserted)
	case c.game.Status == projections.Waiting:
		// Nothing more will happen until the organiser fills the seat.
		return c.tellRemark(c.game.Organiser())
	}
	return nil
}

// Offer invites a new person, by a parsed address, to a seat that was left or
// long held by a caretaker. With no address, the organiser gets a link to pass on.
func (s *Sitting) Offer(p Place, email string) error {
	if err := s.requireUnderWay(); err != nil {
		return err
	}
	switch notOther := s.requireOtherSeat(p); {
	case !s.game.MayOrganise(s.Seat):
		return errNotOrganiser
	case notOther != nil:
		return notOther
	case !s.game.Offerable(p.Seat, s.tx.Now):
		return refusal.New(refusal.WrongMoment, "A seat can be offered once it has been left, or a caretaker has held it for a week.")
	}
	var newcomer accounts.Account
	var err error
	if email == "" {
		newcomer, err = accounts.NewGuest(s.tx, accounts.Profile{})
	} else {
		newcomer, err = s.invitee(email)
	}
	if err != nil {
		return err
	}
	why := notify.Withdrawn
	if s.game.Seat(p.Seat).Joined {
		why = notify.OfferedOn
	}
	if err := errors.Join(s.tellUnseated(p.Seat, why), s.noteLostSeat(p.Seat, 0)); err != nil {
		return err
	}
	if err := s.record(projections.Offered{Seat: p.Seat, Account: newcomer.ID, By: s.Seat, ByHand: email == ""}); err != nil {
		return err
	}
	return s.tellInvited(p.Seat)
}

// Relink readies a guest's seat for a new browser. The organiser could open
// that link themselves, which is why the table is told.
func (s *Sitting) Relink(p Place) error {
	seat := s.game.Seat(p.Seat)
	switch notOther := s.requireOtherSeat(p); {
	case !s.game.MayOrganise(s.Seat):
		return errNotOrganiser
	case s.game.Status.Over():
		return errOver
	case notOther != nil:
		return notOther
	case !seat.IsPerson() || !seat.Joined && !seat.Returning:
		return refusal.New(refusal.WrongMoment, "No guest sits there, so there is no link to replace.")
	}
	old, err := accounts.Get(s.tx, seat.Account)
	if err != nil {
		return err
	}
	if !old.IsGuest() {
		return refusal.New(refusal.Invalid, "That player has an address, so they can sign in or have a fresh link mailed.")
	}
	return s.relink(p.Seat, s.Seat, old)
}

func (c *change) relink(seat, by games.Seat, old accounts.Account) error {
	// The old account may sit at other tables, and its notes are its own.
	fresh, err := accounts.NewGuest(c.tx, old.Profile)
	if err := errors.Join(err, c.noteLostSeat(seat, by)); err != nil {
		return err
	}
	return c.record(projections.Relinked{Seat: seat, Account: fresh.ID, By: by})
}

// MailLink sends the seat's newest link to the address on file.
func (s *Sitting) MailLink() error {
	person, err := accounts.Get(s.tx, s.actor.Account)
	if err != nil {
		return err
	}
	if person.IsGuest() {
		return refusal.New(refusal.Invalid, "This seat has no address to mail. Open the game in the browser that you joined with, or ask whoever set up the table for a new link.")
	}
	if err := s.referee.Limits.FreshLink.Take(person.ID); err != nil {
		return err
	}
	return s.tell(s.Seat, events.Notice{Kind: notify.FreshLink})
}
