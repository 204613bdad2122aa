package deck_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func rowOf(line string) deck.Row { return deck.RowOf(strings.Split(line, ",")) }

func TestMistakesAreAlsoPutInTheEditorsWords(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"X,item,1":                            "“item” is not a kind of card. Choose one from the list",
		"X,keeper,1,,,,flee":                  "“flee” is not a moment at which a card can be played. Choose one from the list",
		"X,scrap,1,,,,when drawn,lose a life": "“when drawn” seems to mean “As soon as it is drawn” | “lose a life” seems to mean “Lose 1 HP”",
		"X,scrap,1,,,,,gain 2 hp":             "“Gain 2 HP” is understood, and only needs accepting",
		"X,keeper,1,,,,cops,block":            "“block” seems to mean “The cops ignore you”",
		"X,keeper,1,,,,free,block":            "“Cancel it” does not go with this kind of card, played at this moment",
		"X,keeper,1,,,,tithe,ignore the cops": "“The cops ignore you” does not go with this kind of card, played at this moment",
		"X,keeper,1,,,,cops,steal_hand 1":     "“Steal from a hand” does not go with this kind of card, played at this moment",
		"X,keeper,1,,,,free,draw 6":           "“draw 6” needs a number from 1 to 5",
		"X,keeper,1,,,,free,jump":             "“jump” is not in the list of effects. Choose one that is",
		"X,keeper,1,,,,,hp 1":                 "choose when the card is played",
		"X,blessing,1,,,,cops":                "a blessing can have copies only at the Altar | choose what the card does",
	} {
		_, mistakes := rowOf(line).Card()
		var got []string
		for _, m := range mistakes {
			got = append(got, m.Plain)
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%s: %q", line, got)
		}
	}
}

func TestOnlyACellWithOneMeaningThatFitsIsPutRight(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"X,keper,1,,,,start of fight,+1 dice": "X,keeper,1,,,,fight_start,fight_dice 1",
		"X,scrap,1,,,,,heal 2,take 3 damage":  "X,scrap,1,,,,,hp 2,hp -3",
		"X,keeper,1,,,,any time,steal a card": "X,keeper,1,,,,free,steal a card",
		"X,keeper,1,,,,tithe,ignore the cops": "X,keeper,1,,,,tithe,ignore the cops",
		"X,keeper,1,,,,free,end your turn":    "X,keeper,1,,,,free,end your turn",
	} {
		if got := rowOf(typed).AsMeant(); got != rowOf(want) {
			t.Errorf("%s is taken for %q", typed, got.Cells())
		}
	}
}

func TestOneMistakeHidesNeitherTheRestOfItsRowNorLaterWarnings(t *testing.T) {
	t.Parallel()
	expectRefusal(t, plus("X,keper,two,,,,start of fight,+1 dice"), "column B", "column C", `"fight_start"?`, `"fight_dice 1"?`)
	_, warnings, _ := deck.Read([]byte(deck.Default + strings.Repeat("X,keper,1\n", 20) + "Ghost,keeper,0"))
	if want := []string{`Row 55 has no copies in any deck, so "Ghost" was left out.`}; !slices.Equal(warnings, want) {
		t.Errorf("got %q", warnings)
	}
}
