package simulate

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// lengthBars is about how many bars the chart of game length has.
const lengthBars = 8

// Chart is shares of the games, for the command and the site to draw alike.
type Chart struct {
	Title, Note string
	Bars        []Bar
}

// Bar is a share of the games, and the same share with the default deck if that was played too.
type Bar struct {
	Label          string
	Share, Default float64
}

// Charts are of game length, endings and wins.
func (r Report) Charts() []Chart { return []Chart{r.lengthChart(), r.endingsChart(), r.winsChart()} }

func (r Report) bar(label string, count func(Report) int) Bar {
	bar := Bar{Label: label, Share: float64(count(r)) / float64(r.Games)}
	if r.Default != nil {
		bar.Default = float64(count(*r.Default)) / float64(r.Default.Games)
	}
	return bar
}

// lengthChart gathers the few longest games in its last bar, so that they do not squeeze the rest.
func (r Report) lengthChart() Chart {
	chart := Chart{Title: "Game length, in turns", Note: fmt.Sprintf("Half the games end by turn %d, and nine in ten by turn %d.", r.MedianTurns, r.P90Turns)}
	usual, longest := r.P90Turns, r.MaxTurns
	if d := r.Default; d != nil {
		usual, longest = max(usual, d.P90Turns), max(longest, d.MaxTurns)
		chart.Note += fmt.Sprintf(" With the default deck it is %d and %d.", d.MedianTurns, d.P90Turns)
	}
	width := 5 * int(math.Ceil(float64(usual)/(5*(lengthBars-1))))
	for from := 1; from <= longest; from += width {
		label, to := fmt.Sprint(from, " to ", from+width-1), from+width-1
		if last := len(chart.Bars) == lengthBars-1; last {
			label, to = fmt.Sprint("over ", from-1), longest
		}
		chart.Bars = append(chart.Bars, r.bar(label, func(r Report) int { return r.gamesLasting(from, to) }))
		if to >= longest {
			break
		}
	}
	return chart
}

func (r Report) gamesLasting(from, to int) (n int) {
	for turns, count := range r.GamesByTurns {
		if from <= turns && turns <= to {
			n += count
		}
	}
	return n
}

func (r Report) endingsChart() Chart {
	chart, endings := Chart{Title: "Endings"}, maps.Clone(r.Endings)
	if r.Default != nil {
		maps.Copy(endings, r.Default.Endings)
	}
	for _, ending := range slices.Sorted(maps.Keys(endings)) {
		chart.Bars = append(chart.Bars, r.bar(ending, func(r Report) int { return r.Endings[ending] }))
	}
	return chart
}

func (r Report) winsChart() Chart {
	fair := 1 / float64(r.Players)
	luck := z95 * math.Sqrt(fair*(1-fair)/float64(r.Games))
	chart := Chart{
		Title: "Wins by seat, in order of play",
		Note:  fmt.Sprintf("A fair share is %.1f%%, give or take %.1f by luck.", 100*fair, 100*luck),
	}
	for i := range r.WinsByOrder {
		chart.Bars = append(chart.Bars, r.bar(ordinal(i+1), func(r Report) int { return r.WinsByOrder[i] }))
	}
	return chart
}

func ordinal(n int) string {
	if words := []string{"first", "second", "third", "fourth", "fifth"}; n <= len(words) {
		return words[n-1]
	}
	return fmt.Sprint(n, "th")
}
