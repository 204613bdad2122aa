package games

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"

	fastjson "github.com/goccy/go-json"
)

// Outcome is the events that one move, or the deal, led to. It never changes.
type Outcome struct {
	events []named
	// consulted means that another seat's orders had their chance to react.
	consulted bool
	secret    bool
}

// named is an [Event] of some game.
type named interface{ Kind() string }

// Fact is an event as it is stored.
type Fact struct {
	Kind   string          `json:"kind"`
	Data   json.RawMessage `json:"data,omitempty"`
	Chance *Chance         `json:"chance,omitempty"`
}

// Facts encodes the outcome. [Game.Decode] is the reverse.
func (o Outcome) Facts() ([]Fact, error) {
	facts := make([]Fact, len(o.events))
	for i, e := range o.events {
		data, err := json.Marshal(e)
		if err != nil {
			return nil, fmt.Errorf("encode %s: %w", e.Kind(), err)
		}
		if string(data) == "{}" {
			data = nil
		}
		facts[i] = Fact{Kind: e.Kind(), Data: data, Chance: chanceOf(e)}
	}
	return facts, nil
}

// Secret reports whether a move that has just been decided was a secret [Choice].
func (o Outcome) Secret() bool { return o.secret }

// Harmless reports whether a move that has just been decided could be taken
// back: it used no chance, gave nobody else a moment to react, and has only
// [Harmless] events.
func (o Outcome) Harmless() bool {
	for _, e := range o.events {
		if marked, ok := e.(Harmless); !ok || !marked.Harmless() || chanceOf(e) != nil {
			return false
		}
	}
	return !o.consulted
}

// Disturbs reports whether any event is [Disturbing] to a seat.
func (o Outcome) Disturbs(seat Seat) bool {
	return slices.ContainsFunc(o.events, func(e named) bool {
		upset, ok := e.(Disturbing)
		return ok && upset.Disturbs(seat)
	})
}

// Costs reports whether any event is [Costly] to a seat.
func (o Outcome) Costs(seat Seat) bool {
	return slices.ContainsFunc(o.events, func(e named) bool {
		loss, ok := e.(Costly)
		return ok && loss.Costs(seat)
	})
}

// Split yields each event as an outcome of its own.
func (o Outcome) Split() iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		for i := range o.events {
			if !yield(Outcome{events: o.events[i : i+1]}) {
				return
			}
		}
	}
}

// Chances yields each roll and shuffle, with the kind of event that rests on it.
func (o Outcome) Chances(yield func(string, Chance) bool) {
	for _, e := range o.events {
		if c := chanceOf(e); c != nil && !yield(e.Kind(), *c) {
			return
		}
	}
}

func chanceOf(e named) *Chance {
	if lucky, ok := e.(interface{ luck() *Chance }); ok {
		return lucky.luck()
	}
	return nil
}

// eventTypes finds a game's event types by their stored names.
type eventTypes map[string]reflect.Type

// Decode implements [Game].
func (types eventTypes) Decode(facts []Fact) (Outcome, error) {
	events := make([]named, len(facts))
	for i, fact := range facts {
		t, ok := types[fact.Kind]
		if !ok {
			return Outcome{}, fmt.Errorf("the game event %q is unknown to this version of Turnpost", fact.Kind)
		}
		e := reflect.New(t).Interface().(named)
		if len(fact.Data) > 0 {
			if err := fastjson.Unmarshal(fact.Data, e); err != nil {
				return Outcome{}, fmt.Errorf("decode %s: %w", fact.Kind, err)
			}
		}
		lucky, needsChance := e.(interface{ setLuck(*Chance) })
		if needsChance != (fact.Chance != nil) {
			return Outcome{}, fmt.Errorf("decode %s: its roll or shuffle is missing or out of place", fact.Kind)
		}
		if needsChance {
			lucky.setLuck(fact.Chance)
		}
		events[i] = e
	}
	return Outcome{events: events}, nil
}
