package phrase

import (
	"strings"
	"testing"
)

func TestSecondThoughtIn(t *testing.T) {
	for text, want := range map[string]string{
		"No wait":                        "No wait",
		"0 of 4 stashed… Actually B":     "Actually B",
		"Your hand: nothing I DON’T":     "I DON’T",
		"Bakery nvm":                     "nvm",
		"next to the Altar <-- nope":     "nope",
		"No road leads there":            "",
		"The waiter is not asleep":       "",
		"Bo: 3 HP, at the Bowling Alley": "",
	} {
		if got := SecondThoughtIn(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzSecondThoughtIn(f *testing.F) {
	f.Add("Sorry, I meant B’s\xff")
	f.Fuzz(func(t *testing.T, text string) {
		if found := SecondThoughtIn(text); !strings.HasSuffix(text, found) || SecondThoughtIn(found) != found {
			t.Errorf("%q is no second thought at the end of %q", found, text)
		}
	})
}
