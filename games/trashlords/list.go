package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// Listed is a card, and where its copies start.
type Listed struct {
	Face
	Found []Found
}

// Found is how many copies of a card start in one deck.
type Found struct {
	Venue  Venue
	Copies int
}

// CardList is the cards of a prepared setup, which anyone may look up.
func CardList(setup games.Setup) []Listed { return listOf(cardsOf(setup), setup.Players) }

func listOf(cards deck.Deck, players int) []Listed {
	list := make([]Listed, len(cards))
	for row, face := range facesOf(cards, players) {
		list[row].Face = face
		for i, copies := range cards[row].Copies {
			if copies > 0 {
				list[row].Found = append(list[row].Found, Found{decked[i], copies})
			}
		}
	}
	return list
}

// ListCard is one card as [CardList] would have it at the smallest table, with no options.
func ListCard(c deck.Card) Listed { return listOf(deck.Deck{c}, Game.Info().MinPlayers)[0] }

// DeckVenues lists the venues that have a deck, in the order of a card's copies.
func DeckVenues() []Venue { return slices.Clone(decked) }
