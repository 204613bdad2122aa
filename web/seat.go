package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) leavePage(c echo.Context, d door) error {
	t, err := s.roster.Table(d.game, d.seat)
	if err != nil {
		return err
	}
	if t.Status.Over() {
		return seeOther(c, d.path)
	}
	return render(c, http.StatusOK, templates.Leave(s.seatFrame(c, d), t, d.path, d.game.EndsWithout(d.seat)))
}

func (s *site) leave(c echo.Context, d door) error {
	g, err := s.Referee.Sit(c.Request().Context(), s.actor(c, d), (*referee.Sitting).Leave)
	switch {
	case err != nil:
		return err
	case isAPI(c):
		return c.NoContent(http.StatusNoContent)
	case g.Status == projections.Abandoned:
		return seeOther(c, leftAndEnded.on("/"))
	case !d.game.Seat(d.seat).Joined:
		return seeOther(c, declined.on("/"))
	}
	return seeOther(c, left.on("/"))
}

// offer gives the organiser a link to pass on, if there is no address.
func (s *site) offer(c echo.Context, d door) error {
	in, err := readInvite(c)
	if err != nil {
		return err
	}
	email, done := "", relinked
	if strings.TrimSpace(in.Email) != "" {
		if email, err = accounts.ParseAddress(in.Email); err != nil {
			return s.refuse(c, d, err)
		}
		done = offered
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return done, at.Offer(in.place(at), email) })
}

func (s *site) relink(c echo.Context, d door) error {
	in, err := read[placeInput](c)
	if err != nil {
		return err
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return relinked, at.Relink(in.place(at)) })
}

// linksByHand are the invitations that the organiser has yet to pass on.
func (s *site) linksByHand(d door) (links []templates.SeatLink, _ error) {
	for _, seat := range d.game.LinksToPassOn(d.seat) {
		guest, err := accounts.Get(s.store, d.game.Seat(seat).Account)
		if err != nil {
			return nil, err
		}
		links = append(links, templates.SeatLink{Seat: seat, URL: s.BaseURL.String() + "/i/" + s.linkToken(d.game, seat, guest)})
	}
	return links, nil
}
