package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/internal/workbook"
	"github.com/turnpost/turnpost/templates"
	"github.com/turnpost/turnpost/templates/board"
)

const firstDeckName = "My deck"

func (s *site) decksPage(c echo.Context, account accounts.Account) error {
	page, err := s.myDecks(account, c.QueryParam("game"))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.MyDecks(s.frame(c), page))
}

// myDecks is for the first game with a workshop, unless another is named.
func (s *site) myDecks(account accounts.Account, game string) (templates.DecksPage, error) {
	page := templates.DecksPage{Catalog: board.WithWorkshop(s.games.Catalog)}
	if len(page.Catalog) == 0 {
		return page, echo.ErrNotFound
	}
	page.Game = page.Catalog[0]
	if named, err := page.Catalog.Find(game); err == nil {
		page.Game = named
	}
	all, err := decks.List(s.store, account.ID)
	for _, d := range all {
		switch {
		case d.Game != page.Game.Info().ID:
		case d.IsDeleted():
			page.Deleted = append(page.Deleted, d)
		default:
			page.Kept = append(page.Kept, d)
		}
	}
	return page, err
}

// deckSource is where a new deck's cards come from.
type deckSource struct {
	name string
	file []byte
	// brought marks a file from outside, whose warnings go by its own rows.
	brought  bool
	warnings []string
	done     flash
}

func (s *site) keepDeck(c echo.Context, account accounts.Account) error {
	game, workshop, err := s.workshopFor(posted(c, "game"))
	if err != nil {
		return err
	}
	source, err := s.postedSource(c, account, game)
	var d decks.Deck
	if err == nil {
		source.name = cmp.Or(strings.TrimSpace(posted(c, "name")), source.name)
		d, err = s.keep(c, account, game, workshop, source)
	}
	if err == nil {
		return seeOther(c, source.done.on(templates.DeckPath(d.ID)))
	}
	page, unread := s.myDecks(account, game.Info().ID)
	if unread != nil {
		return unread
	}
	page.Name, page.Text = posted(c, "name"), posted(c, "text")
	// A file that cannot even be cut into cells comes back as text, to be mended there.
	if source.brought && len(source.file) <= games.MaxDeckBytes && utf8.Valid(source.file) && bytes.IndexByte(source.file, 0) < 0 {
		page.Name, page.Text = source.name, string(source.file)
	}
	return again(c, err, s.frame(c), func(f templates.Frame) templ.Component { return templates.MyDecks(f, page) })
}

// keep is the way in for both the forms and the API.
func (s *site) keep(c echo.Context, account accounts.Account, game games.Game, editor games.DeckEditor, source deckSource) (decks.Deck, error) {
	if err := s.Referee.Limits.NewDeck.Take(account.ID); err != nil {
		return decks.Deck{}, err
	}
	once := ""
	if !isAPI(c) {
		once = posted(c, "once")
	}
	d, err := decks.New(editor, account.ID, game.Info().ID, source.name, once, source.file)
	if err != nil {
		return d, err
	}
	if source.brought {
		read, _ := game.ReadDeck(source.file) // a draft's mistakes are shown beside its cells
		d.Warnings = slices.Concat(source.warnings, read.Warnings)
	}
	return d, s.write(c, func(tx *events.Tx) error { return decks.Keep(tx, d) })
}

func (s *site) postedSource(c echo.Context, account accounts.Account, game games.Game) (deckSource, error) {
	switch {
	case posted(c, "from") == templates.DefaultCards:
		return deckSource{name: firstDeckName, file: []byte(game.Info().Deck)}, nil
	case posted(c, "from_deck") != "":
		d, err := s.loadOwnDeck(account, posted(c, "from_deck"))
		if err != nil {
			return deckSource{}, err
		}
		return deckSource{name: d.Name, file: d.file(), done: deckCopied}, nil
	case posted(c, "from_link") != "":
		d, err := s.loadSharedDeck(posted(c, "from_link"))
		if err != nil {
			return deckSource{}, err
		}
		return deckSource{name: d.Name, file: d.file(), done: deckCopied}, nil
	case posted(c, "from_game") != "":
		return s.dealtSource(c, posted(c, "from_game"))
	}
	return broughtSource(c, game)
}

// dealtSource is the deck of a game in which this browser has a seat.
func (s *site) dealtSource(c echo.Context, id string) (deckSource, error) {
	g, err := s.load(id, referee.ErrNotYours)
	if err != nil {
		return deckSource{}, err
	}
	if doors, err := s.cookieDoors(c, g); len(doors) == 0 {
		return deckSource{}, cmp.Or(err, referee.ErrNotYours)
	}
	return deckSource{name: "Deck from a game", file: []byte(cmp.Or(g.Setup.Deck, g.Rules.Info().Deck)), done: deckCopied}, nil
}

// broughtSource is an upload or, with none, the pasted text.
func broughtSource(c echo.Context, game games.Game) (deckSource, error) {
	source, uploaded, err := uploadedDeck(c, game)
	switch {
	case err != nil:
		return source, referee.RefuseSetup(err)
	case uploaded:
		return source, nil
	case strings.TrimSpace(posted(c, "text")) == "":
		return source, refusal.New(refusal.Invalid, "Choose a file, or paste its cells.")
	}
	return deckSource{name: firstDeckName, file: []byte(posted(c, "text")), brought: true}, nil
}

// uploadedDeck gives the file as text, under the file's name. Its errors are fit for a player.
func uploadedDeck(c echo.Context, game games.Game) (_ deckSource, uploaded bool, _ error) {
	upload, header, none := c.Request().FormFile("deck")
	if none != nil || header.Filename == "" { // the form has been parsed, so an error means just no file
		return deckSource{}, false, nil
	}
	defer func() { _ = upload.Close() }()
	file, err := io.ReadAll(upload)
	if err != nil {
		return deckSource{}, true, err
	}
	text, warnings, err := workbook.DeckText(game, file)
	if err != nil {
		return deckSource{}, true, err
	}
	name := fmt.Sprintf("%.*s", decks.MaxName, accounts.CleanName(strings.TrimSuffix(header.Filename, path.Ext(header.Filename))))
	if !accounts.IsVisible(name) {
		name = firstDeckName
	}
	return deckSource{name: name, file: text, brought: true, warnings: warnings}, true, nil
}
