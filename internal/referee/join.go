package referee

import (
	"context"
	"errors"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// RefuseFull refuses a join link that has no seat left to give.
func RefuseFull(g *projections.Game) error {
	if g.Dealt() {
		return refusal.New(refusal.WrongMoment, "This game has begun, and has no open seat. If you are in it, use your newest mail or the browser that you joined with. "+
			"A guest who has lost that can ask whoever set up the table for a new link.")
	}
	return refusal.New(refusal.WrongMoment,
		"This table has no open seat. If you were invited by mail, use the link in that mail. Otherwise ask whoever sent you here to add a seat or start another game.")
}

// ErrJoinLinkChanged refuses a join link that is not the table's newest.
var ErrJoinLinkChanged = refusal.New(refusal.NotFound,
	"This link is incomplete, or the table has a new one. Ask whoever set up the table for the whole of its newest link.")

var errBlocked = refusal.New(refusal.Forbidden, "The host has blocked you from playing here.")

// Join accepts an invitation, and stores the profile if there is one. A second
// Join changes nothing.
func (s *Sitting) Join(profile *accounts.Profile) error {
	if s.own().Joined {
		return nil
	}
	// Only the answer to a reply is sure to show a first turn, so any other way in gets its mail at once.
	if s.actor.Source != projections.FromMail {
		s.present = 0
	}
	if profile != nil {
		if err := s.introduce(*profile); err != nil {
			return err
		}
	}
	if err := s.join(s.Seat); err != nil {
		return err
	}
	if !s.own().ByHand || s.actor.Link == nil || s.actor.Browser == "" {
		return nil
	}
	// The link was passed by hand to a guest, whose browser is all that they have.
	if _, taken, err := accounts.Guest.Owner(s.tx, string(s.actor.Browser)); taken || err != nil {
		return err
	}
	return s.actor.Browser.Adopt(s.tx, s.actor.Account)
}

// introduce stores the profile with which someone accepts. An invitation may
// have been passed on, so it only fills in what an account has yet to say. A
// reply has come from the person's own address.
func (s *Sitting) introduce(p accounts.Profile) error {
	person, err := accounts.Get(s.tx, s.actor.Account)
	if err != nil {
		return err
	}
	if !person.IsGuest() && s.actor.Source != projections.FromMail {
		p = fillBlanks(person.Profile, p)
	}
	return s.referee.setProfile(s.tx, person.ID, s.change, p)
}

// Kinship is how an invitation concerns someone who opens it as another account.
type Kinship int

// The kinships.
const (
	// Unrelated is an invitation that is simply for its own account.
	Unrelated Kinship = iota
	// AlreadySeated is one mailed to an address, whose reader sits at the table as a guest.
	AlreadySeated
	// PassedOn is one passed by hand, to someone who has an account but no seat here.
	PassedOn
)

// KinshipOf judges a seat's invitation for the account that a browser is signed in as, if any.
func KinshipOf(g *projections.Game, seat games.Seat, reader accounts.Account) Kinship {
	invited := g.Seat(seat)
	own, seated := g.SeatOf(reader.ID)
	switch {
	case reader.ID == 0 || own == seat || invited.Joined:
		return Unrelated
	case invited.ByHand && !seated:
		return PassedOn
	case !invited.ByHand && seated && reader.IsGuest():
		return AlreadySeated
	}
	return Unrelated
}

// JoinAs is [Sitting.Join] for someone who is the reader too, and must end up with one seat and one account.
func (s *Sitting) JoinAs(reader accounts.Account, profile accounts.Profile) error {
	switch KinshipOf(s.game, s.Seat, reader) {
	case Unrelated:
	case AlreadySeated:
		if s.game.Status != projections.Waiting {
			return refusal.New(refusal.WrongMoment, "You are already playing in this game, so you cannot take a second seat.")
		}
		spare, _ := s.game.SeatOf(reader.ID)
		if err := errors.Join(s.introduce(profile), s.keepOneSeat(s.Seat, spare)); err != nil {
			return err
		}
	case PassedOn:
		if err := errors.Join(accounts.Unite(s.tx, s.actor.Account, reader.ID), s.handOver(s.Seat, reader.ID)); err != nil {
			return err
		}
		s.actor.Account, s.actor.Link = reader.ID, nil
	}
	return s.Join(&profile)
}

func (c *change) join(seat games.Seat) error {
	if c.game.Status.Over() {
		return errOver
	}
	person, err := accounts.Get(c.tx, c.game.Seat(seat).Account)
	if err != nil {
		return err
	}
	if err := errors.Join(accounts.Accept(c.tx, person.ID), c.record(projections.Joined{Seat: seat})); err != nil {
		return err
	}
	return c.yieldLimit(person)
}

// Newcomer is someone who has opened a join link.
type Newcomer struct {
	// Account is 0 unless they are signed in. They are then made a guest.
	Account int64
	Browser accounts.Browser
	Profile accounts.Profile
}

// Admit returns the newcomer's account, and makes them a guest if they have none.
// Both halves of a double click get the same one.
func (n Newcomer) Admit(tx *events.Tx) (int64, error) {
	if n.Account != 0 {
		return n.Account, nil
	}
	guest, err := n.Browser.Guest(tx)
	switch {
	case err != nil:
		return 0, err
	case guest.Blocked:
		return 0, errBlocked
	case guest.ID != 0 && guest.Became == 0:
		return guest.ID, nil
	}
	if guest, err = accounts.NewGuest(tx, n.Profile); err != nil {
		return 0, err
	}
	return guest.ID, n.Browser.Adopt(tx, guest.ID)
}

// maxJoinLinkChanges keeps the button from filling a game's log.
const maxJoinLinkChanges = 25

// ChangeJoinLink ends the join link that has been passed around.
func (s *Sitting) ChangeJoinLink() error {
	if err := s.requireOrganiser(); err != nil {
		return err
	}
	if s.game.JoinLinkChanges >= maxJoinLinkChanges {
		return refusal.New(refusal.TooFast, "This table's link has been changed %d times, which is the limit. Invite by address, or start another table.", maxJoinLinkChanges)
	}
	return s.changeJoinLink()
}

func (c *change) changeJoinLink() error {
	if err := c.record(projections.JoinLinkChanged{}); err != nil {
		return err
	}
	return accounts.NoteJoinLink(c.tx, c.game.ID, c.game.JoinLinkChanges)
}

// shutOut keeps someone who is put out of a waiting room from coming back by the link that they have.
func (c *change) shutOut(seat games.Seat) error {
	if s := c.game.Seat(seat); c.game.Status != projections.Waiting || !s.IsPerson() || !s.Joined {
		return nil
	}
	return c.changeJoinLink()
}

// TakeOpenSeat seats a newcomer, whose link was good for the game as it is given.
// One who has a seat already keeps it.
func (r *Referee) TakeOpenSeat(ctx context.Context, g *projections.Game, n Newcomer) (*projections.Game, error) {
	return r.changeGame(ctx, g.ID, func(c *change) error {
		if c.game.JoinLinkChanges != g.JoinLinkChanges {
			return ErrJoinLinkChanged
		}
		account, err := n.Admit(c.tx)
		if err != nil {
			return err
		}
		if err := r.setProfile(c.tx, account, c, n.Profile); err != nil {
			return err
		}
		seat, seated := c.game.SeatOf(account)
		if !seated {
			var open bool
			if seat, open = c.game.FindSeat(func(s projections.Seat) bool { return s.Open }); !open {
				return RefuseFull(c.game)
			}
			if err := c.record(projections.Invited{Seat: seat, Account: account}); err != nil {
				return err
			}
		}
		if !c.game.Seat(seat).Joined {
			c.present = seat
			err = c.join(seat)
		}
		return err
	})
}
