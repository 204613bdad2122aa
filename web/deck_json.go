package web

import (
	"cmp"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/trials"
)

type deckJSON struct {
	ID        string    `json:"id"`
	Game      string    `json:"game"`
	Name      string    `json:"name"`
	Cards     int       `json:"cards"`
	Draft     bool      `json:"draft"`
	ChangedAt time.Time `json:"changed_at"`
	DeletedAt time.Time `json:"deleted_at,omitzero"`
	URL       string    `json:"url,omitempty"`

	// A list leaves these out.
	File     string        `json:"file,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Mistakes []mistakeJSON `json:"mistakes,omitempty"`
	Removed  string        `json:"removed,omitempty"`

	// Trial is only in a person's download.
	Trial *trials.Trial `json:"trial,omitempty"`
}

type mistakeJSON struct {
	Row     int    `json:"row,omitempty"`
	Column  string `json:"column,omitempty"`
	Message string `json:"message"`
}

func (s *site) listedDeckJSON(d decks.Summary) deckJSON {
	return deckJSON{ID: d.ID, Game: d.Game, Name: d.Name, Cards: d.Size, Draft: d.IsDraft(), ChangedAt: d.ChangedAt, DeletedAt: d.DeletedAt, URL: s.sharedDeckURL(d)}
}

func (s *site) wholeDeckJSON(d openDeck) deckJSON {
	whole := s.listedDeckJSON(d.Summary)
	whole.File, whole.Warnings = string(d.file()), d.Warnings
	for _, m := range d.mistakes() {
		whole.Mistakes = append(whole.Mistakes, mistakeJSON{m.Row, m.Column, m.Words})
	}
	var removed []games.DeckRow
	for _, card := range d.Removed() {
		removed = append(removed, card.Cells)
	}
	if removed != nil {
		whole.Removed = d.workshop.WriteRows(removed)
	}
	return whole
}

func (s *site) apiDecks(c echo.Context, account accounts.Account) error {
	all, err := decks.List(s.store, account.ID)
	if err != nil {
		return err
	}
	listed := make([]deckJSON, len(all))
	for i, d := range all {
		listed[i] = s.listedDeckJSON(d)
	}
	return c.JSON(http.StatusOK, struct {
		Decks []deckJSON `json:"decks"`
	}{listed})
}

func (s *site) apiDeck(c echo.Context, d ownDeck) error {
	return c.JSON(http.StatusOK, s.wholeDeckJSON(d.openDeck))
}

func (s *site) apiKeepDeck(c echo.Context, account accounts.Account) error {
	in, err := readJSON[struct {
		Game string `json:"game"`
		Name string `json:"name"`
		File string `json:"file"`
	}](c)
	if err != nil {
		return err
	}
	game, workshop, err := s.workshopFor(in.Game)
	if err != nil {
		return err
	}
	d, err := s.keep(c, account, game, workshop, deckSource{name: cmp.Or(in.Name, firstDeckName), file: []byte(cmp.Or(in.File, game.Info().Deck)), brought: true})
	if err != nil {
		return err
	}
	return s.answerDeck(c, created(c, "/decks/"+d.ID), account, d.ID)
}

// answerDeck gives a deck as it stands after a change.
func (s *site) answerDeck(c echo.Context, status int, account accounts.Account, id string) error {
	d, err := s.loadOwnDeck(account, id)
	if err != nil {
		return err
	}
	return c.JSON(status, s.wholeDeckJSON(d.openDeck))
}

// addDecks adds a person's decks to their download, which holds no link that opens anything.
func (s *site) addDecks(data *dataJSON, account accounts.Account) error {
	all, err := decks.List(s.store, account.ID)
	for _, listed := range all {
		d, err := s.loadOwnDeck(account, listed.ID)
		if err != nil {
			return err
		}
		whole := s.wholeDeckJSON(d.openDeck)
		whole.URL = ""
		if whole.Trial, err = trials.Load(s.store, d.ID); err != nil {
			return err
		}
		data.Decks = append(data.Decks, whole)
	}
	return err
}
