package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (rules) Cards(setup games.Setup) (all []games.CardInfo) {
	for _, c := range cardsOf(setup) {
		all = append(all, games.CardInfo{
			Name: c.Name, Copies: c.Copies[:],
			Needed: c.Trigger == deck.Summon || slices.Contains(deck.Required(setup.Players), c.Kind),
			// Describe corrects a text that promises something.
			Useless: c.Trigger == deck.Never && (c.Text == "" || c.Describe() == c.Text),
		})
	}
	return all
}

// tallier follows the cards of one game.
type tallier struct {
	*state
	tally games.Tally
	// rows has each card's row in the deck file.
	rows []int
	// unplayed marks the cards that have done no work since they were drawn.
	unplayed []bool
	// copies is memory for counting a pile by row. It is all zeros between draws.
	copies []int
}

func (rules) Tallier(s *state, tally games.Tally) func(games.Event[state]) {
	t := &tallier{state: s, tally: tally, rows: make([]int, len(s.cards)), unplayed: make([]bool, len(s.cards)), copies: make([]int, len(tally))}
	for c := 1; c < len(s.cards); c++ {
		t.rows[c] = t.rows[c-1]
		if s.cards[c].Face != s.cards[c-1].Face {
			t.rows[c]++
		}
	}
	return t.note
}

func (t *tallier) note(event games.Event[state]) {
	if len(t.resolving) > 0 && hasEffect(event) {
		t.played(t.resolving...)
	}
	switch e := event.(type) {
	case drew:
		t.drew(e)
	case turnedUp:
		t.drew(drew(e))
	case handed:
		t.held(e.To, e.Cards...)
	case stashed:
		t.played(e.Cards...)
	case discarded:
		if e.Why == played || e.Why == trashed {
			t.played(e.Cards...)
		}
	}
}

// hasEffect reports whether an event shows that the scrap or trashling in play has done something.
func hasEffect(event games.Event[state]) bool {
	switch e := event.(type) {
	case shuffled, asked, cleared, turnedUp:
		return false
	case hpChanged:
		return e.By != 0
	}
	return true
}

func (t *tallier) drew(e drew) {
	if e.Extra { // the work of any scrap that is still in play
		t.played(without(t.resolving, e.Card)...)
	}
	t.tally[t.rows[e.Card]].Drawn++
	t.unplayed[e.Card] = true
	t.held(e.Seat, e.Card)
	t.noteChances(e)
}

// noteChances notes what else a draw might have been. Beside a Summon any other
// blessing is a let-down, so the others are weighed only against each other.
func (t *tallier) noteChances(e drew) {
	rest := t.pile(e.From).deck
	summons := 0
	count := func(c games.Card) {
		t.copies[t.rows[c]]++
		if t.isSummon(c) {
			summons++
		}
	}
	weigh := func(c games.Card) {
		row := t.rows[c]
		copies, came := float64(t.copies[row]), row == t.rows[e.Card]
		t.copies[row] = 0
		switch {
		case copies == 0: // weighed at its first copy
		case t.isSummon(c):
			t.tally[row].Chance(e.Seat, copies/float64(len(rest)+1), came)
		case !t.isSummon(e.Card):
			t.tally[row].Chance(e.Seat, copies/float64(len(rest)+1-summons), came)
		}
	}
	count(e.Card)
	for _, c := range rest {
		count(c)
	}
	weigh(e.Card)
	for _, c := range rest {
		weigh(c)
	}
}

func (t *tallier) isSummon(c games.Card) bool { return t.cards[c].Trigger == deck.Summon }

func (t *tallier) held(seat games.Seat, cards ...games.Card) {
	for _, c := range cards {
		t.tally[t.rows[c]].Seats[seat-1].Held = true
	}
}

func (t *tallier) played(cards ...games.Card) {
	for _, c := range cards {
		if t.unplayed[c] {
			t.unplayed[c] = false
			t.tally[t.rows[c]].Played++
		}
	}
}
