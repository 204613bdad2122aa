package simulate_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/simulate"
)

var equalSeeds = flag.Int("equal-seeds", 4, "how many seeds the deck of equal cards is played with")

const heist = "steal_hand 5 then steal_stash 4 then actions 5"

func tryDeck(t *testing.T, file string, players, count int, seed uint64) simulate.Report {
	t.Helper()
	return mustSimulate(t, simulate.Plan{Game: trashlords.Game, Setup: games.Setup{Players: players, Deck: file}, Games: count, Seed: seed})
}

func cardNamed(r simulate.Report, name string) simulate.Card {
	return r.Cards[slices.IndexFunc(r.Cards, func(c simulate.Card) bool { return c.Name == name })]
}

func namesOf(cards []simulate.Card) (names []string) {
	for _, c := range cards {
		names = append(names, c.Name)
	}
	return names
}

// expectHeistFirst checks that no card but the Summon comes near the Heist, which alone is named.
func expectHeistFirst(t *testing.T, r simulate.Report) {
	t.Helper()
	rest := slices.DeleteFunc(slices.Clone(r.Cards), func(c simulate.Card) bool { return c.Name == "Summon" })
	if first, second := rest[0], rest[1]; first.Name != "Heist" || first.Edge-first.EdgeNoise < second.Edge || first.PlayRate() < 0.9 {
		t.Errorf("the strongest cards are %+v and %+v", first, second)
	}
	if named := namesOf(r.Named(simulate.TooStrong)); !slices.Equal(named, []string{"Heist"}) {
		t.Errorf("the report calls %q too strong", named)
	}
}

func TestAHeistIsTheStrongestCardButForTheSummon(t *testing.T) {
	t.Parallel()
	r := tryDeck(t, deck.Default+"Heist,keeper,1,0,0,0,free,"+heist, 4, 4000, 1)
	expectHeistFirst(t, r)
	if top := namesOf(r.Cards[:2]); !slices.Contains(top, "Summon") {
		t.Errorf("the top two are %q", top)
	}
}

func TestAHeistIsFoundOutHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	for _, written := range []string{"keeper,0,0,1,0,free", "blessing,0,0,0,1,free", "scrap,0,1,0,0,drawn"} {
		for players := 3; players <= 5; players++ {
			t.Run(fmt.Sprint(written, "/", players), func(t *testing.T) {
				t.Parallel()
				expectHeistFirst(t, tryDeck(t, deck.Default+"Heist,"+written+","+heist, players, 500, 1))
			})
		}
	}
}

func TestNoDefaultCardIsDeadUnlessItSaysSo(t *testing.T) {
	t.Parallel()
	for players := 3; players <= 5; players++ {
		r := tryDeck(t, "", players, 1500, 1)
		if named := r.Named(simulate.TooStrong, simulate.Dead); len(named) > 0 {
			t.Errorf("%d players: %+v", players, named)
		}
		for _, c := range r.Cards {
			if useless := c.Verdict == simulate.Useless; useless != (c.Played == 0) || !useless && c.PlayRate() < 0.1 {
				t.Errorf("%d players: %+v", players, c)
			}
		}
		if summon := cardNamed(r, "Summon"); summon.Played != r.Endings["summon"] || r.Cards[0].Name != "Summon" {
			t.Errorf("%d players: %+v, after the endings %v", players, summon, r.Endings)
		}
	}
}

// Each pile has equal cards, but the piles differ: those who get to the Altar win more.
func TestADeckOfEqualCardsHasNoVerdicts(t *testing.T) {
	t.Parallel()
	rows := []string{"name,kind,d1,d2,d3,altar,trigger,effects", "a,snax,2,2,2", "b,smokes,2,2,2", "c,dope,2,2,2", "d,booze,2,2,2", "Summon,blessing,,,,1,summon,win"}
	for i := range 10 {
		rows = append(rows, fmt.Sprintf("Keeper %d,keeper,1,1,1,,free,actions 1", i), fmt.Sprintf("Blessing %d,blessing,,,,1,free,actions 2", i))
	}
	var cards, astray int
	for seed := range uint64(*equalSeeds) {
		r := tryDeck(t, strings.Join(rows, "\n"), 3, 100<<(seed%4), seed)
		if named := r.Named(simulate.TooStrong, simulate.Dead, simulate.Useless); len(named) > 0 {
			t.Errorf("seed %d: %+v", seed, named)
		}
		for _, c := range r.Cards {
			if strings.HasPrefix(c.Name, "Blessing") { // whose true worth is 0
				cards++
				if math.Abs(c.Worth) > c.WorthNoise {
					astray++
				}
			}
		}
	}
	t.Logf("%d of %d worths were further from 0 than their noise, where 1 in 20 should be", astray, cards)
	if astray*100 > cards*15 {
		t.Error("so the noise is understated")
	}
}

