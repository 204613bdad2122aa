package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) shareDeck(c echo.Context, d ownDeck) error {
	return s.changeDeck(c, d, decks.Share, d.path()+"#share")
}

func (s *site) unshareDeck(c echo.Context, d ownDeck) error {
	return s.changeDeck(c, d, decks.Unshare, unshared.on(d.path()))
}

// sharedDeckURL is "" while the deck has no link.
func (s *site) sharedDeckURL(d decks.Summary) string {
	if token := d.Token(s.Key); token != "" {
		return s.BaseURL.String() + sharedDeckPath + token
	}
	return ""
}

func (s *site) loadSharedDeck(token string) (openDeck, error) {
	d, err := decks.Shared(s.store, s.Key, token)
	if err != nil {
		return openDeck{}, err
	}
	return s.openDeck(d)
}

func (s *site) sharedDeckPage(c echo.Context) error {
	d, err := s.loadSharedDeck(c.Param("given"))
	if err != nil {
		return err
	}
	token, frame := d.Token(s.Key), s.frame(c)
	frame.Preview = &templates.Preview{Title: d.Name, Description: "A deck for " + d.game.Info().Title + ". See its cards, and keep a copy.", URL: s.sharedDeckURL(d.Summary)}
	return render(c, http.StatusOK, templates.SharedDeck(frame, d.page(c, sharedDeckPath+token, nil), token))
}

func (s *site) downloadSharedDeck(c echo.Context) error {
	d, err := s.loadSharedDeck(c.Param("given"))
	if err != nil {
		return err
	}
	return sendDeck(c, d.Name, d.file())
}
