package review

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/background"
	"github.com/turnpost/turnpost/projections"
)

var errFailed = errors.New("this game's review failed, and is not tried again until the next start")

// Queue has the reviews that someone asks for worked out in the background. Only
// finished reviews are stored: after a restart, whoever still waits asks again.
type Queue struct {
	Store      *events.Store
	Background *background.Queue
	// Playouts is how many are spent on each review.
	Playouts int

	// failed has the ids of games as its keys.
	failed sync.Map
}

// Ask returns the review of a game that is over. If there is none yet, it
// returns nil and sees to it that there will be.
func (q *Queue) Ask(g *projections.Game) (*projections.Review, background.Progress, error) {
	if review, err := q.stored(g.ID); review != nil || err != nil {
		return review, background.Progress{}, err
	}
	job := background.Job{Key: "review of " + g.ID, Do: func(ctx context.Context, progress func(float64)) error {
		return q.workOut(ctx, g, progress)
	}}
	if err := q.Background.Room(job.Key); err != nil {
		return nil, background.Progress{}, err
	}
	progress := q.Background.Add(job)
	progress.Done = rounded(progress.Done)
	return nil, progress, nil
}

func (q *Queue) stored(game string) (review *projections.Review, _ error) {
	if _, failed := q.failed.Load(game); failed {
		return nil, errFailed
	}
	text, found, err := events.One(q.Store, events.Column[string], `SELECT review FROM reviews WHERE game = ?`, game)
	if !found {
		return nil, err
	}
	err = json.Unmarshal([]byte(text), &review)
	return review, err
}

func (q *Queue) workOut(ctx context.Context, g *projections.Game, progress func(float64)) error {
	// It may have been asked for again just as it was finished.
	if review, err := q.stored(g.ID); review != nil || err != nil {
		return err
	}
	var review projections.Review
	err := background.Guard(func() (err error) {
		review, err = Of(ctx, g, q.Playouts, progress)
		return err
	})
	if err != nil {
		// Working it out would fail again, where a full disk may soon have room.
		q.failed.Store(g.ID, true)
		return err
	}
	return q.Store.Write(ctx, func(tx *events.Tx) error {
		return tx.Exec(`INSERT OR IGNORE INTO reviews (game, review) VALUES (?, ?)`, g.ID, events.JSON(review))
	})
}
