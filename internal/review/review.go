// Package review works out how a game was won and lost, by playing it on from
// each of its positions many times. It knows no game but through the contract.
// docs/review.md has the method.
package review

import (
	"context"
	"errors"
	"math"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// Playouts is the usual budget of one review.
const Playouts = 150_000

// forecastsPerPlayout is how many playouts that stop at a forecast count as one that goes to the end.
const forecastsPerPlayout = 2

// The parts of the budget.
const (
	forGraph         = 0.45
	forTurningPoints = 0.10
	forEffects       = 0.10
	forSearch        = 0.20
	forProof         = 0.15
)

// sure is the standard errors by which something must stand out to be named.
const sure = 3

// reviewer is one review under way.
type reviewer struct {
	played  []projections.Played
	players int
	// budget and spent are in playouts of whichever length the game has.
	budget, spent int
	// deals numbers the imagined deals, so that no measurement uses another's.
	deals uint64
	// carryOn is asked before each playout.
	carryOn func() error
}

// Of reviews a game that is over. The same game and budget always give the same
// review. A budget that is too small to try everything twice is overspent.
// progress is told the part that is done, from 0 to 1.
func Of(ctx context.Context, g *projections.Game, playouts int, progress func(float64)) (projections.Review, error) {
	r, err := newReviewer(g, playouts)
	if err != nil {
		return projections.Review{}, err
	}
	r.carryOn = func() error {
		progress(min(float64(r.spent)/float64(r.budget), 1))
		return ctx.Err()
	}
	return r.review(g.Step())
}

func newReviewer(g *projections.Game, playouts int) (*reviewer, error) {
	played, err := g.Played()
	if err != nil {
		return nil, err
	}
	deal, can := played[0].After.Knowledge(games.AllSeeing)
	if !can {
		return nil, errors.New("these rules cannot deal a position from what a seat knows")
	}
	if deal.Forecasts() {
		playouts *= forecastsPerPlayout
	}
	return &reviewer{played: played, players: g.Setup.Players, budget: playouts, carryOn: func() error { return nil }}, nil
}

func (r *reviewer) review(lastStep int) (review projections.Review, _ error) {
	graph, err := r.graph()
	if err != nil {
		return review, err
	}
	if review.TurningPoints, err = r.turningPoints(graph); err != nil {
		return review, err
	}
	review.Steps, review.Noise = r.steps(graph, lastStep), noiseOf(graph)
	decisions := r.decisions()
	if review.Players, err = r.effects(decisions); err != nil {
		return review, err
	}
	for i := range review.Players {
		p := &review.Players[i]
		p.Luck = review.Steps[lastStep].Chances[i] - review.Steps[0].Chances[i] - p.Own - p.Others
	}
	return review, r.findMistakes(decisions, review.Players)
}

// dealsEach shares a part of the budget out, where one deal for everything takes so many playouts.
func (r *reviewer) dealsEach(part float64, playouts int) int {
	const fewest = 2 // or there would be no telling the noise
	return max(int(part*float64(r.budget))/max(playouts, 1), fewest)
}

func (r *reviewer) nextDeal() uint64 {
	r.deals++
	return r.deals
}

// playOut returns each seat's chance in one imagined deal, after a seat's move unless that is "".
func (r *reviewer) playOut(k games.Knowledge, deal uint64, seat games.Seat, move games.Move) ([]float64, error) {
	if err := r.carryOn(); err != nil {
		return nil, err
	}
	r.spent++
	playout := k.Deal(deal)
	// A move that ends the turn is judged at the same moment as one that does not.
	horizon := playout.Status().Turn + r.players
	if move != "" {
		if err := playout.Play(seat, move); err != nil {
			return nil, err
		}
	}
	return playout.Forecast(r.players, horizon-playout.Status().Turn)
}

// sample is repeated measurements of one number.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.join(sample{1, x, x * x}) }

func (s *sample) join(more sample) {
	s.n, s.sum, s.squares = s.n+more.n, s.sum+more.sum, s.squares+more.squares
}

func (s sample) mean() float64 { return s.sum / s.n }

// variance is that of the mean.
func (s sample) variance() float64 {
	return max(s.squares-s.sum*s.mean(), 0) / max(s.n-1, 1) / s.n
}

// cautiousError is the standard error, had the next measurement been off by a whole
// game. So a few measurements that happen to agree prove nothing.
func (s sample) cautiousError() float64 { return math.Sqrt(s.variance() + 1/(s.n*s.n)) }

// rounded leaves out digits that mean nothing.
func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
