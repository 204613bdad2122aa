package projections

import (
	"math/rand/v2"
	"testing"

	"github.com/turnpost/turnpost/games"
)

func TestAnOldMoveIsToldAsItWasWhenItWasNew(t *testing.T) {
	s := givenADeal(t).whenPlayed("be dave", "skitch bakery")
	s.when(Undone{Seat: s.mover(), Source: FromWeb})
	whenNew := s.game.Story(games.AllSeeing, nil, 0, s.game.Step())
	for r := rand.New(rand.NewPCG(1, 1)); s.game.Status == Playing; {
		s.whenPlayed(s.game.Hint(s.mover(), r))
		whenNew = append(whenNew, s.game.Story(games.AllSeeing, nil, s.game.Step(), s.game.Step())...)
	}

	for _, step := range s.game.steps(1, s.game.Step()) {
		age, isDecoded := s.game.Step()-step.number, step.decoded.Load() != nil
		if age < decodedSteps && !isDecoded || age >= decodedSteps+packEvery && isDecoded {
			t.Errorf("step %d of %d is decoded: %t", step.number, s.game.Step(), isDecoded)
		}
	}
	then(t, "whether the game outgrew what stays decoded", s.game.Step() > 2*decodedSteps, true)
	then(t, "the story", s.game.Story(games.AllSeeing, nil, 0, s.game.Step()), whenNew)
}
