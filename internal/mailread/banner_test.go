package mailread

import (
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
)

func TestEveryBannerHasAHallmark(t *testing.T) {
	pattern, err := syntax.Parse(bannerOpening.String(), syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range spellings(pattern) {
		if !containsAny(strings.ToLower(text), bannerHallmarks...) {
			t.Errorf("%q has none, so it would never be known as a banner", text)
		}
	}
}

// spellings lists the fixed text of each way through a pattern, with "…" for all that varies.
func spellings(pattern *syntax.Regexp) (all []string) {
	switch {
	case pattern.Op == syntax.OpLiteral:
		return []string{string(pattern.Rune)}
	case pattern.Op == syntax.OpAlternate:
		for _, way := range pattern.Sub {
			all = append(all, spellings(way)...)
		}
		return all
	case pattern.Op != syntax.OpConcat:
		return []string{"…"}
	}
	all = []string{""}
	for _, piece := range pattern.Sub {
		var longer []string
		for _, start := range all {
			for _, end := range spellings(piece) {
				longer = append(longer, start+end)
			}
		}
		all = slices.Compact(longer)
	}
	return all
}
