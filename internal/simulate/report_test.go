package simulate

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
)

func TestTheReportForAPerson(t *testing.T) {
	t.Parallel()
	setup, err := trashlords.Game.Prepare(games.Setup{Players: 3, Options: games.Settings{"gutter_scum": "yes"}})
	if err != nil {
		t.Fatal(err)
	}
	won := func(ending string, seat games.Seat) games.Result {
		return games.Result{Ending: ending, Winners: []games.Seat{seat}}
	}
	report := summarise(Plan{Game: trashlords.Game, Seed: 9}, setup, []played{
		{result: won("summon", 3), first: 3, turns: 30, moves: 150, handoffs: 33},
		{result: won("summon", 1), first: 3, turns: 10, moves: 50, handoffs: 9},
		{result: games.Result{Ending: "draw"}, first: 1, turns: 200, moves: 900, handoffs: 240},
		{result: won("survivor", 1), first: 1, turns: 20, moves: 100, handoffs: 24},
		{result: won("summon", 1), first: 1, turns: 40, moves: 200, handoffs: 39},
	})
	want := `Trash Lords, 3 players, 5 games (seed 9)
With gutter_scum=on

Turns      30 in the median game; the longest took 200
Moves      150 in the median game
Hand-offs  33 in the median game; 1.15 a turn

Game length, in turns
  1 to 30     60.0%  ########################
  31 to 60    20.0%  ########
  61 to 90     0.0%
  91 to 120    0.0%
  121 to 150   0.0%
  151 to 180   0.0%
  181 to 210  20.0%  ########
  Half the games end by turn 30, and nine in ten by turn 200.

Endings
  draw        20.0%  ########
  summon      60.0%  ########################
  survivor    20.0%  ########

Wins by seat, in order of play
  first       60.0%  ########################
  second      20.0%  ########
  third        0.0%
  A fair share is 33.3%, give or take 41.3 by luck.
`
	if diff := cmp.Diff(want, report.String()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]int{3, 0, 1}, report.WinsBySeat); diff != "" {
		t.Error(diff)
	}
}

func TestLevelsTakeTurnsInEachSeat(t *testing.T) {
	plan := Plan{Bots: games.Levels()}
	for number, want := range []string{"[gentle normal expert]", "[expert gentle normal]", "[normal expert gentle]", "[gentle normal expert]"} {
		if got := fmt.Sprint(plan.seated(3, number)); got != want {
			t.Errorf("game %d seats %s", number, got)
		}
	}
}

func TestTheIntervalOfAShare(t *testing.T) {
	low, high := wilson(160, 400, z95)
	if got := fmt.Sprintf("%.3f to %.3f", low, high); got != "0.353 to 0.449" {
		t.Error(got)
	}
}
