package deck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// suggestion is what follows "Did you mean" in a row's mistake, or "".
func suggestion(t *testing.T, row string) string {
	t.Helper()
	_, _, err := deck.Read([]byte(plus(row)))
	if err == nil {
		t.Fatalf("%s was accepted", row)
	}
	_, meant, _ := strings.Cut(err.Error(), "Did you mean ")
	meant, _, _ = strings.Cut(meant, "\n")
	return strings.TrimSuffix(meant, "?")
}

func TestEverydayEffectsGetTheDecksWords(t *testing.T) {
	t.Parallel()
	for _, test := range [][3]string{
		{"drawn", "lose 1 hp", "hp -1"},
		{"drawn", "You lose two hit points.", "hp -2"},
		{"drawn", "loose a life", "hp -1"},
		{"drawn", "-1 HP", "hp -1"},
		{"drawn", "take 3 damage", "hp -3"},
		{"drawn", "heal 2", "hp 2"},
		{"drawn", "+2 health", "hp 2"},
		{"drawn", "draw two cards", "draw 2"},
		{"drawn", "Draw a card", "draw 1"},
		{"drawn", "discard a random card", "discard 1 random"},
		{"drawn", "discard 2", "discard 2 choice"},
		{"drawn", "everyone passes a card left", "pass 1 all choice"},
		{"drawn", "roll 2 dice for cops", "cop_roll 2"},
		{"drawn", "go back to the squat and end your turn", "move squat then end_turn"},
		{"drawn", "lose 1 hp, then draw 2", "hp -1 then draw 2"},
		{"drawn", "hp 1 and draw 1", "hp 1 then draw 1"},
		{"free", "+1 action", "actions 1"},
		{"free", "more actions 2", "actions 2"},
		{"free", "an extra action", "actions 1"},
		{"free", "Skitch to any venue", "move any"},
		{"free", "steal a card from a player's hand", "steal_hand 1"},
		{"free", "rob stash 2", "steal_stash 2"},
		{"fight_start", "+1 dice", "fight_dice 1"},
		{"fight_start", "roll an extra die", "fight_dice 1"},
		{"fight_damage", "block", "cancel"},
		{"fight_damage", "take no damage", "cancel"},
		{"attacked", "avoid the fight", "avoid_fight"},
		{"attacked", "cancel", "avoid_fight"},
		{"cops", "roll again", "reroll"},
		{"tithe", "skip your tithe", "cancel"},
	} {
		trigger, typed, want := test[0], test[1], test[2]
		if got := suggestion(t, rowWith(fmt.Sprintf("%s,%q", trigger, typed))); got != `"`+want+`"` {
			t.Errorf("%q suggests %s, want %q", typed, got, want)
		}
		mustRead(t, plus(rowWith(trigger+","+want)))
	}
}

func TestASuggestionNamesWhatElseItNeeds(t *testing.T) {
	t.Parallel()
	for cells, want := range map[string]string{
		"free,+1 dice":              `"fight_dice 1" with the trigger "fight_start"`,
		"tithe,ignore the cops":     `"cancel" with the trigger "cops"`,
		",heal 2":                   `"hp 2" with the trigger "free"`,
		"free,go home and end turn": `"move squat then end_turn" with the kind "scrap"`,
		"free,steal 2 cards":        `"steal_hand 2" or "steal_stash 2"`,
	} {
		if got := suggestion(t, rowWith(cells)); got != want {
			t.Errorf("%s suggests %s, want %s", cells, got, want)
		}
	}
}

func TestEverydayTriggersAndKindsGetTheDecksWords(t *testing.T) {
	t.Parallel()
	for cells, want := range map[string]string{
		"keeper,1,,,,start of fight":       "fight_start",
		"keeper,1,,,,before a fight":       "fight_start",
		"keeper,1,,,,when attacked":        "attacked",
		"keeper,1,,,,when you take damage": "fight_damage",
		"keeper,1,,,,police":               "cops",
		"keeper,1,,,,on death":             "would_die",
		"keeper,1,,,,stash is robbed":      "stash_theft",
		"keeper,1,,,,any time":             "free",
		"keeper,1,,,,none":                 "never",
		"scrap,1,,,,on draw":               "drawn",
		"food,1":                           "snax",
		"Keepers,1":                        "keeper",
	} {
		if got := suggestion(t, "X,"+cells); got != `"`+want+`"` {
			t.Errorf("%s suggests %s, want %q", cells, got, want)
		}
	}
}

func TestNothingIsSuggestedThatWouldBeAnotherCard(t *testing.T) {
	t.Parallel()
	var rows []string
	for _, effect := range []string{
		"deal 1 damage", "everyone loses 1 hp", "opponent loses 1 hp", "steal 1 hp", "heal to 3 hp", "heal 9", "heal", "lose 1 action",
		"-1 dice", "discard your hand", "pass a card right", "skip your turn", "take another turn", "move 2", "go to the altar",
		"draw 2 if you are at the bakery", "gain 1 hp for 2 turns", "draw 1.5 cards", "lose 1 hp or draw a card", "teleport", "swap hands",
		"fight_dice 1", "win", "cancel", "don't lose 1 hp", "point the lord at anyone",
	} {
		rows = append(rows, rowWith("free,"+effect))
	}
	for _, trigger := range []string{"end of fight", "start of turn", "flee", "attack", "when you attack", "fight", "always", "after a fight"} {
		rows = append(rows, "X,keeper,1,,,,"+trigger)
	}
	for _, row := range append(rows, "X,weapon,1", "X,item,1", "X,rope,1", rowWith("tithe,hp 1")) {
		if got := suggestion(t, row); got != "" {
			t.Errorf("%s suggests %s", row, got)
		}
	}
}
