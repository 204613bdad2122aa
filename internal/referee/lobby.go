package referee

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// maxTickets bounds the invitations that one table can send.
const maxTickets = 25

var (
	errNotOrganiser = refusal.New(refusal.Forbidden, "Only the player who set up this table can do that. Ask them in the chat.")
	errSeatChanged  = refusal.New(refusal.Stale, "That seat has changed hands since you last looked, so nothing was done.")
	errSeatTaken    = refusal.New(refusal.WrongMoment, "That seat is already taken, so nothing was done.")
)

// Place is a seat as the organiser last saw it.
type Place struct {
	Seat games.Seat
	// Ticket is 0 for an open seat or a bot.
	Ticket int
}

// requireOrganiser wants someone who may arrange the waiting room.
func (s *Sitting) requireOrganiser() error {
	switch {
	case s.game.Status != projections.Waiting:
		return refusal.New(refusal.WrongMoment, "The game is no longer waiting for players, so nothing was done.")
	case !s.game.MayOrganise(s.Seat):
		return errNotOrganiser
	}
	return nil
}

// seatToArrange is another seat in the waiting room, if it has not changed hands.
func (s *Sitting) seatToArrange(p Place) (projections.Seat, error) {
	seat := s.game.Seat(p.Seat)
	if err := s.requireOrganiser(); err != nil {
		return seat, err
	}
	return seat, s.requireOtherSeat(p)
}

// requireOtherSeat wants a seat of this table that is not the player's own, and has not changed hands.
func (s *Sitting) requireOtherSeat(p Place) error {
	switch {
	case p.Seat < 1 || int(p.Seat) > s.game.Setup.Players:
		return refusal.New(refusal.Invalid, "Name a seat from 1 to %d.", s.game.Setup.Players)
	case s.game.Seat(p.Seat).Holder() != p.Ticket:
		return errSeatChanged
	case p.Seat == s.Seat:
		return refusal.New(refusal.Invalid, "That is your own seat. Name another.")
	}
	return nil
}

// Withdraw opens a seat again. Its invitation stops working.
func (s *Sitting) Withdraw(p Place) error {
	if _, err := s.seatToArrange(p); err != nil {
		return err
	}
	why := notify.Withdrawn
	if s.game.Seat(p.Seat).Joined {
		why = notify.Removed
	}
	return errors.Join(s.tellUnseated(p.Seat, why), s.unseat(p.Seat))
}

func (c *change) unseat(seat games.Seat) error {
	if err := errors.Join(c.noteLostSeat(seat, 0), c.shutOut(seat)); err != nil {
		return err
	}
	return c.record(projections.Vacated{Seat: seat})
}

// SeatBot gives a bot a seat that nobody has taken.
func (s *Sitting) SeatBot(p Place, level games.Level) error {
	switch seat, err := s.seatToArrange(p); {
	case err != nil:
		return err
	case seat.Joined:
		return errSeatTaken
	}
	return errors.Join(s.tellUnseated(p.Seat, notify.Withdrawn), s.noteLostSeat(p.Seat, 0), s.record(projections.BotSeated{Seat: p.Seat, Level: level}))
}

// setLevels records the levels of a new table's bots, where they are not normal.
func (c *change) setLevels(others []Opponent) error {
	for i, other := range others {
		if other.Level == "" || other.Level == games.Normal {
			continue
		}
		if err := c.record(projections.BotSeated{Seat: games.Seat(i + 2), Level: other.Level}); err != nil {
			return err
		}
	}
	return nil
}

// Resend sends an invitation again, once.
func (s *Sitting) Resend(p Place) error {
	switch seat, err := s.seatToArrange(p); {
	case err != nil:
		return err
	case seat.Joined:
		return errSeatTaken
	case seat.Open:
		return refusal.New(refusal.WrongMoment, "Nobody is invited to that seat, so there is nothing to send again.")
	case seat.Resent:
		return refusal.New(refusal.WrongMoment, "That invitation has been sent twice. Withdraw it, and pass on the join link yourself.")
	}
	if err := s.record(projections.Resent{Seat: p.Seat}); err != nil {
		return err
	}
	return s.tellInvited(p.Seat)
}

