package trashlords

import "github.com/turnpost/turnpost/games"

// medianTurns is from "turnpost simulate" with the default deck, by players from 3.
var medianTurns = [3]int{24, 31, 35}

func (rules) TypicalTurns(setup games.Setup) int {
	return min(medianTurns[setup.Players-3], setup.Options.Int("max_turns"))
}
