package games

import "fmt"

// maxEvents bounds one move, so that a loop in the rules or in a deck fails
// that move and not the service.
const maxEvents = 10_000

// Hidden is what a move can draw on that no view shows.
type Hidden struct {
	Chance Source
	// Orders are the standing orders in seat order. Seats that gave none may
	// be missing.
	Orders []Settings
}

// Table is where [Rules] play.
type Table[S any] struct {
	// State is for reading. It changes only through Emit.
	State *S

	hidden  Hidden
	mover   Seat
	outcome Outcome
	// drawn and recorded count chances, and must be equal when a move ends.
	drawn, recorded int
	// emitted counts this move's events.
	emitted int
	// forgetful means that events are applied and not kept, as in a [Playout].
	forgetful bool
	// tallier is nil unless a playout keeps a [Tally].
	tallier func(Event[S])
}

// begin readies a table that is used for one move after another.
func (t *Table[S]) begin(mover Seat) { t.mover, t.emitted = mover, 0 }

// Emit records an event and applies it at once.
func (t *Table[S]) Emit(e Event[S]) {
	t.emitted++
	if t.emitted > maxEvents {
		panic(fmt.Sprintf("one move made more than %d events", maxEvents))
	}
	if c := chanceOf(e); c != nil {
		if c.N != t.recorded {
			panic(fmt.Sprintf("%s records chance %d where %d is next", e.Kind(), c.N, t.recorded))
		}
		t.recorded++
	}
	e.Apply(t.State)
	if t.tallier != nil {
		t.tallier(e)
	}
	if !t.forgetful {
		t.outcome.events = append(t.outcome.events, e)
	}
}

// Roll rolls dice, for the next event that embeds [Luck].
func (t *Table[S]) Roll(count, sides int) Luck {
	n := t.draw()
	return Luck{&Chance{N: n, Sides: sides, Dice: t.hidden.Chance.Roll(n, count, sides)}}
}

// Shuffle orders a pile of this size, for the next event that embeds [Luck].
func (t *Table[S]) Shuffle(size int) Luck {
	n := t.draw()
	return Luck{&Chance{N: n, Order: t.hidden.Chance.Shuffle(n, size)}}
}

func (t *Table[S]) draw() int {
	t.drawn++
	return t.drawn - 1
}

// Orders returns a seat's standing orders. A missing one is at its default.
func (t *Table[S]) Orders(seat Seat) Settings {
	t.outcome.consulted = t.outcome.consulted || seat != t.mover
	if int(seat) > len(t.hidden.Orders) {
		return nil
	}
	return t.hidden.Orders[seat-1]
}
