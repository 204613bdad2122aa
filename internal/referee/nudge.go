package referee

import (
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/clock"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// awaitedOther is the running clock of another player, for a command that concerns them.
func (s *Sitting) awaitedOther(other games.Seat) (projections.Clock, error) {
	running := s.game.Seat(other).Clock
	if err := s.requireUnderWay(); err != nil {
		return running, err
	}
	if other == s.Seat {
		return running, refusal.New(refusal.Forbidden, "That is for the other players to do. If you need time, say that you are away or ask for a pause.")
	}
	if other < 1 {
		return running, refusal.New(refusal.Stale, `Say which player this is for, by their "seat".`)
	}
	if !running.Running() {
		return running, refusal.New(refusal.Stale, "The game is no longer waiting for that player. This is the table as it stands.")
	}
	return running, nil
}

// Nudge reminds a player, once a turn for each who nudges. It waits out their quiet hours.
func (s *Sitting) Nudge(other games.Seat) error {
	running, err := s.awaitedOther(other)
	if err != nil {
		return err
	}
	if running.Nudges.Has(s.Seat) {
		return refusal.New(refusal.WrongMoment, "You have already nudged them this turn.")
	}
	if err := s.record(projections.Nudged{Seat: other, By: s.Seat}); err != nil {
		return err
	}
	return s.tellAwake(other, events.Notice{Kind: notify.Nudge, About: notify.AboutClock(running.ID, int(s.Seat))})
}

// GiveTime makes another player's deadline later. seen is that deadline as the
// giver saw it, or zero: a double click gives once.
func (s *Sitting) GiveTime(other games.Seat, seen time.Time) error {
	running, err := s.awaitedOther(other)
	switch {
	case err != nil:
		return err
	case running.Deadline.IsZero():
		return refusal.New(refusal.WrongMoment, "This table has no clock, so they have all the time they need.")
	case !seen.IsZero() && seen.Unix() != running.Deadline.Unix():
		return nil
	case running.Deadline.Sub(s.tx.Now) > maxLimit:
		return refusal.New(refusal.WrongMoment, "They have more than 30 days already.")
	}
	more := projections.Gift(s.game.TurnLimit) + max(s.tx.Now.Sub(running.Deadline), 0)
	return s.extend(other, s.Seat, func(clock.Calendar) time.Duration { return more }, projections.WhyGiven)
}
