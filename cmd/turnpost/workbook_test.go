package main

import "testing"

func TestCommandsTakeAWorkbookAsTheyTakeItsCSV(t *testing.T) {
	t.Parallel()
	const family = "../../internal/workbook/testdata/family"
	for _, command := range [][]string{{"deck", "check"}, {"simulate", "trashlords", "--games", "3", "--seed", "1", "--json", "--deck"}} {
		want, wantWarnings, _ := turnpost(t, append(command, family+".csv")...)
		if got, warnings, code := turnpost(t, append(command, family+".xlsx")...); code != 0 || got != want || warnings != wantWarnings {
			t.Errorf("%q: exit %d, error %q and output\n%s\nwant\n%s", command, code, warnings, got, want)
		}
	}
}
