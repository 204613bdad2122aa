package referee

import (
	"context"
	"errors"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
)

// maxClubs is how many one person can belong to, and still found another.
const maxClubs = 20

var (
	// ErrNotClubOrganiser refuses what only an organiser may do.
	ErrNotClubOrganiser = refusal.New(refusal.Forbidden, "Only an organiser of the club can do that.")

	errNoMember = refusal.New(refusal.Invalid, "The club has no such member. They may have left, or have yet to accept.")
)

// clubChange is one transaction's work on one club.
type clubChange struct {
	referee *Referee
	tx      *events.Tx
	club    clubs.Club
}

// Visit is one person at their club, for one transaction. It is to a club what
// a [Sitting] is to a game: its methods are the commands, each with its guards.
type Visit struct {
	*clubChange
	number int
}

// Visit runs the commands of a member, or of someone who is invited.
func (r *Referee) Visit(ctx context.Context, club string, account int64, commands func(*Visit) error) error {
	return r.Store.Write(ctx, func(tx *events.Tx) error { return r.VisitIn(tx, club, account, commands) })
}

// VisitIn is [Referee.Visit] as a part of the caller's transaction.
func (r *Referee) VisitIn(tx *events.Tx, id string, account int64, commands func(*Visit) error) error {
	club, err := clubs.Load(tx, id)
	if err != nil {
		return err
	}
	visitor := club.MemberOf(account)
	if !visitor.MayVisit(tx.Now) {
		return clubs.ErrNotYours
	}
	return commands(&Visit{&clubChange{r, tx, club}, visitor.Number})
}

// Club is the club as the visit has left it so far.
func (v *Visit) Club() clubs.Club { return v.club }

func (v *Visit) own() clubs.Member { return v.club.Member(v.number) }

func (v *Visit) requireMember() error {
	if v.own().State != clubs.Joined {
		return ErrNotJoined
	}
	return nil
}

func (v *Visit) requireOrganiser() error {
	if !v.own().Organiser {
		return ErrNotClubOrganiser
	}
	return nil
}

// joined refuses a number that is not a member's now.
func (c *clubChange) joined(number int) (clubs.Member, error) {
	m := c.club.Member(number)
	if m.State != clubs.Joined {
		return m, errNoMember
	}
	return m, nil
}

// NewClub is a club as its founder asks for it.
type NewClub struct {
	Founder accounts.Account
	// FounderName is from [accounts.ParseProfile], for a founder who has given none. Invitations say who they are from.
	FounderName string
	Name        string
	// Invite are parsed addresses.
	Invite []string
	// Once is as in [NewGame].
	Once string
}

// Found makes a club with its founder for organiser, invites its people, and returns its id.
func (r *Referee) Found(ctx context.Context, n NewClub) (id string, _ error) {
	name, err := clubs.ParseName(n.Name)
	switch {
	case err != nil:
		return "", err
	case n.Founder.IsGuest():
		return "", refusal.New(refusal.Invalid, "Add your own address in Settings before you start a club.")
	}
	if err := r.Limits.NewGame.Take(n.Founder.ID); err != nil {
		return "", err
	}
	id = newID(n.Once, n.Founder.ID, name, n.Invite)
	return id, r.Store.Write(ctx, func(tx *events.Tx) error {
		if _, err := clubs.Load(tx, id); !errors.Is(err, clubs.ErrNotYours) {
			return err // with none, this is the second half of a double tap
		}
		own, err := clubs.JoinedBy(tx, n.Founder.ID)
		if err != nil {
			return err
		}
		if len(own) >= maxClubs {
			return refusal.New(refusal.TooFast, "You belong to %d clubs, which is the limit for starting one. Leave one first.", len(own))
		}
		v := Visit{&clubChange{r, tx, clubs.Club{ID: id}}, 1}
		founder := clubs.Member{Account: n.Founder.ID, State: clubs.Joined, Organiser: true, Known: true, InvitedAt: tx.Now}
		if err := errors.Join(v.club.SaveName(tx, name), v.club.SaveMember(tx, founder), accounts.Accept(tx, founder.Account)); err != nil {
			return err
		}
		if n.FounderName != "" {
			if err := v.SetName(n.FounderName); err != nil {
				return err
			}
		}
		return v.Invite(n.Invite)
	})
}

// Rename gives the club another name.
func (v *Visit) Rename(typed string) error {
	if err := v.requireOrganiser(); err != nil {
		return err
	}
	name, err := clubs.ParseName(typed)
	if err != nil {
		return err
	}
	return v.club.SaveName(v.tx, name)
}

// inEveryClub runs work in each club that an account belongs or is invited to.
func (r *Referee) inEveryClub(tx *events.Tx, account int64, work func(*clubChange, clubs.Member) error) error {
	all, err := clubs.Of(tx, account, tx.Now)
	for _, club := range all {
		err = errors.Join(err, work(&clubChange{r, tx, club}, club.MemberOf(account)))
	}
	return err
}
