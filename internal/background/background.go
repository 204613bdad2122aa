// Package background does the slow work that someone waits to see, such as
// reviews and trials of decks. It does one job at a time, so that all of them
// together never take more than one core from the players.
package background

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"sync"

	"github.com/turnpost/turnpost/internal/refusal"
)

// maxWaiting bounds how long anyone in the queue waits.
const maxWaiting = 20

var errFull = refusal.New(refusal.TooFast, "The bots are busy with many reviews and decks just now. Ask again in a few minutes.")

// Job is one piece of work.
type Job struct {
	// Key names the work, in the queue and in the log.
	Key string
	// Do stores its own result. It calls progress often, with the part that is
	// done from 0 to 1, and that gives way to other goroutines.
	Do func(ctx context.Context, progress func(done float64)) error
}

// Progress is how near a job's end is.
type Progress struct {
	// Done is from 0 to 1.
	Done float64 `json:"progress"`
	// Ahead counts the jobs that come first.
	Ahead int `json:"ahead"`
}

// Queue is in memory only: after a restart, jobs must be added again.
type Queue struct {
	log  *slog.Logger
	wake chan struct{}

	mu sync.Mutex
	// waiting starts with the job that is under way, of which a part is done.
	waiting []Job
	done    float64
}

// NewQueue returns an empty queue.
func NewQueue(log *slog.Logger) *Queue { return &Queue{log: log, wake: make(chan struct{}, 1)} }

// Room returns a refusal if the queue is too long for a job that is not yet in it.
func (q *Queue) Room(key string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) >= maxWaiting && q.place(key) < 0 {
		return errFull
	}
	return nil
}

// Add queues a job, unless one with its key is there. Ask for [Queue.Room]
// first, unless the job is promised already.
func (q *Queue) Add(job Job) Progress {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch place := q.place(job.Key); {
	case place == 0:
		return Progress{Done: q.done}
	case place > 0:
		return Progress{Ahead: place}
	}
	q.waiting = append(q.waiting, job)
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return Progress{Ahead: len(q.waiting) - 1}
}

func (q *Queue) place(key string) int {
	return slices.IndexFunc(q.waiting, func(job Job) bool { return job.Key == key })
}

// Run works until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-q.wake:
			q.Flush(ctx)
		}
	}
}

// Flush works until nothing waits. It must not be called beside [Queue.Run].
func (q *Queue) Flush(ctx context.Context) {
	for job, waits := q.first(); waits; job, waits = q.first() {
		err := Guard(func() error { return job.Do(ctx, q.progress) })
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			q.log.Error("background work failed", "job", job.Key, "error", err)
		}
		q.dropFirst()
	}
}

// Guard turns a panic into an error.
func Guard(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("it broke: %v", p)
		}
	}()
	return work()
}

func (q *Queue) first() (Job, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		return Job{}, false
	}
	return q.waiting[0], true
}

func (q *Queue) progress(done float64) {
	q.mu.Lock()
	q.done = done
	q.mu.Unlock()
	runtime.Gosched() // players' moves come first
}

func (q *Queue) dropFirst() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.done = slices.Delete(q.waiting, 0, 1), 0
}
