package games

// Tallying is implemented by [Rules] that can say what becomes of each card
// while bots play, so that a deck can be judged.
type Tallying[S any] interface {
	// Cards lists the different cards of a prepared setup. A [Tally] knows
	// each by its place in this list.
	Cards(setup Setup) []CardInfo
	// Tallier returns what notes each event in the tally, just after it is applied to s.
	Tallier(s *S, t Tally) func(Event[S])
}

// CardInfo is one card of a deck, with all its copies.
type CardInfo struct {
	Name string
	// Copies has how many start in each pile.
	Copies []int
	// Needed marks a card that nobody wins without, which is strong by design.
	Needed bool
	// Useless marks a card that says that it does nothing.
	Useless bool
}

// Tally is what became of each card in one game.
type Tally []CardTally

// CardTally is what became of the copies of one card.
type CardTally struct {
	// Drawn counts draws, and Played those after which the card did its work.
	Drawn, Played int
	// Seats is in seat order.
	Seats []SeatTally
	// Variance is that of all the seats' Luck together.
	Variance float64
}

// SeatTally is what one seat had to do with one card.
type SeatTally struct {
	// Held is true if the seat ever drew the card or was handed it.
	Held bool
	// Luck is how many times the seat drew it, less how many its draws would
	// give on average. So it owes nothing to how often or where a seat draws.
	Luck float64
}

// NewTally returns an empty tally.
func NewTally(cards, players int) Tally {
	t, seats := make(Tally, cards), make([]SeatTally, cards*players)
	for i := range t {
		t[i].Seats = seats[i*players : (i+1)*players]
	}
	return t
}

// Chance notes a draw that had some chance of being this card, and whether it was.
func (c *CardTally) Chance(seat Seat, chance float64, came bool) {
	c.Variance += chance * (1 - chance)
	c.Seats[seat-1].Luck -= chance
	if came {
		c.Seats[seat-1].Luck++
	}
}

func (g *game[S, V]) Cards(setup Setup) []CardInfo {
	if rules, tallies := g.rules.(Tallying[S]); tallies {
		return rules.Cards(setup)
	}
	return nil
}

func (p *playout[S, V]) Keep(t Tally) {
	if rules, tallies := p.rules.(Tallying[S]); tallies {
		p.table.tallier = rules.Tallier(p.table.State, t)
	}
}
