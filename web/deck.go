package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/workbook"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) deckTemplate(c echo.Context) error {
	game, err := s.games.Catalog.Find(strings.TrimSuffix(c.Param("file"), ".csv"))
	if err != nil || game.Info().Deck == "" {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+game.Info().ID+`-deck.csv"`)
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", []byte(game.Info().Deck))
}

// readDeck puts in the form the deck that it carried, or a new upload.
func readDeck(c echo.Context, game games.Game, form *templates.NewGameForm) (err error) {
	if carried := posted(c, "own_deck"); carried != "" {
		if form.OwnDeck, err = game.ReadDeck([]byte(carried)); err != nil {
			return referee.RefuseSetup(err)
		}
		form.UseOwnDeck = posted(c, "cards") == "own"
	}
	file, uploaded, err := uploadedDeck(c)
	if !uploaded || err != nil {
		return err
	}
	deck, err := workbook.ReadDeck(game, file)
	if err != nil {
		return referee.RefuseSetup(fmt.Errorf("the deck was not taken, and no game was started. Mend it and upload it again.\n%w", err))
	}
	form.OwnDeck, form.UseOwnDeck = deck, true
	return nil
}

func uploadedDeck(c echo.Context) (file []byte, uploaded bool, err error) {
	upload, header, none := c.Request().FormFile("deck")
	if none == nil && header.Filename != "" { // the form has been parsed, so an error means just no file
		defer func() { _ = upload.Close() }()
		file, err = io.ReadAll(upload)
		return file, true, err
	}
	return nil, false, nil
}

// deckWarnings is what may not have been meant in a deck that an API call sent and the game took.
func deckWarnings(game games.Game, sent *string) []string {
	if sent == nil || *sent == "" {
		return nil
	}
	deck, _ := game.ReadDeck([]byte(*sent))
	return deck.Warnings
}
