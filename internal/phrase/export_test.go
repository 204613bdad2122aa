package phrase

import "github.com/turnpost/turnpost/games"

// NewLexicon is for a phrasebook that is on no shelf.
func NewLexicon(book games.Phrasebook, seat games.Seat, players games.Names) *Lexicon {
	return newDictionary(book).lexicon(seat, players)
}
