package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) publicRules(c echo.Context) error {
	game, err := s.games.Catalog.Find(c.Param("game"))
	if err != nil {
		return refusal.From(refusal.NotFound, err)
	}
	setup, err := game.Prepare(games.Setup{Players: game.Info().MinPlayers})
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Guide(s.frame(c), game, setup, templates.GuideTable{}))
}

// tableRules lists the cards that this table plays with.
func (s *site) tableRules(c echo.Context, d door) error {
	frame, table := s.seatFrame(c, d), templates.GuideTable{ID: d.game.ID, Door: d.path, Seated: d.seat > 0}
	if frame.SignedIn && d.game.Setup.Deck != "" {
		doors, err := s.cookieDoors(c, d.game)
		if err != nil {
			return err
		}
		table.MayKeepDeck = len(doors) > 0
	}
	return render(c, http.StatusOK, templates.Guide(frame, d.game.Rules, d.game.Setup, table))
}
