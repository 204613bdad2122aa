package trashlords

import "testing"

// Stored moves name cards by these words, so they can never change.
func TestTheStemOfACardsName(t *testing.T) {
	for name, want := range map[string]string{
		"Hi-Vis Vest and Clipboard": "hi-vis-vest-and-clipboard", " =1+1! ": "1-1", "it's": "its", "Rock ’n’ Roll": "rock-n-roll",
		"Ünï  Çödé": "ünï-çödé", "İx": "ix", "???": "", "' a": "a", "a\xffb": "a-b",
	} {
		if got := stemOf(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
