package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

const resultsPerPage = 12

func (s *site) clubsOf(c echo.Context, account accounts.Account) (templates.ClubsPage, error) {
	own, err := clubs.Of(s.store, account.ID, s.store.Now())
	return templates.ClubsPage{
		Clubs: own, Account: account.ID, Guest: account.IsGuest(), Nameless: account.Name == "",
		OwnName: posted(c, "own_name"), Name: posted(c, "name"), Addresses: posted(c, "members"),
	}, err
}

func (s *site) clubsPage(c echo.Context, account accounts.Account) error {
	page, err := s.clubsOf(c, account)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Clubs(s.frame(c), page))
}

func (s *site) foundClub(c echo.Context, account accounts.Account) error {
	in, err := read[struct {
		Name    string   `json:"name" form:"name"`
		Members []string `json:"members" form:"members"`
		OwnName string   `json:"-" form:"own_name"`
		Once    string   `json:"-" form:"once"`
	}](c)
	n := referee.NewClub{Founder: account, Name: in.Name, Once: in.Once}
	if err == nil {
		n.Invite, err = addressesIn(c, in.Members)
	}
	if err == nil && account.Name == "" && in.OwnName != "" {
		var own accounts.Profile
		own, err = accounts.ParseProfile(in.OwnName, "")
		n.FounderName = own.Name
	}
	var id string
	if err == nil {
		id, err = s.Referee.Found(c.Request().Context(), n)
	}
	switch {
	case err == nil && isAPI(c):
		club, err := clubs.Load(s.store, id)
		if err != nil {
			return err
		}
		return s.answerClub(c, created(c, "/clubs/"+id), clubDoor{club: club, holder: account})
	case err == nil && len(n.Invite) > 0:
		return seeOther(c, invitedToClub.on("/clubs/"+id))
	case err == nil:
		return seeOther(c, "/clubs/"+id)
	case isAPI(c):
		return err
	}
	page, unread := s.clubsOf(c, account)
	return again(c, cmp.Or(unread, err), s.frame(c), func(f templates.Frame) templ.Component { return templates.Clubs(f, page) })
}

// showClub shows someone who has yet to accept only their invitation.
func (s *site) showClub(c echo.Context, d clubDoor) error {
	switch {
	case isAPI(c):
		return s.answerClub(c, http.StatusOK, d)
	case d.member().State != clubs.Joined:
		return render(c, http.StatusOK, templates.ClubInvitation(s.clubFrame(c, d), s.clubView(d), profileForm(d.holder), d.holder.Name != ""))
	}
	page, err := s.clubPage(c, d)
	if err != nil {
		return err
	}
	if page.ClubView, err = s.clubViewOf(d, slices.Concat(page.InPlay, page.Results)); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Club(s.clubFrame(c, d), page))
}

// clubPage is all that a member is told, on the page and by the API.
func (s *site) clubPage(c echo.Context, d clubDoor) (templates.ClubPage, error) {
	all, noGames := projections.ClubGames(s.store, d.club.ID)
	seasons, noSeasons := d.club.Seasons(s.store)
	house, noHouse := s.houseRules(d)
	page := templates.ClubPage{Games: all, Seasons: seasons, House: house, Subject: d.member()}
	if number, _ := strconv.Atoi(c.QueryParam("member")); d.club.Member(number).Known {
		page.Subject = d.club.Member(number)
	}
	var over []projections.ClubGame
	for _, game := range slices.Backward(all) {
		if game.Status.Over() {
			over = append(over, game)
		} else {
			page.InPlay = append(page.InPlay, game)
		}
	}
	slices.Reverse(page.InPlay)
	from, _ := strconv.Atoi(c.QueryParam("from"))
	from = min(max(from, 0), len(over))
	if page.Results = over[from:]; len(page.Results) > resultsPerPage {
		page.Results, page.Older = page.Results[:resultsPerPage], fmt.Sprint("?from=", from+resultsPerPage)
	}
	return page, errors.Join(noGames, noSeasons, noHouse)
}

func (s *site) houseRules(d clubDoor) (all []clubs.Terms, err error) {
	for _, game := range s.games.Catalog {
		terms, unread := s.Referee.HouseRules(s.store, d.club, game.Info().ID)
		all, err = append(all, terms), errors.Join(err, unread)
	}
	return all, err
}

func (s *site) joinClub(c echo.Context, d clubDoor) (err error) {
	var profile accounts.Profile
	if !isAPI(c) && d.member().State != clubs.Joined {
		profile, err = postedProfile(c)
	}
	if err == nil {
		err = s.visit(c, &d, func(v *referee.Visit) error { return v.Join(profile) })
	}
	return s.afterClubCommand(c, d, err, joinedClub.on(d.path), func(f templates.Frame) templ.Component {
		return templates.ClubInvitation(f, s.clubView(d), typedProfile(c), d.holder.Name != "")
	})
}

func (s *site) leaveClub(c echo.Context, d clubDoor) error {
	leave := (*referee.Visit).Leave
	if d.byLink {
		leave = (*referee.Visit).LeaveByLink
	}
	if err := s.Referee.Visit(c.Request().Context(), d.club.ID, d.holder.ID, leave); err != nil {
		return err
	}
	switch {
	case isAPI(c):
		return c.NoContent(http.StatusNoContent)
	case d.member().State == clubs.Joined:
		return seeOther(c, leftClub.on("/"))
	}
	return seeOther(c, declinedClub.on("/"))
}

// afterClubCommand answers the API with the club. A page is sent on, or shown its form again with the refusal.
func (s *site) afterClubCommand(c echo.Context, d clubDoor, err error, next string, form func(templates.Frame) templ.Component) error {
	switch {
	case err != nil && isAPI(c):
		return err
	case err != nil:
		return again(c, err, s.clubFrame(c, d), form)
	case isAPI(c):
		return s.answerClub(c, http.StatusOK, d)
	}
	return seeOther(c, next)
}
