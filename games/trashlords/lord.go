package trashlords

import "github.com/turnpost/turnpost/games"

func (p *play) trashling(drawer games.Seat) {
	if p.State.lord == 0 { // TL-37, TL-39
		p.Emit(lordPointed{At: drawer, Woke: true})
		return
	}
	p.Emit(titheDue{Seat: p.State.lord})
	p.push(frame{Do: payTithe, Seat: p.State.lord})
}

func (v *View) appendTithes(all options) options {
	if me := v.me(); me.StashSize > 0 {
		return appendCards(all, tithe, me.Stash)
	}
	return append(all, option{verb: accept})
}

func (p *play) payTithe(seat games.Seat, o *option) {
	s := p.State
	switch o.verb {
	case playCard:
		p.react(seat, o.card)
	case tithe:
		p.discard(seat, tithed, s.find(s.player(seat).stash, o.card.Word))
	default:
		// This waits for any question about dying. A death turns the Lord itself (TL-G09).
		p.push(frame{Do: moveLordOn, Seat: seat})
		p.hurt(seat, 1, 0)
		return
	}
	p.Emit(lordPointed{At: s.leftOf(seat)})
}

type lordPointed struct {
	At   games.Seat `json:"at"`
	Woke bool       `json:"woke,omitempty"`
}

func (lordPointed) Kind() string     { return "lord_pointed" }
func (e lordPointed) Apply(s *state) { s.lord = e.At }

func (e lordPointed) Tell(_ *state, to games.Reader) string {
	if e.Woke {
		return "The Lord woke up cranky, and pointed at " + to.Whom(e.At) + "."
	}
	return "The Lord turned to point at " + to.Whom(e.At) + "."
}

type titheDue struct {
	Seat games.Seat `json:"seat"`
}

func (titheDue) Kind() string { return "tithe_due" }
func (titheDue) Apply(*state) {}

func (e titheDue) Tell(_ *state, to games.Reader) string {
	return "The Lord demanded a tithe from " + to.Whom(e.Seat) + "."
}
