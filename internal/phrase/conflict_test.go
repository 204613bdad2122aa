package phrase_test

import (
	"slices"
	"testing"

	"github.com/turnpost/turnpost/games"
)

func TestALetterOrANumberThatDisagreesWithItsWordsIsAskedAbout(t *testing.T) {
	mail := plainMail()
	mail.Purposes = lettered(purposes[0], purposes[1], games.Purpose{Letter: "C", Title: "Pick a fight", First: "trash booze p2"})
	expect(t, plainLexicon(), mail, map[string][]string{
		"(option A?)": {"A. Stash your finds", "A - stash your finds", "A (stash your finds)", "A\nB", "A\n\nC"},
		"(option B?)": {"Stash your finds (A)", "B, look for snax"},
		"(option C?)": {"C, trash booze at Bob"},
		"(end?)":      {"1. End your turn", "2 - end"},
		"A":           {"A - look for snax", "Look for snax (A)"},
		"C":           {"C, trash booze at Bo", "B\n\nP.S. Actually make it C", "B\nThanks\nPS: actually make it C"},
		"draw":        {"1. draw"},
		"take|end":    {"1. take\n2. end"},
	})
}

func TestWordsThatDoNothingWhereTheyStandAreNamed(t *testing.T) {
	for typed, want := range map[string][]string{
		"draw\nThanks!\nsay good luck":                           {"say good luck"},
		"draw\n\nDi\nPS say good luck all":                       {"say good luck all"},
		"say Happy new year!\nHope the kids are well.\ndraw":     {"Hope the kids are well."},
		"Hope the kids are well.\nsay Happy new year!\nThanks\n": nil,
		"draw\nThanks\nUnsubscribe":                              nil,
		"draw\n\nDi\nSay no to plastic":                          nil,
	} {
		script := plainLexicon().Read(typed, plainMail())
		if got := slices.Concat(script.BelowSignOff(), script.UnsaidLines()); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
