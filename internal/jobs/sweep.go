package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
)

const (
	// sweepBatch games are tended at once, so that they share a commit and
	// still leave room in it for live moves.
	sweepBatch = 16
	// missedSweeps in a row are an outage.
	missedSweeps = 3
	// tellAtOnce games show their new deadlines straight after an outage. Any
	// others get their time back before it can matter.
	tellAtOnce       = 2000
	lastSweepSetting = "last_sweep"
)

// Sweep reads waiting replies, sends the reminders and enforces the deadlines
// that are due, and then moves seasons on. A game that fails is reported, and holds up no other.
func (j Jobs) Sweep(ctx context.Context) error {
	store := j.Referee.Store
	// Only what was due before the mailbox was read can be enforced.
	now := store.Now()
	tend := j.Referee.Tend
	var unread, firstFailure error
	if j.Collect != nil {
		if unread = j.Collect(ctx); unread != nil {
			unread = fmt.Errorf("no deadline is enforced until the mailbox can be read: %w", unread)
			tend = j.Referee.Remind
		}
		j.Ledger.noteMailbox(now, unread == nil)
	}
	for after := (projections.Listed{}); ctx.Err() == nil; {
		// Time in which replies cannot be read is an outage like any other.
		if unread == nil {
			if err := j.noteSweep(ctx); err != nil {
				return err
			}
		}
		due, err := projections.Due(store, now, after, sweepBatch)
		if err != nil || len(due) == 0 {
			return errors.Join(unread, firstFailure, err, j.Referee.TendSeasons(ctx))
		}
		ids := make([]string, len(due))
		for i, game := range due {
			ids[i] = game.ID
		}
		firstFailure, after = cmp.Or(firstFailure, inEachGame(ctx, ids, tend)), due[len(due)-1]
	}
	return ctx.Err()
}

func inEachGame(ctx context.Context, ids []string, tend func(context.Context, string) error) error {
	var batch errgroup.Group
	batch.SetLimit(sweepBatch)
	for _, id := range ids {
		batch.Go(func() error {
			if err := tend(ctx, id); err != nil {
				return fmt.Errorf("tend game %s: %w", id, err)
			}
			return nil
		})
	}
	return batch.Wait()
}

// lastSweep is when the service last kept time, or zero.
func lastSweep(r events.Reader) (time.Time, error) {
	text, err := events.Setting(r, lastSweepSetting)
	if ms, unset := strconv.ParseInt(text, 10, 64); unset == nil {
		return time.UnixMilli(ms).UTC(), nil
	}
	return time.Time{}, err
}

// overdue reports whether several sweeps have been missed since the last.
func (j Jobs) overdue(last, now time.Time) bool {
	for range missedSweeps + 1 {
		last = j.Schedule.Next(last)
	}
	return now.After(last)
}

// StartKeepingTime notes a new site's start, so that a crash before its first sweep is a gap like any other.
func (j Jobs) StartKeepingTime(ctx context.Context) error {
	last, err := lastSweep(j.Referee.Store)
	if err != nil || !last.IsZero() {
		return err
	}
	return j.noteSweep(ctx)
}

// noteSweep notes that the service is keeping time. If it has not been, be it from
// a crash, a full disk or a closed lid, every clock gets the gap back.
func (j Jobs) noteSweep(ctx context.Context) error {
	if j.Schedule == nil {
		return nil
	}
	store := j.Referee.Store
	last, err := lastSweep(store)
	if now := store.Now(); err != nil || !now.Before(last) && now.Before(j.Schedule.Next(last)) {
		return err
	}
	if ahead := last.Sub(store.Now()); ahead > referee.ClockSlip {
		j.Log.Warn("this machine's clock has gone back, so the turns that it timed start again", "by", ahead.Round(time.Second))
		if err := j.undoWrongTime(ctx); err != nil {
			return err
		}
	}
	var gap time.Duration
	err = store.Write(ctx, func(tx *events.Tx) error {
		if !last.IsZero() && j.overdue(last, tx.Now) {
			gap = tx.Now.Sub(last)
			if err := tx.NoteOutage(last); err != nil {
				return err
			}
		}
		return tx.SetSetting(lastSweepSetting, strconv.FormatInt(tx.Now.UnixMilli(), 10))
	})
	if err != nil || gap == 0 {
		return err
	}
	j.Log.Warn("no time was kept for a while, and every clock gets it back", "gap", gap.Round(time.Second))
	return j.showNewDeadlines(ctx, tellAtOnce)
}

func (j Jobs) undoWrongTime(ctx context.Context) error {
	if err := j.Referee.Store.Write(ctx, (*events.Tx).ForgetFuture); err != nil {
		return err
	}
	// Such a game would not fall due for as long as the clock was wrong by.
	return j.showNewDeadlines(ctx, math.MaxInt)
}

func (j Jobs) showNewDeadlines(ctx context.Context, games int) error {
	ids, err := projections.Soonest(j.Referee.Store, games)
	if err == nil {
		_ = inEachGame(ctx, ids, j.Referee.Remind) // a game that fails is reported when it falls due
	}
	return err
}
