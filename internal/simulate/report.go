package simulate

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// Report is the measure of many games. A hand-off is a change of the person
// whom the game waits for, and a move is a prompt that a person answers.
type Report struct {
	Game    string `json:"game"`
	Players int    `json:"players"`
	Games   int    `json:"games"`
	Seed    uint64 `json:"seed"`

	MedianTurns     int     `json:"median_turns"`
	P90Turns        int     `json:"p90_turns"`
	MaxTurns        int     `json:"max_turns"`
	MedianMoves     int     `json:"median_moves"`
	MedianHandoffs  int     `json:"median_handoffs"`
	HandoffsPerTurn float64 `json:"handoffs_per_turn"`
	// GamesByTurns counts the games of each length.
	GamesByTurns map[int]int `json:"games_by_turns"`

	Endings    map[string]int `json:"endings"`
	WinsBySeat []int          `json:"wins_by_seat"`
	// WinsByOrder counts from the seat that went first.
	WinsByOrder []int `json:"wins_by_order"`
	// WinsByLevel has each level that played, over all its seats.
	WinsByLevel map[games.Level]int `json:"wins_by_level"`
	// Cards is by edge, the highest first. It is empty for a game that tallies none.
	Cards []Card `json:"cards"`
	// Default is the same games with the default deck, if [Compare] played them.
	Default *Report `json:"default_deck,omitempty"`

	title string
	// seats counts those of each level.
	seats map[games.Level]int
	// changes are how the table differs from the default one.
	changes []string
}

func summarise(plan Plan, setup games.Setup, all []played) Report {
	info := plan.Game.Info()
	r := Report{
		Game: info.ID, title: info.Title, Players: setup.Players, Games: len(all), Seed: plan.Seed,
		GamesByTurns: map[int]int{}, Endings: map[string]int{}, WinsBySeat: make([]int, setup.Players), WinsByOrder: make([]int, setup.Players),
	}
	r.WinsByLevel, r.seats = map[games.Level]int{}, map[games.Level]int{}
	for _, level := range plan.seated(setup.Players, 0) {
		r.WinsByLevel[level] = 0
		r.seats[level]++
	}
	if setup.Deck != "" {
		r.changes = append(r.changes, "your own deck")
	}
	for _, option := range info.Options {
		if value := setup.Options[option.Key]; value != option.Default {
			r.changes = append(r.changes, option.Key+"="+value)
		}
	}
	var turns, moves, handoffs []int
	var allTurns, allHandoffs int
	for number, p := range all {
		turns, moves, handoffs = append(turns, p.turns), append(moves, p.moves), append(handoffs, p.handoffs)
		allTurns, allHandoffs = allTurns+p.turns, allHandoffs+p.handoffs
		r.GamesByTurns[p.turns]++
		r.Endings[p.result.Ending]++
		for _, seat := range p.result.Winners {
			r.WinsBySeat[seat-1]++
			r.WinsByLevel[plan.seated(setup.Players, number)[seat-1]]++
			r.WinsByOrder[(int(seat-p.first)+setup.Players)%setup.Players]++
		}
	}
	r.MedianTurns, r.P90Turns, r.MaxTurns = percentile(turns, 50), percentile(turns, 90), slices.Max(turns)
	r.MedianMoves, r.MedianHandoffs = percentile(moves, 50), percentile(handoffs, 50)
	r.HandoffsPerTurn = float64(allHandoffs) / float64(allTurns)
	return r
}

// percentile is the least value that so many per cent do not exceed.
func percentile(values []int, percent int) int {
	slices.Sort(values)
	return values[(len(values)*percent-1)/100]
}
