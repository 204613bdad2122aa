package projections

import (
	"encoding/hex"
	"slices"
	"time"

	"github.com/turnpost/turnpost/games"
)

// Table is a game as one seat may know it.
type Table struct {
	ID      string
	Game    games.Game
	Info    games.Info
	Options games.Settings
	// ForClub means that the game counts for a club.
	ForClub bool
	// OwnDeck means that the creator, or their club, brought the cards.
	OwnDeck                  bool
	TurnLimit                time.Duration
	LimitYields, WeekendsOff bool
	IsRematch, Listed        bool
	// TypicalTurns is how long such a game takes, until it starts.
	TypicalTurns int
	Status       Status
	Cause        Cause
	Step, Turn   int
	// CopiedSteps is 0 but in a fork.
	CopiedSteps int
	// Revision grows with every change that all can see.
	Revision int
	// Organiser has the creator's powers.
	Organiser   games.Seat
	MayOrganise bool
	// Deserted means that everyone is absent, and the bots have stopped.
	Deserted bool
	// EndsAt is when a pause ends, or a deserted game is abandoned.
	EndsAt time.Time

	Seat    games.Seat
	Names   games.Names
	Players []Player
	// View is nil before the deal.
	View games.View
	// Prompt is nil unless the game waits for this seat.
	Prompt *Prompt
	// Unattended means that this seat's standing orders play it.
	Unattended bool
	// MayPlan means that the seat is waiting for its next turn.
	MayPlan  bool
	Plan     []string
	LastPlan *PlanRan

	Result   *games.Result
	SeedHash string
	// Seed gives away every card, so it is "" for spectators and until the game is over.
	Seed string
}

// Player is what everyone knows about a seat.
type Player struct {
	Seat games.Seat
	Name string
	Bot  bool
	// Level is "" for a person.
	Level  games.Level
	Open   bool
	Joined bool
	// Known means that Name is theirs, though they may not have joined.
	Known bool
	// Ticket tells one holder of the seat from the next.
	Ticket    int
	Resent    bool
	Left      bool
	Caretaker bool
	Away      Away
	Awaited   bool
	Out       bool
	// Deadline is zero unless a limit is running for this player.
	Deadline time.Time
	Reason   Reason
	Why      []Why
	// Silence is filled in from the accounts, and is for players only.
	Silence Silence
	// InvitedAs is filled in too: the address of someone yet to accept, for the player who typed it.
	InvitedAs string
}

// Silence is why a person gets no mail, or "" if they do.
type Silence string

// The reasons for silence.
const (
	// NoAddress is a guest.
	NoAddress Silence = "guest"
	// NoRelay means that this Turnpost can send nothing.
	NoRelay  Silence = "no_relay"
	MailOff  Silence = "off"
	Bouncing Silence = "bouncing"
)

// Prompt is a seat's open decision.
type Prompt struct {
	ID string
	games.Prompt
	OutOfTurn bool
	CanUndo   bool
	// Deadline and EndsIdleAt are zero where there is none.
	Deadline, EndsIdleAt time.Time

	offer offer
}

// IsOut reports whether the viewer is out of the game.
func (t Table) IsOut() bool { return t.Seat > 0 && t.Players[t.Seat-1].Out }

// IsAbsent reports whether a caretaker is playing for the viewer.
func (t Table) IsAbsent() bool {
	return t.Seat > 0 && t.Players[t.Seat-1].Caretaker && t.Players[t.Seat-1].Joined && !t.IsOut() && !t.Status.Over()
}

// Deadline is the nearest one at the table, or the zero time.
func (t Table) Deadline() (deadline time.Time) {
	for _, p := range t.Players {
		deadline = earliest(deadline, p.Deadline)
	}
	return deadline
}

// Table shows the game to a seat, or to [games.Spectator].
func (g *Game) Table(seat games.Seat, names games.Names) Table {
	t := g.tableAt(g.position, g.Play, seat, names)
	t.Step, t.Revision, t.Organiser, t.Cause = g.Step(), g.revision, g.Organiser(), g.Cause
	t.ForClub = g.Origin.Club != ""
	if g.Status == Waiting {
		t.IsRematch, t.Listed = g.IsRematch, g.IsListed()
		t.LimitYields, t.TypicalTurns = g.LimitYields, g.Rules.TypicalTurns(g.Setup)
	}
	t.MayOrganise, t.Deserted = g.MayOrganise(seat), g.Status == Playing && g.Deserted()
	if g.Status == Paused {
		t.EndsAt = g.PausedAt.Add(Patience)
	} else if t.Deserted {
		t.EndsAt = g.desertedAt().Add(Patience)
	}
	for i, s := range g.seats {
		p := &t.Players[i]
		p.Caretaker = s.Caretaker
		if seat != games.Spectator {
			p.Away = s.Away
		}
		if s.Clock.Running() {
			p.Deadline, p.Reason, p.Why = s.Clock.Deadline, s.Clock.Reason, s.Clock.Why
		}
	}
	mine := g.Seat(g.viewpoint(seat))
	t.Unattended, t.MayPlan, t.Plan, t.LastPlan = g.Rules.Unattended(mine.Orders), g.MayPlan(seat), mine.Plan.Steps, mine.LastPlan
	if wait, awaited := g.Play.Wait(seat); awaited && mine.IsPresent() && g.Status == Playing {
		t.Prompt = &Prompt{
			ID: mine.Prompt, Prompt: g.position.AskOf(t.View, names), OutOfTurn: wait.OutOfTurn, CanUndo: g.CanUndo(seat),
			offer:    offer{rules: g.Rules, view: t.View, orders: mine.Orders, names: names},
			Deadline: mine.Clock.Deadline, EndsIdleAt: g.EndsIdleAt(seat),
		}
	}
	return t
}

func (g *Game) tableAt(p games.Position, play games.Status, seat games.Seat, names games.Names) Table {
	t := Table{
		ID: g.ID, Game: g.Rules, Info: g.Rules.Info(), Options: g.Setup.Options, OwnDeck: g.Setup.Deck != "",
		TurnLimit: g.TurnLimit, WeekendsOff: g.WeekendsOff, Status: g.Status, CopiedSteps: g.CopiedSteps(),
		Seat: seat, Names: names, Players: make([]Player, len(g.seats)), Turn: play.Turn, Result: play.Result, SeedHash: g.seed.Hash(),
	}
	for number, s := range g.Seats {
		_, awaited := play.Wait(number)
		t.Players[number-1] = Player{
			Seat: number, Name: names.Of(number), Bot: s.IsBot(), Level: s.botLevel(), Open: s.Open,
			Joined: s.Joined, Known: s.Joined || s.Returning, Ticket: s.Holder(), Resent: s.Resent, Left: s.Left && !s.Forgotten,
			Awaited: awaited, Out: slices.Contains(play.Out, number),
		}
	}
	if g.last != nil {
		t.View = p.View(g.viewpoint(seat))
	}
	if g.Status.Over() && seat != games.Spectator {
		t.Seed = hex.EncodeToString(g.seed[:])
	}
	return t
}
