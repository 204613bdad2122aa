package web

import (
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
	"github.com/turnpost/turnpost/templates/board"
)

const sharedDeckPath = "/given/"

func (s *site) routeDecks(e *echo.Echo) {
	get(e, "/decks/:file", s.deckTemplate)
	get(e, sharedDeckPath+":given", s.sharedDeckPage)
	get(e, sharedDeckPath+":given/deck.csv", s.downloadSharedDeck)

	get(e, templates.DecksPath, s.signedIn(s.decksPage))
	e.POST(templates.DecksPath, s.signedIn(s.keepDeck))

	deck := templates.DeckPath(":deck")
	get(e, deck, s.atDeck(s.deckPage))
	get(e, deck+"/deck.csv", s.atDeck(downloadDeck))

	const apiDecks = "/api/v1/decks"
	get(e, apiDecks, s.withToken(s.apiDecks))
	e.POST(apiDecks, s.withToken(s.apiKeepDeck))
	get(e, apiDecks+"/:deck", s.withToken(s.withDeck(s.apiDeck)))
	for path, command := range map[string]func(echo.Context, ownDeck) error{
		"/rename": unlessDeleted(s.renameDeck), "/share": unlessDeleted(s.shareDeck), "/unshare": unlessDeleted(s.unshareDeck),
		"/delete": s.deleteDeck, "/bring-back": s.bringDeckBack,
	} {
		e.POST(deck+path, s.signedIn(s.withDeck(command)))
		e.POST(apiDecks+"/:deck"+path, s.withToken(s.withDeck(command)))
	}

	get(e, deck+"/trial", s.atDeck(s.trialPage))
	e.POST(deck+"/trial", s.atDeck(s.startTrial))

	e.POST(deck+"/accept", s.atDeck(s.acceptMeanings))
	get(e, deck+"/card", s.atDeck(cardByName))
	get(e, deck+"/cards", s.atDeck(func(c echo.Context, d ownDeck) error { return seeOther(c, d.path()) }))
	get(e, deck+"/cards/:card", s.atDeck(s.cardPage))
	// A deck that was deleted meanwhile is refused with the form, so that what was typed is kept.
	e.POST(deck+"/cards/:card", s.signedIn(s.withDeck(s.saveCard)))
	e.POST(deck+"/cards/:card/remove", s.atDeck(s.removeCard))
	e.POST(deck+"/cards/:card/put-back", s.atDeck(s.putCardBack))
}

// openDeck is a deck with its game.
type openDeck struct {
	decks.Deck
	game     games.Game
	workshop board.Workshop
}

// ownDeck is a deck of the person who is asking.
type ownDeck struct {
	openDeck
	account accounts.Account
}

func (d ownDeck) path() string { return templates.DeckPath(d.ID) }

// workshopFor finds a game whose decks can be kept.
func (s *site) workshopFor(id string) (games.Game, board.Workshop, error) {
	game, err := s.games.Catalog.Find(id)
	if err != nil {
		return nil, nil, refusal.From(refusal.Invalid, err)
	}
	workshop, has := board.WorkshopOf(game)
	if !has {
		return nil, nil, refusal.New(refusal.Invalid, "%s has no decks to change.", game.Info().Title)
	}
	return game, workshop, nil
}

func (s *site) openDeck(d decks.Deck) (openDeck, error) {
	game, workshop, err := s.workshopFor(d.Game)
	return openDeck{d, game, workshop}, err
}

func (s *site) loadOwnDeck(account accounts.Account, id string) (ownDeck, error) {
	d, err := decks.Load(s.store, account.ID, id)
	if err != nil {
		return ownDeck{}, err
	}
	opened, err := s.openDeck(d)
	return ownDeck{opened, account}, err
}

// withDeck loads the caller's deck, which may be a deleted one.
func (s *site) withDeck(next func(echo.Context, ownDeck) error) func(echo.Context, accounts.Account) error {
	return func(c echo.Context, account accounts.Account) error {
		d, err := s.loadOwnDeck(account, c.Param("deck"))
		if err != nil {
			return err
		}
		return next(c, d)
	}
}

// unlessDeleted leads a browser that asks for a deleted deck to where it can be brought back.
func unlessDeleted(next func(echo.Context, ownDeck) error) func(echo.Context, ownDeck) error {
	return func(c echo.Context, d ownDeck) error {
		if d.IsDeleted() && onlyReads(c) {
			return seeOther(c, deckDeleted.on(templates.DecksPath))
		}
		if err := d.CheckKept(); err != nil {
			return err
		}
		return next(c, d)
	}
}

// atDeck lets only its owner through to a deck.
func (s *site) atDeck(next func(echo.Context, ownDeck) error) echo.HandlerFunc {
	return s.signedIn(s.withDeck(unlessDeleted(next)))
}
