package roster

import (
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// Rivalries is a seat's record against each of the others whose name the table knows, and against the bots if it has any.
func (r Roster) Rivalries(g *projections.Game, seat games.Seat, names games.Names) (all []projections.Rivalry, _ error) {
	tallies, err := projections.TallyByOpponent(r.Store, g.Seat(seat).Account, projections.NoLimit)
	_, hasBot := g.FindSeat(func(s projections.Seat) bool { return s.Account == 0 && !s.Open })
	for _, tally := range tallies {
		// Someone who has left is among them.
		other, known := g.FindSeat(func(s projections.Seat) bool { return s.Account == tally.Opponent && (s.Joined || s.Returning) })
		if known && tally.Opponent != 0 {
			all = append(all, projections.Rivalry{Name: names.Of(other), Tally: tally})
		} else if tally.Opponent == 0 && hasBot {
			all = append(all, projections.Rivalry{Tally: tally})
		}
	}
	return all, err
}
