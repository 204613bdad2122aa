// Package projections folds the log into games, into what each seat may see of
// them, and into the tables behind lists and deadlines.
//
// A [Game] holds secrets. They leave only through [Game.Table], [Game.Story]
// and [Game.Replay], which show one seat's knowledge, and [Game.Export], which
// waits for the end.
package projections

import (
	"slices"
	"time"

	"github.com/turnpost/turnpost/games"
)

// Status is the stage that a game has reached.
type Status string

// The stages of a game.
const (
	Waiting  Status = "waiting"
	Playing  Status = "playing"
	Paused   Status = "paused"
	Finished Status = "finished"
	// Abandoned is any end but a result.
	Abandoned Status = "abandoned"
)

// Over reports whether nothing more will be played.
func (s Status) Over() bool { return s == Finished || s == Abandoned }

// Game is one game's log, folded. One that came from a [Cache] is shared and
// must not be changed.
type Game struct {
	ID        string
	Rules     games.Game
	Setup     games.Setup
	TurnLimit time.Duration // 0 for none
	// LimitYields means that nobody chose the limit, so it is dropped if
	// someone sits down who cannot be mailed.
	LimitYields                  bool
	WeekendsOff                  bool
	CreatedAt, PausedAt, EndedAt time.Time
	Status                       Status
	// Cause is why the game was abandoned.
	Cause Cause
	// Imported means that the game came from a file, which has no secrets.
	Imported bool
	// Origin is zero unless the game counts for a club.
	Origin Origin
	// Rematch is the id of the game that followed this one, or "".
	Rematch string
	// IsRematch means that this game followed another.
	IsRematch bool
	// JoinLinkChanges is part of the join link's signature.
	JoinLinkChanges int
	// PauseVotes may have lapsed: see [Game.PauseVotesAt].
	PauseVotes SeatSet
	// Play is what the rules say of the position: the turn, who is awaited or out, and any result.
	Play games.Status

	kind    string
	seats   []Seat
	relinks []Relink
	stays   []stay
	// tickets counts everyone who has ever been given a seat.
	tickets int
	// departures are the stays that have ended, oldest first.
	departures []Departure
	forfeits   []resultRow
	// organisedAt is when the waiting room last changed by anyone's choice.
	organisedAt, pauseAskedAt time.Time
	powersShared, askedListed bool
	// version counts all records, and revision only the public ones. Ids are made from
	// revision alone, since a gap in them would show that someone had acted in private.
	version, revision int
	seed              games.Seed
	position          games.Position
	forks             []fork
	// last and talk are lists, newest first, whose tails all versions of the game share.
	last *step
	talk *remark
}

// Step counts the moves so far. The deal is step 0.
func (g *Game) Step() int {
	if g.last == nil {
		return 0
	}
	return g.last.number
}

// Dealt reports whether play has begun.
func (g *Game) Dealt() bool { return g.last != nil }

// Revision grows with every change that all can see.
func (g *Game) Revision() int { return g.revision }

// Hint is what the bot would play for a seat that is awaited.
func (g *Game) Hint(seat games.Seat, r games.Rand) games.Move { return g.position.Advise(seat, r) }

// Secrets is for the referee alone, to decide what happens next.
func (g *Game) Secrets() (games.Position, games.Hidden) {
	orders := make([]games.Settings, len(g.seats))
	for i, s := range g.seats {
		orders[i] = s.Orders
	}
	return g.position, games.Hidden{Chance: g.seed, Orders: orders}
}

// Clone returns a copy that may be folded further.
func (g *Game) Clone() *Game {
	c := *g
	c.seats = slices.Clone(g.seats)
	if g.position != nil {
		c.position = g.position.Clone()
	}
	return &c
}
