package projections

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Auditor folds a game as loading does, and checks all that loading takes on
// trust. It asks no rule, so a game that was sound stays sound.
type Auditor struct {
	Game    Game
	Catalog games.Catalog

	chances int
}

// Fold applies the next record. If that made a step or a fork, any mover must have been
// awaited, its dice and shuffles must follow from the seed, and every card must
// still be in one place.
func (a *Auditor) Fold(r events.Record) (err error) {
	g := &a.Game
	if r.Version != g.version+1 {
		return fmt.Errorf("event %d is missing", g.version+1)
	}
	before, forks, awaited := g.last, len(g.forks), g.Play
	if err := g.Fold(a.Catalog, r); err != nil {
		return err
	}
	switch {
	case len(g.forks) > forks:
		return a.check(g.forks[forks].outcome)
	case g.last == before:
		return nil
	}
	if _, ok := awaited.Wait(g.last.seat); !ok && g.last.number > 0 {
		return fmt.Errorf("the game was not waiting for seat %d", g.last.seat)
	}
	return a.check(g.outcome(g.last))
}

// check is for an outcome that has just been applied.
func (a *Auditor) check(outcome games.Outcome) (err error) {
	g := &a.Game
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("it leaves the game in a state that cannot be shown: %v", p)
		}
	}()
	for kind, chance := range outcome.Chances {
		if err := g.seed.Check(a.chances, chance); err != nil {
			return fmt.Errorf("in the event %q, %w", kind, err)
		}
		a.chances++
	}
	for _, wait := range g.Play.Waits {
		if wait.Seat < 1 || int(wait.Seat) > len(g.seats) {
			return fmt.Errorf("it waits for seat %d, which the table does not have", wait.Seat)
		}
	}
	g.position.Tell(outcome, games.Reader{Seat: games.AllSeeing})
	return g.position.Check()
}

// Drift says how the projection tables differ from what the game's log makes, or is nil.
func Drift(r events.Reader, g *Game) error {
	stored, _, err := events.One(r, (*gameRow).fields, `SELECT status, due_at, bots, listed FROM games WHERE id = ?`, g.ID)
	if err != nil {
		return err
	}
	if want := g.gameRow(); stored != want {
		return fmt.Errorf("its row among the games says %v, where the log gives %v", stored, want)
	}
	type numbered struct {
		seat games.Seat
		seatRow
	}
	rows, err := events.All(r, func(n *numbered) []any { return []any{&n.seat, &n.account, &n.urgency, &n.rank} },
		`SELECT seat, account, urgency, rank FROM seats WHERE game = ?`, g.ID)
	if err != nil {
		return err
	}
	bySeat := map[games.Seat]seatRow{}
	for seat := range g.Seats {
		bySeat[seat] = seatRow{}
	}
	for _, row := range rows {
		bySeat[row.seat] = row.seatRow
	}
	for seat, stored := range bySeat {
		if want := g.seatRow(seat); stored != want {
			return fmt.Errorf("the row of seat %d says %v, where the log gives %v", seat, stored, want)
		}
	}
	return cmp.Or(resultsDrift(r, g), clubDrift(r, g))
}

func resultsDrift(r events.Reader, g *Game) error {
	stored, err := events.All(r, func(row *resultRow) []any { return []any{&row.account, &row.seat, &row.result} },
		`SELECT account, seat, result FROM results WHERE game = ? ORDER BY account`, g.ID)
	want := g.results()
	slices.SortFunc(want, func(a, b resultRow) int { return cmp.Compare(a.account, b.account) })
	if err == nil && !slices.Equal(stored, want) {
		return fmt.Errorf("its results are %v, where the log gives %v", stored, want)
	}
	return err
}

func clubDrift(r events.Reader, g *Game) error {
	stored, _, err := events.One(r, (*ClubGame).fields, `SELECT `+clubGameColumns+` FROM club_games WHERE game = ?`, g.ID)
	if want := g.placings(); err == nil && !slices.Equal(stored.Placings, want) {
		return fmt.Errorf("its row among its club's games says %v, where the log gives %v", stored.Placings, want)
	}
	return err
}

// Strays lists projection rows' games that the log does not have.
func Strays(r events.Reader) ([]string, error) {
	return events.All(r, events.Column[string], `SELECT id FROM games WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = games.id)
		UNION SELECT game FROM seats WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = seats.game)
		UNION SELECT game FROM results WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = results.game)
		UNION SELECT game FROM club_games WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = club_games.game)`)
}
