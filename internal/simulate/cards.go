package simulate

import (
	"cmp"
	"slices"

	"github.com/turnpost/turnpost/games"
)

const (
	// strongBar is the worth beyond which a card is far too strong.
	strongBar = 0.125
	// deadBar is the share of its draws under which a card that is played is dead.
	deadBar = 0.10
	// falseAlarms is the most that a report risks naming any card by luck alone.
	falseAlarms = 0.01
	// fewestDraws is how often a card must be drawn for its noise to be known.
	fewestDraws = 30
)

// Verdict is what a report says of a card. It is "" for most.
type Verdict string

// The verdicts.
const (
	TooStrong Verdict = "too_strong"
	Dead      Verdict = "dead"
	// Useless is a card that is dead and says so.
	Useless Verdict = "useless"
)

// Card is the measure of one card. Each noise is the half-width of a 95% interval.
type Card struct {
	Name   string `json:"name"`
	Copies int    `json:"copies"`
	// Drawn counts draws, and Played those after which the card did its work.
	Drawn  int `json:"drawn"`
	Played int `json:"played"`
	// Holders counts the players who drew it or were handed it.
	Holders int `json:"holders"`
	// Edge is their win rate, less a fair share. Those who draw more hold more
	// of every card, and win more, so even a useless card has some.
	Edge      float64 `json:"edge"`
	EdgeNoise float64 `json:"edge_noise"`
	// Worth is what drawing it adds to the chance of winning, over drawing
	// another card from that pile. Only the shuffle decides that, so it is fair.
	Worth      float64 `json:"worth"`
	WorthNoise float64 `json:"worth_noise"`
	Verdict    Verdict `json:"verdict,omitempty"`

	info games.CardInfo
}

// IsMeasured reports whether the card was drawn often enough for its figures to
// mean anything. If not, its worth is 0 and each noise is 1.
func (c Card) IsMeasured() bool { return c.Drawn >= fewestDraws }

// PlayRate is the share of its draws after which the card was played.
func (c Card) PlayRate() float64 { return float64(c.Played) / float64(max(c.Drawn, 1)) }

// cardSums adds up one card's tallies.
type cardSums struct {
	drawn, played int
	edge, worth   ratio
}

func (s *cardSums) add(t games.CardTally, result games.Result) {
	s.drawn, s.played = s.drawn+t.Drawn, s.played+t.Played
	fair := 1 / float64(len(t.Seats))
	var holders, holdersGain, luckyGain float64
	for i, seat := range t.Seats {
		gain := -fair
		if slices.Contains(result.Winners, games.Seat(i+1)) {
			gain++
		}
		if seat.Held {
			holders, holdersGain = holders+1, holdersGain+gain
		}
		luckyGain += seat.Luck * gain
	}
	s.edge.add(holdersGain, holders)
	s.worth.add(luckyGain, t.Variance)
}

// measureCards lists the cards by their edge, the highest first.
func measureCards(infos []games.CardInfo, sums []cardSums) []Card {
	cards := make([]Card, len(infos))
	for i, s := range sums {
		c := &cards[i]
		*c = Card{Name: infos[i].Name, Drawn: s.drawn, Played: s.played, Holders: int(s.edge.below), info: infos[i]}
		c.Edge, c.EdgeNoise = s.edge.estimate()
		c.Worth, c.WorthNoise = s.worth.estimate()
		if !c.IsMeasured() {
			c.Worth, c.WorthNoise, c.EdgeNoise = 0, 1, 1
		}
		for _, copies := range c.info.Copies {
			c.Copies += copies
		}
	}
	for i := range cards {
		cards[i].Verdict = judge(cards[i], cards)
	}
	slices.SortStableFunc(cards, func(a, b Card) int { return cmp.Compare(b.Edge, a.Edge) })
	return cards
}

// judge names a card only if it is past a bar by more than luck could take any card of the deck.
func judge(c Card, deck []Card) Verdict {
	z := zBeyond(falseAlarms / float64(2*len(deck))) // each card has two bars
	_, mostPlayed := wilson(c.Played, c.Drawn, z)
	leastWorth := c.Worth - c.WorthNoise*z/z95
	switch {
	case c.info.Useless:
		return Useless
	case !c.IsMeasured():
		return ""
	case mostPlayed < deadBar:
		return Dead
	case !c.info.Needed && leastWorth > strongBar+usualWorth(c, deck):
		return TooStrong
	}
	return ""
}

// usualWorth is the median worth of the cards that share a pile with one, or 0 if
// that is more. Among deadly cards every other is worth much, and none is strong.
func usualWorth(c Card, deck []Card) float64 {
	var worths []float64
	for _, other := range deck {
		if other.Name != c.Name && sharePile(c.info, other.info) {
			worths = append(worths, other.Worth)
		}
	}
	if len(worths) == 0 {
		return 0
	}
	slices.Sort(worths)
	return max(worths[len(worths)/2], 0)
}

func sharePile(a, b games.CardInfo) bool {
	for pile, copies := range a.Copies {
		if copies > 0 && b.Copies[pile] > 0 {
			return true
		}
	}
	return false
}
