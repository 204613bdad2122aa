package mailread_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnpost/turnpost/internal/mailread"
)

func TestEndingsOfQuotedLines(t *testing.T) {
	type endings = []mailread.Ending
	added := func(text, choice string) endings { return endings{{Text: text, Look: mailread.Added, Choice: choice}} }
	full := strings.Repeat("so ", 20)
	for lines, want := range map[string]endings{
		"B. Dig: twice. this one":                           added("this one", "B"),
		"B. Dig: twice.\nRisk: none. (Advised) Yes.":        added("Yes.", "B"),
		"B. Dig: twice.\nhttps://example.net/t?purpose=B x": added("x", "B"),
		"B. Dig: twice.<https://example.net/t> <-- yes":     added("<-- yes", "B"),
		"*B. Dig:* twice.\n*Risk: none.* yes":               added("yes", "B"),
		"Your turn. Dig":                                    added("Dig", ""),
		"Or play one move: 2":                               added("2", ""),
		"Your turn. No hurry.":                              {{Text: "No hurry.", Look: mailread.Sentence}},
		"It is " + full + "late. A\nturn has 48 hours.":     {{Text: "A turn has 48 hours.", Look: mailread.Sentence}},
		"Wild ? 5":        {{Text: "Wild ? 5", Look: mailread.Row}},
		"- Bo: “Ha. dig”": nil,
		"- Bo: “" + full + "ha” dig\nand end”": nil,
	} {
		ours := "[Turnpost] Your turn\n\n" + lines + "\n\n1. Draw a card\n\nSent by Turnpost.\n"
		want = append(slices.Clone(want), mailread.Ending{Text: "Draw a card", Look: mailread.Label, Choice: "1"})
		for _, body := range []string{outlookHead + ours, "\n" + wrote + "\n" + quote("> ", ours)} {
			if diff := cmp.Diff(want, read(t, envelope+plain("dig"+body), marks).Endings); diff != "" {
				t.Errorf("%q: %s", body, diff)
			}
		}
	}
}
