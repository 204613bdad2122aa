package web

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/trials"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) trialOf(d ownDeck) (templates.TrialPage, error) {
	trial, err := trials.Load(s.store, d.ID)
	page := templates.TrialPage{Deck: d.Deck, Info: d.game.Info(), Trial: trial}
	if err == nil && trial != nil && trial.IsPending() {
		progress := s.Trials.Progress(*trial)
		page.Done, page.Ahead = progress.Done, progress.Ahead
	}
	return page, err
}

func (s *site) trialPage(c echo.Context, d ownDeck) error {
	page, err := s.trialOf(d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Trial(s.frame(c), page))
}

func (s *site) startTrial(c echo.Context, d ownDeck) error {
	refused := s.Trials.Start(c.Request().Context(), d.Deck, postedInt(c, "players"))
	if refused == nil {
		return seeOther(c, templates.TrialPath(d.ID))
	}
	page, err := s.trialOf(d)
	if err != nil {
		return err
	}
	return again(c, refused, s.frame(c), func(f templates.Frame) templ.Component { return templates.Trial(f, page) })
}
