package projections

import (
	"time"

	"github.com/turnpost/turnpost/games"
)

// timeToLook is how long a seat's own move must have been the latest for its player to have seen what came of it.
const timeToLook = time.Minute

// Losses are what a seat lost in its own moves, which [Game.Befell] leaves out: those
// that were made for it since it last played, and its last ones if it may have missed how they went.
func (g *Game) Losses(seat games.Seat, names games.Names, news News) (lines []string) {
	reader := games.Reader{Seat: g.viewpoint(seat), Names: names}
	var steps []*step
	if n := len(news.Own) - 1; n >= 0 && (len(news.Since) == 0 || news.Since[0].At.Sub(news.Own[n].At) < timeToLook) {
		for _, s := range g.inEffectFrom(news.Own[0].Step) {
			// The moves of a whole turn, or of one reply, share an instant.
			if s.number <= news.Own[n].Step && s.at.Equal(news.Own[n].At) {
				steps = append(steps, s)
			}
		}
	}
	for _, s := range g.stepsOf(news) {
		if s.seat == seat && !s.outOfTurn {
			steps = append(steps, s)
		}
	}
	for _, s := range steps {
		for event := range g.outcome(s).Split() {
			if event.Costs(seat) {
				lines = append(lines, g.position.Tell(event, reader)...)
			}
		}
	}
	return lines
}
