package events

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// maxBatch bounds both the queue and one commit.
const maxBatch = 256

// writer commits whatever queued up during the previous commit, with a
// savepoint for each command. It never waits on a timer.
type writer struct {
	db         *sql.DB
	conn       *sql.Conn
	statements *statements
	place      place
	heads      heads
	now        func() time.Time

	// turn is held by whoever is using the connection.
	turn sync.Mutex
	// failure is why the latest write did not reach the disk, or nil.
	failure atomic.Pointer[error]

	// closing is held for reading by those who send on queue.
	closing sync.RWMutex
	closed  bool
	queue   chan *command
	stopped chan struct{}
	// noticeQueued has a token whenever a commit has added to the outbox.
	noticeQueued chan struct{}
}

type command struct {
	change func(*Tx) error
	tx     Tx
	err    error
	done   chan struct{}
}

func startWriter(db *sql.DB, path string, now func() time.Time) (*writer, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	w := &writer{
		db: db, conn: conn, statements: newStatements(conn), place: place{path, map[string]fs.FileInfo{}}, now: now,
		queue: make(chan *command, maxBatch), stopped: make(chan struct{}), noticeQueued: make(chan struct{}, 1),
	}
	go w.run()
	return w, nil
}

func (w *writer) submit(ctx context.Context, change func(*Tx) error) error {
	c := &command{change: change, done: make(chan struct{})}
	if err := w.enqueue(ctx, c); err != nil {
		return err
	}
	<-c.done
	return c.err
}

func (w *writer) enqueue(ctx context.Context, c *command) error {
	w.closing.RLock()
	defer w.closing.RUnlock()
	if w.closed {
		return fmt.Errorf("%w: it is closed", ErrUnavailable)
	}
	select {
	case w.queue <- c:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) run() {
	defer close(w.stopped)
	for first := range w.queue {
		// Those who were just answered go first. They would wait behind the writer's
		// work, and it would spend a sync on the few who were quickest.
		runtime.Gosched()
		batch := []*command{first}
		for len(batch) < maxBatch && len(w.queue) > 0 {
			batch = append(batch, <-w.queue)
		}
		w.turn.Lock()
		err := w.commit(batch)
		w.turn.Unlock()
		if err != nil {
			err = cmp.Or(unavailable(err), fmt.Errorf("%w: %w", ErrUnavailable, err))
		}
		for _, c := range batch {
			// Even a refusal may have rested on a command that is now undone.
			failure := cmp.Or(err, unavailable(c.tx.failure))
			if c.err = cmp.Or(failure, c.err); c.tx.wrote && failure != nil {
				w.failure.Store(&failure)
			} else if c.tx.wrote && c.err == nil {
				w.failure.Store(nil)
			}
			if c.err == nil {
				c.tx.committed()
			}
			close(c.done)
		}
	}
}

func (w *writer) commit(batch []*command) (err error) {
	if err := w.statements.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			w.heads.forget()
			_ = w.statements.exec("ROLLBACK") // SQLite may have rolled back already
		}
	}()
	if err := w.heads.check(&Tx{writer: w}); err != nil {
		return err
	}
	for _, c := range batch {
		if err := w.statements.exec("SAVEPOINT command"); err != nil {
			return err
		}
		c.tx = Tx{Now: w.now().UTC().Truncate(time.Millisecond), writer: w}
		if c.err = c.run(); c.err != nil {
			w.heads.forget()
			if err := w.statements.exec("ROLLBACK TO command"); err != nil {
				return errors.Join(c.tx.failure, err)
			}
		}
		if err := w.statements.exec("RELEASE command"); err != nil {
			return err
		}
	}
	if err := w.place.check(); err != nil {
		return err
	}
	return w.statements.exec("COMMIT")
}

func (c *command) run() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	if err := c.change(&c.tx); err != nil {
		return err
	}
	return c.tx.failure
}

func (w *writer) close() error {
	w.closing.Lock()
	if w.closed {
		w.closing.Unlock()
		return nil
	}
	w.closed = true
	close(w.queue)
	w.closing.Unlock()
	<-w.stopped
	w.turn.Lock()
	defer w.turn.Unlock()
	return errors.Join(w.statements.close(), w.conn.Close(), w.db.Close())
}
