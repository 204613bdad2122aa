package projections

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Forked follows the steps that were copied from a game that is over. Its
// seed decides all chance from here on. It is no step, so both games number
// the steps that they have in common alike.
type Forked struct {
	Seed games.Seed `json:"seed"`
	// Facts shuffle the cards that nobody can see, whose old order is known by now.
	Facts []games.Fact `json:"facts"`
}

func (Forked) kind() string { return "forked" }

func (e Forked) fold(g *Game, _ events.Record) error {
	if g.Status != Playing || g.last.undoes != nil || g.forkAfter(g.Step()) != nil {
		return errors.New("a game cannot be forked here")
	}
	outcome, err := g.Rules.Decode(e.Facts)
	if err != nil {
		return err
	}
	g.forks = append(slices.Clip(g.forks), fork{step: g.Step(), before: g.seed, seed: e.Seed, outcome: outcome})
	g.seed = e.Seed
	// Whoever forks a game may take any seat, and needs no invitation to it.
	for i := range g.seats {
		g.seats[i].Joined = true
	}
	return g.position.Apply(outcome)
}

// fork is a change of seed after a step. A fork of a fork has several.
type fork struct {
	step         int
	before, seed games.Seed
	outcome      games.Outcome
}

const forkLine = "From here the game was tried again, with a new seed and the unseen cards shuffled."

// forkAfter returns nil unless the seed changed after that step.
func (g *Game) forkAfter(step int) *fork {
	if i := slices.IndexFunc(g.forks, func(f fork) bool { return f.step == step }); i >= 0 {
		return &g.forks[i]
	}
	return nil
}

// Forked reports whether the game began as a copy of another. Such a game counts in no record.
func (g *Game) Forked() bool { return len(g.forks) > 0 }

// CopiedSteps counts the steps, the deal included, that came from another game.
func (g *Game) CopiedSteps() int {
	if !g.Forked() {
		return 0
	}
	return g.forks[len(g.forks)-1].step + 1
}

// firstSeed is the one that the deal followed from.
func (g *Game) firstSeed() games.Seed {
	if g.Forked() {
		return g.forks[0].before
	}
	return g.seed
}

// outcomes is all that lies between the position before a step and the one after it.
func (g *Game) outcomes(s *step) []games.Outcome {
	if f := g.forkAfter(s.number); f != nil {
		return []games.Outcome{g.outcome(s), f.outcome}
	}
	return []games.Outcome{g.outcome(s)}
}

// CopyUpTo returns the events with which a fork at a step begins, for one
// person in one seat. Bots keep their names and levels, and those that stand
// in for people get names that the old game did not have. There is no chat, order or clock.
func (g *Game) CopyUpTo(number int, seat games.Seat, account int64) ([]Event, error) {
	steps := g.steps(0, number)
	// An undo leads back to an earlier step, so the fork starts there.
	steps = steps[:steps[number].inEffect().number+1]
	accounts := make([]int64, len(g.seats))
	accounts[seat-1] = account
	copied := []Event{Created{Game: g.kind, Setup: g.Setup, Accounts: accounts, Seed: g.firstSeed()}}
	bots := g.botNumbers()
	for other, s := range g.Seats {
		if other == seat {
			continue
		}
		if bots[other-1] == 0 {
			bots[other-1] = firstFree(bots)
		}
		copied = append(copied, BotSeated{Seat: other, Level: s.Level, Number: bots[other-1]})
	}
	for i, s := range steps {
		written, err := g.exportStep(s)
		if err != nil {
			return nil, err
		}
		if i == len(steps)-1 {
			written.ForkSeed = nil // the new fork takes the place of any that was made here
		}
		copied = append(copied, written.Events()...)
	}
	return copied, nil
}
