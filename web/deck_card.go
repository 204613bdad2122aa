package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
)

var errCardMistakes = refusal.New(refusal.Invalid, "The card is not saved yet. Mend what is marked below.")

func cardAnchor(id string) string { return "card-" + id }

// cardPlace is where a card lies on its deck's pages.
func cardPlace(d decks.Deck, id string, query url.Values) string {
	place := url.URL{Path: templates.DeckPath(d.ID)}
	if i := slices.IndexFunc(d.Present(), func(c decks.Card) bool { return c.ID == id }); i >= 0 {
		if place.Fragment = cardAnchor(id); i >= cardsPerPage {
			query.Set("page", strconv.Itoa(i/cardsPerPage+1))
		}
	}
	place.RawQuery = query.Encode()
	return place.String()
}

// cardByName lets other pages lead to a card without knowing its id.
func cardByName(c echo.Context, d ownDeck) error {
	for _, card := range d.Present() {
		if strings.EqualFold(card.Name(), c.QueryParam("name")) {
			return seeOther(c, templates.CardPath(d.ID, card.ID))
		}
	}
	return decks.ErrNoCard
}

func (d ownDeck) cardPage(id string) templates.CardPage {
	return templates.CardPage{Deck: d.Summary, Rules: d.game, ID: id, Back: cardPlace(d.Deck, id, url.Values{})}
}

func (s *site) cardPage(c echo.Context, d ownDeck) error {
	card := d.Card(c.Param("card"))
	opened := card.Version()
	switch {
	case c.Param("card") == "new":
		card = decks.Card{ID: decks.NewCardID(), Cells: d.workshop.NewCard(d.Card(c.QueryParam("like")).Cells, d.Rows())}
	case card.ID == "":
		return seeOther(c, d.path()) // a new card's form was opened afresh
	case card.Removed != 0:
		return seeOther(c, d.path()+"?removed="+card.ID)
	}
	page := d.cardPage(card.ID)
	page.Form, page.Opened = d.workshop.OpenCard(card.Cells, d.RowsBut(card.ID)), opened
	return render(c, http.StatusOK, templates.Card(s.frame(c), page))
}

func (s *site) saveCard(c echo.Context, d ownDeck) error {
	page, frame := d.cardPage(c.Param("card")), s.frame(c)
	page.Form, page.Opened = d.workshop.ReadCard(c.Request().PostForm, d.RowsBut(page.ID)), posted(c, "opened")
	form := func(f templates.Frame) templ.Component { return templates.Card(f, page) }
	switch {
	case posted(c, "preview") != "":
		return render(c, http.StatusOK, form(frame))
	case page.Form.HasNewLists():
		frame.Flash = "The card is not saved yet. The lists below have changed to fit your choice: look them over, and save."
		return render(c, http.StatusOK, form(frame))
	case page.Form.HasMistakes():
		return again(c, errCardMistakes, frame, form)
	}
	changed, err := s.changeCards(c, d, func(now *decks.Deck) error {
		err := now.SaveCard(page.ID, page.Opened, page.Form.Row())
		if errors.Is(err, decks.ErrChanged) {
			return overtaken(&page, now.Card(page.ID))
		}
		return err
	})
	if err != nil {
		return again(c, err, frame, form)
	}
	return seeOther(c, cardPlace(changed, page.ID, url.Values{"saved": {page.ID}}))
}

// overtaken says what has become of a card, and lets the form's next try go through.
func overtaken(page *templates.CardPage, now decks.Card) error {
	if page.Opened = now.Version(); now.ID == "" || now.Removed != 0 {
		return refusal.New(refusal.WrongMoment, "This card was removed in another window, so yours is not saved yet. Save it again to put it back.")
	}
	page.Other = now.Cells
	return refusal.New(refusal.WrongMoment, "This card was changed in another window, so yours is not saved yet. Save it again to replace the other.")
}

func (s *site) changeCards(c echo.Context, d ownDeck, change func(*decks.Deck) error) (decks.Deck, error) {
	if err := s.Referee.Limits.DeckChange.Take(d.account.ID); err != nil {
		return decks.Deck{}, err
	}
	return decks.Change(c.Request().Context(), s.store, d.workshop, d.Summary, change)
}

func (s *site) removeCard(c echo.Context, d ownDeck) error {
	id := c.Param("card")
	if _, err := s.changeCards(c, d, func(now *decks.Deck) error { return now.RemoveCard(id) }); err != nil {
		return err
	}
	return seeOther(c, d.path()+"?removed="+id)
}

func (s *site) putCardBack(c echo.Context, d ownDeck) error {
	id := c.Param("card")
	changed, err := s.changeCards(c, d, func(now *decks.Deck) error { return now.PutBack(id) })
	if err != nil {
		return err
	}
	return seeOther(c, cardPlace(changed, id, url.Values{}))
}

func (s *site) acceptMeanings(c echo.Context, d ownDeck) error {
	if _, err := s.changeCards(c, d, func(now *decks.Deck) error {
		now.AcceptMeanings(d.workshop)
		return nil
	}); err != nil {
		return err
	}
	return seeOther(c, saved.on(d.path()))
}
