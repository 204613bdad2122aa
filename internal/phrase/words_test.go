package phrase

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func FuzzPlainLinesAreCutAsThePatternCutsThem(f *testing.F) {
	for _, line := range []string{"", "dig please, and thank you!", " 2nd  x3,,Dr Who?!", "no 2", "www", "Mr. P.S. :-) a - b", "grüß Gott"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if diff := cmp.Diff(token.FindAllStringIndex(line, maxWords+1), tokensIn(line)); diff != "" {
			t.Error(diff)
		}
	})
}
