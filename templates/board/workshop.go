package board

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/turnpost/turnpost/games"
)

// Workshop is implemented by a [Board] whose decks can be edited on the site.
// What it draws lies in an element whose class is the game's ID.
type Workshop interface {
	games.DeckEditor
	// DeckCards draws cards as the table does.
	DeckCards(cards []DeckCard) templ.Component
	// NewCard is a card to start from, with a name that none of the others has. like may be nil.
	NewCard(like games.DeckRow, others []games.DeckRow) games.DeckRow
	// OpenCard gives the form for a card, and ReadCard the same form as it was sent.
	OpenCard(row games.DeckRow, others []games.DeckRow) CardForm
	ReadCard(sent url.Values, others []games.DeckRow) CardForm
}

// DeckCard is one card on a deck's page.
type DeckCard struct {
	Row      games.DeckRow
	Mistakes []games.DeckMistake
	// Anchor is the card's id on the page, and Link leads to its form. Both may be "".
	Anchor, Link string
	// Saved marks the card that has just been saved.
	Saved bool
}

// CardForm is one card as it is being changed.
type CardForm interface {
	Row() games.DeckRow
	// HasMistakes reports whether Fields shows any.
	HasMistakes() bool
	// HasNewLists reports whether a choice has brought up lists that the sender has yet to see.
	HasNewLists() bool
	// Fields go inside a form that has its buttons already.
	Fields() templ.Component
}

// WithWorkshop lists the games whose decks can be edited.
func WithWorkshop(catalog games.Catalog) (with games.Catalog) {
	for _, game := range catalog {
		if _, has := WorkshopOf(game); has {
			with = append(with, game)
		}
	}
	return with
}

// Sentence gives a mistake's words their capital and their full stop.
func Sentence(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if words = string(unicode.ToUpper(first)) + words[size:]; strings.HasSuffix(words, "?") || strings.HasSuffix(words, ".") {
		return words
	}
	return words + "."
}

// WorkshopOf returns false for a game whose decks cannot be edited.
func WorkshopOf(game games.Game) (Workshop, bool) {
	workshop, ok := Of(game).Board.(Workshop)
	return workshop, ok
}
