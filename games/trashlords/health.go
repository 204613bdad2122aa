package trashlords

import (
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (p *play) heal(seat games.Seat, n int) {
	hp := p.State.player(seat).hp
	p.Emit(hpChanged{Seat: seat, By: min(n, MaxHP-hp), HP: min(hp+n, MaxHP)})
}

// hurt takes HP, and may kill. The killer is 0 outside a fight (TL-G08).
func (p *play) hurt(seat games.Seat, n int, killer games.Seat) {
	s := p.State
	hp := s.player(seat).hp
	if hp > n {
		p.Emit(hpChanged{Seat: seat, By: -n, HP: hp - n})
		return
	}
	orders, hand := ordersOf(p.Orders(seat)), s.faces(s.player(seat).hand...)
	if i := slices.IndexFunc(hand, func(f Face) bool { return f.Trigger == deck.WouldDie && orders.plays(&f) }); i >= 0 {
		p.Emit(obeyed{Seat: seat, Order: reactOrder})
		p.cheatDeath(seat, &hand[i])
		return
	}
	if s.mayHoldLastResort(seat, orders) {
		p.Emit(obeyed{Seat: seat, Order: askOrder})
		p.ask(frame{Do: faceDeath, Seat: seat, Other: killer, N: n}, seat)
		return
	}
	p.die(seat, n, killer)
}

// mayHoldLastResort reports whether, for all that the table can see, a seat has a card
// against dying that its orders hold. There is no later to hold it for, so the seat is asked.
func (s *state) mayHoldLastResort(seat games.Seat, orders orders) bool {
	player := s.player(seat)
	blessings := s.blessings(player)
	return slices.ContainsFunc(s.cards, func(c card) bool {
		if c.Trigger != deck.WouldDie || orders.plays(c.Face) {
			return false
		}
		if c.Kind == deck.Blessing {
			return blessings > 0
		}
		return len(player.hand) > blessings
	})
}

func (p *play) faceDeath(f frame, o *option) {
	if o.verb == playCard {
		p.cheatDeath(f.Seat, o.card)
	} else {
		p.die(f.Seat, f.N, f.Other)
	}
}

func (p *play) cheatDeath(seat games.Seat, card *Face) {
	p.react(seat, card)
	if hp := p.State.player(seat).hp; hp > 1 {
		p.Emit(hpChanged{Seat: seat, By: 1 - hp, HP: 1})
	}
}

func (p *play) die(seat games.Seat, damage int, killer games.Seat) {
	s := p.State
	p.Emit(died{Seat: seat, Damage: damage, Killer: killer})
	if killer != 0 {
		p.hand(seat, killer, asSpoils, s.player(seat).hand)
	}
	p.discard(seat, leftBehind, slices.Concat(s.player(seat).hand, s.player(seat).stash)...)
	if left := s.living(anyone); len(left) == 1 { // TL-G06
		p.Emit(gameEnded{Ending: survived, Winner: left[0]})
	} else if s.lord == seat { // TL-75
		p.Emit(lordPointed{At: s.leftOf(seat)})
	}
}

type hpChanged struct {
	Seat games.Seat `json:"seat"`
	By   int        `json:"by"`
	HP   int        `json:"hp"`
}

func (hpChanged) Kind() string     { return "hp_changed" }
func (e hpChanged) Apply(s *state) { s.player(e.Seat).hp = e.HP }

func (e hpChanged) Tell(_ *state, to games.Reader) string {
	switch {
	case e.By > 0:
		return fmt.Sprintf("%s gained %d HP (now %d).", to.Who(e.Seat), e.By, e.HP)
	case e.By < 0:
		return fmt.Sprintf("%s lost %d HP (now %d).", to.Who(e.Seat), -e.By, e.HP)
	}
	return fmt.Sprintf("%s stayed at %d HP.", to.Who(e.Seat), e.HP)
}

type died struct {
	Seat   games.Seat `json:"seat"`
	Damage int        `json:"damage"`
	Killer games.Seat `json:"killer,omitempty"`
}

func (died) Kind() string     { return "died" }
func (e died) Apply(s *state) { s.player(e.Seat).hp = 0 }

func (e died) Tell(_ *state, to games.Reader) string {
	return fmt.Sprintf("%s lost %d HP and died, bound for the great landfill in the sky.", to.Who(e.Seat), e.Damage)
}
