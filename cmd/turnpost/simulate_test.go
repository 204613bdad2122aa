package main

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestSimulatePrintsJSONForScripts(t *testing.T) {
	t.Parallel()
	for game, ending := range map[string]string{"trashed": "rounds", "trashlords": "summon"} {
		r := simulated(t, game, "--players", "4", "--games", "3")
		if r.Games != 3 || r.MedianTurns == 0 || r.MedianHandoffs == 0 || r.Endings[ending] != 3 ||
			len(r.WinsBySeat) != 4 || r.WinsBySeat[0]+r.WinsBySeat[1]+r.WinsBySeat[2]+r.WinsBySeat[3] != 3 {
			t.Errorf("%s: %+v", game, r)
		}
	}
}

func TestSimulateUsesTheDeckAndOptions(t *testing.T) {
	t.Parallel()
	deadly := deckFile(t, deck.Default+"Anvil,scrap,300,300,300,0,drawn,hp -5")
	if r := simulated(t, "trashlords", "--games", "4", "--deck", deadly); r.Endings["survivor"] != 4 {
		t.Errorf("a deadly deck: %+v", r)
	}
	r := simulated(t, "trashlords", "--games", "4", "--option", "max_turns=3", "--option", "layout=squat-bakery, bakery-bowling, bowling-altar, bakery-clinic")
	if r.Endings["draw"] != 4 || r.MedianTurns != 3 {
		t.Errorf("three turns: %+v", r)
	}
}

func TestSimulatePrintsAReportForPeople(t *testing.T) {
	t.Parallel()
	report := mustRun(t, "simulate", "trashlords", "--games", "2", "--seed", "5", "--option", "gutter_scum=on", "--deck", deckFile(t, deck.Default+"Sock,keeper,1"))
	for _, want := range []string{"Trash Lords, 3 players, 2 games (seed 5)\nWith your own deck; gutter_scum=on\n", "Hand-offs", "Endings", "Wins by seat", "the default deck's", "Sock does nothing, and says so."} {
		if !strings.Contains(report, want) {
			t.Errorf("no %q in:\n%s", want, report)
		}
	}
}

func TestSimulateRefuses(t *testing.T) {
	t.Parallel()
	scarce := deckFile(t, strings.Replace(deck.Default, "Dope,dope,0,2,5", "Dope,dope,0,2,2", 1))
	for want, args := range map[string][]string{
		"choose from":                    {"poker"},
		"takes 3 to 5 players":           {"trashlords", "--players", "2"},
		"this table has 0":               {"trashed", "--players", "0"},
		"--games must be from 1":         {"trashed", "--games", "0"},
		"needs an equals sign":           {"trashed", "--option", "rounds"},
		`no setting called "round"`:      {"trashed", "--option", "round=1"},
		"Trashed has no deck file":       {"trashed", "--deck", scarce},
		"5 players need at least 5 dope": {"trashlords", "--players", "5", "--deck", scarce},
		"row 35, column B":               {"trashlords", "--deck", deckFile(t, deck.Default+"Sock,keper,1")},
	} {
		expectFailure(t, 1, want, append([]string{"simulate", "--json"}, args...)...)
	}
	expectFailure(t, 2, "--games", "simulate", "trashed", "--games", "many")
}

func TestSimulateCanBeInterrupted(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out, errs strings.Builder
	if code := run(ctx, []string{"simulate", "trashed"}, terminal{&out, &errs}); code != 1 || out.Len() > 0 || !strings.Contains(errs.String(), "stopped") {
		t.Errorf("exit %d, output %q and error %q", code, &out, &errs)
	}
}

func TestALongSimulationShowsABar(t *testing.T) {
	t.Parallel()
	var errs strings.Builder
	bar := newProgress(&errs, 1000)
	bar.next = time.Time{} // as if it had run for a while
	bar.show(500)
	if want := fmt.Sprintf("[%-30s] 500 of 1000 games\n", strings.Repeat("#", 15)); errs.String() != want {
		t.Errorf("got %q, want %q", &errs, want)
	}
}
