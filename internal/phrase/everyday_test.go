package phrase_test

import (
	"slices"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/internal/phrase"
)

// expectAmong reads each text with only some choices legal.
func expectAmong(t *testing.T, book games.Phrasebook, legal []games.Choice, cases map[string]string) {
	t.Helper()
	x := phrase.NewLexicon(book, 1, players)
	for typed, want := range cases {
		if got := readAll(x, typed, phrase.Mail{Printed: legal, Commands: commands}, phrase.Now{Choices: legal}); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func offering(moves ...games.Move) (legal []games.Choice) {
	for _, move := range moves {
		legal = append(legal, games.Choice{Move: move, Label: string(move)})
	}
	return legal
}

func TestAWastefulMoveIsNeverOfferedAsAGuess(t *testing.T) {
	legal := append(offering("dig", "skitch squat", "end"), games.Choice{Move: "trash booze for nothing", Label: "Trash booze for nothing", Minor: true})
	expectAmong(t, lordsBook(t, ""), legal, map[string]string{
		"Should I go home and put my booze away?": "<hint>",
		"Should I dig and then end?":              "<hint>",
		"put my booze away":                       "!",
		"bin the booze":                           "(trash booze for nothing?)",
	})
}

func TestEverydayWordsForTrashLords(t *testing.T) {
	book := lordsBook(t, "")
	expectAmong(t, book, offering("dig", "skitch squat", "trash smokes", "end"), map[string]string{
		"skitch to the squad":                 "skitch squat",
		"hello to the squad":                  "",
		"drop me off at home":                 "skitch squat",
		"dig b4 they come":                    "dig",
		"lol I totally dig that hat":          "",
		"I am done, the next person can play": "end",
		"What is the Altar for?":              "[Altar]",
		"What on earth is HP?":                "[HP]",
		"what is a crusty":                    "[Crusty]",
		"What's the bakery good for?":         "[Dumpster]",
	})
	expectAmong(t, book, offering("discard snax", "discard dope"), map[string]string{
		"I can live without the dope":     "discard dope",
		"I can't do without the dope":     "(discard snax?)",
		"I cannot live without my snacks": "",
	})
}

func TestEverydayWordsForTrashed(t *testing.T) {
	book := trashed.Game.Phrasebook(games.Setup{Players: len(players)})
	expectAmong(t, book, offering("wild 2", "wild 3", "wild 4"), map[string]string{
		"wild into slot for":                "wild 4",
		"Put it in slot too please":         "wild 2",
		"What does the question mark mean?": "[A face-down card]",
		"What is a slot?":                   "[Your row]",
	})
	expectAmong(t, book, offering("draw", "take"), map[string]string{
		"Leave the one where it is. I'll draw.":   "draw",
		"Leave the seven where it is. I'll draw.": "draw",
		"Thank you for leaving me the 7":          "",
	})
}

func TestQuestionsThatNothingAnswersAreKept(t *testing.T) {
	script := plainLexicon().Read("draw\n\nDi\n\nP.S. Are you coming on Sunday?", plainMail())
	if got := script.Questions(); !slices.Equal(got, []string{"Are you coming on Sunday?"}) {
		t.Errorf("got %q", got)
	}
}
