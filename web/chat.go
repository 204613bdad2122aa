package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

const talkPage = 200

// talk is the page of remarks that ends at the query's "last", or at the newest.
func (s *site) talk(c echo.Context, d door) (page templates.ChatPage, err error) {
	if !d.game.Seat(d.seat).Joined {
		return page, referee.ErrNotJoined
	}
	if page.Table, err = s.roster.Table(d.game, d.seat); err != nil {
		return page, err
	}
	last, err := strconv.Atoi(c.QueryParam("last"))
	if err != nil || last > d.game.Remarks() {
		last = d.game.Remarks()
	}
	page.Door, page.Earlier = d.path, max(last-talkPage, 0)
	page.Talk, err = s.roster.Talk(d.game, page.Table, d.game.Talk(last, talkPage))
	return page, err
}

func (s *site) chatPage(c echo.Context, d door) error {
	page, err := s.talk(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Chat(s.seatFrame(c, d), page))
}

type chatInput struct {
	Text string `json:"text" form:"text"`
}

func (s *site) say(c echo.Context, d door) error {
	in, err := read[chatInput](c)
	if err != nil {
		return err
	}
	if enterIsUnclear(c) {
		return s.refuse(c, d, errUnclearEnter)
	}
	g, err := s.Referee.Sit(c.Request().Context(), s.actor(c, d), func(at *referee.Sitting) error { return at.Say(in.Text) })
	switch {
	case err != nil:
		return s.refuse(c, d, err)
	case isAPI(c):
		return s.apiChat(c, d.in(g))
	}
	return seeOther(c, s.pathAfter(d, g)+"#chat")
}

type lineJSON struct {
	Number int                    `json:"number"`
	At     time.Time              `json:"at"`
	Kind   projections.RemarkKind `json:"kind"`
	Name   string                 `json:"name"`
	Text   string                 `json:"text"`
}

func (s *site) apiChat(c echo.Context, d door) error {
	page, err := s.talk(c, d)
	if err != nil {
		return err
	}
	lines := make([]lineJSON, len(page.Talk))
	for i, line := range page.Talk {
		lines[i] = lineJSON{line.Number, line.At.Truncate(time.Second), line.Kind, line.WhoName, s.seatFrame(c, d).Remark(line)}
	}
	return c.JSON(http.StatusOK, struct {
		Lines []lineJSON `json:"lines"`
	}{lines})
}
