package trashlords

import (
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// stashable lists the things in hand that the stash lacks (TL-26, TL-27, TL-83).
func (v *View) stashable() []deck.Kind { return v.things(v.carries) }

// appendStashes offers every choice of those things, all of them first.
func (v *View) appendStashes(all options) options {
	if v.me().At != Squat {
		return all
	}
	things := v.stashable()
	for chosen := 1<<len(things) - 1; chosen > 0; chosen-- {
		o := option{verb: stash}
		for i, thing := range things {
			if chosen&(1<<i) != 0 {
				o.things = append(o.things, thing)
			}
		}
		all = append(all, o)
	}
	return all
}

func (p *play) stash(seat games.Seat, o *option) {
	s := p.State
	e := stashed{Seat: seat}
	if o.card != nil {
		e.Cards = []games.Card{s.find(s.player(seat).hand, o.card.Word)}
	}
	for _, thing := range o.things {
		e.Cards = append(e.Cards, s.find(s.player(seat).hand, string(thing)))
	}
	p.Emit(e)
	if s.lord == 0 { // TL-38
		p.Emit(lordPointed{At: seat, Woke: true})
	}
}

type stashed struct {
	Seat  games.Seat   `json:"seat"`
	Cards []games.Card `json:"cards"`
}

func (stashed) Kind() string { return "stashed" }

func (e stashed) Apply(s *state) {
	p := s.player(e.Seat)
	p.take(e.Cards...)
	p.stash = with(p.stash, e.Cards...)
}

func (e stashed) Tell(s *state, to games.Reader) string {
	if to.Seat.Knows(e.Seat) {
		return sentence(to.Who(e.Seat) + " stashed " + s.titles(e.Cards))
	}
	return to.Who(e.Seat) + " stashed " + count(len(e.Cards), "thing") + "."
}
