// Package clubs is who belongs to a club, how it plays, and what its games add
// up to. Its values hold no address, so any member may be shown them. The
// referee changes them, and results come from the log alone.
package clubs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// MaxName is the length of a club's name, in characters.
const MaxName = 60

// ErrNotYours does not say whether the club exists.
var ErrNotYours = refusal.New(refusal.NotFound, "There is no such club among yours. Check the address, or ask an organiser for a new invitation.")

// Club is a name, and everyone who has ever been invited.
type Club struct {
	ID, Name string
	// Members are in the order of their numbers, from 1.
	Members []Member
}

// State is whether someone belongs to a club.
type State string

// The states of a member.
const (
	Invited State = "invited"
	Joined  State = "joined"
	// Gone means that they declined, left or were removed.
	Gone State = "gone"
)

// Member is one person's place in a club. They keep its number if they leave and come back.
type Member struct {
	Number int
	// Account is 0 once it has been erased.
	Account   int64
	State     State
	Organiser bool
	// Known means that they have accepted at some time.
	Known bool
	// Name is what the club calls them, and no two are alike. Named means that they gave it.
	Name  string
	Named bool

	// Inviter is a member's number. Invitations counts those since they last accepted.
	Inviter, Invitations int
	InvitedAt            time.Time
}

// IsInvited reports whether an invitation can still be accepted.
func (m Member) IsInvited(now time.Time) bool {
	return m.State == Invited && now.Before(m.InvitedAt.Add(projections.InvitationLife))
}

// MayVisit holds for a member, and for someone who may yet accept.
func (m Member) MayVisit(now time.Time) bool { return m.State == Joined || m.IsInvited(now) }

// ParseName cleans a club's name as it was typed.
func ParseName(typed string) (string, error) {
	return accounts.ParseNameOf("club", typed, MaxName)
}

// Load returns [ErrNotYours] if there is no such club.
func Load(r events.Reader, id string) (Club, error) {
	name, found, err := events.One(r, events.Column[string], `SELECT name FROM clubs WHERE id = ?`, id)
	if err != nil {
		return Club{}, err
	} else if !found {
		return Club{}, ErrNotYours
	}
	members, err := events.All(r, func(m *Member) []any {
		return []any{&m.Number, &m.Account, &m.State, &m.Organiser, &m.Known, &m.Name, &m.Inviter, &m.Invitations, events.Time(&m.InvitedAt)}
	}, `SELECT number, coalesce(account, 0), state, organiser, known, iif(known, coalesce(name, ''), ''), inviter, invitations, club_members.invited_at
		FROM club_members LEFT JOIN accounts ON accounts.id = account WHERE club = ? ORDER BY number`, id)
	nameApart(members)
	return Club{id, name, members}, err
}

func nameApart(members []Member) {
	taken := map[string]bool{}
	for i := range members {
		m := &members[i]
		m.Named = m.Name != ""
		switch {
		case m.Account == 0:
			m.Name = fmt.Sprint("Former member ", m.Number)
		case m.Name == "":
			m.Name = projections.NamelessMember(m.Number)
		}
		for taken[strings.ToLower(m.Name)] {
			m.Name = fmt.Sprintf("%s (%d)", m.Name, m.Number)
		}
		taken[strings.ToLower(m.Name)] = true
	}
}

// Member returns the zero Member for a number that the club has not given out.
func (c Club) Member(number int) Member {
	if number < 1 || number > len(c.Members) {
		return Member{}
	}
	return c.Members[number-1]
}

// MemberOf returns the zero Member for an account that was never invited.
func (c Club) MemberOf(account int64) Member {
	return c.Member(1 + slices.IndexFunc(c.Members, func(m Member) bool { return m.Account == account && account != 0 }))
}

// Joined lists those who belong now.
func (c Club) Joined() []Member {
	return slices.DeleteFunc(slices.Clone(c.Members), func(m Member) bool { return m.State != Joined })
}

// HasOrganiserBesides reports whether the club could do without one member's organising.
func (c Club) HasOrganiserBesides(number int) bool {
	return slices.ContainsFunc(c.Joined(), func(m Member) bool { return m.Organiser && m.Number != number })
}

// Invited lists those who may yet accept.
func (c Club) Invited(now time.Time) []Member {
	return slices.DeleteFunc(slices.Clone(c.Members), func(m Member) bool { return !m.IsInvited(now) })
}

// Names lists what some members are called.
func (c Club) Names(numbers []int) []string {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = c.Member(number).Name
	}
	return names
}

// Of lists the clubs that an account belongs or is invited to, by name.
func Of(r events.Reader, account int64, now time.Time) ([]Club, error) {
	ids, err := events.All(r, events.Column[string], `SELECT id FROM club_members JOIN clubs ON id = club WHERE account = ? AND state <> ? ORDER BY name, id`, account, Gone)
	var all []Club
	for _, id := range ids {
		club, unread := Load(r, id)
		if err = errors.Join(err, unread); club.MemberOf(account).MayVisit(now) {
			all = append(all, club)
		}
	}
	return all, err
}

// JoinedBy lists the clubs that an account belongs to, by name.
func JoinedBy(r events.Reader, account int64) ([]Club, error) {
	all, err := Of(r, account, time.Time{})
	return slices.DeleteFunc(all, func(c Club) bool { return c.MemberOf(account).State != Joined }), err
}

// Shared finds a club that two or more people all belong to. Of several, it is
// the one that the first of them was last invited to.
func Shared(r events.Reader, people []int64) (_ Club, found bool, _ error) {
	if len(people) < 2 {
		return Club{}, false, nil
	}
	ids, err := events.All(r, events.Column[string], `SELECT club FROM club_members WHERE account = ? AND state = ? ORDER BY invited_at DESC, club`, people[0], Joined)
	for _, id := range ids {
		club, err := Load(r, id)
		if err != nil || !slices.ContainsFunc(people, func(account int64) bool { return club.MemberOf(account).State != Joined }) {
			return club, err == nil, err
		}
	}
	return Club{}, false, err
}

// SaveName stores a name from [ParseName], and makes the club if it is new.
func (c *Club) SaveName(tx *events.Tx, name string) error {
	c.Name = name
	return tx.Exec(`INSERT INTO clubs (id, name) VALUES (?, ?) ON CONFLICT DO UPDATE SET name = excluded.name`, c.ID, name)
}

// SaveMember stores a member, and gives the next number to one who has none.
func (c *Club) SaveMember(tx *events.Tx, m Member) error {
	if m.Number == 0 {
		c.Members = append(c.Members, m)
		m.Number = len(c.Members)
	}
	c.Members[m.Number-1] = m
	return tx.Exec(`INSERT OR REPLACE INTO club_members (club, number, account, state, organiser, known, inviter, invited_at, invitations)
		VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?)`, c.ID, m.Number, m.Account, m.State, m.Organiser, m.Known, m.Inviter, m.InvitedAt.UnixMilli(), m.Invitations)
}

// Delete takes away the club with its members, house rules and seasons. Its games stay with their players.
func (c *Club) Delete(tx *events.Tx) error { return tx.Exec(`DELETE FROM clubs WHERE id = ?`, c.ID) }

// WithInvitations lists the clubs that have an invitation out. It reads the whole table.
func WithInvitations(r events.Reader) ([]string, error) {
	return events.All(r, events.Column[string], `SELECT DISTINCT club FROM club_members WHERE state = ?`, Invited)
}
