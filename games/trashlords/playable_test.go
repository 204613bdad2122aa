package trashlords

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// Random players hold every card and tick every "ask me". Each card of the
// whole vocabulary must then come to be offered.
func TestEveryCardOnHoldCanStillBePlayed(t *testing.T) {
	t.Parallel()
	rows := []string{deck.Default}
	for i, reaction := range reactionEffects {
		rows = append(rows, fmt.Sprintf("Keeper %d,keeper,1,1,1,0,%s,%s", i, reaction[0], reaction[1]))
	}
	for i, effect := range freeEffects {
		rows = append(rows, fmt.Sprintf("Free %d,keeper,1,0,0,0,free,%s", i, effect))
	}
	file := strings.ReplaceAll(strings.Join(rows, "\n"), "#", "1")
	setup, err := Game.Prepare(games.Setup{Players: 4, Deck: file, Options: games.Settings{"vacant_lot": "on"}})
	if err != nil {
		t.Fatal(err)
	}
	orders, unoffered := everyAskMe("on"), map[games.Move]bool{}
	for _, f := range Faces(setup) {
		orders["card."+f.Word] = "hold"
		if f.Trigger == deck.Free || f.Trigger.IsReaction() {
			unoffered[playCard.move(f.Word)] = true
		}
	}
	for seed := 0; seed < 200 && len(unoffered) > 0; seed++ {
		hidden := games.Hidden{Chance: games.Seed{byte(seed)}, Orders: slices.Repeat([]games.Settings{orders}, setup.Players)}
		r, position := rand.New(rand.NewPCG(uint64(seed), 0)), Game.Empty()
		outcome, err := position.Start(setup, hidden)
		for err == nil && position.Apply(outcome) == nil && position.Status().Result == nil {
			seat := position.Status().Waits[0].Seat
			prompt, _ := position.Ask(seat, nil)
			for _, choice := range prompt.Choices {
				delete(unoffered, choice.Move)
			}
			outcome, err = position.Play(seat, prompt.Choices[r.IntN(len(prompt.Choices))].Move, hidden)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(unoffered) > 0 {
		t.Errorf("never offered: %q", slices.Sorted(maps.Keys(unoffered)))
	}
}

func TestTheBotWaitsWithAStrongCardAndTheAdvisedTurnPlaysIt(t *testing.T) {
	t.Parallel()
	heist := Face{Word: "heist", Name: "Heist", Kind: deck.Keeper, Trigger: deck.Free}
	if err := heist.Effects.UnmarshalText([]byte("steal_hand 5 then steal_stash 4 then actions 5")); err != nil {
		t.Fatal(err)
	}
	v := botSight(t, Altar, "", "")
	v.Players[0].Hand, v.Players[0].HandSize = []Face{heist}, 1
	if move := (rules{}).Advise(v, games.Prompt{}, nil); move.Verb() != skitch.move() {
		t.Errorf("with nothing to steal, the bot plays %q", move)
	}
	v.Players[1].StashSize = 3
	if move := (rules{}).Advise(v, games.Prompt{}, nil); move != "play heist" {
		t.Errorf("with a stash to steal, the bot plays %q", move)
	}
	advised := rules{}.Purposes(v, nil, nil)[0]
	course, _ := games.ReadCourse[course](advised.Course)
	if advised.First != "play heist" || len(course.Steps) != 1 {
		t.Errorf("the advised turn is %+v", advised)
	}
}
