package web

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) invitationPage(c echo.Context, d door) error {
	if d.game.Seat(d.seat).Joined {
		return seeOther(c, d.path)
	}
	return s.showInvitation(c, d, c.Request().URL.Path)
}

func (s *site) showInvitation(c echo.Context, d door, action string) error {
	if d.game.Status.Over() {
		return errCalledOff
	}
	page, err := s.invitation(c, d, action)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Invitation(s.seatFrame(c, d), page))
}

func (s *site) invitation(c echo.Context, d door, action string) (page templates.InvitationPage, _ error) {
	reader, _, err := s.session(c)
	if err != nil {
		return page, err
	}
	page.Action, page.Decline = action, d.path+"/leave"
	joiner := d.holder
	switch referee.KinshipOf(d.game, d.seat, reader) {
	case referee.Unrelated:
	case referee.PassedOn:
		joiner = reader
	case referee.AlreadySeated:
		page.SeatedAs = reader.Name
	}
	if page.Table, err = s.tableFor(d.game, d.holder.ID); err != nil {
		return page, err
	}
	if page.Table.IsRematch && d.game.Seat(d.seat).Returning {
		if page.Rivalries, err = s.roster.Rivalries(d.game, d.seat, page.Table.Names); err != nil {
			return page, err
		}
	}
	page.Named = !joiner.IsGuest() && joiner.Name != ""
	page.Profile, err = s.newcomerForm(d.game, joiner)
	page.Profile.Name = cmp.Or(page.Profile.Name, page.SeatedAs)
	return page, err
}

var errCalledOff = refusal.New(refusal.Expired, "This game is over or was called off, so there is nothing to join. Ask your friend to start another.")

func (s *site) newcomerForm(g *projections.Game, person accounts.Account) (templates.Profile, error) {
	form := profileForm(person)
	if form.Zone == "" {
		// With scripts off, the best guess is that friends live near each other.
		creator, err := accounts.Lookup(s.store, g.Seat(g.Organiser()).Account)
		form.Zone = creator.Zone
		return form, err
	}
	return form, nil
}

func (s *site) join(c echo.Context, d door) error {
	if isAPI(c) {
		return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return noFlash, at.Join(nil) })
	}
	profile, mistake := postedProfile(c)
	if mistake != nil {
		page, err := s.invitation(c, d, c.Request().URL.Path)
		if err != nil {
			return err
		}
		if !page.Named {
			page.Profile = typedProfile(c)
		}
		return again(c, mistake, s.seatFrame(c, d), func(f templates.Frame) templ.Component { return templates.Invitation(f, page) })
	}
	reader, _, err := s.session(c)
	if err != nil {
		return err
	}
	if posted(c, "press") == templates.SomeoneElse {
		reader = accounts.Account{}
	}
	g, err := s.Referee.Sit(c.Request().Context(), s.actor(c, d), func(at *referee.Sitting) error { return at.JoinAs(reader, profile) })
	if err != nil {
		return err
	}
	if d.holder.IsGuest() {
		// A guest has no mail to come back by, so they get an address that lasts.
		return seeOther(c, "/games/"+g.ID+s.seatSuffix(c, g, d))
	}
	return seeOther(c, s.pathAfter(d, g))
}

// seatSuffix tells a seat from the one that this browser's own account has at the table.
func (s *site) seatSuffix(c echo.Context, g *projections.Game, d door) string {
	account, _, _ := s.session(c)
	if own, seated := g.SeatOf(account.ID); seated && own != d.seat {
		return fmt.Sprint("/seat/", d.seat)
	}
	return ""
}

// byJoinLink finds the game that a join link names, and reports whether it is that table's newest.
func (s *site) byJoinLink(c echo.Context) (_ *projections.Game, newest bool, _ error) {
	id, _ := s.Key.TableOf(accounts.JoinLink(0), c.Param("join"))
	g, err := s.load(id, referee.ErrJoinLinkChanged)
	if err != nil {
		return nil, false, err
	}
	_, newest = s.Key.TableOf(accounts.JoinLink(g.JoinLinkChanges), c.Param("join"))
	return g, newest, nil
}

// handedOut reports whether a join link was ever the table's.
func (s *site) handedOut(c echo.Context, g *projections.Game) bool {
	for changes := range g.JoinLinkChanges + 1 {
		if s.Key.EverSigned(accounts.JoinLink(changes), c.Param("join")) {
			return true
		}
	}
	return false
}

func (s *site) changeJoinLink(c echo.Context, d door) error {
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return joinLinkChanged, at.ChangeJoinLink() })
}

func (s *site) joinLinkPage(c echo.Context) error {
	g, newest, err := s.byJoinLink(c)
	if err != nil {
		return err
	}
	s.browser(c)
	doors, err := s.cookieDoors(c, g)
	switch {
	case err != nil:
		return err
	case len(doors) > 0 && s.handedOut(c, g):
		// Guests come back to their seats by the link in the group chat.
		return seeOther(c, doors[0].path)
	case !newest:
		return referee.ErrJoinLinkChanged
	case g.Status.Over():
		return errCalledOff
	case s.joinURL(g) == "":
		return referee.RefuseFull(g)
	}
	account, _, err := s.session(c)
	if err != nil {
		return err
	}
	form, err := s.newcomerForm(g, account)
	if err != nil {
		return err
	}
	return s.showJoinLink(c, g, form, nil)
}

func (s *site) showJoinLink(c echo.Context, g *projections.Game, form templates.Profile, mistake error) error {
	t, err := s.roster.Table(g, games.Spectator)
	if err != nil {
		return err
	}
	page := func(f templates.Frame) templ.Component { return templates.JoinLink(f, t, c.Request().URL.Path, form) }
	if mistake != nil {
		return again(c, mistake, s.frame(c), page)
	}
	return render(c, http.StatusOK, page(s.frame(c)))
}

func (s *site) takeOpenSeat(c echo.Context) error {
	g, newest, err := s.byJoinLink(c)
	if err != nil || !newest {
		return cmp.Or(err, referee.ErrJoinLinkChanged)
	}
	// They may have accepted an invitation in another tab.
	doors, err := s.cookieDoors(c, g)
	if err != nil {
		return err
	}
	if len(doors) > 0 && g.Seat(doors[0].seat).Joined {
		return seeOther(c, doors[0].path)
	}
	account, _, err := s.session(c)
	if err != nil {
		return err
	}
	keepUntouched(c, profileForm(account).Saved)
	profile, mistake := postedProfile(c)
	if mistake = cmp.Or(mistake, s.Referee.Limits.SignIn.Take(client(c))); mistake != nil {
		return s.showJoinLink(c, g, typedProfile(c), mistake)
	}
	if _, err := s.Referee.TakeOpenSeat(c.Request().Context(), g, referee.Newcomer{Account: account.ID, Browser: s.browser(c), Profile: profile}); err != nil {
		return err
	}
	return seeOther(c, "/games/"+g.ID)
}
