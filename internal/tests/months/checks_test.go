package months

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/archive"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/projections"
)

// record is what the players of one game have seen, kept apart from the service.
type record struct {
	acknowledged map[move]bool
	// read is the replies that the service has taken.
	read map[string]bool
	told map[games.Seat]promise
	// called is the prompts for which a turn mail has come. A pause ends a call.
	called map[string]bool
	// seen is the game when it was last observed.
	seen *projections.Game
	over bool
}

func newRecord() record {
	return record{acknowledged: map[move]bool{}, read: map[string]bool{}, told: map[games.Seat]promise{}, called: map[string]bool{}, seen: &projections.Game{}}
}

type move struct {
	account int64
	seat    games.Seat
	prompt  string
	text    games.Move
}

// promise is the deadline that mail has told a player, for one stay and one call on them.
type promise struct {
	ticket, turn int
	deadline     time.Time
	// owed is that deadline with the outages since.
	owed time.Time
}

func (p promise) isFor(s projections.Seat) bool { return p.ticket == s.Ticket && p.turn == s.Turn }

var deadlineInMail = regexp.MustCompile(`Your deadline is \w+ (\d+ \w+, \d\d:\d\d)`)

// toldDeadline reads a deadline as its player would. Mail gives no year.
func (w *world) toldDeadline(p *person, m testkit.Mail) (time.Time, bool) {
	match := deadlineInMail.FindStringSubmatch(m.Text)
	if match == nil {
		return time.Time{}, false
	}
	for year := w.now().Year() - 1; year <= w.now().Year()+1; year++ {
		at, err := time.ParseInLocation("2006 2 Jan, 15:04", fmt.Sprint(year, " ", match[1]), cmp.Or(p.zone, time.UTC))
		if err == nil && at.Sub(w.now()).Abs() < 180*day {
			return at, true
		}
	}
	w.must(fmt.Errorf("%q is no deadline near now", match[0]))
	return time.Time{}, false
}

func (w *world) checkMail(t *table, p *person, seat games.Seat, m testkit.Mail) {
	g := w.game(t)
	s := g.Seat(seat)
	if m.Kind() == "turn" {
		if t.called[s.Prompt] {
			w.fail(t, "seat %d got a second turn mail for prompt %s", seat, s.Prompt)
		}
		t.called[s.Prompt] = true
	}
	deadline, tells := w.toldDeadline(p, m)
	if !tells {
		return
	}
	w.tally["deadlines told"]++
	told := t.told[seat]
	if !told.isFor(s) {
		told = promise{ticket: s.Ticket, turn: s.Turn}
	}
	// In the hour that comes twice in autumn, a time alone does not say which.
	if _, change := deadline.Add(-2 * time.Hour).ZoneBounds(); deadline.Sub(change).Abs() <= time.Hour {
		deadline = deadline.Add(-time.Hour)
	} else if deadline.Before(told.deadline) {
		w.fail(t, "seat %d was told %v, and now %v", seat, told.deadline, deadline)
	}
	if hour := deadline.Hour(); p.zone != nil && g.TurnLimit >= 12*time.Hour && (hour >= 22 || hour < 8) {
		w.fail(t, "seat %d has a deadline in quiet hours: %v", seat, deadline)
	}
	told.deadline = deadline
	t.told[seat] = told
}

// owe notes an outage against the clocks for which all of it would have counted.
func (w *world) owe(t *table, outage time.Duration) {
	g := w.game(t)
	for seat, s := range g.Seats {
		if told := t.told[seat]; told.isFor(s) && s.Clock.Running() && !g.WeekendsOff && s.Away.Until.IsZero() {
			told.owed = slices.MaxFunc([]time.Time{told.deadline, told.owed}, time.Time.Compare).Add(outage)
			t.told[seat] = told
		}
	}
}

// observe judges what has happened in a game since it was last observed.
func (w *world) observe(t *table) {
	g, before := w.game(t), t.seen
	if g.Status == projections.Paused {
		clear(t.called)
	}
	if t.seen = g; g.Revision() == before.Revision() {
		return
	}
	for _, step := range g.Story(games.AllSeeing, nil, before.Step()+1, g.Step()) {
		if w.tally["steps by "+string(step.Source)]++; step.Source == projections.FromTimeout {
			w.checkTimeout(t, before.Seat(step.Seat), step)
		}
	}
	for seat, s := range g.Seats {
		if s.Caretaker && !before.Seat(seat).Caretaker {
			w.tally["caretakers"]++
		}
		if s.Ticket != before.Seat(seat).Ticket && before.Dealt() {
			delete(t.called, s.Prompt) // a substitute is called on afresh
		}
	}
	if t.over = g.Status.Over(); t.over {
		w.tally[fmt.Sprint(g.Rules.Info().ID, " ", cmp.Or(string(g.Cause), string(g.Status)))]++
	}
}