func TestOrdinaryCardsAreNotCalledStrongAmongDeadlyOnes(t *testing.T) {
	t.Parallel()
	r := tryDeck(t, deck.Default+"Anvil,scrap,6,6,6,0,drawn,hp -5", 3, 2000, 1)
	if named := r.Named(simulate.TooStrong); len(named) > 0 || cardNamed(r, "Snax").Worth < 0.1 {
		t.Errorf("named %+v, with %+v", named, cardNamed(r, "Snax"))
	}
}

func TestDeadCardsAreNamedOnceThereAreGamesEnough(t *testing.T) {
	t.Parallel()
	file := deck.Default + "Poison,keeper,1,0,0,0,free,hp -1"
	if dead := namesOf(tryDeck(t, file, 4, 300, 1).Named(simulate.Dead)); !slices.Equal(dead, []string{"Poison"}) {
		t.Errorf("the dead cards are %q", dead)
	}
	if dead := tryDeck(t, file, 4, 20, 1).Named(simulate.Dead); len(dead) > 0 {
		t.Errorf("20 games were enough to name %+v", dead)
	}
}

func TestTheBotPlaysCardsThatItHasNeverSeen(t *testing.T) {
	t.Parallel()
	rows := []string{deck.Default}
	inventions := []string{
		"hp 5", "hp 2 then discard 1 choice", "draw 2", "draw 3 then hp -1", "steal_stash 1", "steal_stash 4", "steal_hand 5", "pass 2 all random",
		"move squat", "move any then actions 1", "move squat then steal_stash 1", "actions 5", "actions 3 then point_lord self", "discard 1 random then draw 3",
	}
	for _, effects := range inventions {
		rows = append(rows, fmt.Sprintf("%s,keeper,1,1,1,0,free,%[1]s", effects))
	}
	r := tryDeck(t, strings.Join(rows, "\n"), 4, 200, 1)
	for _, effects := range inventions {
		if c := cardNamed(r, effects); c.PlayRate() < 0.2 {
			t.Errorf("%q was played after %d of %d draws", effects, c.Played, c.Drawn)
		}
	}
}

func TestADeckIsComparedWithTheDefaultOne(t *testing.T) {
	t.Parallel()
	done := 0
	plan := simulate.Plan{
		Game: trashlords.Game, Setup: games.Setup{Players: 3, Deck: deck.Default + "Anvil,scrap,90,90,90,0,drawn,hp -5"}, Games: 20, Seed: 3,
		Cores: 1, Progress: func(n int) { done = n },
	}
	r, err := simulate.Compare(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	if r.Default.String() != tryDeck(t, "", 3, 20, 3).String() || done != 40 || plan.Compared() != 40 {
		t.Errorf("after %d games, the default deck's report is\n%s", done, r.Default)
	}
	if text := r.String(); !strings.Contains(text, fmt.Sprintf("survivor   100.0%%   (%d.0%%)", 5*r.Default.Endings["survivor"])) {
		t.Error(text)
	}
	plan.Setup.Deck = deck.Default
	if r, err = simulate.Compare(t.Context(), plan); err != nil || r.Default != nil || plan.Compared() != 20 {
		t.Errorf("the default deck was compared with itself (%v)", err)
	}
}

func TestARunThatHasHadEnoughReportsOnTheGamesSoFar(t *testing.T) {
	t.Parallel()
	plan := simulate.Plan{Game: trashlords.Game, Setup: games.Setup{Players: 3}, Games: 100_000, Seed: 1, Enough: func() bool { return true }}
	r := mustSimulate(t, plan)
	if r.Games == plan.Games || r.String() != tryDeck(t, "", 3, r.Games, 1).String() {
		t.Errorf("got\n%s", r)
	}
}
