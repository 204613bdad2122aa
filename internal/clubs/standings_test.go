package clubs

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

var outcomeMarks = map[byte]projections.Outcome{'+': projections.Won, '=': projections.Drew, '-': projections.Lost, 'x': projections.Forfeited, '?': projections.NoOutcome}

// played reads games such as "A+ B- Cx", in which A won, B lost and C forfeited. A is member 1.
func played(tables ...string) (all []projections.ClubGame) {
	for _, table := range tables {
		game := projections.ClubGame{Status: projections.Finished}
		for i, word := range strings.Fields(table) {
			game.Placings = append(game.Placings, projections.Placing{Member: int(word[0]-'A') + 1, Seat: games.Seat(i + 1), Outcome: outcomeMarks[word[1]]})
		}
		all = append(all, game)
	}
	return all
}

func TestEachTieBreakPartsThoseWhomTheOnesBeforeDoNot(t *testing.T) {
	for name, c := range map[string]struct {
		tables []string
		want   string
	}{
		"wins":           {[]string{"A- B+", "A- B+", "A+ B-"}, "1B 2A"},
		"draws":          {[]string{"A- B= C="}, "1B 1C 3A"},
		"forfeits":       {[]string{"Ax B- C+"}, "1C 2B 3A"},
		"head to head":   {[]string{"A- B+", "A+ C-", "B- D+", "C- D+"}, "1D 2B 3A 4C"},
		"opponents":      {[]string{"A+ C-", "B+ D-", "D+ E-", "D+ E-"}, "1D 2B 3A 4E 5C"},
		"a circle":       {[]string{"A+ B-", "B+ C-", "C+ A-"}, "1A 1B 1C"},
		"no outcome yet": {[]string{"A? B? Cx"}, "1A 1B 3C"},
	} {
		var got []string
		for _, line := range (Club{}).Standings(Season{Games: played(c.tables...)}) {
			got = append(got, fmt.Sprintf("%d%c", line.Rank, 'A'+line.Member-1))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestHeadToHeadLeavesOutAThirdPlayersWins(t *testing.T) {
	if got := HeadToHead(played("A+ B- C-", "A- B+", "A- B- C+", "A? B?"), 1)[2]; got != (Rivalry{Played: 3, Won: 1, Lost: 1}) {
		t.Errorf("%+v", got)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë, \"Z\"": "Zoë, \"Z\"", "=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "+44": "'+44", "-Bo": "'-Bo", "007": "'007", "Bo; =1": "Bo;' =1", "Mary-Jo 2": "Mary-Jo 2",
	} {
		var file strings.Builder
		if err := WriteCSV(&file, []Standing{{Rank: 1, Name: name}}); err != nil {
			t.Fatal(err)
		}
		if rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll(); err != nil || rows[1][1] != want {
			t.Errorf("%q: %q, %v", name, rows, err)
		}
	}
}

// The figures are those on which OpenSkill's implementations agree, for newcomers who finish in order.
func TestTheRatingIsOpenSkills(t *testing.T) {
	for _, want := range [][][2]float64{
		{{27.635231383, 8.065506316}, {22.364768617, 8.065506316}},
		{{27.868876553, 8.204837031}, {25.717219138, 8.057829748}, {21.413904309, 8.057829748}},
		{{27.795084972, 8.263160758}, {26.552824984, 8.179213705}, {24.689435003, 8.083731307}, {20.962655041, 8.083731307}},
	} {
		var field []runner
		for i := range want {
			field = append(field, runner{Rating{}.orFirst(), i, i})
		}
		for i, r := range field {
			if got := r.after(field); math.Abs(got.skill-want[i][0])+math.Abs(got.doubt-want[i][1]) > 1e-8 {
				t.Errorf("place %d of %d: got %+v, want %v", i+1, len(want), got, want[i])
			}
		}
	}
}

func TestRatingsRewardStrongTablesAndPunishLeaving(t *testing.T) {
	points := func(member int, tables ...string) int { return Ratings(played(tables...))[member].Points() }
	proven := slices.Repeat([]string{"B+ C-"}, 5)
	if strong, weak := points(1, append(proven, "A+ B-")...), points(1, append(proven, "A+ C-")...); strong <= weak {
		t.Errorf("beating the strong gives %d, and the weak %d", strong, weak)
	}
	if won, lost, left := points(1, "A+ B- Cx"), points(2, "A+ B- Cx"), points(3, "A+ B- Cx"); won <= lost || lost <= left {
		t.Errorf("%d, %d, %d", won, lost, left)
	}
	if drew, lost, alone := points(1, "A= B="), points(2, "A+ B- C-"), points(1, "Ax B?"); drew != firstPoints || lost >= firstPoints || alone != firstPoints {
		t.Errorf("%d, %d, %d", drew, lost, alone)
	}
}

func TestALeadAmongThoseWithAsManyWinsIsNamed(t *testing.T) {
	table := []Standing{
		{Rank: 1, Record: Record{Won: 2}},
		{Rank: 2, Record: Record{Won: 1, Drawn: 1}},
		{Rank: 3, Record: Record{Won: 1}, HeadToHead: 1},
		{Rank: 3, Record: Record{Won: 1}, HeadToHead: 1},
		{Rank: 5, Record: Record{Won: 1}, OpponentsWins: 2},
		{Rank: 6, Record: Record{Won: 1}},
		{Rank: 7, Record: Record{Won: 1, Forfeits: 1}},
	}
	for line, want := range []string{"", "draws", "head to head", "head to head", "harder opponents", "fewer forfeits", ""} {
		if got := AheadOn(table, line); got != want {
			t.Errorf("line %d is ahead on %q, want %q", line, got, want)
		}
	}
}
