package web

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// rematch is answered with the next game.
func (s *site) rematch(c echo.Context, d door) error {
	mailed := func(f templates.Frame, post templates.Post) templ.Component {
		return templates.RematchMailed(f, post, typedText(c))
	}
	return s.startAnother(c, d, http.StatusOK, mailed, (*referee.Sitting).Rematch)
}

// inRematch reports whether the door's holder has joined its game's rematch.
// One that cannot be read must not hide the finished game, so it counts as not joined.
func (s *site) inRematch(d door) bool {
	if d.game.Rematch == "" {
		return false
	}
	next, err := s.games.Load(d.game.Rematch)
	if err != nil {
		return false
	}
	seat, seated := next.SeatOf(d.holder.ID)
	return seated && next.Seat(seat).Joined
}

// startAnother runs a command that leads to another game, and takes the player there.
// The API answers with status. mailed is the page for a browser that the new game does not open for.
func (s *site) startAnother(c echo.Context, d door, status int, mailed func(templates.Frame, templates.Post) templ.Component,
	start func(*referee.Sitting) (*projections.Game, error),
) error {
	actor := s.actor(c, d)
	if !isAPI(c) {
		actor.Browser = s.browser(c)
	}
	if account, _, _ := s.session(c); account.ID == d.holder.ID {
		actor.Link = nil // signed in, they need no link mailed
	}
	var next *projections.Game
	_, err := s.Referee.Sit(c.Request().Context(), actor, func(at *referee.Sitting) (err error) {
		next, err = start(at)
		return err
	})
	if err != nil {
		return s.refuse(c, d, err)
	}
	if isAPI(c) {
		return s.answerGame(c, status, next, d.holder)
	}
	doors, err := s.cookieDoors(c, next)
	for _, opened := range doors {
		if opened.holder.ID == d.holder.ID {
			return seeOther(c, opened.path)
		}
	}
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, mailed(s.frame(c), s.post()))
}
