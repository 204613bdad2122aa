package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func deckFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "our deck.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectFailure wants nothing on standard output, where a script would take it for a result.
func expectFailure(t *testing.T, wantCode int, want string, args ...string) {
	t.Helper()
	if stdout, stderr, code := turnpost(t, args...); code != wantCode || stdout != "" || !strings.Contains(stderr, want) {
		t.Errorf("%q: exit %d, output %.80q and error %q; want exit %d and %q", args, code, stdout, stderr, wantCode, want)
	}
}

func TestDeckCommandsPrintTheCleanForm(t *testing.T) {
	t.Parallel()
	messy := "\ufeffOur deck\r\n\r\n" + strings.NewReplacer("\n", "\r\n", "_", " ", ",0,", ",,").Replace(strings.ToUpper(deck.Default))
	for _, args := range [][]string{
		{"deck", "print", "trashlords"},
		{"deck", "print", "Trash Lords"},
		{"deck", "check", deckFile(t, deck.Default)},
		{"deck", "check", deckFile(t, messy)},
	} {
		if stdout, stderr, code := turnpost(t, args...); code != 0 || stdout != deck.Default || stderr != "" {
			t.Errorf("%q: exit %d, error %q and output\n%s", args, code, stderr, stdout)
		}
	}
}

func TestDeckCheckKeepsWarningsOutOfTheDeck(t *testing.T) {
	t.Parallel()
	stdout, stderr, code := turnpost(t, "deck", "check", deckFile(t, deck.Default+"=Sock,keeper,2"))
	if code != 0 || stdout != deck.Default+"'=Sock,keeper,2,0,0,0,never,,,\n" || stderr != "warning: The deck has 66 cards, where the boxed game has 64.\n" {
		t.Errorf("exit %d, error %q and output\n%s", code, stderr, stdout)
	}
}

func TestDeckCommandsRefuse(t *testing.T) {
	t.Parallel()
	expectFailure(t, 1, "our deck.csv cannot be used:\n"+`row 35, column B (kind): "keper" is not a word that goes here. Did you mean "keeper"?`,
		"deck", "check", deckFile(t, deck.Default+"Sock,keper,1"))
	expectFailure(t, 1, "limit of 1 MB", "deck", "check", deckFile(t, deck.Default+strings.Repeat("\n", games.MaxDeckBytes)))
	expectFailure(t, 1, "limit of 1000 cards", "deck", "check", deckFile(t, deck.Default+"Sock,keeper,1000000000"))
	expectFailure(t, 1, "damaged or incomplete", "deck", "check", deckFile(t, "PK\x03\x04"))
	expectFailure(t, 1, "nowhere.csv", "deck", "check", filepath.Join(t.TempDir(), "nowhere.csv"))
	expectFailure(t, 1, "Trashed has no deck file", "deck", "print", "trashed")
	expectFailure(t, 1, "choose from", "deck", "print", "poker")
	expectFailure(t, 2, "--help", "deck", "check")
}
