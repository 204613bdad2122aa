package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// Task is one step of an action that may have to wait for a player.
type Task string

// The tasks that can ask a question.
const (
	chooseCrusty Task = "crusty"
	choosePile   Task = "pile"
	chooseVenue  Task = "skitch"
	chooseVictim Task = "ambush"
	robHand      Task = "rob_hand"
	robStash     Task = "rob_stash"
	discardCards Task = "discard"
	passCards    Task = "pass"
	faceCops     Task = "cops"
	payTithe     Task = "tithe"
	beRobbed     Task = "theft"
	openAttack   Task = "attack"
	openDefence  Task = "attacked"
	takeDamage   Task = "damage"
	backOut      Task = "round"
	faceDeath    Task = "dying"
)

// The tasks that never ask.
const (
	drawCard   Task = "draw"
	gainAlms   Task = "alms"
	useEffects Task = "effects"
	clearCard  Task = "clear"
	rollRound  Task = "roll"
	moveLordOn Task = "lord"
)

// frame is a task with what it needs. It is plain data, so that a game can
// stop between any two frames and go on days later.
type frame struct {
	Do    Task       `json:"do"`
	Seat  games.Seat `json:"seat"`
	Other games.Seat `json:"other,omitempty"`
	N     int        `json:"n,omitempty"`
	Card  games.Card `json:"card,omitempty"`
	Venue Venue      `json:"venue,omitempty"`
	// Effects are those still to come.
	Effects deck.Effects `json:"effects,omitempty"`
	// Then is what a clean roll for cops leads to.
	Then Task `json:"then,omitempty"`
	// Asked is whom the frame waits for.
	Asked []games.Seat `json:"asked,omitempty"`
}

// play is one move being worked out. Its stack is a working copy, which is
// recorded once, when the move stops to ask someone.
type play struct {
	*games.Table[state]
	stack   []frame
	waiting bool
	// view and options are memory that each standing order uses in turn.
	view    View
	options options
}

// push schedules frames, in this order, ahead of all that is already to do.
func (p *play) push(frames ...frame) {
	for _, f := range slices.Backward(frames) {
		p.stack = append(p.stack, f)
	}
}

func (p *play) pop() frame {
	f := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	return f
}

// ask stops the move until these seats have answered.
func (p *play) ask(f frame, seats ...games.Seat) {
	f.Asked = seats
	p.push(f)
	p.waiting = true
}

// run works through the stack, and through turns that end, until a player is needed.
func (p *play) run() {
	s := p.State
	for s.ending == "" && !p.waiting {
		switch {
		case len(p.stack) > 0:
			p.do(p.pop())
		case p.turnIsOver():
			p.nextTurn()
		default:
			p.waiting = true
		}
	}
	if s.ending == "" && len(p.stack)+len(s.stack) > 0 {
		p.Emit(asked{Stack: append([]frame(nil), p.stack...)})
	}
}

func (p *play) do(f frame) {
	s := p.State
	switch {
	case f.Do == clearCard:
		p.Emit(cleared{Card: f.Card, To: f.Venue})
	case f.Do == useEffects:
		p.useEffects(f)
	case f.Do == passCards:
		p.pass(f)
	case f.Do.inFight() && !s.fightGoesOn():
		p.endFight(fightEnded{})
	case !s.alive(f.Seat):
	case f.Do == drawCard:
		p.draw(f.Seat, f.Venue, false)
	case f.Do == gainAlms:
		p.heal(f.Seat, 1)
	case f.Do == moveLordOn:
		p.Emit(lordPointed{At: s.leftOf(f.Seat)})
	case f.Do == rollRound:
		p.rollRound()
	default:
		p.decide(f)
	}
}

// decide settles a choice by the seat's standing orders, or stops to ask.
// Whether it stops must never depend on a card that is not then played.
func (p *play) decide(f frame) {
	s := p.State
	if !s.matters(f) {
		return
	}
	if f.Asked != nil || ordersOf(p.Orders(f.Seat)).asksAt(f.Do) && !s.hasResolved(f) {
		p.ask(f, f.Seat)
		return
	}
	p.obey(f)
}

// obey settles a choice by the seat's standing orders, unless it is one that they leave to the player.
func (p *play) obey(f frame) {
	s, orders := p.State, ordersOf(p.Orders(f.Seat))
	v := &p.view
	s.show(v, f.Seat)
	v.Question = s.question(f.Seat, f)
	p.options = v.appendOptions(p.options[:0])
	if s.isForced(f) {
		p.answer(f, f.Seat, &p.options[0])
		return
	}
	choice, order := orders.choose(v, p.options)
	// Reaction cards answer a tithe before its payer is asked which thing.
	if s.isLive(f, orders) && (f.Do != payTithe || choice.verb != playCard) {
		p.ask(f, f.Seat)
		return
	}
	if order != "" {
		p.Emit(obeyed{Seat: f.Seat, Order: order})
	}
	p.answer(f, f.Seat, choice)
}

// matters is false where a card has since made the choice pointless.
func (s *state) matters(f frame) bool {
	switch f.Do {
	case discardCards:
		return len(s.player(f.Seat).hand) > 0
	case beRobbed:
		return len(s.player(f.Seat).stash) > 0 && s.alive(f.Other)
	case chooseVictim, robHand, robStash:
		return len(s.targets(f)) > 0
	}
	return true
}

// isForced goes by what everyone can see, such as the size of a hand.
func (s *state) isForced(f frame) bool {
	switch f.Do {
	case discardCards:
		return len(s.player(f.Seat).hand) <= f.N
	case chooseVictim, robHand, robStash:
		return len(s.targets(f)) == 1
	}
	return false
}

// isLive reports whether the seat makes this choice itself with no "ask me".
// A player who is choosing about their own card is at the table already.
func (s *state) isLive(f frame, orders orders) bool {
	ownTurn := f.Seat == s.turn.seat
	byOrders := ownTurn && orders.ownTurn()
	switch f.Do {
	case faceCops, beRobbed, takeDamage, openDefence:
		return false
	case payTithe:
		return ownTurn && !byOrders && len(s.player(f.Seat).stash) > 1
	case backOut:
		return ownTurn && !byOrders && !s.hasResolved(f)
	case discardCards, openAttack:
		return !byOrders
	}
	return true
}

type asked struct {
	Stack []frame `json:"stack,omitempty"`
}

func (asked) Kind() string                     { return "asked" }
func (e asked) Apply(s *state)                 { s.stack = e.Stack }
func (asked) Tell(*state, games.Reader) string { return "" }
