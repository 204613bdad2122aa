package phrase

import (
	"fmt"
	"sync"

	"github.com/turnpost/turnpost/games"
)

// These bound a shelf's memory. The default deck is a tenth of that size.
const (
	maxShelved     = 12
	maxShelvedDeck = 32 << 10
)

// Shelf keeps the dictionaries of the setups that are being played. The zero
// Shelf is ready, and is safe for concurrent use.
type Shelf struct {
	mu   sync.Mutex
	kept map[setupKey]*dictionary
}

// setupKey is all that a phrasebook depends on.
type setupKey struct {
	game, options, deck string
	players             int
}

// Lexicon prepares to read what a seat writes. players may be nil.
func (s *Shelf) Lexicon(game games.Game, setup games.Setup, seat games.Seat, players games.Names) *Lexicon {
	return s.dictionary(game, setup).lexicon(seat, players)
}

func (s *Shelf) dictionary(game games.Game, setup games.Setup) *dictionary {
	if len(setup.Deck) > maxShelvedDeck {
		return newDictionary(game.Phrasebook(setup))
	}
	key := setupKey{game.Info().ID, fmt.Sprintf("%q", setup.Options), setup.Deck, setup.Players}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept[key] == nil {
		if s.kept == nil || len(s.kept) == maxShelved {
			s.kept = map[setupKey]*dictionary{}
		}
		s.kept[key] = newDictionary(game.Phrasebook(setup))
	}
	return s.kept[key]
}
