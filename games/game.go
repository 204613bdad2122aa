package games

import (
	"errors"
	"fmt"
	"reflect"
)

// MaxDeckBytes is the limit on a deck file.
const MaxDeckBytes = 1 << 20

// ErrDeckTooLarge refuses a file of more than [MaxDeckBytes].
var ErrDeckTooLarge = errors.New("the deck file is larger than the limit of 1 MB")

// Game is a set of [Rules] with its types hidden. It is safe for concurrent use.
type Game interface {
	Info() Info
	// Prepare checks a setup and fills in its defaults. Its errors are fit for
	// a player.
	Prepare(setup Setup) (Setup, error)
	DeckReader
	// Orders lists the standing orders of a prepared setup.
	Orders(setup Setup) []Field
	// Unattended reports whether a seat with these orders plays itself.
	Unattended(orders Settings) bool
	// TypicalTurns is 0 for a game that is no [Estimator].
	TypicalTurns(setup Setup) int
	// Phrasebook has only the verbs of a game that is no [Speaker].
	Phrasebook(setup Setup) Phrasebook
	// Cards is empty for a game that is not [Tallying].
	Cards(setup Setup) []CardInfo
	// Empty returns the position before the deal.
	Empty() Position
	// Decode reads stored events. One that it does not know is refused by name.
	Decode(facts []Fact) (Outcome, error)
}

// New wraps a game's rules.
func New[S any, V View](rules Rules[S, V]) Game {
	types := eventTypes{}
	for _, e := range rules.Events() {
		if _, taken := types[e.Kind()]; taken {
			panic("two events are both stored as " + e.Kind())
		}
		types[e.Kind()] = reflect.TypeOf(e)
	}
	return &game[S, V]{rules: rules, info: rules.Info(), eventTypes: types}
}

type game[S any, V View] struct {
	rules Rules[S, V]
	info  Info
	eventTypes
}

func (g *game[S, V]) Info() Info                      { return g.info }
func (g *game[S, V]) Orders(setup Setup) []Field      { return g.rules.Orders(setup) }
func (g *game[S, V]) Unattended(orders Settings) bool { return g.rules.Unattended(orders) }
func (g *game[S, V]) Empty() Position                 { return &position[S, V]{rules: g.rules, state: new(S)} }

func (g *game[S, V]) Prepare(setup Setup) (Setup, error) {
	setup, err := g.info.complete(setup)
	if err != nil {
		return Setup{}, err
	}
	if setup.Deck != "" {
		deck, err := g.ReadDeck([]byte(setup.Deck))
		if err != nil {
			return Setup{}, err
		}
		if setup.Deck = deck.Clean; deck.Clean == g.info.Deck {
			setup.Deck = ""
		}
	}
	if err := g.rules.Accept(&setup); err != nil {
		return Setup{}, err
	}
	return setup, nil
}

func (g *game[S, V]) ReadDeck(file []byte) (Deck, error) {
	reader, takesDecks := g.rules.(DeckReader)
	switch {
	case !takesDecks:
		return Deck{}, fmt.Errorf("%s takes no deck file", g.info.Title)
	case len(file) > MaxDeckBytes:
		return Deck{}, ErrDeckTooLarge
	}
	return reader.ReadDeck(file)
}

func (g *game[S, V]) TypicalTurns(setup Setup) int {
	if estimator, ok := g.rules.(Estimator); ok {
		return estimator.TypicalTurns(setup)
	}
	return 0
}
