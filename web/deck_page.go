package web

import (
	"mime"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/trials"
	"github.com/turnpost/turnpost/templates"
	"github.com/turnpost/turnpost/templates/board"
)

// cardsPerPage keeps a page small on a phone, and has room for a deck of the usual size.
const cardsPerPage = 48

// page has the cards of the page that is asked for. link gives each its way to be changed, and may be nil.
func (d openDeck) page(c echo.Context, path string, link func(decks.Card, *board.DeckCard)) templates.DeckPage {
	cards := d.Present()
	p := templates.DeckPage{Deck: d.Deck, Rules: d.game, Path: path, Pages: max(1, (len(cards)+cardsPerPage-1)/cardsPerPage)}
	asked, _ := strconv.Atoi(c.QueryParam("page"))
	p.Page = min(max(asked, 1), p.Pages)

	mistakesOf := map[string][]games.DeckMistake{}
	for _, m := range d.mistakes() {
		listed := templates.DeckMistake{Words: m.Plain}
		if m.Row != 0 {
			listed.Card = cards[m.Row-games.FirstDeckRow]
			mistakesOf[listed.Card.ID] = append(mistakesOf[listed.Card.ID], m)
		}
		p.Mistakes = append(p.Mistakes, listed)
	}
	for _, card := range cards[(p.Page-1)*cardsPerPage : min(p.Page*cardsPerPage, len(cards))] {
		shown := board.DeckCard{Row: card.Cells, Mistakes: mistakesOf[card.ID]}
		if link != nil {
			link(card, &shown)
		}
		p.Shown = append(p.Shown, shown)
	}
	return p
}

func (d openDeck) mistakes() []games.DeckMistake {
	if !d.IsDraft() {
		return nil
	}
	_, mistakes := d.workshop.CheckRows(d.Rows())
	return mistakes
}

// file has every row, also those that have mistakes or no copies.
func (d openDeck) file() []byte { return []byte(d.workshop.WriteRows(d.Rows())) }

func (s *site) ownDeckPage(c echo.Context, d ownDeck) (p templates.DeckPage, err error) {
	p = d.page(c, d.path(), func(card decks.Card, shown *board.DeckCard) {
		shown.Anchor, shown.Link, shown.Saved = cardAnchor(card.ID), templates.CardPath(d.ID, card.ID), card.ID == c.QueryParam("saved")
	})
	p.SharedURL, p.Reach = s.sharedDeckURL(d.Summary), s.reach()
	p.TypedName, p.JustRemoved = d.Name, d.Card(c.QueryParam("removed"))
	if tried := d.Deck; d.IsDraft() {
		p.Understood = tried.AcceptMeanings(d.workshop)
	}
	p.Trial, err = trials.Load(s.store, d.ID)
	return p, err
}

func (s *site) deckPage(c echo.Context, d ownDeck) error {
	page, err := s.ownDeckPage(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Deck(s.frame(c), page))
}

func downloadDeck(c echo.Context, d ownDeck) error { return sendDeck(c, d.Name, d.file()) }

func sendDeck(c echo.Context, name string, file []byte) error {
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".csv"}))
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", file)
}

// changeDeck runs a command on a deck as a whole. A browser goes on to next.
func (s *site) changeDeck(c echo.Context, d ownDeck, command func(*events.Tx, decks.Summary) error, next string) error {
	if err := s.write(c, func(tx *events.Tx) error { return command(tx, d.Summary) }); err != nil {
		return err
	}
	if isAPI(c) {
		return s.answerDeck(c, http.StatusOK, d.account, d.ID)
	}
	return seeOther(c, next)
}

func (s *site) renameDeck(c echo.Context, d ownDeck) error {
	in, err := read[struct {
		Name string `json:"name" form:"name"`
	}](c)
	if err == nil {
		err = s.changeDeck(c, d, func(tx *events.Tx, deck decks.Summary) error { return decks.Rename(tx, deck, in.Name) }, saved.on(d.path()))
	}
	if err == nil || isAPI(c) {
		return err
	}
	page, unread := s.ownDeckPage(c, d)
	if unread != nil {
		return unread
	}
	page.TypedName = in.Name
	return again(c, err, s.frame(c), func(f templates.Frame) templ.Component { return templates.Deck(f, page) })
}

func (s *site) deleteDeck(c echo.Context, d ownDeck) error {
	return s.changeDeck(c, d, decks.Delete, deckDeleted.on(templates.DecksPath))
}

func (s *site) bringDeckBack(c echo.Context, d ownDeck) error {
	return s.changeDeck(c, d, decks.BringBack, deckBack.on(d.path()))
}
