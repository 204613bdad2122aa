package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// turnAway answers a link from an earlier turn. It does nothing, unless the
// browser has the seat in its own right or opened the form while the link was good.
func (s *site) turnAway(c echo.Context, old door, next doorHandler) error {
	doors, err := s.cookieDoors(c, old.game)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(doors, func(d door) bool { return d.seat == old.seat }); i >= 0 {
		return s.sendOn(c, doors[i], next)
	}
	if d := s.carriedOn(c, old, posted(c, passField)); !d.isOld() && !answersPrompt(c) {
		return next(c, d)
	}
	if onlyReads(c) {
		return render(c, http.StatusGone, templates.OldLink(s.frame(c), old.path+"/fresh", "", old.holder.IsGuest()))
	}
	frame := s.frame(c)
	// Everyone knows of a timeout. Any other answer could confirm a guess at a secret move.
	if _, source, _ := old.game.Answer(old.seat, posted(c, "prompt")); source == projections.FromTimeout {
		frame.Problem = referee.ErrTooLate.Error()
	} else if !answersPrompt(c) {
		frame.Problem = "Nothing was saved or done, because this link had grown old."
	}
	return render(c, http.StatusConflict, templates.OldLink(frame, old.path+"/fresh", typedText(c), old.holder.IsGuest()))
}

// answersPrompt is true of a move or an undo, which belong to one turn as no other command does.
func answersPrompt(c echo.Context) bool {
	_, below, _ := strings.Cut(c.Path(), ":token")
	return (below == "" || below == "/undo") && posted(c, "prompt") != ""
}

// typedText is whatever a form has that was written out, and would be a pity to lose.
func typedText(c echo.Context) string {
	dates := strings.Trim(posted(c, "first")+" to "+posted(c, "last"), " to")
	texts := templates.DraftsIn(c.Request().PostForm).Texts()
	if dates != "" {
		texts = append(texts, dates)
	}
	return strings.Join(texts, " · ")
}

// sendOn passes a request that came by an old link to the browser's own door.
func (s *site) sendOn(c echo.Context, own door, next doorHandler) error {
	_, below, _ := strings.Cut(c.Path(), ":token")
	switch {
	case answersPrompt(c):
		// Only the second half of a double click goes unremarked.
		if err := referee.Repeats(own.game, own.seat, posted(c, "prompt"), games.CleanMove(posted(c, "move"))); err != nil && posted(c, "move") != "" {
			return s.refuse(c, own, err)
		}
	case !onlyReads(c):
		return next(c, own)
	case below != "":
		return seeOther(c, own.path+below+strings.TrimSuffix("?"+c.QueryString(), "?"))
	case c.QueryParam("move") != "" || c.QueryParam("purpose") != "":
		return seeOther(c, oldLink.on(own.path))
	}
	return seeOther(c, own.path)
}

func (s *site) mailFreshLink(c echo.Context) error {
	d, err := s.doorByLink(c)
	if err != nil {
		return err
	}
	// The link is an old one, which the referee would refuse.
	actor := referee.Actor{Game: d.game.ID, Account: d.holder.ID}
	if _, err := s.Referee.Sit(c.Request().Context(), actor, (*referee.Sitting).MailLink); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.LinkSent(s.frame(c), s.post()))
}
