package web

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// command is one thing that a seat can do. Its handler serves the page's form
// and the API's call alike.
type command struct {
	// form is the path below a seat's door, and call the method and path below a game in the API.
	form, call string
	handle     doorHandler
}

func (s *site) commands() []command {
	return []command{
		{"", "POST /moves", s.move},
		{"/undo", "POST /undo", s.undo},
		{"/plan", "PUT /plan", s.makePlan},
		{"/orders", "PUT /orders", s.giveOrders},
		{"/chat", "POST /chat", s.say},

		{"/away", "POST /away", s.goAway},
		{"/back", "POST /back", s.comeBack},
		{"/pause", "POST /pause", s.pause},
		{"/resume", "POST /resume", s.resume},
		{"/nudge", "POST /nudge", s.nudge},
		{"/more-time", "POST /more-time", s.giveTime},
		{"/caretaker", "POST /caretaker", s.voteCaretaker},

		{"/join", "POST /join", s.join},
		{"/leave", "POST /leave", s.leave},
		{"/offer", "POST /offer", s.offer},
		{"/relink", "POST /relink", s.relink},
		{"/rematch", "POST /rematch", s.rematch},
		{"/fork", "POST /fork", s.fork},
		{"/share", "POST /share", s.share},
		{"/unshare", "POST /unshare", s.unshare},

		{"/invite", "POST /invite", s.invite},
		{"/resend", "POST /resend", s.resend},
		{"/withdraw", "POST /withdraw", s.withdraw},
		{"/seat-bot", "POST /seat-bot", s.seatBot},
		{"/add-seat", "POST /add-seat", s.addSeat},
		{"/change-join-link", "POST /change-join-link", s.changeJoinLink},
		{"/start", "POST /start", s.startNow},
		{"/cancel", "POST /cancel", s.cancel},
	}
}

// sit runs a command at the door's seat. The API is answered with the game. A
// page is sent on to the table with the flash, or shown it again with the refusal.
func (s *site) sit(c echo.Context, d door, do func(*referee.Sitting) (flash, error)) error {
	var done flash
	g, err := s.Referee.Sit(c.Request().Context(), s.actor(c, d), func(at *referee.Sitting) (err error) {
		done, err = do(at)
		return err
	})
	if err != nil {
		return s.refuse(c, d, err)
	}
	return s.answer(c, d, g, done)
}

// answer follows a command that has succeeded.
func (s *site) answer(c echo.Context, d door, g *projections.Game, done flash) error {
	if isAPI(c) {
		return s.answerGame(c, http.StatusOK, g, d.holder)
	}
	return seeOther(c, done.on(s.pathAfter(d, g)))
}

// refuse shows the table as it is now, if the door still opens on it, with
// whatever was typed.
func (s *site) refuse(c echo.Context, d door, refusal error) (err error) {
	if _, theirs := refused(refusal); !theirs || isAPI(c) || errors.Is(refusal, referee.ErrOldLink) {
		return refusal
	}
	if d.game, err = s.games.Load(d.game.ID); err != nil {
		return err
	}
	var seated bool
	if d.seat, seated = d.game.SeatOf(d.holder.ID); !seated || !d.game.Seat(d.seat).Joined {
		return refusal
	} else if d.isOld() {
		return referee.ErrOldLink
	}
	page, err := s.table(c, d)
	if err != nil {
		return err
	}
	page.Drafts = templates.DraftsIn(c.Request().PostForm)
	return again(c, refusal, s.seatFrame(c, d), func(f templates.Frame) templ.Component { return templates.Table(f, page) })
}
