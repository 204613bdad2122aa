package phrase

import (
	"maps"
	"slices"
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
	kept []shelved
}

// shelved is a dictionary, with all that its phrasebook depends on.
type shelved struct {
	game       string
	setup      games.Setup
	dictionary *dictionary
}

// Lexicon prepares to read what a seat writes. players may be nil.
func (s *Shelf) Lexicon(game games.Game, setup games.Setup, seat games.Seat, players games.Names) *Lexicon {
	return s.dictionary(game, setup).lexicon(seat, players)
}

func (s *Shelf) dictionary(game games.Game, setup games.Setup) *dictionary {
	if len(setup.Deck) > maxShelvedDeck {
		return newDictionary(game.Phrasebook(setup))
	}
	id := game.Info().ID
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, k := range s.kept {
		if k.game == id && k.setup.Players == setup.Players && k.setup.Deck == setup.Deck && maps.Equal(k.setup.Options, setup.Options) {
			return k.dictionary
		}
	}
	made := newDictionary(game.Phrasebook(setup))
	if len(s.kept) == maxShelved {
		s.kept = slices.Delete(s.kept, 0, 1)
	}
	s.kept = append(s.kept, shelved{id, setup, made})
	return made
}
