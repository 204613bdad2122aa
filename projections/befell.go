package projections

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Befell picks out of a seat's news what happened to that seat in other players' turns.
func (g *Game) Befell(seat games.Seat, names games.Names, news News) (lines []string) {
	if seat = g.viewpoint(seat); seat < 1 || len(news.Since) == 0 {
		return nil
	}
	me, anyone := games.Reader{Seat: seat, Names: names}, games.Reader{Seat: games.Spectator, Names: names}
	for _, s := range g.steps(max(news.Since[0].Step, 1), g.Step()) {
		if s.seat == seat && !s.outOfTurn {
			continue
		}
		// An event is about a seat exactly when it is told to that seat in other words.
		for event := range g.outcome(s).Split() {
			if told := g.position.Tell(event, me); len(told) > 0 && !slices.Equal(told, g.position.Tell(event, anyone)) {
				lines = append(lines, told...)
			}
		}
	}
	return lines
}
