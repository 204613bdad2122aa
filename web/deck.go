package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/workbook"
	"github.com/turnpost/turnpost/templates"
	"github.com/turnpost/turnpost/templates/board"
)

func (s *site) deckTemplate(c echo.Context) error {
	game, err := s.games.Catalog.Find(strings.TrimSuffix(c.Param("file"), ".csv"))
	if err != nil || game.Info().Deck == "" {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+game.Info().ID+`-deck.csv"`)
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", []byte(game.Info().Deck))
}

// downloadDealtDeck gives the cards that a table's guide lists, as a file.
func downloadDealtDeck(c echo.Context, d door) error {
	if d.game.Setup.Deck == "" {
		return seeOther(c, d.path+"/rules")
	}
	return sendDeck(c, d.game.Rules.Info().ID+"-"+d.game.ID, []byte(d.game.Setup.Deck))
}

// keptDecks lists the decks that a form offers for a game.
func (s *site) keptDecks(account int64, game string) ([]decks.Summary, error) {
	all, err := decks.List(s.store, account)
	return slices.DeleteFunc(all, func(d decks.Summary) bool { return d.Game != game || d.IsDeleted() }), err
}

// firstDeckChoice starts the new-game form on the deck that its link names, or else on the one last played.
func (s *site) firstDeckChoice(c echo.Context, account accounts.Account, game games.Game) (templates.DeckChoice, error) {
	kept, noKept := s.keptDecks(account.ID, game.Info().ID)
	last, noLast := accounts.LastDeckOf(s.store, account.ID, game.Info().ID)
	choice := templates.DeckChoice{Kept: kept, Chosen: templates.DefaultCards}
	isKept := func(id string) bool {
		return slices.ContainsFunc(kept, func(d decks.Summary) bool { return d.ID == id })
	}
	if own, err := game.ReadDeck([]byte(last.Clean)); err == nil { // one that no longer reads is not offered
		if choice.Own = own; last.Source == "" {
			choice.Chosen = templates.OwnCards
		}
	}
	if isKept(last.Source) {
		choice.Chosen = last.Source
	}
	if named := c.QueryParam("cards"); isKept(named) {
		choice.Chosen, choice.First = named, true
	}
	return choice, errors.Join(noKept, noLast)
}

// postedDeckChoice reads the form's choice, the deck that it carried and any upload, which comes before both.
// undone says what a refused upload has stopped. The choice is fit to show again whatever the error.
func (s *site) postedDeckChoice(c echo.Context, account int64, game games.Game, undone string) (choice templates.DeckChoice, err error) {
	choice.Chosen = posted(c, "cards")
	if choice.Kept, err = s.keptDecks(account, game.Info().ID); err != nil {
		return choice, err
	}
	if carried := posted(c, "own_deck"); carried != "" {
		if choice.Own, err = game.ReadDeck([]byte(carried)); err != nil {
			return choice, referee.RefuseSetup(err)
		}
	}
	source, uploaded, err := uploadedDeck(c, game)
	if !uploaded {
		return choice, nil
	}
	var deck games.Deck
	if err == nil {
		deck, err = game.ReadDeck(source.file)
	}
	deck.Warnings = slices.Concat(source.warnings, deck.Warnings)
	if err != nil {
		advice := "Mend it and upload it again."
		if choice.Unmended, choice.UnmendedName = unmended(game, source.file), source.name; choice.Unmended != "" {
			advice = "Mend it here, or in its file."
		}
		return choice, referee.RefuseSetup(fmt.Errorf("the deck was not taken, and %s. %s\n%w", undone, advice, workbook.WithWarnings(err, deck.Warnings)))
	}
	choice.Own, choice.Chosen = deck, templates.OwnCards
	return choice, nil
}

// unmended is a refused file as the workshop would keep it, or "" if it could not.
func unmended(game games.Game, file []byte) string {
	workshop, has := board.WorkshopOf(game)
	if !has {
		return ""
	}
	rows, err := workshop.SplitRows(file)
	if err != nil {
		return ""
	}
	return workshop.WriteRows(rows)
}

// chosenDeck is the file that a choice stands for, and its id if it is a kept one. The default deck is "".
func (s *site) chosenDeck(account int64, game string, choice templates.DeckChoice) (clean, kept string, err error) {
	switch cmp.Or(choice.Chosen, templates.DefaultCards) {
	case templates.DefaultCards:
		return "", "", nil
	case templates.OwnCards:
		return choice.Own.Clean, "", nil
	}
	clean, err = decks.Deal(s.store, account, choice.Chosen, game)
	return clean, choice.Chosen, err
}

// deckWarnings is what may not have been meant in a deck that an API call sent and the game took.
func deckWarnings(game games.Game, sent *string) []string {
	if sent == nil || *sent == "" {
		return nil
	}
	deck, _ := game.ReadDeck([]byte(*sent))
	return deck.Warnings
}
