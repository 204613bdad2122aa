package projections

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Summary looks back on a game that is over, with all cards face up.
type Summary struct {
	Turns   int
	Moments []Moment
	// Progress has an entry for the deal, and one for the end of each turn.
	Progress []Progress
	// Luck adds up each seat's gambles of each kind, in the order of first tries.
	Luck []games.Gamble
}

// Moment is a key event, and where the replay shows it.
type Moment struct {
	games.Moment
	Step, Turn int
}

// Progress is how far the seats had come when a turn ended.
type Progress struct {
	games.Progress
	Turn int
}

// Summary gives away secrets, and so waits for the end.
func (g *Game) Summary(names games.Names) (Summary, error) {
	if !g.Status.Over() || g.last == nil {
		return Summary{}, ErrRunning
	}
	summary, position := Summary{Turns: g.Play.Turn}, g.Rules.Empty()
	steps := g.stepsInEffect()
	for i, s := range steps {
		c, err := position.Chronicle(g.outcome(s), names)
		if err != nil {
			return Summary{}, err
		}
		for _, m := range c.Moments {
			summary.Moments = append(summary.Moments, Moment{m, s.number, s.turn})
		}
		for _, gamble := range c.Gambles {
			summary.add(gamble)
		}
		if endsTurn := s.after.turn != s.turn; endsTurn || i == len(steps)-1 {
			summary.Progress = append(summary.Progress, Progress{c.Progress, s.turn})
		}
		if f := g.forkAfter(s.number); f != nil {
			if err := position.Apply(f.outcome); err != nil {
				return Summary{}, err
			}
		}
	}
	return summary, nil
}

// stepsInEffect lists the deal and the moves that were not undone, oldest first.
func (g *Game) stepsInEffect() (steps []*step) {
	for s := g.last; s != nil; s = s.previous {
		s = s.inEffect()
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

func (s *Summary) add(g games.Gamble) {
	i := slices.IndexFunc(s.Luck, func(sum games.Gamble) bool { return sum.Seat == g.Seat && sum.What == g.What })
	if i < 0 {
		s.Luck = append(s.Luck, g)
		return
	}
	sum := &s.Luck[i]
	sum.Tries, sum.Got, sum.Expected = sum.Tries+g.Tries, sum.Got+g.Got, sum.Expected+g.Expected
}