// Invite offers an open seat to a parsed address.
func (s *Sitting) Invite(p Place, email string) error {
	switch seat, err := s.seatToArrange(p); {
	case err != nil:
		return err
	case !seat.Open:
		return refusal.New(refusal.WrongMoment, "That seat is not open, so nobody was invited.")
	}
	invited, err := s.invitee(email)
	if err != nil {
		return err
	}
	if err := s.record(projections.Invited{Seat: p.Seat, Account: invited.ID}); err != nil {
		return err
	}
	return s.tellInvited(p.Seat)
}

// invitee is the account of someone whom the player may invite to this table.
func (s *Sitting) invitee(email string) (none accounts.Account, _ error) {
	inviter, err := accounts.Get(s.tx, s.actor.Account)
	if err != nil {
		return none, err
	}
	if inviter.IsGuest() {
		return none, errGuestInvites
	}
	if err := s.referee.Limits.Invite.Take(inviter.ID); err != nil {
		return none, err
	}
	invited, err := accounts.Ensure(s.tx, email)
	if _, seated := s.game.SeatOf(invited.ID); seated {
		return none, refusal.New(refusal.Invalid, "%s already has a seat or an invitation here. Name someone else.", email)
	}
	if err != nil {
		return none, err
	}
	return invited, accounts.NoteInvitation(s.tx, s.game.ID, inviter.ID, invited)
}

func (c *change) tellInvited(seat games.Seat) error {
	if c.game.Seat(seat).Ticket > maxTickets {
		return refusal.New(refusal.TooFast, "This table has sent all the invitations that it may. Pass on the join link, or seat a bot.")
	}
	return c.tell(seat, events.Notice{Kind: notify.Invitation})
}

// AddSeat adds an open seat to a table that had this many, so that a double click adds one.
func (s *Sitting) AddSeat(had int) error {
	switch err := s.requireOrganiser(); {
	case err != nil:
		return err
	case had > s.game.Setup.Players:
		return refusal.New(refusal.Invalid, "This table has %d seats, not %d, so none was added. Give the number that it has now.", s.game.Setup.Players, had)
	case had < s.game.Setup.Players:
		return nil
	}
	return s.resize(projections.SeatAdded{})
}

// StartNow deals to those who have accepted.
func (s *Sitting) StartNow() error {
	if err := s.requireOrganiser(); err != nil {
		return err
	}
	own := s.own().Ticket
	if err := errors.Join(s.tellAllInvited(notify.StartedWithout), s.resize(projections.Trimmed{})); err != nil {
		return err
	}
	// The seats have closed up.
	s.Seat, _ = s.game.FindSeat(func(seat projections.Seat) bool { return seat.Ticket == own })
	s.present = s.Seat
	return nil
}

func (c *change) resize(e projections.Event) error {
	if err := c.record(e); err != nil {
		return err
	}
	if _, err := c.game.Rules.Prepare(c.game.Setup); err != nil {
		return RefuseSetup(err)
	}
	return nil
}

// Cancel calls off a game that has not started.
func (s *Sitting) Cancel() error {
	if err := s.requireOrganiser(); err != nil {
		return err
	}
	return s.callOff(projections.Cancelled)
}

func (c *change) expireInvitation(seat games.Seat) error {
	if c.game.Status != projections.Waiting {
		return c.leave(seat)
	}
	if err := c.record(projections.Vacated{Seat: seat, Expired: true}); err != nil {
		return err
	}
	// Invitations that expire together are one piece of news.
	if slices.ContainsFunc(c.game.Errands(), func(e projections.Errand) bool { return e.Chore == projections.ExpireInvitation && c.past(e.At) }) {
		return nil
	}
	return c.tellRemark(c.game.Organiser())
}

func (c *change) sharePowers() error {
	if err := c.record(projections.PowersShared{}); err != nil {
		return err
	}
	return c.tellTable(c.game.Organiser())
}
