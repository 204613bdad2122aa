package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
)

// hintLength letters tell an organiser which invitation is whose, and show nobody an address.
const hintLength = 3

func (s *site) members(c echo.Context, d clubDoor) (page templates.MembersPage, err error) {
	page = templates.MembersPage{ClubView: s.clubView(d), Name: cmp.Or(posted(c, "name"), d.club.Name), Addresses: posted(c, "members"), Hints: map[int]string{}}
	for _, m := range d.club.Invited(s.store.Now()) {
		if m.Inviter == d.member().Number && !m.Known {
			invited, unread := accounts.Lookup(s.store, m.Account)
			local, _, _ := strings.Cut(invited.Email, "@")
			page.Hints[m.Number], err = fmt.Sprintf("%.*s", hintLength, local), errors.Join(err, unread)
		}
	}
	return page, err
}

func (s *site) membersPage(c echo.Context, d clubDoor) error {
	page, err := s.members(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.ClubMembers(s.clubFrame(c, d), page))
}

// manage runs a command of the members' page, which returns what it did.
func manage[Input any](s *site, c echo.Context, d clubDoor, command func(*referee.Visit, Input) (flash, error)) error {
	var done flash
	in, err := read[Input](c)
	if err == nil {
		err = s.visit(c, &d, func(v *referee.Visit) (err error) {
			done, err = command(v, in)
			return err
		})
	}
	if refusal.Is(err, refusal.Forbidden) {
		return err // the page is not theirs to see
	}
	next := d.path
	if d.member().Organiser {
		next += "/members"
	}
	page, unread := s.members(c, d)
	return s.afterClubCommand(c, d, cmp.Or(unread, err), done.on(next), func(f templates.Frame) templ.Component { return templates.ClubMembers(f, page) })
}

func (s *site) inviteToClub(c echo.Context, d clubDoor) error {
	type invitation struct {
		Members []string `json:"members" form:"members"`
	}
	return manage(s, c, d, func(v *referee.Visit, in invitation) (flash, error) {
		if !d.member().Organiser {
			return noFlash, referee.ErrNotClubOrganiser
		}
		emails, err := addressesIn(c, in.Members)
		if err != nil {
			return noFlash, err
		} else if len(emails) == 0 {
			return noFlash, refusal.New(refusal.Invalid, "Give at least one address to invite.")
		}
		open := len(v.Club().Invited(s.store.Now()))
		err = v.Invite(emails)
		if len(v.Club().Invited(s.store.Now())) == open {
			return invitedNobody, err
		}
		return invitedToClub, err
	})
}

// aboutMember is the input of a command that names one.
type aboutMember struct {
	Member int `json:"member" form:"member"`
}

func (s *site) removeMember(c echo.Context, d clubDoor) error {
	return manage(s, c, d, func(v *referee.Visit, in aboutMember) (flash, error) {
		if v.Club().Member(in.Member).State == clubs.Invited {
			return uninvited, v.Remove(in.Member)
		}
		return removedMember, v.Remove(in.Member)
	})
}

func (s *site) appoint(c echo.Context, d clubDoor) error {
	type appointment struct {
		Member    int  `json:"member" form:"member"`
		Organiser bool `json:"organiser" form:"organiser"`
	}
	return manage(s, c, d, func(v *referee.Visit, in appointment) (flash, error) {
		err := v.Appoint(in.Member, in.Organiser)
		switch {
		case in.Organiser:
			return appointed, err
		case in.Member == d.member().Number:
			return steppedDown, err
		}
		return madePlain, err
	})
}

func (s *site) renameClub(c echo.Context, d clubDoor) error {
	type naming struct {
		Name string `json:"name" form:"name"`
	}
	return manage(s, c, d, func(v *referee.Visit, in naming) (flash, error) { return renamedClub, v.Rename(in.Name) })
}
