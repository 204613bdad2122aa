package phrase

import (
	"strings"
	"sync"

	"github.com/turnpost/turnpost/games"
)

// Lexicon reads what one seat writes at one table. It is for one goroutine.
type Lexicon struct {
	*dictionary
	seat    games.Seat
	players [][]string
	// learnt is nil while the dictionary is a shared one.
	learnt map[games.Move]bool
	// tries counts the moves that the text at hand has been held against.
	tries int
}

func (d *dictionary) lexicon(seat games.Seat, players games.Names) *Lexicon {
	x := &Lexicon{dictionary: d, seat: seat}
	for _, name := range players {
		x.players = append(x.players, plainWords(name))
	}
	return x
}

var noMoves = sync.OnceValue(func() *dictionary { return newDictionary(games.Phrasebook{}) })

// OutsideGames reads a text that has no moves in it.
func OutsideGames() *Lexicon { return noMoves().lexicon(games.Spectator, nil) }

// learn covers the choices that the phrasebook lacks, by the words of their labels.
func (x *Lexicon) learn(choices []games.Choice) {
	for _, c := range choices {
		if x.learnt[c.Move] || x.byMove[c.Move] != nil && x.hasPhrasings() {
			continue
		}
		if x.learnt == nil {
			x.dictionary, x.learnt = newDictionary(x.book), map[games.Move]bool{}
		}
		label := plainWords(c.Label)
		x.learnt[c.Move] = true
		x.add(games.Phrasing{Move: c.Move, Helpers: games.Phrases(strings.Join(label[:min(1, len(label))], "")), Extras: games.Phrases(strings.Join(label, ","))})
	}
}

// namesOf are the ways in which this seat can say an object.
func (x *Lexicon) namesOf(object string) phrases {
	if seat, isSeat := games.SeatFromWord(object); isSeat && seat == x.seat {
		return x.ownNames[object]
	}
	return x.names[object]
}
