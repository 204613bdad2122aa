package trashlords

import (
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// state is the whole truth. The top of a pile is its last card.
type state struct {
	// These never change.
	cards    []card
	roads    Roads
	atlas    *atlas
	stock    [4]Stock
	maxTurns int

	players []player
	piles   [4]pile
	// resolving is the scrap and trashlings that are drawn and not yet discarded.
	resolving []games.Card
	// lord is whom the Lord points at, or 0 while it sleeps.
	lord  games.Seat
	turn  turn
	fight fight
	roll  Roll
	// stack is what is left to do, from the bottom up, while someone is asked.
	// When it is empty the player whose turn it is chooses an action.
	stack []frame

	ending ending
	winner games.Seat
}

type card struct {
	*Face
	home Venue
}

type player struct {
	crusty      Crusty
	hp          int
	at          Venue
	hand, stash []games.Card
	// passing is the cards in hand that are chosen for a pass under way.
	passing []games.Card
}

type pile struct{ deck, discards []games.Card }

type turn struct {
	number  int
	seat    games.Seat
	actions int
	// extraActions and extraDraws count what cards have added.
	extraActions, extraDraws int
	digs                     [3]int
	panhandles               int
	// over means that the turn ends once the stack is empty.
	over bool
}

func (s *state) player(seat games.Seat) *player { return &s.players[seat-1] }
func (s *state) alive(seat games.Seat) bool     { return s.player(seat).hp > 0 }
func (s *state) pile(v Venue) *pile             { return &s.piles[v.pileIndex()] }
func (s *state) face(c games.Card) *Face        { return s.cards[c].Face }

// blessings counts those in a hand, as anyone can (TL-G05).
func (s *state) blessings(p *player) (n int) {
	for _, c := range p.hand {
		if s.cards[c].Kind == deck.Blessing {
			n++
		}
	}
	return n
}

// leftOf is the next living player (TL-G04).
func (s *state) leftOf(seat games.Seat) games.Seat {
	for range s.players {
		if seat = seat%games.Seat(len(s.players)) + 1; s.alive(seat) {
			break
		}
	}
	return seat
}

// living lists the players who are in the game and pass a test.
func (s *state) living(keep func(games.Seat, *player) bool) (seats []games.Seat) {
	for i := range s.players {
		if seat := games.Seat(i + 1); s.alive(seat) && keep(seat, &s.players[i]) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func anyone(games.Seat, *player) bool { return true }

// find returns the first of some cards that a move's word names.
func (s *state) find(cards []games.Card, word string) games.Card {
	return cards[slices.IndexFunc(cards, func(c games.Card) bool { return s.cards[c].Word == word || s.cards[c].OwnWord == word })]
}

// take removes cards from a player, wherever they keep them.
func (p *player) take(cards ...games.Card) {
	p.hand, p.stash, p.passing = without(p.hand, cards...), without(p.stash, cards...), without(p.passing, cards...)
}

// without returns what is left of a list, or nil if nothing is. It leaves the list as it was.
func without(cards []games.Card, gone ...games.Card) []games.Card {
	isGone := func(c games.Card) bool { return slices.Contains(gone, c) }
	if slices.ContainsFunc(cards, isGone) {
		cards = slices.DeleteFunc(slices.Clone(cards), isGone)
	}
	if len(cards) == 0 {
		return nil
	}
	return cards
}

// Clone shares the lists of cards. That is safe because events never write
// into one, but replace it.
func (rules) Clone(s *state) *state {
	c := *s
	c.players = slices.Clone(s.players)
	return &c
}

// with returns a new list with more cards on top.
func with(cards []games.Card, more ...games.Card) []games.Card {
	return append(slices.Clip(cards), more...)
}

func (rules) Check(s *state) error {
	places := append(make([][]games.Card, 0, 20), s.resolving)
	for _, p := range s.piles {
		places = append(places, p.deck, p.discards)
	}
	for i, p := range s.players {
		places = append(places, p.hand, p.stash)
		if err := s.checkPlayer(p); err != nil {
			return fmt.Errorf("seat %d: %w", i+1, err)
		}
	}
	return games.Conserved(len(s.cards), places...)
}

func (s *state) checkPlayer(p player) error {
	if p.hp < 0 || p.hp > MaxHP || p.hp == 0 && len(p.hand)+len(p.stash) > 0 {
		return fmt.Errorf("%d HP, with %d cards", p.hp, len(p.hand)+len(p.stash))
	}
	var stashed []deck.Kind
	for _, c := range p.stash {
		kind := s.cards[c].Kind
		if !slices.Contains(deck.Required(len(s.players)), kind) || slices.Contains(stashed, kind) {
			return fmt.Errorf("%s is in the stash", s.cards[c].Name)
		}
		stashed = append(stashed, kind)
	}
	for _, c := range p.hand {
		if !s.cards[c].isKept() {
			return fmt.Errorf("%s is in the hand", s.cards[c].Name)
		}
	}
	return nil
}
