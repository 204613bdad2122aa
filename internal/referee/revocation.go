package referee

import (
	"context"
	"errors"
	"fmt"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// RedoRevocations takes away again what a restore has given back. It is for start-up, before
// any link is mailed. Each step does no harm the second time, so after a crash it begins afresh.
func (r *Referee) RedoRevocations(ctx context.Context, dir string) error {
	redo, awaited, err := accounts.RevocationsToRedo(r.Store, dir)
	if err != nil {
		return err
	}
	if awaited {
		// Places go first, so that nobody hears of a table that they had lost. Erasing frees
		// addresses for the settings. Blocking comes last, since it reaches former selves.
		if err := redoAll(ctx, redo, r.redoJoinLink, r.redoLosses, r.redoErasure, r.redoSettings, r.redoBlock); err != nil {
			return err
		}
		if err := r.Store.Write(ctx, func(tx *events.Tx) error {
			// RenewLinks comes next, with one mail for each seat that says all that these would.
			superseded := tx.DropQueuedMail(notify.Turn, notify.FreshLink, notify.Remark, notify.LinksLost)
			return errors.Join(superseded, accounts.RevocationsRedone(tx, redo))
		}); err != nil {
			return err
		}
	}
	missed, err := accounts.MissedRevocations(r.Store, dir)
	if err != nil {
		return err
	}
	return redoAll(ctx, missed, r.redoErasure, r.redoBlock)
}

// redoAll finishes each step for all the revocations before it begins the next.
func redoAll(ctx context.Context, redo []accounts.Revocation, steps ...func(context.Context, accounts.Revocation) error) error {
	for _, step := range steps {
		for _, revoked := range redo {
			if err := step(ctx, revoked); err != nil {
				return fmt.Errorf("redo what was revoked after the backup: %w", err)
			}
		}
	}
	return nil
}

// redoJoinLink goes past every link that the table had in the lost time.
func (r *Referee) redoJoinLink(ctx context.Context, revoked accounts.Revocation) error {
	if revoked.Game == "" {
		return nil
	}
	return r.Store.Write(ctx, func(tx *events.Tx) error {
		return r.changeIfThere(tx, revoked.Game, func(c *change) (err error) {
			for err == nil && c.game.Status == projections.Waiting && c.game.JoinLinkChanges <= revoked.JoinLinkChanges {
				err = c.changeJoinLink()
			}
			return err
		})
	})
}

// changeIfThere passes over a game that is from the lost time, or cannot be read.
func (r *Referee) changeIfThere(tx *events.Tx, game string, work func(*change) error) error {
	_, err := r.changeGameIn(tx, game, work)
	if _, unreadable := errors.AsType[*projections.UnreadableError](err); unreadable || errors.Is(err, projections.ErrNoGame) {
		return nil
	}
	return err
}

func (r *Referee) redoErasure(ctx context.Context, revoked accounts.Revocation) error {
	if !revoked.Erased {
		return nil
	}
	return r.Erase(ctx, revoked.Account)
}

func (r *Referee) redoBlock(ctx context.Context, revoked accounts.Revocation) error {
	person, err := accounts.Lookup(r.Store, revoked.Account)
	if err != nil || person.ID == 0 || person.Host || person.Blocked == revoked.Blocked {
		return err
	}
	return r.Block(ctx, person.ID, revoked.Blocked)
}

func (r *Referee) redoLosses(ctx context.Context, revoked accounts.Revocation) error {
	return r.Store.Write(ctx, func(tx *events.Tx) error {
		person, err := accounts.Lookup(tx, revoked.Account)
		if err != nil || person.ID == 0 || revoked.Erased {
			return err
		}
		err = revoked.EndOtherBrowsers(tx)
		for _, place := range revoked.Lost {
			err = errors.Join(err, r.redoLoss(tx, person.ID, place))
		}
		return err
	})
}

func (r *Referee) redoSettings(ctx context.Context, revoked accounts.Revocation) error {
	return r.Store.Write(ctx, func(tx *events.Tx) error {
		person, err := accounts.Lookup(tx, revoked.Account)
		if err != nil || person.ID == 0 || person.Became != 0 {
			return err
		}
		if person.Often != revoked.Often {
			person.Often = revoked.Often
			err = notify.SetMailing(tx, person.ID, person.Mailing)
		}
		return errors.Join(err, r.redoAddress(tx, person, revoked))
	})
}

// redoAddress keeps new links from a mailbox that was given up, and brings them to a guest who has given an address.
func (r *Referee) redoAddress(tx *events.Tx, person accounts.Account, revoked accounts.Revocation) error {
	if revoked.Email == "" || revoked.Email == person.Email || revoked.Became != 0 && !person.IsGuest() {
		return nil
	}
	err := r.ConfirmAddress(tx, person.ID, revoked.Email)
	if refusal.Is(err, refusal.WrongMoment) {
		// In the backup that address is another player's. The old one is still not to be mailed.
		person.Often = accounts.Never
		return notify.SetMailing(tx, person.ID, person.Mailing)
	}
	// The old address was told at the time, and may be someone else's by now.
	return errors.Join(err, tx.DropQueuedMailTo(person.ID, notify.AddressChanged, person.Email))
}

func (r *Referee) redoLoss(tx *events.Tx, account int64, place accounts.LostPlace) error {
	if place.Club != "" {
		return r.inEveryClub(tx, account, func(c *clubChange, m clubs.Member) error {
			if c.club.ID != place.Club || m.InvitedAt.UnixMilli() != place.InvitedAt {
				return nil
			}
			return c.dismiss(m)
		})
	}
	return r.changeIfThere(tx, place.Game, func(c *change) error {
		seat, seated := c.game.SeatOf(account)
		switch {
		case !seated || c.game.Seat(seat).Ticket != place.Ticket:
			return nil
		case place.Left && !c.game.Status.Over():
			return c.leave(seat)
		case place.RelinkedBy != 0:
			return c.redoRelink(seat, games.Seat(place.RelinkedBy))
		case c.game.Status == projections.Waiting:
			return c.unseat(seat)
		}
		return c.putOut(seat)
	})
}

func (c *change) redoRelink(seat, by games.Seat) error {
	old, err := accounts.Get(c.tx, c.game.Seat(seat).Account)
	if err != nil || c.game.Status.Over() {
		return err
	}
	return c.relink(seat, by, old)
}

// noteLostSeat must come before the seat changes hands. relinkedBy is 0 unless it gets a new link.
func (c *change) noteLostSeat(seat, relinkedBy games.Seat) error {
	s := c.game.Seat(seat)
	return accounts.NoteRevocation(c.tx, s.Account, accounts.LostPlace{Game: c.game.ID, Ticket: s.Ticket, RelinkedBy: int(relinkedBy)})
}

// noteLeaving must come before the seat is given up.
func (c *change) noteLeaving(seat games.Seat) error {
	s := c.game.Seat(seat)
	return accounts.NoteRevocation(c.tx, s.Account, accounts.LostPlace{Game: c.game.ID, Ticket: s.Ticket, Left: true})
}
