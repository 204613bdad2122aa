package referee

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// ErrTooLate refuses a move that lost the race with its deadline.
var ErrTooLate = refusal.New(refusal.Stale, "Your time ran out before this move arrived, so that choice was made for you.")

// Asks reports whether a prompt is open for its seat to answer in person.
func Asks(g *projections.Game, seat games.Seat, prompt string) bool {
	s := g.Seat(seat)
	return prompt != "" && s.Prompt == prompt && s.IsPresent() && g.Status == projections.Playing
}

// Move answers a prompt. The same answer to the same prompt again changes
// nothing and succeeds; any other answer to an old prompt is refused.
func (s *Sitting) Move(prompt string, move games.Move) error {
	if !Asks(s.game, s.Seat, prompt) {
		return Repeats(s.game, s.Seat, prompt, move)
	}
	if err := s.play(s.Seat, move, s.actor.Source); !errors.Is(err, games.ErrIllegal) {
		return err
	}
	position, _ := s.game.Secrets()
	legal, _ := position.Ask(s.Seat, nil)
	why := s.WithReason(fmt.Sprintf("%.60q is not a legal move now.", move), move)
	return refusal.New(refusal.IllegalMove, "%s You can play: %s.", why, legal.Moves())
}

// MoveOn is [Sitting.Move] for one of several moves that were sent together.
// It reports whether the same turn goes on, with nobody else in between.
func (s *Sitting) MoveOn(move games.Move) (goesOn bool, _ error) {
	turn := s.game.Play.Turn
	if err := s.Move(s.own().Prompt, move); err != nil {
		return false, err
	}
	return s.followOrders(s.Seat, turn)
}

// Repeats returns nil if the seat has already made this very move, and
// otherwise the refusal for a move whose prompt is not open.
func Repeats(g *projections.Game, seat games.Seat, prompt string, move games.Move) error {
	played, source, answered := g.Answer(seat, prompt)
	switch {
	case answered && source.InPerson() && played == move:
		return nil
	case answered && source == projections.FromTimeout:
		return ErrTooLate
	case answered:
		return refusal.New(refusal.Stale, "That choice was already made, with %q, so nothing more was played.", played)
	case g.Status == projections.Waiting:
		return errNotStarted
	case g.Status.Over():
		return errOver
	case g.Status == projections.Paused:
		return refusal.New(refusal.WrongMoment, "The game is paused. Anyone at the table can end the pause.")
	case !g.Seat(seat).Joined:
		return ErrNotJoined
	case g.Seat(seat).Caretaker:
		return refusal.New(refusal.WrongMoment, "A caretaker has your seat. Take it back first.")
	case g.Seat(seat).Prompt == "":
		return refusal.New(refusal.WrongMoment, "It is not your turn. You will get a mail when it is.")
	}
	return refusal.New(refusal.Stale, "That is not the question you are being asked now. Look at the table again.")
}

func (c *change) play(seat games.Seat, move games.Move, source projections.Source) error {
	position, hidden := c.game.Secrets()
	outcome, err := position.Play(seat, move, hidden)
	if err != nil {
		return fmt.Errorf("game %s after step %d: %w", c.game.ID, c.game.Step(), err)
	}
	return c.recordPlay(outcome, func(facts []games.Fact) projections.Event {
		return projections.Moved{Seat: seat, Source: source, Move: move, Secret: outcome.Secret(), Harmless: source.InPerson() && outcome.Harmless(), Facts: facts}
	})
}

// recordPlay records the deal or a move, and tells those for whom it is the end.
func (c *change) recordPlay(outcome games.Outcome, event func([]games.Fact) projections.Event) error {
	facts, err := outcome.Facts()
	if err != nil {
		return err
	}
	wereOut := c.game.Play.Out
	if err := c.record(event(facts)); err != nil {
		return err
	}
	position, _ := c.game.Secrets()
	if err := position.Check(); err != nil {
		return fmt.Errorf("game %s after step %d: %w", c.game.ID, c.game.Step(), err)
	}
	for seat := range c.game.Seats {
		var err error
		if c.game.Status == projections.Finished {
			err = c.tell(seat, events.Notice{Kind: notify.Result})
		} else if slices.Contains(c.game.Play.Out, seat) && !slices.Contains(wereOut, seat) {
			err = c.tell(seat, events.Notice{Kind: notify.Out, About: strconv.Itoa(c.game.Step())})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putOff is how long a turn mail waits for a player who is still at the table.
const putOff = 90 * time.Second

// callPlayers starts a clock and queues a turn mail for each person whom the game has begun to wait for.
func (c *change) callPlayers() error {
	for _, wait := range c.game.Play.Waits {
		if c.game.Seat(wait.Seat).Clock.Running() || c.game.Thinks(wait) {
			continue
		}
		if err := c.callPlayer(wait); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) callPlayer(wait games.Wait) error {
	if err := c.startClock(wait); err != nil {
		return err
	}
	seat := c.game.Seat(wait.Seat)
	call := events.Notice{Kind: notify.Turn, About: seat.Clock.ID}
	if wait.Seat == c.present || c.referee.Live.Present(c.game.ID, seat.Account) {
		call.Due = c.tx.Now.Add(putOff)
		if !seat.Clock.Deadline.IsZero() {
			call.Due = c.tx.Now.Add(min(putOff, seat.Clock.Deadline.Sub(c.tx.Now)/4))
		}
	}
	return c.tell(wait.Seat, call)
}