func (w *world) checkTimeout(t *table, s projections.Seat, step projections.Told) {
	switch told := t.told[step.Seat]; {
	case !told.isFor(s):
		w.fail(t, "seat %d was timed out at step %d, and had been told no deadline", step.Seat, step.Step)
	case step.At.Before(told.deadline):
		w.fail(t, "seat %d was timed out at %v, and had been told %v", step.Seat, step.At, told.deadline)
	case step.At.Before(told.owed):
		w.fail(t, "seat %d was timed out at %v, and outages had made that %v", step.Seat, step.At, told.owed)
	case w.mailboxDown():
		w.fail(t, "seat %d was timed out while the mailbox could not be read", step.Seat)
	}
}

// checkCalled demands that whoever a game waits for has had a turn mail, or has played since.
func (w *world) checkCalled(t *table, relayHealthy bool) {
	g := w.game(t)
	if !relayHealthy || g.Status != projections.Playing || g.Deserted() {
		return
	}
	for _, wait := range g.Play.Waits {
		if s := g.Seat(wait.Seat); !s.Clock.Running() || s.Prompt == s.Clock.Prompt && !t.called[s.Prompt] {
			w.fail(t, "it waits for seat %d, who has had no turn mail for prompt %s", wait.Seat, s.Prompt)
		}
	}
}

// checkOutbox also sees the turn mail that was out of date before it could be sent.
func (w *world) checkOutbox() {
	twice, err := events.All(w.data.Store, events.Column[string],
		`SELECT game FROM outbox WHERE kind = 'turn' GROUP BY channel, game, account, about HAVING count(*) > 1`)
	if w.must(err); len(twice) > 0 {
		w.must(fmt.Errorf("%d turn mails were queued twice", len(twice)))
	}
}

// checkAcknowledged demands that the moves made in person are exactly those that were acknowledged.
func (w *world) checkAcknowledged(t *table) {
	g := w.game(t)
	for m := range t.acknowledged {
		if text, source, _ := g.Answer(m.seat, m.prompt); text != m.text || !source.InPerson() {
			w.fail(t, "%+v was acknowledged, and the log has %q by %q", m, text, source)
		}
	}
	inPerson := slices.DeleteFunc(g.Story(games.AllSeeing, nil, 1, g.Step()), func(s projections.Told) bool { return !s.Source.InPerson() })
	if len(inPerson) != len(t.acknowledged) {
		w.fail(t, "%d moves were acknowledged, and %d played", len(t.acknowledged), len(inPerson))
	}
}

// snapshot is every projection row, and each seat of each game as the service holds it.
func (w *world) snapshot() []string {
	all, err := events.All(w.data.Store, events.Column[string], `SELECT json_array(id, kind, status, created_at, due_at, bots) FROM games
		UNION ALL SELECT json_array(game, seat, account, created_at, urgency, rank) FROM seats
		UNION ALL SELECT json_array(game, account, seat, result) FROM results
		UNION ALL SELECT json_array(game, club, kind, season, round, number, status, ended_at, placings) FROM club_games ORDER BY 1`)
	w.must(err)
	for _, t := range w.tables {
		g := w.game(t)
		for seat, s := range g.Seats {
			text, err := json.Marshal(struct {
				Seat    projections.Seat
				Table   projections.Table
				Errands []projections.Errand
			}{s, g.Table(seat, nil), g.Errands()})
			w.must(err)
			all = append(all, string(text))
		}
	}
	return all
}

func (w *world) checkRebuild(live []string) {
	rebuilt, err := projections.Rebuild(w.Context(), w.data.Store, w.config.Catalog, func(int) {})
	w.must(errors.Join(err, errors.Join(rebuilt.Unreadable...)))
	if after := w.snapshot(); !slices.Equal(live, after) {
		lost := slices.DeleteFunc(slices.Clone(live), func(row string) bool { return slices.Contains(after, row) })
		w.must(fmt.Errorf("a rebuild has %d rows for %d, and lacks %.2000s", len(after), len(live), fmt.Sprint(lost)))
	}
	db, err := events.Inspect(filepath.Join(w.dir, service.DatabaseFile))
	w.must(err)
	audit, err := archive.Audit(w.Context(), db, w.config.Catalog, func(int) {})
	w.must(errors.Join(err, db.Close(), errors.Join(audit.Problems...)))
	w.tally["rebuilds"]++
}
