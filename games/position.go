package games

import (
	"errors"
	"fmt"
)

// ErrIllegal is the answer to a move that the seat's prompt does not list.
var ErrIllegal = errors.New("not a legal move")

// Position is a game at one moment. Only Apply changes it, so any number of
// readers can share one that nobody applies to. A panic in Start, Play or
// Apply comes back as an error.
type Position interface {
	// Start and Play decide what happens, and leave the position as it is.
	Start(setup Setup, hidden Hidden) (Outcome, error)
	Play(by Seat, m Move, hidden Hidden) (Outcome, error)
	// Reshuffle decides too. It fails unless the rules are a [Reshuffler].
	Reshuffle(chance Source) (Outcome, error)
	CanReshuffle() bool
	// Apply uses no rules. After an error the position must be thrown away.
	Apply(o Outcome) error
	// Chronicle is Apply for a summary, after which nothing more can be played.
	Chronicle(o Outcome, names Names) (Chronicle, error)
	Clone() Position
	Check() error

	Status() Status
	View(seat Seat) View
	// Ask returns false for a seat that the game does not wait for.
	Ask(seat Seat, names Names) (Prompt, bool)
	// AskOf is Ask for an awaited seat whose View is already at hand.
	AskOf(v View, names Names) Prompt
	// WhyNot is "" for a legal move, and unless the rules are an [Explainer].
	WhyNot(seat Seat, m Move, names Names) string
	// Tell tells an outcome that was applied at any time before.
	Tell(o Outcome, to Reader) []string
	// Recap tells a player's turn in short, or is "" unless the rules are a [Recapper].
	Recap(player Seat, turn []Outcome, to Reader) string

	// Obey, Advise, AdviseGently and StandIn are for a seat that the game waits for.
	Obey(seat Seat, orders Settings) (Move, bool)
	Advise(seat Seat, r Rand) Move
	AdviseGently(seat Seat, r Rand) Move
	StandIn(seat Seat, orders Settings) Move

	// PurposesOf, Pursue and Finish are for an awaited seat too. They offer
	// nothing unless the rules are [Purposeful].
	PurposesOf(v View, orders Settings, names Names) Purposes
	Pursue(seat Seat, c Course) (Move, Course, bool)
	Finish(seat Seat) (Move, bool)

	// Playout copies the position, secrets and all, to be played on in memory.
	Playout(chance Source, whim Rand) Playout
	// Knowledge returns false unless the rules are a [Redealer].
	Knowledge(seat Seat) (Knowledge, bool)
}

// StateOf opens up a position for its own game's tests.
func StateOf[S any](p Position) *S {
	return p.(interface{ Truth() *S }).Truth()
}

type position[S any, V View] struct {
	rules Rules[S, V]
	state *S
	// chances counts the rolls and shuffles so far.
	chances int
}

func (p *position[S, V]) Truth() *S           { return p.state }
func (p *position[S, V]) Check() error        { return p.rules.Check(p.state) }
func (p *position[S, V]) Status() Status      { return p.rules.Status(p.state) }
func (p *position[S, V]) View(seat Seat) View { return p.rules.View(p.state, seat) }

func (p *position[S, V]) Clone() Position {
	return &position[S, V]{rules: p.rules, state: p.rules.Clone(p.state), chances: p.chances}
}

func (p *position[S, V]) Start(setup Setup, hidden Hidden) (Outcome, error) {
	return p.decide(0, hidden, func(t *Table[S]) { p.rules.Start(t, setup) })
}

func (p *position[S, V]) Play(by Seat, m Move, hidden Hidden) (Outcome, error) {
	var (
		choice Choice
		legal  bool
	)
	outcome, err := p.decide(by, hidden, func(t *Table[S]) { choice, legal = try(p.rules, t, by, m) })
	if err == nil && !legal {
		return Outcome{}, fmt.Errorf("%q by seat %d: %w", m, by, ErrIllegal)
	}
	outcome.secret = choice.Secret
	return outcome, err
}

// try plays a move if the seat's prompt lists it.
func try[S any, V View](rules Rules[S, V], t *Table[S], by Seat, m Move) (Choice, bool) {
	if _, awaited := rules.Status(t.State).Wait(by); !awaited {
		return Choice{}, false
	}
	if trier, quick := rules.(Trier[S]); quick {
		return trier.Try(t, by, m)
	}
	choice, legal := rules.Ask(rules.View(t.State, by), nil).Find(m)
	if legal {
		rules.Play(t, by, m)
	}
	return choice, legal
}

func (p *position[S, V]) decide(mover Seat, hidden Hidden, play func(*Table[S])) (_ Outcome, err error) {
	defer catch(&err)
	t := &Table[S]{State: p.rules.Clone(p.state), hidden: hidden, mover: mover, drawn: p.chances, recorded: p.chances}
	play(t)
	if t.drawn != t.recorded {
		return Outcome{}, errors.New("the rules rolled or shuffled without recording it")
	}
	return t.outcome, nil
}

func (p *position[S, V]) Apply(o Outcome) (err error) {
	defer catch(&err)
	for _, e := range o.events {
		if c := chanceOf(e); c != nil {
			p.chances = c.N + 1
		}
		e.(Event[S]).Apply(p.state)
	}
	return nil
}

func (p *position[S, V]) Ask(seat Seat, names Names) (Prompt, bool) {
	if _, awaited := p.Status().Wait(seat); !awaited {
		return Prompt{}, false
	}
	return p.rules.Ask(p.rules.View(p.state, seat), names), true
}

func (p *position[S, V]) AskOf(v View, names Names) Prompt { return p.rules.Ask(v.(V), names) }

func (p *position[S, V]) Tell(o Outcome, to Reader) []string {
	lines := make([]string, 0, len(o.events))
	for _, e := range o.events {
		if line := e.(Event[S]).Tell(p.state, to); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (p *position[S, V]) Obey(seat Seat, orders Settings) (Move, bool) {
	if _, reactive := p.rules.(Reactive); reactive {
		return "", false
	}
	return p.rules.Obey(p.rules.View(p.state, seat), orders)
}

func (p *position[S, V]) Advise(seat Seat, r Rand) Move {
	v := p.rules.View(p.state, seat)
	return p.rules.Advise(v, p.rules.Ask(v, nil), r)
}

func (p *position[S, V]) StandIn(seat Seat, orders Settings) Move {
	v := p.rules.View(p.state, seat)
	return p.rules.StandIn(v, p.rules.Ask(v, nil), orders)
}

func catch(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("the game broke: %v", r)
	}
}
