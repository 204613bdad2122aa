package simulate

import (
	"fmt"
	"math"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// NoFindings is what a report says when it names no card.
const NoFindings = "No card is clearly far too strong, or dead without saying so."

// Finding is a card's verdict in plain words, to follow its name. It is "" for most.
func (c Card) Finding() string {
	switch c.Verdict {
	case TooStrong:
		return fmt.Sprintf("is far too strong: drawing it brings about %.0f more wins in 100 games than drawing another card would.", 100*c.Worth)
	case Dead:
		if c.Played == 0 {
			return fmt.Sprintf("is dead: it was drawn %d times, and never played.", c.Drawn)
		}
		return fmt.Sprintf("is dead: it was drawn %d times, and played after only %d of them.", c.Drawn, c.Played)
	case Useless:
		return "does nothing, and says so."
	}
	return ""
}

// Named lists the cards with some verdicts, in the order of the verdicts.
func (r Report) Named(verdicts ...Verdict) (named []Card) {
	for _, verdict := range verdicts {
		for _, c := range r.Cards {
			if c.Verdict == verdict {
				named = append(named, c)
			}
		}
	}
	return named
}

// String is the report for a person to read.
func (r Report) String() string {
	var b strings.Builder
	noun := "games"
	if r.Games == 1 {
		noun = "game"
	}
	fmt.Fprintf(&b, "%s, %d players, %d %s (seed %d)\n", r.title, r.Players, r.Games, noun, r.Seed)
	if len(r.changes) > 0 {
		fmt.Fprintf(&b, "With %s\n", strings.Join(r.changes, "; "))
	}
	if r.Default != nil {
		fmt.Fprint(&b, "The shares in brackets are the default deck's\n")
	}
	fmt.Fprintf(&b, "\nTurns      %d in the median game; the longest took %d\n", r.MedianTurns, r.MaxTurns)
	fmt.Fprintf(&b, "Moves      %d in the median game\n", r.MedianMoves)
	fmt.Fprintf(&b, "Hand-offs  %d in the median game; %.2f a turn\n", r.MedianHandoffs, r.HandoffsPerTurn)
	for _, chart := range r.Charts() {
		r.writeChart(&b, chart)
	}
	if len(r.seats) > 1 {
		r.writeLevels(&b)
	}
	if len(r.Cards) > 0 {
		r.writeCards(&b)
	}
	return b.String()
}

func (r Report) writeChart(b *strings.Builder, chart Chart) {
	const width = 40
	fmt.Fprintf(b, "\n%s\n", chart.Title)
	for _, bar := range chart.Bars {
		line := fmt.Sprintf("  %-10s %5.1f%%", bar.Label, 100*bar.Share)
		if r.Default != nil {
			line += fmt.Sprintf(" %8s", fmt.Sprintf("(%.1f%%)", 100*bar.Default))
		}
		fmt.Fprintln(b, strings.TrimRight(line+"  "+strings.Repeat("#", int(math.Round(bar.Share*width))), " "))
	}
	if chart.Note != "" {
		fmt.Fprintf(b, "  %s\n", chart.Note)
	}
}

func (r Report) writeLevels(b *strings.Builder) {
	fmt.Fprint(b, "\nWins by level (with the range that holds the true share, 19 times in 20)\n")
	for _, level := range games.Levels() {
		if seats := r.seats[level]; seats > 0 {
			low, high := wilson(r.WinsByLevel[level], r.Games, z95)
			fmt.Fprintf(b, "  %-9s %5.1f%%  %.1f to %.1f%%, where %.1f%% is fair\n",
				level, 100*float64(r.WinsByLevel[level])/float64(r.Games), 100*low, 100*high, 100*float64(seats)/float64(r.Players))
		}
	}
}

// writeCards puts the names last, since they can be of any width.
func (r Report) writeCards(b *strings.Builder) {
	fmt.Fprint(b, "\nCards\n  Drawn  Played          Edge         Worth\n")
	for _, c := range r.Cards {
		strength := "too few draws"
		if c.IsMeasured() {
			strength = fmt.Sprintf("%+6.1f ±%4.1f  %+6.1f ±%4.1f", 100*c.Edge, 100*c.EdgeNoise, 100*c.Worth, 100*c.WorthNoise)
		}
		fmt.Fprintf(b, "  %5.2f  %5.0f%%  %26s  %s\n", float64(c.Drawn)/float64(r.Games), 100*c.PlayRate(), strength, c.Name)
	}
	fmt.Fprint(b, `
  Drawn   Times in a game, over all copies
  Played  How many of those draws ended in its doing its work
  Edge    Wins in 100 games of those who held it, less a fair share
  Worth   Wins in 100 games that drawing it adds, over another card of its pile
  ±       How far luck moves that figure, 19 times in 20

Verdicts
`)
	if len(r.Named(TooStrong, Dead)) == 0 {
		fmt.Fprintf(b, "  %s\n", NoFindings)
	}
	for _, c := range r.Named(TooStrong, Dead, Useless) {
		fmt.Fprintf(b, "  %s %s\n", c.Name, c.Finding())
	}
}
