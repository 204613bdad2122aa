// Package jobs is what cron runs. Cron holds no state: due times are data, and
// each job asks what is due now, so a missed or doubled run does no harm.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/backup"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/referee"
)

const (
	collectEvery = 5 * time.Second
	// backupEvery only looks whether today's has been made.
	backupEvery = 10 * time.Minute
	// keepNotices is long enough to look into a complaint.
	keepNotices = 14 * 24 * time.Hour

	mailboxTroubleSetting = "mailbox_trouble"
)

// Jobs are the service's chores.
type Jobs struct {
	Referee *referee.Referee
	// Schedule is the sweep's. If it is nil, gaps between sweeps go unnoticed.
	Schedule cron.Schedule
	// Collect reads the replies that wait in a mailbox. It is nil if there is none.
	Collect func(context.Context) error
	// Certificate says why the site's certificate could not be renewed. It is nil if the site has none.
	Certificate func(context.Context) error
	// SetAside describes the messages that Collect had to leave there, if any.
	SetAside func() error
	// Dir is the data folder.
	Dir    string
	Ledger *Ledger
	Log    *slog.Logger
}

// ParseSchedule reads a cron spec of five fields, six with seconds, or "@every 30s".
func ParseSchedule(spec string) (cron.Schedule, error) {
	spec = strings.TrimSpace(spec)
	// The parser panics on a zone with nothing after it.
	if strings.Contains(spec, "TZ=") && !strings.Contains(spec, " ") {
		return nil, errors.New("a time zone alone is no schedule")
	}
	schedule, err := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor).Parse(spec)
	if err == nil && schedule.Next(time.Unix(0, 0)).IsZero() {
		return nil, errors.New("that day never comes")
	}
	return schedule, err
}

// Run runs the jobs until ctx ends, and waits for those under way.
func (j Jobs) Run(ctx context.Context) {
	logger := cron.PrintfLogger(slog.NewLogLogger(j.Log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	c := cron.New(cron.WithLocation(time.UTC), cron.WithChain(cron.SkipIfStillRunning(logger), cron.Recover(logger)))
	add := func(name string, when cron.Schedule, job func(context.Context) error) {
		j.Ledger.open(name, j.Referee.Store.Now())
		c.Schedule(when, cron.FuncJob(func() {
			err := job(ctx)
			// A failure that repeats is logged once.
			if news := j.Ledger.note(name, j.Referee.Store.Now(), err); news && err != nil && ctx.Err() == nil {
				j.Log.Error("a job failed", "job", name, "error", err)
			} else if news && err == nil {
				j.Log.Info("a job works again", "job", name)
			}
		}))
	}
	add(sweepJob, j.Schedule, j.Sweep)
	add("tidy", cron.Every(time.Hour), j.Tidy)
	add("erasure", cron.Every(time.Minute), j.finishErasure)
	add("backup", cron.Every(backupEvery), j.Backup)
	if j.Collect != nil {
		add("mailbox", cron.Every(collectEvery), j.readMailbox)
	}
	if j.Certificate != nil {
		add("certificate", cron.Every(time.Minute), j.Certificate)
	}
	j.noteMailbox(ctx, nil) // the settings may have changed
	c.Start()
	<-ctx.Done()
	<-c.Stop().Done()
}

// readMailbox shows the host what was set aside too. The sweep does not, since that holds up no deadline.
func (j Jobs) readMailbox(ctx context.Context) error {
	err := j.Collect(ctx)
	j.noteMailbox(ctx, err)
	if err != nil || j.SetAside == nil {
		return err
	}
	return j.SetAside()
}

// MailboxTrouble is why the server could not read its mailbox when it last tried, or "".
func MailboxTrouble(r events.Reader) (string, error) { return events.Setting(r, mailboxTroubleSetting) }

func (j Jobs) noteMailbox(ctx context.Context, unread error) {
	store, trouble := j.Referee.Store, ""
	if unread != nil {
		trouble = unread.Error()
	}
	if noted, _ := MailboxTrouble(store); noted != trouble && ctx.Err() == nil {
		_ = store.Write(ctx, func(tx *events.Tx) error { return tx.SetSetting(mailboxTroubleSetting, trouble) }) // the next run tries again
	}
}

// Tidy forgets old outbox rows, expired sign-ins and subscriptions, deleted decks and the hashes of old mail,
// and finishes any erasure that was cut short.
func (j Jobs) Tidy(ctx context.Context) error {
	return errors.Join(j.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		return errors.Join(tx.PruneOutbox(keepNotices), accounts.PruneSignIns(tx), accounts.PruneInvitations(tx), accounts.PruneReceived(tx), accounts.PruneSubscriptions(tx), decks.Prune(tx))
	}), accounts.Scrub(ctx, j.Referee.Store))
}

// finishErasure leaves it to [Jobs.Tidy] to report a reader of the log, since Litestream is one for a minute or two.
func (j Jobs) finishErasure(ctx context.Context) error {
	if err := j.Referee.Store.CleanWAL(ctx); !errors.Is(err, events.ErrWALInUse) {
		return err
	}
	return nil
}

// Backup makes the day's backup, once.
func (j Jobs) Backup(context.Context) error { return backup.Daily(j.Dir, j.Referee.Store.Now()) }
