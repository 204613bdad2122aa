package trashlords

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/gametest"
)

var (
	advisedGames = flag.Int("advised-games", 400, "how many games a player who always takes A plays")
	advisedSeed  = flag.Int("advised-seed", 0, "the seed of the first of them")
)

func TestAlwaysTakingA(t *testing.T) {
	t.Parallel()
	a := gametest.TakeAdvice(t, Game, games.Setup{Players: 4}, *advisedSeed, *advisedGames)
	t.Logf("%.3f replies a turn; won %d of %d games (%.1f%%)", a.RepliesPerTurn(), a.Wins, a.Games, 100*a.WinRate())
	if a.RepliesPerTurn() > 1.5 || a.WinRate() < 0.2 {
		t.Error("want at most 1.5 replies a turn, and at least 20% of the wins")
	}
}

func TestWhatIsAdvised(t *testing.T) {
	t.Parallel()
	const full = "snax smokes dope booze"
	for _, test := range []struct {
		at          Venue
		hand, stash string
		want        string
	}{
		{Squat, "", "smokes dope booze", "Look for snax: go to the Bakery, dig up to 3 times, and end; but once you find snax, head for the Squat to stash, then for the Altar"},
		{Bakery, "", "dope", "Look for snax: dig up to 4 times, and end; but once you find a thing you need, head for the Bowling Alley to dig once"},
		{Squat, "", "snax booze", "Look for dope: go to the Discount Clinic, dig up to 3 times, and end; but once you find a thing you need, head towards the Bowling Alley"},
		{Bowling, "booze", "", "Look for smokes: dig up to twice, go to the Bakery, dig once, and end"},
		{Clinic, "dope smokes", "", "Stash your finds: go to the Squat, stash smokes and dope, go to the Bakery, dig once, and end"},
		{Bowling, "one-damp-mitten", full, "Seek a Summon: go to the Altar, sacrifice One Damp Mitten, summon if you can, or else go to the Bowling Alley, dig once, and end"},
		{Bakery, "snax summon holy-zoomies", "smokes dope booze", "Win the game: play Holy Zoomies, go to the Squat, stash snax, go to the Altar and summon"},
	} {
		p := rules{}.Purposes(botSight(t, test.at, test.hand, test.stash), nil, nil)[0]
		if got := p.Title + ": " + p.Does; got != test.want {
			t.Errorf("at %s with %q:\n got %s\nwant %s", test.at, test.hand, got, test.want)
		}
	}
}

// unsaid returns what a purpose's words fail to say about a move that it makes, or "".
func unsaid(p games.Purpose, o *option) string {
	card := cmp.Or(o.card, &Face{})
	does := strings.ToLower(p.Does)
	wanted := map[verb]string{
		dig: "dig", stash: "stash", sacrifice: "sacrifice", summon: "summon", panhandle: "panhandle",
		trash: "trash " + card.Word, playCard: strings.ToLower(card.Name), fightOn: "fight", stay: "fight",
	}[o.verb]
	switch {
	case !strings.Contains(does, wanted):
		return wanted
	case o.risk > 0 && !strings.Contains(p.Risk, "cops"):
		return "the risk of cops"
	case o.fights && !strings.Contains(does, "fight"):
		return "the fight"
	}
	return ""
}

func TestPurposesDoOnlyWhatTheySay(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		lot := []string{"off", "on"}[seed%2]
		setup, err := Game.Prepare(games.Setup{Players: 3 + seed%3, Options: games.Settings{"vacant_lot": lot, "max_turns": "60"}})
		if err != nil {
			t.Fatal(err)
		}
		position, hidden, r := Game.Empty(), games.Hidden{Chance: games.Seed{byte(seed)}}, rand.New(rand.NewPCG(uint64(seed), 0))
		chosen, turn := map[games.Seat]games.Purpose{}, 0
		for outcome, err := position.Start(setup, hidden); ; {
			if err != nil || position.Apply(outcome) != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			status := position.Status()
			if status.Result != nil {
				break
			} else if status.Turn != turn {
				turn = status.Turn
				clear(chosen)
			}
			seat := status.Waits[0].Seat
			v, p := position.View(seat).(View), chosen[seat]
			if _, _, goesOn := position.Pursue(seat, p.Course); !goesOn {
				if p.Course != "" && v.Question == nil {
					t.Errorf("seed %d: %q stopped with no question to answer", seed, p)
				}
				all := position.PurposesOf(v, nil, nil)
				p = all[r.IntN(len(all))]
			}
			var move games.Move
			move, p.Course, _ = position.Pursue(seat, p.Course)
			chosen[seat] = p
			o, _ := v.options().named(move)
			if missing := unsaid(p, o); missing != "" {
				t.Errorf("seed %d: %q (%s) played %q, and did not mention %s", seed, p, p.Risk, move, missing)
			}
			outcome, err = position.Play(seat, move, hidden)
		}
	}
}

// Every page and API answer that has a prompt works its purposes out.
func BenchmarkPurposes(b *testing.B) {
	v := botSight(b, Bowling, "snax one-damp-mitten", "smokes")
	for b.Loop() {
		rules{}.Purposes(v, nil, nil)
	}
}
