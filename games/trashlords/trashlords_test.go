package trashlords

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/gametest"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/tests/golden"
)

var scenarios = os.DirFS("testdata/rules")

func readManual(t *testing.T) string {
	t.Helper()
	document, err := os.ReadFile("../../docs/trashlords.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(document)
}

func TestRules(t *testing.T) {
	gametest.Scenarios(t, Game, scenarios, newStage)
}

func TestEveryRuleIsPinned(t *testing.T) {
	gametest.Pinned(t, readManual(t), "TL", scenarios)
}

// A card is used by a scenario that deals it out and then checks the story for its name.
func TestEveryDefaultCardIsUsed(t *testing.T) {
	texts := gametest.Texts(t, scenarios)
	for i, face := range facesOf(deck.Standard, 3) {
		dealt := regexp.MustCompile(`(?m)^given .* ` + face.Word + `\b`)
		told := regexp.MustCompile(`(?m)^(told|story) .*` + regexp.QuoteMeta(face.Name))
		used := func(gutterScum bool) bool {
			return slices.ContainsFunc(texts, func(text string) bool {
				return dealt.MatchString(text) && told.MatchString(text) && strings.Contains(text, "option gutter_scum on") == gutterScum
			})
		}
		if !used(false) {
			t.Errorf("no scenario uses %s", face.Name)
		}
		if deck.Standard[i].Gutter != nil && !used(true) {
			t.Errorf("no scenario uses %s with Gutter Scum", face.Name)
		}
	}
}

func TestEverySettingIsDocumentedAndUsed(t *testing.T) {
	manual, texts := readManual(t), strings.Join(gametest.Texts(t, scenarios), "")
	for _, f := range slices.Concat(Game.Info().Options, orderFields) {
		if !strings.Contains(manual, "`"+f.Key+"`") {
			t.Errorf("the manual leaves out %s", f.Key)
		}
		if !regexp.MustCompile(`(?m)^(option|order p\d) ` + f.Key + ` `).MatchString(texts) {
			t.Errorf("no scenario sets %s", f.Key)
		}
	}
}

func TestTranscripts(t *testing.T) {
	const seed = 1311
	setup := games.Setup{Players: 4, Options: games.Settings{"vacant_lot": "on", "max_turns": "40"}}
	golden.Check(t, "testdata/transcripts/seat1.txt", gametest.RandomTranscript(t, Game, setup, seed, 1))
	golden.Check(t, "testdata/transcripts/spectator.txt", gametest.RandomTranscript(t, Game, setup, seed, games.Spectator))
}
