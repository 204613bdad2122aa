package referee

import (
	"context"
	"errors"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

var (
	// ErrNotYours does not say whether the game exists.
	ErrNotYours = refusal.New(refusal.NotFound, "There is no such game among yours. Check the address, or open the link in your newest mail.")
	// ErrOldLink refuses a link from an earlier turn.
	ErrOldLink = refusal.New(refusal.Stale, "That link is from an earlier turn, so nothing was played.")
	// ErrNotJoined refuses what only those who have accepted may do.
	ErrNotJoined = refusal.New(refusal.WrongMoment, "Accept the invitation first.")

	errOver       = refusal.New(refusal.WrongMoment, "The game is over.")
	errNotStarted = refusal.New(refusal.WrongMoment, "The game has not started. It starts when everyone has accepted.")
)

// Actor is who sits down, and how they came.
type Actor struct {
	Game    string
	Account int64
	Source  projections.Source
	// Link is the link that was used, if any. It must still be the seat's newest.
	Link *accounts.Link
	// Browser, if it comes with a Link, keeps the seat once the sitting succeeds.
	Browser accounts.Browser
}

// Sitting is one player at their seat, for one transaction. Its methods are
// the commands, each with its own guards and limits.
type Sitting struct {
	Seat  games.Seat
	actor Actor
	*change
}

// Sit runs a player's commands, lets bots and standing orders play on, and
// returns the game once all that is on disk.
func (r *Referee) Sit(ctx context.Context, a Actor, commands func(*Sitting) error) (*projections.Game, error) {
	if err := r.Limits.Change.Take(a.Account); err != nil {
		return nil, err
	}
	return r.changeGame(ctx, a.Game, func(c *change) error { return c.sit(a, commands) })
}

// SitIn is [Referee.Sit] as a part of the caller's transaction.
func (r *Referee) SitIn(tx *events.Tx, a Actor, commands func(*Sitting) error) (*projections.Game, error) {
	return r.changeGameIn(tx, a.Game, func(c *change) error { return c.sit(a, commands) })
}

func (c *change) sit(a Actor, commands func(*Sitting) error) error {
	seat, seated := c.game.SeatOf(a.Account)
	if !seated {
		return ErrNotYours
	}
	if a.Link != nil && a.Link.Turn != c.game.Seat(seat).Turn {
		return ErrOldLink
	}
	// A finished game's link never expires, so it earns no seat cookie.
	earnsSeat := a.Link != nil && a.Browser != "" && !c.game.Status.Over()
	c.present = seat
	if err := commands(&Sitting{seat, a, c}); err != nil {
		return err
	}
	if _, stillSeated := c.game.SeatOf(a.Account); earnsSeat && stillSeated {
		return a.Browser.Keep(c.tx, a.Game, a.Account)
	}
	return nil
}

// Attempt runs one command of several. If it fails, it alone is undone, and the sitting can go on.
func (s *Sitting) Attempt(command func() error) error {
	before := s.game.Clone()
	err := s.tx.Attempt(command)
	if err != nil {
		s.game = before
	}
	return err
}

// Tx is the sitting's transaction.
func (s *Sitting) Tx() *events.Tx { return s.tx }

// Game is the game as the sitting has left it so far.
func (s *Sitting) Game() *projections.Game { return s.game }

// Names are the players' names.
func (s *Sitting) Names() (games.Names, error) {
	names, err := s.referee.directory.NamesIn(s.tx, s.game.Accounts())
	return s.game.Names(names), err
}

// Lexicon reads what this player writes.
func (s *Sitting) Lexicon(names games.Names) *phrase.Lexicon {
	return s.referee.shelf.Lexicon(s.game.Rules, s.game.Setup, s.Seat, names)
}

// own is the player's seat as it now stands.
func (s *Sitting) own() projections.Seat { return s.game.Seat(s.Seat) }

// requireUnderWay wants a player who has accepted, in a game that is dealt and not over.
func (s *Sitting) requireUnderWay() error {
	switch {
	case s.game.Status.Over():
		return errOver
	case !s.own().Joined:
		return ErrNotJoined
	case !s.game.Dealt():
		return errNotStarted
	}
	return nil
}

// change is one transaction's work on a private copy of one game.
type change struct {
	referee *Referee
	tx      *events.Tx
	game    *projections.Game
	// present is the seat whose player is here to see what comes of it, if any.
	present games.Seat
	// planned are the seats whose plans have run.
	planned []games.Seat
}

func (r *Referee) changeGame(ctx context.Context, id string, work func(*change) error) (*projections.Game, error) {
	recalled, err := r.Games.Recall(id)
	if errors.Is(err, projections.ErrNoGame) {
		return nil, ErrNotYours
	} else if err != nil {
		return nil, err
	}
	var after *projections.Game
	err = r.Store.Write(ctx, func(tx *events.Tx) error {
		before, err := r.Games.CatchUp(tx, recalled)
		if err == nil {
			after, err = r.changeCopy(tx, before, work)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return after, nil
}

func (r *Referee) changeGameIn(tx *events.Tx, id string, work func(*change) error) (*projections.Game, error) {
	before, err := r.Games.LoadIn(tx, id)
	if err != nil {
		return nil, err
	}
	return r.changeCopy(tx, before, work)
}

// changeCopy is what every write to a game comes down to.
func (r *Referee) changeCopy(tx *events.Tx, before *projections.Game, work func(*change) error) (*projections.Game, error) {
	c := change{referee: r, tx: tx, game: before.Clone()}
	if err := work(&c); err != nil {
		return nil, err
	}
	if err := c.playOn(); err != nil {
		return nil, err
	}
	tx.AfterCommit(func() {
		r.Games.Keep(c.game)
		r.queueThinking(before, c.game)
		if c.game.Revision() != before.Revision() {
			r.Live.Wake(c.game.ID)
		}
	})
	return c.game, projections.Save(tx, before, c.game)
}

// record folds an event into the copy, from the very bytes that it appends to the log.
func (c *change) record(e projections.Event) error { return c.recordAt(e, c.tx.Now) }

func (c *change) recordAt(e projections.Event, at time.Time) error {
	record, err := c.game.Next(e, at)
	if err != nil {
		return err
	}
	if err := c.game.Fold(c.referee.Games.Catalog, record); err != nil {
		return err
	}
	return c.tx.Append(record)
}
