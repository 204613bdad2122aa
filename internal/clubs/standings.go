package clubs

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
)

// TieBreaks say in order what [Club.Standings] does with players who have as many wins.
var TieBreaks = []string{
	"More draws.",
	"Fewer forfeits: games left, or ended with a caretaker in the seat.",
	"Head to head: more wins over the others who are still level.",
	"Harder opponents: more wins by all those whom they met, counted for each meeting.",
}

// Standing is one line of a season's table.
type Standing struct {
	// Rank counts from 1, and is shared by players whom no tie-break parts.
	Rank   int
	Member int
	Name   string
	Record
	// HeadToHead and OpponentsWins are the last two tie-breaks.
	HeadToHead, OpponentsWins int
	// Withdrawn means that they have stopped playing in this season.
	Withdrawn bool
}

// Standings ranks everyone who has entered a season, best first.
func (c Club) Standings(s Season) []Standing {
	records := Records(s.Games)
	var table []Standing
	for _, member := range s.entrants() {
		line := Standing{Member: member, Name: c.Member(member).Name, Record: records[member], Withdrawn: !s.Plays(member)}
		for opponent, rivalry := range HeadToHead(s.Games, member) {
			line.OpponentsWins += rivalry.Played * records[opponent].Won
			if compareRecords(line.Record, records[opponent]) == 0 {
				line.HeadToHead += rivalry.Won
			}
		}
		table = append(table, line)
	}
	slices.SortStableFunc(table, compareStandings)
	for i := range table {
		table[i].Rank = i + 1
		if i > 0 && compareStandings(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

func compareRecords(a, b Record) int {
	return cmp.Or(b.Won-a.Won, b.Drawn-a.Drawn, a.Forfeits-b.Forfeits)
}

func compareStandings(a, b Standing) int {
	return cmp.Or(compareRecords(a.Record, b.Record), b.HeadToHead-a.HeadToHead, b.OpponentsWins-a.OpponentsWins)
}

// AheadOn names the tie-break that puts one line of the standings above the next
// place. It is "" if wins alone do that, or if no place is lower.
func AheadOn(table []Standing, line int) string {
	above := table[line]
	next := slices.IndexFunc(table, func(s Standing) bool { return s.Rank > above.Rank })
	if next < 0 {
		return ""
	}
	switch below := table[next]; {
	case above.Won != below.Won:
		return ""
	case above.Drawn != below.Drawn:
		return "draws"
	case above.Forfeits != below.Forfeits:
		return "fewer forfeits"
	case above.HeadToHead != below.HeadToHead:
		return "head to head"
	}
	return "harder opponents"
}

// Leaders are the members who are ranked first. There are none until someone has won a game.
func Leaders(table []Standing) (members []int) {
	for _, line := range table {
		if line.Rank == 1 && line.Won > 0 {
			members = append(members, line.Member)
		}
	}
	return members
}

// WriteCSV writes standings for a spreadsheet. The byte order mark has Excel read them as UTF-8.
func WriteCSV(w io.Writer, table []Standing) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	rows := [][]string{{"rank", "name", "played", "won", "drawn", "lost", "forfeits", "head_to_head", "opponents_wins"}}
	for _, line := range table {
		row := []string{strconv.Itoa(line.Rank), asText(line.Name)}
		for _, n := range []int{line.Played, line.Won, line.Drawn, line.Lost, line.Forfeits, line.HeadToHead, line.OpponentsWins} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// startsAValue is where a spreadsheet could begin to read a formula, a number or a date. In
// much of the world it splits cells at semicolons, so each of those could start one too.
var startsAValue = regexp.MustCompile(`(^|;)([\s"]*[-=+@＝＋－＠]|\d)`)

func asText(name string) string { return startsAValue.ReplaceAllString(name, "$1'$2") }
