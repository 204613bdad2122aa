package jobs

import (
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	sweepJob = "sweep"
	// slowSweep allows for a mailbox that is slow to answer.
	slowSweep = time.Minute
	// mailboxPatience outlasts a mail server's restart.
	mailboxPatience = 15 * time.Minute
)

// Ledger is the latest run of each job since the service started.
type Ledger struct {
	mu   sync.Mutex
	runs []Run
	// unreadSince is zero while the mailbox can be read.
	unreadSince time.Time
}

// Run is how a job last went.
type Run struct {
	Job string
	// At is when it ended or, if it has yet to run, when it was scheduled.
	At      time.Time
	Ran     bool
	Problem string
}

// Runs lists the jobs.
func (l *Ledger) Runs() []Run {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.runs)
}

func (l *Ledger) open(job string, at time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runs = append(l.runs, Run{Job: job, At: at})
}

// note reports whether the job went otherwise than the time before.
func (l *Ledger) note(job string, at time.Time, err error) (news bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	run := &l.runs[slices.IndexFunc(l.runs, func(r Run) bool { return r.Job == job })]
	before := run.Problem
	if *run = (Run{Job: job, At: at, Ran: true}); err != nil {
		run.Problem = err.Error()
	}
	return run.Problem != before
}

func (l *Ledger) noteMailbox(at time.Time, read bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if read {
		l.unreadSince = time.Time{}
	} else if l.unreadSince.IsZero() {
		l.unreadSince = at
	}
}

func (l *Ledger) mailboxIsDown(now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.unreadSince.IsZero() && now.Sub(l.unreadSince) >= mailboxPatience
}

// Check returns an error if the sweep has neither ended nor made progress for several of its turns,
// or if the mailbox has long been unreadable, which stops every reply and every deadline.
func (j Jobs) Check() error {
	if j.Ledger.mailboxIsDown(j.Referee.Store.Now()) {
		return errors.New("the reply mailbox cannot be read, so replies wait and no deadline is enforced")
	}
	now := j.Referee.Store.Now().Add(-slowSweep)
	for _, run := range j.Ledger.Runs() {
		if run.Job != sweepJob || !j.overdue(run.At, now) {
			continue
		}
		if last, err := lastSweep(j.Referee.Store); err != nil || j.overdue(last, now) {
			return errors.New("the sweep is stuck")
		}
	}
	return nil
}
