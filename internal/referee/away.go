package referee

import (
	"math"
	"slices"
	"time"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clock"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// Dates are whole days, both included, as the player's own calendar names them.
type Dates struct{ First, Last time.Time }

// ParseDates reads two days such as 2027-01-31.
func ParseDates(first, last string) (d Dates, err error) {
	if d.First, err = time.Parse(time.DateOnly, first); err == nil {
		d.Last, err = time.Parse(time.DateOnly, last)
	}
	if err != nil {
		return d, refusal.New(refusal.Invalid, "Give your first and last day away, like 2027-01-31.")
	}
	return d, nil
}

// absence is the part of the dates that lies ahead in a zone, today included.
func (d Dates) absence(now time.Time, zone *time.Location) (accounts.Absence, error) {
	today := clock.StartOfDay(now.In(zone), zone)
	a := accounts.Absence{From: later(clock.StartOfDay(d.First, zone), today), Until: clock.StartOfDay(d.Last.AddDate(0, 0, 1), zone)}
	switch {
	case !a.Until.After(a.From):
		return a, refusal.New(refusal.Invalid, "Your last day away must be today or later, and not before the first.")
	case a.From.Sub(now) > 365*day:
		return a, refusal.New(refusal.Invalid, "That is more than a year off. Check the dates.")
	}
	return a, nil
}

// GoAway replaces the days on which a player's clock stands still.
func (s *Sitting) GoAway(d Dates) error {
	if err := s.requireUnderWay(); err != nil {
		return err
	}
	calendar, err := s.calendar(s.Seat)
	if err != nil {
		return err
	}
	absence, err := d.absence(s.tx.Now, calendar.Zone)
	if err != nil {
		return err
	}
	old, today := s.own().Away, clock.StartOfDay(s.tx.Now.In(calendar.Zone), calendar.Zone)
	from, until := absence.From, absence.Until
	days, used := wholeDays(until.Sub(from)), s.daysBegun(calendar.Zone)
	// Today is not paid for twice.
	if from.Equal(today) && (old.Covers(s.tx.Now) || !old.CutShortAt.Before(today)) {
		used--
	}
	switch {
	case from.Equal(old.From) && until.Equal(old.Until):
		return nil
	case used+days > projections.MaxAwayDays && used < old.Days:
		return refusal.New(refusal.Invalid, "That is %d days. You have %d of this game's %d left, and %d more from the dates that these would replace. For longer, ask the table for a pause.",
			days, projections.MaxAwayDays-old.Days, projections.MaxAwayDays, old.Days-used)
	case used+days > projections.MaxAwayDays:
		return refusal.New(refusal.Invalid, "That is %d days, and you have %d of this game's %d left. For longer, ask the table for a pause.",
			days, projections.MaxAwayDays-used, projections.MaxAwayDays)
	}
	return s.replaceDates(projections.WentAway{Seat: s.Seat, From: from.UnixMilli(), Until: until.UnixMilli(), Days: used + days})
}

// Return takes a seat back from its caretaker, or else ends days away that have begun or are to come.
func (s *Sitting) Return() error {
	if err := s.requireUnderWay(); err != nil {
		return err
	}
	switch {
	case s.own().Caretaker:
		return s.record(projections.Returned{Seat: s.Seat})
	case s.own().Away.Until.After(s.tx.Now):
		calendar, err := s.calendar(s.Seat)
		if err != nil {
			return err
		}
		return s.replaceDates(projections.WentAway{Seat: s.Seat, Days: s.daysBegun(calendar.Zone)})
	}
	return nil
}

// daysBegun is how many of the player's days away cannot be had back.
func (s *Sitting) daysBegun(zone *time.Location) int {
	away := s.own().Away
	if s.tx.Now.Before(away.From) {
		return away.Days - wholeDays(away.Until.Sub(away.From))
	}
	if !away.Covers(s.tx.Now) {
		return away.Days
	}
	tomorrow := clock.StartOfDay(s.tx.Now.In(zone).AddDate(0, 0, 1), zone)
	return away.Days - max(wholeDays(away.Until.Sub(tomorrow)), 0)
}

// wholeDays allows for a day of 23 or 25 hours.
func wholeDays(d time.Duration) int { return int(math.Round(float64(d) / float64(day))) }

// replaceDates leaves the player's clock with the time that it had left, now
// counted round the new dates. So days that are given back take their part of the deadline with them.
func (s *Sitting) replaceDates(dates projections.WentAway) error {
	seat := s.own()
	before, err := s.calendar(s.Seat)
	if err != nil {
		return err
	}
	if err := s.record(dates); err != nil {
		return err
	}
	after, err := s.calendar(s.Seat)
	switch {
	case err != nil || seat.Clock.ID == "":
		return err
	case seat.Clock.Deadline.IsZero():
		return s.fitReminders(s.Seat, after)
	}
	whole := seat.Clock.Reason.Whole(s.game.TurnLimit)
	from, left := s.tx.Now, before.Counted(s.tx.Now, seat.Clock.Due)
	if !seat.Clock.Running() {
		// The new dates are allowed for when the clock goes on.
		from, left = seat.Clock.StoppedAt, leftWhenStopped(seat, before)
		after.AwayFrom, after.AwayUntil = time.Time{}, time.Time{}
	}
	// Coming back never springs a deadline on anyone.
	soonest := from.Add(min(whole/4, seat.Clock.Deadline.Sub(from)))
	limit := after.Limit(from, left, soonest)
	reminders := after.Reminders(from, limit, whole, seat.Clock.Reminded)
	if limit.Due.Equal(seat.Clock.Due) && limit.Deadline.Equal(seat.Clock.Deadline) && sameReminders(seat.Clock, reminders) {
		return nil
	}
	moved := projections.ClockMoved{Seat: s.Seat, Times: times(limit, reminders)}
	if noneUsed := s.tx.Now.Before(seat.Away.From) && !slices.Contains(limit.Why, clock.Away); noneUsed {
		moved.NoLonger = projections.WhyAway
	}
	return s.record(moved)
}
