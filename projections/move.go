package projections

import (
	"strconv"
	"sync/atomic"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Source is where a move came from.
type Source string

// The sources of a move.
const (
	FromWeb  Source = "web"
	FromLink Source = "link"
	FromMail Source = "mail"
	FromAPI  Source = "api"
	// FromPlan is shown to others, and by the API, as FromOrder.
	FromPlan    Source = "plan"
	FromOrder   Source = "order"
	FromBot     Source = "bot"
	FromTimeout Source = "timeout"
)

// InPerson reports whether the player made the move there and then.
func (s Source) InPerson() bool {
	return s == FromWeb || s == FromLink || s == FromMail || s == FromAPI
}

// step is the deal or one move. What it says never changes.
type step struct {
	previous *step
	number   int
	// turn is the game's turn in which the move was made.
	turn      int
	at        time.Time
	seat      games.Seat
	prompt    string
	source    Source
	move      games.Move
	secret    bool
	harmless  bool
	outOfTurn bool
	// record is a move as the log has it, and decoded is nil once the move is old: see [Game.outcome].
	record  []byte
	decoded atomic.Pointer[games.Outcome]
	// undoes is the step that this one took back, if it is an undo.
	undoes *step
	// after is the turn and round that the game was in afterwards.
	after stage
	// position is filled in for some steps, by the first replay or undo that passes them.
	position atomic.Pointer[games.Position]
}

// moveFor is the move as a seat may know it.
func (s *step) moveFor(seat games.Seat) games.Move {
	if s.secret && !seat.Knows(s.seat) {
		return s.move.Verb()
	}
	return s.move
}

// Started is the deal.
type Started struct {
	Facts []games.Fact `json:"facts"`
}

func (Started) kind() string { return "started" }

func (e Started) fold(g *Game, r events.Record) error {
	g.Status = Playing
	return g.advance(&step{at: r.At}, e.Facts)
}

// Moved is one move and all that came of it.
type Moved struct {
	Seat   games.Seat `json:"seat"`
	Source Source     `json:"source"`
	Move   games.Move `json:"move"`
	// Secret means that other seats learn only the move's verb.
	Secret bool `json:"secret,omitempty"`
	// Harmless means that it may be undone.
	Harmless bool         `json:"harmless,omitempty"`
	Facts    []games.Fact `json:"facts"`
}

func (Moved) kind() string { return "moved" }

func (e Moved) fold(g *Game, r events.Record) error {
	s := g.nextStep(e.Seat, e.Source, e.Move, r)
	s.secret, s.harmless, s.record = e.Secret, e.Harmless, r.Data
	return g.advance(s, e.Facts)
}

// nextStep answers a seat's open prompt.
func (g *Game) nextStep(seat games.Seat, source Source, move games.Move, r events.Record) *step {
	mover := &g.seats[seat-1]
	wait, _ := g.Play.Wait(seat)
	s := &step{
		previous: g.last, number: g.last.number + 1, turn: g.Play.Turn, at: r.At,
		seat: seat, prompt: mover.Prompt, source: source, move: move, outOfTurn: wait.OutOfTurn,
	}
	mover.Prompt = ""
	if source.InPerson() || source == FromPlan {
		mover.Missed = 0
		g.takePart(seat)
		if !wait.OutOfTurn {
			mover.AccountedTurn = s.turn
		}
	}
	if mover.LastPlan != nil && (source.InPerson() || s.turn > mover.LastPlan.Turn) {
		mover.LastPlan = nil
	}
	return s
}

func (g *Game) advance(s *step, facts []games.Fact) error {
	outcome, err := g.Rules.Decode(facts)
	if err != nil {
		return err
	}
	if err := g.position.Apply(outcome); err != nil {
		return err
	}
	s.decoded.Store(&outcome)
	g.setLastStep(s)
	return nil
}

// setLastStep is called once the position has been brought to s. It opens a prompt for each
// seat that is newly awaited, and ends the clocks whose waits are over.
func (g *Game) setLastStep(s *step) {
	g.last, g.Play = s, g.position.Status()
	s.packOlder()
	s.after = s.previous.stage().next(g.Play)
	if g.Play.Result != nil {
		g.Status, g.EndedAt = Finished, s.at
	}
	for i := range g.seats {
		seat := &g.seats[i]
		if len(seat.Plan.Steps) > 0 && g.outcome(s).Disturbs(games.Seat(i+1)) {
			seat.Plan.Disturbed = true
		}
		_, awaited := g.Play.Wait(games.Seat(i + 1))
		switch {
		case !awaited:
			seat.Prompt = ""
		case seat.Prompt == "":
			seat.Prompt = PromptID(g.revision, games.Seat(i+1))
		}
		// A player's own clock lasts their whole turn, through any interruption.
		turnOver := seat.Clock.gameTurn != g.Play.Turn
		answered := seat.Clock.Reason == OutOfTurn && !awaited
		if g.Status == Finished || turnOver || answered {
			seat.Clock = Clock{}
		}
	}
}

// PromptID names a seat's prompt by its number.
func PromptID(number int, seat games.Seat) string {
	return strconv.Itoa(number) + "-" + strconv.Itoa(int(seat))
}

// Answer returns how a prompt that was put to a seat was answered.
func (g *Game) Answer(seat games.Seat, prompt string) (games.Move, Source, bool) {
	for s := g.last; s != nil; s = s.previous {
		if s.seat == seat && s.prompt == prompt {
			return s.move, s.source, true
		}
	}
	return "", "", false
}
