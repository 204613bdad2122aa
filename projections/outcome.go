package projections

import (
	"errors"
	"fmt"

	fastjson "github.com/goccy/go-json"

	"github.com/turnpost/turnpost/games"
)

// A decoded move is a dozen small objects, and tracing whole games of them made the garbage
// collector hold up play. So only the latest moves stay decoded, which are all that most pages and mails tell.
const (
	decodedSteps = 24
	// packEvery is how many steps are let go of at once.
	packEvery = 8
)

// outcome is what came of a step. An undo has none.
func (g *Game) outcome(s *step) games.Outcome {
	if decoded := s.decoded.Load(); decoded != nil {
		return *decoded
	}
	if s.record == nil {
		return games.Outcome{}
	}
	var move Moved
	unread := fastjson.Unmarshal(s.record, &move)
	outcome, err := g.Rules.Decode(move.Facts)
	if err := errors.Join(unread, err); err != nil {
		panic(fmt.Sprintf("game %s: step %d was folded, and now cannot be read: %v", g.ID, s.number, err))
	}
	return outcome
}

// packOlder leaves the moves well before this one as their records alone.
func (s *step) packOlder() {
	if s.number%packEvery != 0 {
		return
	}
	for old := s; old.number > max(0, s.number-decodedSteps-packEvery); old = old.previous {
		if old.number <= s.number-decodedSteps {
			old.decoded.Store(nil)
		}
	}
}
