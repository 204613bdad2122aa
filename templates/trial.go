package templates

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/simulate"
	"github.com/turnpost/turnpost/internal/trials"
)

// TrialPage is a deck's trial by bots.
type TrialPage struct {
	Deck decks.Deck
	Info games.Info
	// Trial is nil if the deck has had none.
	Trial *trials.Trial
	// Done and Ahead are the progress of one that is pending.
	Done  float64
	Ahead int
}

// TrialPath is the page of a deck's trial.
func TrialPath(deck string) string { return DeckPath(deck) + "/trial" }

func (p TrialPage) isPending() bool { return p.Trial != nil && p.Trial.IsPending() }

// cardPath leads to a card in the editor, or is "" if the deck no longer has one of that name.
func (p TrialPage) cardPath(name string) string {
	if p.Trial.Clean != p.Deck.Clean && !slices.ContainsFunc(p.Deck.Present(), func(c decks.Card) bool { return c.Name() == name }) {
		return ""
	}
	return DeckPath(p.Deck.ID) + "/card?name=" + url.QueryEscape(name)
}

// barWidth is a share as a part of the longest bar of its chart.
func barWidth(chart simulate.Chart, share float64) string {
	longest := 0.01
	for _, bar := range chart.Bars {
		longest = max(longest, bar.Share, bar.Default)
	}
	return fmt.Sprintf("%.1f%%", 100*share/longest)
}
