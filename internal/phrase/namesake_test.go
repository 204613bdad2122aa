package phrase_test

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestOneOfTwoSnaxIsChosenByItsName(t *testing.T) {
	book := lordsBook(t, strings.Replace(deck.Default, "Snax,snax,5,1,1,0,,,,", "Bagel,snax,3,1,1,0,,,,\nStale Crisps,snax,2,0,0,0,,,,", 1))
	expectAmong(t, book, []games.Choice{
		{Move: "sacrifice snax", Label: "Sacrifice Bagel (snax)"},
		{Move: "sacrifice stale-crisps", Label: "Sacrifice Stale Crisps (snax)"},
		{Move: "end", Label: "End your turn"},
	}, map[string]string{
		"sacrifice snax":                "sacrifice snax",
		"sacrifice the bagel":           "sacrifice snax",
		"sacrifice stale-crisps":        "sacrifice stale-crisps",
		"sacrifice the crisps":          "sacrifice stale-crisps",
		"sacrifice the chips":           "sacrifice snax",
		"offer up the stale one":        "sacrifice stale-crisps",
		"Sacrifice Bagel (snax)":        "sacrifice snax",
		"Sacrifice Stale Crisps (snax)": "sacrifice stale-crisps",
	})
	// Whichever is first in hand goes by its kind's.
	for crisps, bagel := range map[games.Move]games.Move{"sacrifice snax": "sacrifice bagel", "sacrifice stale-crisps": "sacrifice snax"} {
		expectAmong(t, book, []games.Choice{{Move: crisps, Label: "Sacrifice Stale Crisps (snax)"}, {Move: bagel, Label: "Sacrifice Bagel (snax)"}}, map[string]string{
			"offer up my stale crisps": string(crisps),
			"sacrifice the crisps":     string(crisps),
			"offer up the bagel":       string(bagel),
		})
	}
}
