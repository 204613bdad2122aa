package referee

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

const (
	// maxMembers counts those who are invited too, and maxNumbers all who ever were.
	maxMembers, maxNumbers = 100, 1000
	// maxAtOnce is the burst of the limit on invitations.
	maxAtOnce = 40
	// maxClubInvitations go from one club to one person, until it has left them alone for [projections.Patience].
	maxClubInvitations = 2
)

// Invite asks parsed addresses to join. It passes over members, and those whose invitation is still open.
func (v *Visit) Invite(emails []string) error {
	if err := v.requireOrganiser(); err != nil {
		return err
	}
	if len(emails) > maxAtOnce {
		return refusal.New(refusal.Invalid, "That is %d addresses. Invite %d at most at a time.", len(emails), maxAtOnce)
	}
	for _, email := range emails {
		if err := v.invite(email); err != nil {
			return err
		}
	}
	switch {
	case len(v.club.Joined())+len(v.club.Invited(v.tx.Now)) > maxMembers:
		return refusal.New(refusal.Invalid, "A club has %d members at most, counting those who are invited. Nobody was invited.", maxMembers)
	case len(v.club.Members) > maxNumbers:
		return refusal.New(refusal.Invalid, "A club can invite %d different people in all. Nobody was invited.", maxNumbers)
	}
	return nil
}

func (v *Visit) invite(email string) error {
	person, err := accounts.Ensure(v.tx, email)
	m := v.club.MemberOf(person.ID)
	if err != nil || m.MayVisit(v.tx.Now) {
		return err
	}
	if v.tx.Now.Sub(m.InvitedAt) > projections.Patience {
		m.Invitations = 0
	}
	if m.Invitations >= maxClubInvitations {
		return refusal.New(refusal.TooFast, "%s has been invited twice, so nobody was invited now. Leave that address out for 30 days.", email)
	}
	if err := v.referee.Limits.Invite.Take(v.own().Account); err != nil {
		return err
	}
	m.Account, m.State, m.Inviter, m.InvitedAt = person.ID, clubs.Invited, v.number, v.tx.Now
	m.Invitations++
	return errors.Join(v.club.SaveMember(v.tx, m), notify.QueueClubInvitation(v.tx, v.club.ID, m))
}

// renewClubInvitations mails every open invitation again, once its link has been lost.
func renewClubInvitations(tx *events.Tx) error {
	ids, err := clubs.WithInvitations(tx)
	for _, id := range ids {
		club, unread := clubs.Load(tx, id)
		err = errors.Join(err, unread)
		for _, m := range club.Invited(tx.Now) {
			err = errors.Join(err, notify.QueueClubInvitation(tx, id, m))
		}
	}
	return err
}

// Join accepts the invitation, and enters the seasons that are open to all. An invitation may have been passed
// on, so the profile only fills in what the account has yet to say. A second Join changes nothing.
func (v *Visit) Join(profile accounts.Profile) error {
	m := v.own()
	if m.State == clubs.Joined {
		return nil
	}
	person, err := accounts.Get(v.tx, m.Account)
	if err != nil {
		return err
	}
	if person.Blocked {
		return errBlocked
	}
	m.State, m.Known, m.Invitations = clubs.Joined, true, 0
	if err := errors.Join(v.referee.setProfile(v.tx, person.ID, nil, fillBlanks(person.Profile, profile)), v.club.SaveMember(v.tx, m)); err != nil {
		return err
	}
	running, err := v.club.RunningSeasons(v.tx)
	for _, season := range running {
		if season.OpenToAll && season.HasRoundsLeft() {
			err = errors.Join(err, v.enter(season, m))
		}
	}
	return err
}

// SetName is for someone who has shown that the account is theirs, and takes a name from [accounts.ParseProfile].
func (v *Visit) SetName(name string) error {
	return v.referee.setProfile(v.tx, v.own().Account, nil, accounts.Profile{Name: name})
}

// Leave declines the invitation, or leaves the club. Nothing more can be done in the visit.
func (v *Visit) Leave() error { return v.dismiss(v.own()) }

// LeaveByLink is [Visit.Leave] for someone who has only a mail, which may have been forwarded.
// So a member is told of it, and an organiser must sign in.
func (v *Visit) LeaveByLink() error {
	own := v.own()
	if err := v.LeaveByReply(); err != nil || own.State != clubs.Joined {
		return err
	}
	return notify.QueueClubParting(v.tx, v.club.ID, own, notify.LeftByLink)
}

// LeaveByReply is [Visit.LeaveByLink] for a member whom the answer will tell.
func (v *Visit) LeaveByReply() error {
	if v.own().Organiser {
		return refusal.New(refusal.Forbidden, "An organiser must sign in to leave the club.")
	}
	return v.Leave()
}

// Remove takes a member out of the club, or withdraws an invitation.
func (v *Visit) Remove(number int) error {
	if err := v.requireOrganiser(); err != nil {
		return err
	}
	m := v.club.Member(number)
	switch {
	case m.Number == 0:
		return errNoMember
	case m.Number == v.number:
		return refusal.New(refusal.Invalid, "That is you. Leave the club instead.")
	case m.State == clubs.Joined:
		if err := notify.QueueClubParting(v.tx, v.club.ID, m, notify.Removed); err != nil {
			return err
		}
	}
	return v.dismiss(m)
}

// dismiss ends someone's stay, and their part in the rounds to come. Their games go on.
// A club is never left without an organiser, and one with no member is deleted.
func (c *clubChange) dismiss(m clubs.Member) error {
	m.State, m.Organiser = clubs.Gone, false
	place := accounts.LostPlace{Club: c.club.ID, InvitedAt: m.InvitedAt.UnixMilli()}
	if err := errors.Join(c.club.SaveMember(c.tx, m), accounts.NoteRevocation(c.tx, m.Account, place)); err != nil {
		return err
	}
	left := c.club.Joined()
	if len(left) == 0 {
		return c.club.Delete(c.tx)
	}
	running, err := c.club.RunningSeasons(c.tx)
	for _, season := range running {
		err = errors.Join(err, c.withdraw(season, m.Number))
	}
	if !c.club.HasOrganiserBesides(m.Number) {
		longestThere := slices.MinFunc(left, func(a, b clubs.Member) int { return a.InvitedAt.Compare(b.InvitedAt) })
		err = errors.Join(err, c.promote(longestThere, notify.Inherited))
	}
	return err
}

func (c *clubChange) promote(m clubs.Member, why string) error {
	m.Organiser = true
	return errors.Join(c.club.SaveMember(c.tx, m), notify.QueueClubOrganiser(c.tx, c.club.ID, m, why))
}

// Appoint makes a member an organiser, or a plain member again.
func (v *Visit) Appoint(number int, organiser bool) error {
	if err := v.requireOrganiser(); err != nil {
		return err
	}
	m, err := v.joined(number)
	switch {
	case err != nil || m.Organiser == organiser:
		return err
	case organiser:
		return v.promote(m, notify.Appointed)
	case !v.club.HasOrganiserBesides(number):
		return refusal.New(refusal.WrongMoment, "A club needs an organiser. Make someone else one first.")
	}
	m.Organiser = false
	return v.club.SaveMember(v.tx, m)
}
