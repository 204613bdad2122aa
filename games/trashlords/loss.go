package trashlords

import "github.com/turnpost/turnpost/games"

// These events lead a player's news even in their own turn. A card that they spent is no loss.

func (e handed) Costs(seat games.Seat) bool { return e.From == seat && len(e.Cards) > 0 }
func (e died) Costs(seat games.Seat) bool   { return e.Seat == seat }

func (e discarded) Costs(seat games.Seat) bool {
	return e.Seat == seat && (e.Why == dropped || e.Why == tithed || e.Why == confiscated)
}
