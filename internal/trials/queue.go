package trials

import (
	"context"
	"errors"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/background"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/limits"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/internal/simulate"
)

const (
	// Games is how many a trial plays with the deck, and again with the default one.
	Games = 4000
	// Seed is the default of "turnpost simulate", which so gives the same report.
	Seed = 1
	// enoughTime is when a deck with slow games is judged by those played so far.
	enoughTime = 30 * time.Second
	// TimeLimit is when a trial is given up on.
	TimeLimit = 2 * time.Minute
)

// Queue has the trials that people ask for played in the background.
type Queue struct {
	Store      *events.Store
	Catalog    games.Catalog
	Background *background.Queue
	Limit      *limits.Limit[int64]
	// These are [Games] and [TimeLimit], but in tests.
	Games     int
	TimeLimit time.Duration
}

// Start replaces a deck's trial, unless that is pending with these cards and players.
// With 0 players it picks a table. Each person has one trial pending at a time.
func (q *Queue) Start(ctx context.Context, d decks.Deck, players int) error {
	players, err := q.table(d, players)
	if err != nil {
		return err
	}
	job := q.job(d.ID)
	err = q.Store.Write(ctx, func(tx *events.Tx) error {
		switch last, err := Load(tx, d.ID); {
		case err != nil:
			return err
		case last != nil && last.IsPending() && last.Clean == d.Clean && last.Players == players:
			return nil // a double tap
		}
		if err := q.admit(tx, d.Account, job.Key); err != nil {
			return err
		}
		return tx.Exec(`INSERT OR REPLACE INTO trials (deck, players, asked_at, clean) VALUES (?, ?, ?, ?)`, d.ID, players, tx.Now.UnixMilli(), d.Clean)
	})
	if err == nil {
		q.Background.Add(job)
	}
	return err
}

// table returns how many will play. If that is left open it is a middling table, or else the smallest.
func (q *Queue) table(d decks.Deck, players int) (int, error) {
	game, err := q.Catalog.Find(d.Game)
	if err != nil {
		return 0, err
	}
	if d.IsDraft() {
		return 0, refusal.New(refusal.Invalid, "“%s” is a draft with mistakes, so bots cannot play it. Mend it first.", d.Name)
	}
	sizes := []int{players}
	if info := game.Info(); players == 0 {
		sizes = []int{(info.MinPlayers + info.MaxPlayers) / 2, info.MinPlayers}
	}
	for _, players := range sizes {
		if _, err = game.Prepare(games.Setup{Players: players, Deck: d.Clean}); err == nil {
			return players, nil
		}
	}
	return 0, refusal.From(refusal.Invalid, err)
}

func (q *Queue) admit(tx *events.Tx, account int64, key string) error {
	busy, found, err := events.One(tx, events.Column[string], `SELECT name FROM kept_decks JOIN trials ON deck = id WHERE account = ? AND `+pending, account)
	if err != nil {
		return err
	}
	if found {
		return refusal.New(refusal.TooFast, "The bots are still trying “%s”, and take one trial of yours at a time. Ask again when that is done.", busy)
	}
	if err := q.Background.Room(key); err != nil {
		return err
	}
	return q.Limit.Take(account)
}

// Progress is that of a pending trial. It also queues again one whose report could not be stored.
func (q *Queue) Progress(t Trial) background.Progress { return q.Background.Add(q.job(t.Deck)) }

// Resume queues the trials that a restart cut short. They begin again.
func (q *Queue) Resume() error {
	all, err := events.All(q.Store, events.Column[string], `SELECT deck FROM trials WHERE `+pending+` ORDER BY asked_at`)
	for _, deck := range all {
		q.Background.Add(q.job(deck))
	}
	return err
}

func (q *Queue) job(deck string) background.Job {
	return background.Job{Key: "trial of " + deck, Do: func(ctx context.Context, progress func(float64)) error {
		t, err := Load(q.Store, deck)
		if t == nil || !t.IsPending() || err != nil {
			return err
		}
		report, err := q.play(ctx, *t, progress)
		switch {
		case ctx.Err() != nil:
			return ctx.Err() // it stays pending for the next start
		case errors.Is(err, context.DeadlineExceeded):
			return q.fail(ctx, deck, "Games with this deck are too slow to try. Look for cards that draw, pass or add actions many times over.")
		case err != nil:
			return errors.Join(err, q.fail(ctx, deck, "The bots could not finish a game with this deck. The site's log says why."))
		}
		return q.Store.Write(ctx, func(tx *events.Tx) error {
			return tx.Exec(`UPDATE trials SET report = ? WHERE deck = ?`, events.JSON(report), deck)
		})
	}}
}

func (q *Queue) play(ctx context.Context, t Trial, progress func(float64)) (simulate.Report, error) {
	game, err := q.Catalog.Find(t.Game)
	if err != nil {
		return simulate.Report{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, q.TimeLimit)
	defer cancel()
	began := time.Now()
	plan := simulate.Plan{
		Game: game, Setup: games.Setup{Players: t.Players, Deck: t.Clean}, Games: q.Games, Seed: Seed, Cores: 1,
		Enough: func() bool { return time.Since(began) > enoughTime },
	}
	all := float64(plan.Compared())
	plan.Progress = func(done int) { progress(float64(done) / all) }
	return simulate.Compare(ctx, plan)
}

func (q *Queue) fail(ctx context.Context, deck, why string) error {
	return q.Store.Write(ctx, func(tx *events.Tx) error { return tx.Exec(`UPDATE trials SET failure = ? WHERE deck = ?`, why, deck) })
}
