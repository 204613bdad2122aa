// Package simulate has bots play whole games in memory, to check the rules
// and to try out decks and table options.
package simulate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/bots"
)

// maxTurnMoves and maxTurns stop a game that goes round in circles. They are
// apart because a deck can ask for hundreds of choices in every turn.
const (
	maxTurnMoves = 10_000
	maxTurns     = 100_000
)

// batchSize is how many games are played before their tallies are added up. That
// is done in order, so that rounding does not depend on which game ended first.
const batchSize = 200

// Plan is what to simulate. The same plan always gives the same report.
type Plan struct {
	Game  games.Game
	Setup games.Setup
	Games int
	Seed  uint64
	// Bots has a level for each player, or is empty for normal bots. They move
	// up one seat after each game, so that no level keeps the better seat.
	Bots []games.Level
	// Cores is how many games are played at once, or 0 for as many as the machine can.
	Cores int
	// Progress, if set, is told how many games are done, from any goroutine.
	Progress func(done int)
	// Enough, if set, is asked now and then whether to report on the games so far.
	Enough func() bool
}

// played is the measure of one game.
type played struct {
	result                 games.Result
	first                  games.Seat
	turns, moves, handoffs int
}

// Run plays the games. Each seat is a person with the default standing orders,
// who answers whatever those leave open as its bot would.
func Run(ctx context.Context, plan Plan) (Report, error) {
	if plan.Games < 1 {
		return Report{}, errors.New("there are no games to play")
	}
	setup, err := plan.Game.Prepare(plan.Setup)
	if err != nil {
		return Report{}, err
	}
	if len(plan.Bots) > 0 && len(plan.Bots) != setup.Players {
		return Report{}, fmt.Errorf("there are %d players, and levels for %d bots: give one level for each player", setup.Players, len(plan.Bots))
	}
	cards := plan.Game.Cards(setup)
	all, sums := make([]played, plan.Games), make([]cardSums, len(cards))
	for first := 0; first < plan.Games; first += batchSize {
		batch := all[first:min(first+batchSize, plan.Games)]
		tallies, err := plan.playBatch(ctx, setup, len(cards), first, batch)
		if err != nil {
			return Report{}, err
		}
		for game, tally := range tallies {
			for card := range tally {
				sums[card].add(tally[card], batch[game].result)
			}
		}
		if plan.Enough != nil && plan.Enough() {
			all = all[:first+len(batch)]
			break
		}
	}
	report := summarise(plan, setup, all)
	report.Cards = measureCards(cards, sums)
	return report, nil
}

// playBatch fills in a batch of games, numbered from first, and returns their tallies.
func (plan Plan) playBatch(ctx context.Context, setup games.Setup, cards, first int, batch []played) ([]games.Tally, error) {
	tallies := make([]games.Tally, len(batch))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(plan.Cores, runtime.GOMAXPROCS(0)))
	for i := range batch {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			tallies[i] = games.NewTally(cards, setup.Players)
			if batch[i], err = plan.play(ctx, setup, first+i, tallies[i]); err != nil {
				return fmt.Errorf("game %d of seed %d: %w", first+i+1, plan.Seed, err)
			}
			if plan.Progress != nil {
				plan.Progress(first + int(done.Add(1)))
			}
			return nil
		})
	}
	return tallies, group.Wait()
}

// seated returns the levels of one game, in seat order.
func (plan Plan) seated(players, number int) []games.Level {
	if len(plan.Bots) == 0 {
		return slices.Repeat([]games.Level{games.Normal}, players)
	}
	cut := players - number%players
	return slices.Concat(plan.Bots[cut:], plan.Bots[:cut])
}

func (plan Plan) play(ctx context.Context, setup games.Setup, number int, tally games.Tally) (p played, _ error) {
	levels := plan.seated(setup.Players, number)
	chance := games.Seed(sha256.Sum256(fmt.Append(nil, plan.Seed, number)))
	position := plan.Game.Empty()
	deal, err := position.Start(setup, games.Hidden{Chance: chance})
	if err == nil {
		err = position.Apply(deal)
	}
	if err != nil {
		return p, err
	}
	whim := rand.New(rand.NewPCG(plan.Seed, uint64(number)))
	playout := position.Playout(chance, whim)
	playout.Keep(tally)
	var lastAsked games.Seat
	for turnMoves := 0; turnMoves < maxTurnMoves && p.turns < maxTurns; turnMoves++ {
		status := playout.Status()
		if status.Turn != p.turns {
			if ctx.Err() != nil {
				return p, ctx.Err()
			}
			p.turns, turnMoves = status.Turn, 0
		}
		if status.Result != nil {
			p.result = *status.Result
			return p, playout.Position().Check()
		}
		seat := status.Waits[0].Seat
		if p.first == 0 {
			p.first = seat
		}
		asked, err := step(ctx, playout, seat, levels, whim)
		if err != nil {
			return p, err
		}
		if asked {
			if lastAsked != 0 && lastAsked != seat {
				p.handoffs++
			}
			lastAsked = seat
			p.moves++
		}
	}
	return p, fmt.Errorf("the game was stuck in turn %d", p.turns)
}

// step makes one move, and reports whether the seat's orders left it to the bot.
func step(ctx context.Context, playout games.Playout, seat games.Seat, levels []games.Level, whim games.Rand) (asked bool, err error) {
	if levels[seat-1] == games.Normal {
		return playout.Step(seat)
	}
	position := playout.Position()
	move, covered := position.Obey(seat, nil)
	switch {
	case covered:
	case levels[seat-1] == games.Gentle:
		move = position.AdviseGently(seat, whim)
	default:
		if move, err = bots.DecisionOf(position, seat, len(levels), whim).Search(ctx); err != nil {
			return false, err
		}
	}
	return !covered, playout.Play(seat, move)
}
