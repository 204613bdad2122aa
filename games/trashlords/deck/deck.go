// Package deck reads and writes the cards of Trash Lords as CSV, the way that
// people type them into a spreadsheet. docs/decks.md describes the file.
package deck

import (
	_ "embed"
)

// Default is Turnpost's own deck, in the clean form. It is not the published one.
//
//go:embed default.csv
var Default string

// The limits of a deck.
const (
	MaxCards   = 1000
	maxName    = 60
	maxText    = 300
	maxEffects = 5
)

// Kind is what sort of card it is.
type Kind string

// The kinds. The first four are the things.
const (
	Snax      Kind = "snax"
	Smokes    Kind = "smokes"
	Dope      Kind = "dope"
	Booze     Kind = "booze"
	Trashling Kind = "trashling"
	Scrap     Kind = "scrap"
	Keeper    Kind = "keeper"
	Blessing  Kind = "blessing"
)

var kinds = []Kind{Snax, Smokes, Dope, Booze, Trashling, Scrap, Keeper, Blessing}

// IsThing reports whether the kind is one of the four things.
func (k Kind) IsThing() bool { return k == Snax || k == Smokes || k == Dope || k == Booze }

// Required lists the things that a summons needs. Five players need no booze.
func Required(players int) []Kind {
	if players >= 5 {
		return []Kind{Snax, Smokes, Dope}
	}
	return []Kind{Snax, Smokes, Dope, Booze}
}

// Altar is the last of a card's Copies. The three dumpsters come before it.
const Altar = 3

// Card is one row of a deck file.
type Card struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Copies is how many start in each of the four decks.
	Copies  [4]int  `json:"copies"`
	Trigger Trigger `json:"trigger,omitempty"`
	Effects Effects `json:"effects,omitempty"`
	// Gutter replaces Effects in a game with Gutter Scum.
	Gutter Effects `json:"gutter,omitempty"`
	Text   string  `json:"text,omitempty"`
	// Ruling is what the card does at a table whose rules change it. No file or log has one.
	Ruling string `json:"-"`
}

// Count is how many copies there are in all.
func (c Card) Count() int { return c.Copies[0] + c.Copies[1] + c.Copies[2] + c.Copies[Altar] }

// Deck is a whole set of cards.
type Deck []Card

// Count is the number of cards that pass a test.
func (d Deck) Count(keep func(Card) bool) (n int) {
	for _, c := range d {
		if keep(c) {
			n += c.Count()
		}
	}
	return n
}
