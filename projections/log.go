package projections

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	fastjson "github.com/goccy/go-json"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Event is one row of a game's log. Events hold ids and seats, and never a
// name, an address or anything else that a person typed about themselves.
type Event interface {
	kind() string
	fold(g *Game, r events.Record) error
}

// foldByKind reads each kind of event from its row.
var foldByKind = map[string]func(*Game, events.Record) error{
	Created{}.kind():         foldAs[Created],
	Invited{}.kind():         foldAs[Invited],
	Resent{}.kind():          foldAs[Resent],
	Joined{}.kind():          foldAs[Joined],
	JoinLinkChanged{}.kind(): foldAs[JoinLinkChanged],
	Vacated{}.kind():         foldAs[Vacated],
	BotSeated{}.kind():       foldAs[BotSeated],
	SeatAdded{}.kind():       foldAs[SeatAdded],
	Trimmed{}.kind():         foldAs[Trimmed],
	LimitDropped{}.kind():    foldAs[LimitDropped],
	Started{}.kind():         foldAs[Started],
	Moved{}.kind():           foldAs[Moved],
	Undone{}.kind():          foldAs[Undone],
	ClockSet{}.kind():        foldAs[ClockSet],
	Reminded{}.kind():        foldAs[Reminded],
	OrdersGiven{}.kind():     foldAs[OrdersGiven],
	Left{}.kind():            foldAs[Left],
	Forgotten{}.kind():       foldAs[Forgotten],
	Relinked{}.kind():        foldAs[Relinked],
	Merged{}.kind():          foldAs[Merged],
	Said{}.kind():            foldAs[Said],
	ClockMoved{}.kind():      foldAs[ClockMoved],
	Nudged{}.kind():          foldAs[Nudged],
	WentAway{}.kind():        foldAs[WentAway],
	PauseAsked{}.kind():      foldAs[PauseAsked],
	PauseBegan{}.kind():      foldAs[PauseBegan],
	PauseEnded{}.kind():      foldAs[PauseEnded],
	Missed{}.kind():          foldAs[Missed],
	CaretakerVoted{}.kind():  foldAs[CaretakerVoted],
	CaretakerSeated{}.kind(): foldAs[CaretakerSeated],
	Returned{}.kind():        foldAs[Returned],
	Offered{}.kind():         foldAs[Offered],
	Substituted{}.kind():     foldAs[Substituted],
	PowersShared{}.kind():    foldAs[PowersShared],
	PlanMade{}.kind():        foldAs[PlanMade],
	Pursued{}.kind():         foldAs[Pursued],
	PlanRan{}.kind():         foldAs[PlanRan],
	CalledOff{}.kind():       foldAs[CalledOff],
	Rematched{}.kind():       foldAs[Rematched],
	Shared{}.kind():          foldAs[Shared],
	Forked{}.kind():          foldAs[Forked],
}

// EventKinds lists every kind of event that this version can fold.
func EventKinds() []string { return slices.Sorted(maps.Keys(foldByKind)) }

// foldAs reads with a library that is five times as quick. The standard one writes the log.
func foldAs[E Event](g *Game, r events.Record) error {
	var e E
	if err := fastjson.Unmarshal(r.Data, &e); err != nil {
		return err
	}
	return e.fold(g, r)
}

// Next encodes an event as the game's next record.
func (g *Game) Next(e Event, at time.Time) (events.Record, error) {
	data, err := json.Marshal(e)
	r := events.Record{Game: g.ID, Version: g.version + 1, At: at, Kind: e.kind(), Data: data}
	if private, ok := e.(interface{ privateTo() games.Seat }); ok {
		r.PrivateTo = int(private.privateTo())
	}
	return r, err
}

// UnreadableError is a record that cannot be folded. It stops its own game and no other.
type UnreadableError struct {
	Record events.Record
	Cause  error
}

func (e *UnreadableError) Error() string {
	return fmt.Sprintf("game %s, event %d (%s): %v", e.Record.Game, e.Record.Version, e.Record.Kind, e.Cause)
}

func (e *UnreadableError) Unwrap() error { return e.Cause }

// Fold applies the next record. Live games take this same path, from the very
// bytes that are stored. After an error the game must be thrown away.
func (g *Game) Fold(catalog games.Catalog, r events.Record) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
		if err != nil {
			err = &UnreadableError{Record: r, Cause: err}
		}
	}()
	fold, known := foldByKind[r.Kind]
	if !known {
		return fmt.Errorf("the event %q is unknown to this version of Turnpost", r.Kind)
	}
	g.version = r.Version
	if r.PrivateTo == 0 {
		g.revision++
	}
	if err := fold(g, r); err != nil {
		return err
	}
	if g.Rules == nil {
		if g.Rules, err = catalog.Find(g.kind); err != nil {
			return err
		}
		g.position = g.Rules.Empty()
	}
	return nil
}
