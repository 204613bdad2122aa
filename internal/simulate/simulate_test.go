package simulate_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/simulate"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // as the command does, to halve the time
	m.Run()
}

func mustSimulate(t *testing.T, plan simulate.Plan) simulate.Report {
	t.Helper()
	report, err := simulate.Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// The reference medians come from a separate simulator of the same rules.
func TestTrashLordsIsAsLongAsTheReferenceAndSeldomChangesHands(t *testing.T) {
	t.Parallel()
	for players, reference := range map[int]int{3: 26, 4: 34, 5: 34} {
		r := mustSimulate(t, simulate.Plan{Game: trashlords.Game, Setup: games.Setup{Players: players}, Games: 100, Seed: 1})
		if off := max(r.MedianTurns-reference, reference-r.MedianTurns); off*100 > reference*15 {
			t.Errorf("%d players: a median of %d turns, where the reference has %d", players, r.MedianTurns, reference)
		}
		if r.HandoffsPerTurn > 1.2 || r.MedianHandoffs*10 > r.MedianTurns*12 {
			t.Errorf("%d players: %.2f hand-offs a turn, and %d in %d turns at the median", players, r.HandoffsPerTurn, r.MedianHandoffs, r.MedianTurns)
		}
		if r.Endings["summon"]*10 < r.Games*9 {
			t.Errorf("%d players: the endings were %v", players, r.Endings)
		}
	}
}

// These games are cut off after two turns, with one hand-off between them.
func TestHowAShortGameIsCounted(t *testing.T) {
	t.Parallel()
	setup := games.Setup{Players: 3, Options: games.Settings{"max_turns": "2"}, Deck: deckWith()}
	r := mustSimulate(t, simulate.Plan{Game: trashlords.Game, Setup: setup, Games: 5})
	if r.MedianTurns != 2 || r.MaxTurns != 2 || r.MedianHandoffs != 1 || r.HandoffsPerTurn != 0.5 || r.Endings["draw"] != 5 || slices.Max(r.WinsBySeat) != 0 {
		t.Errorf("got %#v", r)
	}
}

func TestTheSeedDecidesTheReport(t *testing.T) {
	t.Parallel()
	plan := simulate.Plan{Game: trashed.Game, Setup: games.Setup{Players: 3, Options: games.Settings{"rounds": "1"}}, Games: 20, Seed: 7}
	first, again := mustSimulate(t, plan), mustSimulate(t, plan)
	if !reflect.DeepEqual(first, again) {
		t.Errorf("one seed gave\n%v\nand\n%v", first, again)
	}
	if plan.Seed++; mustSimulate(t, plan).HandoffsPerTurn == first.HandoffsPerTurn {
		t.Error("another seed played the same games")
	}
	for _, wins := range [][]int{first.WinsBySeat, first.WinsByOrder} {
		if wins[0]+wins[1]+wins[2] != plan.Games {
			t.Errorf("%v is not one win for each game", wins)
		}
	}
}

func TestProgressCountsEachGameAndARunCanBeStopped(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var mu sync.Mutex
	var told []int
	_, err := simulate.Run(ctx, simulate.Plan{Game: trashed.Game, Setup: games.Setup{Players: 2}, Games: 5000, Progress: func(done int) {
		mu.Lock()
		defer mu.Unlock()
		if told = append(told, done); len(told) == 3 {
			stop()
		}
	}})
	slices.Sort(told)
	if !errors.Is(err, context.Canceled) || len(told) == 5000 || told[0] != 1 || told[len(told)-1] != len(told) {
		t.Errorf("%v after progress %v", err, told)
	}
}

// deckWith is the fewest cards that serve five players, and some more.
func deckWith(rows ...string) string {
	return "name,kind,d1,d2,d3,altar,trigger,effects\na,snax,5\nb,smokes,5\nc,dope,5\nd,booze,5\ne,blessing,,,,1,summon,win\n" + strings.Join(rows, "\n")
}

func TestLopsidedDecksEnd(t *testing.T) {
	t.Parallel()
	fivefold := func(effect string) string { return strings.Repeat(effect+" then ", 4) + effect }
	for name, rows := range map[string][]string{
		"empty dumpsters":  nil,
		"draws that draw":  {"x,scrap,300,300,300,,drawn," + fivefold("draw 5")},
		"free draws":       {"x,keeper,30,30,30,,free,draw 5 then actions 5"},
		"endless actions":  {"x,scrap,30,30,30,,drawn," + fivefold("actions 5")},
		"endless passing":  {"x,scrap,5,5,5,,drawn," + fivefold("pass 5 all choice"), "y,keeper,30,30,30"},
		"thieves":          {"x,keeper,30,30,30,,free," + fivefold("steal_hand 5")},
		"instant death":    {"x,scrap,30,30,30,,drawn," + fivefold("hp -5")},
		"nobody can die":   {"x,keeper,20,20,20,,would_die,cancel", "y,keeper,20,20,20,,free,hp 5", "z,booze,20,20,20"},
		"cops and rerolls": {"x,scrap,9,9,9,,drawn," + fivefold("cop_roll 5"), "y,keeper,30,30,30,,cops,reroll"},
		"wandering":        {"x,scrap,30,30,30,,drawn,move any then draw 5"},
		"only trashlings":  {"x,trashling,300,300,300"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, players := range []int{3, 5} {
				setup := games.Setup{Players: players, Deck: deckWith(rows...), Options: games.Settings{"max_turns": "12", "vacant_lot": "on"}}
				if r := mustSimulate(t, simulate.Plan{Game: trashlords.Game, Setup: setup, Games: 1}); r.MaxTurns > 12 || len(r.Endings) != 1 {
					t.Errorf("%d players: %#v", players, r)
				}
			}
		})
	}
}

// dithering is a game in which no move changes anything.
type dithering struct{ games.Game }

type (
	ditheringPosition struct{ games.Position }
	ditheringPlayout  struct{ games.Playout }
)

func (d dithering) Empty() games.Position { return ditheringPosition{d.Game.Empty()} }

func (ditheringPosition) Playout(games.Source, games.Rand) games.Playout { return ditheringPlayout{} }

func (ditheringPlayout) Keep(games.Tally) {}

func (ditheringPlayout) Step(games.Seat) (bool, error) { return false, nil }

func (ditheringPlayout) Status() games.Status {
	return games.Status{Turn: 7, Waits: []games.Wait{{Seat: 1}}}
}

func TestAGameThatIsStuckIsReported(t *testing.T) {
	t.Parallel()
	_, err := simulate.Run(t.Context(), simulate.Plan{Game: dithering{Game: trashed.Game}, Setup: games.Setup{Players: 2}, Games: 1, Seed: 4})
	if got := fmt.Sprint(err); got != "game 1 of seed 4: the game was stuck in turn 7" {
		t.Errorf("got: %s", got)
	}
}
