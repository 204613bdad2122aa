package projections

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Recap is another player's turn, in a sentence or two.
type Recap struct {
	Turn int
	Text string
}

// Recaps sums up the other players' turns in a seat's news. It leaves out any
// that the game has no short words for.
func (g *Game) Recaps(seat games.Seat, names games.Names, news News) (recaps []Recap) {
	reader := games.Reader{Seat: g.viewpoint(seat), Names: names}
	for steps := g.stepsOf(news); len(steps) > 0; {
		turn, player := steps[0].turn, games.Seat(0)
		var outcomes []games.Outcome
		for ; len(steps) > 0 && steps[0].turn == turn; steps = steps[1:] {
			if outcomes = append(outcomes, g.outcome(steps[0])); !steps[0].outOfTurn {
				player = steps[0].seat
			}
		}
		if player == 0 || player == seat {
			continue
		}
		if text := g.position.Recap(player, outcomes, reader); text != "" {
			recaps = append(recaps, Recap{turn, text})
		}
	}
	return recaps
}

// Blows are the worst of what [Game.Befell] a seat: being attacked, robbed or moved.
func (g *Game) Blows(seat games.Seat, names games.Names, news News) (lines []string) {
	reader := games.Reader{Seat: g.viewpoint(seat), Names: names}
	for _, s := range g.stepsOf(news) {
		if s.seat == seat && !s.outOfTurn {
			continue
		}
		for event := range g.outcome(s).Split() {
			if event.Disturbs(seat) {
				lines = append(lines, g.position.Tell(event, reader)...)
			}
		}
	}
	return lines
}

// stepsOf lists the moves in some news that have not been undone, oldest first.
func (g *Game) stepsOf(news News) []*step {
	if len(news.Since) == 0 {
		return nil
	}
	return g.inEffectFrom(news.Since[0].Step)
}

func (g *Game) inEffectFrom(first int) (steps []*step) {
	for s := g.last.inEffect(); s.number >= max(first, 1); s = s.previous.inEffect() {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}
