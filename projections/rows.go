package projections

import (
	"database/sql"
	"errors"
	"math"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// urgency is how a game concerns one person, most pressing first.
type urgency int

const (
	awaited urgency = iota
	invited
	watching
	over
)

type gameRow struct {
	status Status
	due    sql.NullInt64
	// bots is how the bots did as one side, or "" if there were none.
	bots   result
	listed bool
}

func (r *gameRow) fields() []any { return []any{&r.status, &r.due, &r.bots, &r.listed} }

type seatRow struct {
	account int64
	urgency urgency
	// rank orders games of one urgency: by deadline, or else newest first.
	rank int64
}

func (g *Game) gameRow() gameRow {
	row := gameRow{status: g.Status, listed: g.IsListed()}
	if due := g.dueAt(); !due.IsZero() {
		row.due = events.MillisOrNull(due)
	}
	for seat, s := range g.Seats {
		// The bot in a leaver's seat is not among them: that game was against the leaver.
		if s.Account == 0 && !s.Open && row.bots != won {
			row.bots = g.resultOf(seat)
		}
	}
	return row
}

func (g *Game) seatRow(number games.Seat) seatRow {
	seat := g.Seat(number)
	switch {
	case !seat.IsPerson():
		return seatRow{}
	case g.Status.Over() && !seat.Joined && !g.Dealt():
		return seatRow{} // an invitation to a game that was called off
	case g.Status.Over():
		return seatRow{seat.Account, over, -g.EndedAt.UnixMilli()}
	case !seat.Joined:
		return seatRow{seat.Account, invited, -g.CreatedAt.UnixMilli()}
	case !seat.Clock.Running():
		return seatRow{seat.Account, watching, -g.CreatedAt.UnixMilli()}
	case seat.Clock.Deadline.IsZero():
		return seatRow{seat.Account, awaited, math.MaxInt64}
	}
	return seatRow{seat.Account, awaited, seat.Clock.Deadline.UnixMilli()}
}

// Save brings the projection tables from one version of a game to a later
// one. It writes only the rows that differ, which for most moves is none.
func Save(tx *events.Tx, before, after *Game) error {
	if row := after.gameRow(); row != before.gameRow() {
		if err := tx.Exec(`INSERT INTO games (id, kind, status, created_at, due_at, bots, listed) VALUES (?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET status = excluded.status, due_at = excluded.due_at, bots = excluded.bots, listed = excluded.listed`,
			after.ID, after.kind, row.status, after.CreatedAt.UnixMilli(), row.due, row.bots, row.listed); err != nil {
			return err
		}
	}
	for i := range max(len(before.seats), len(after.seats)) {
		seat := games.Seat(i + 1)
		var err error
		switch row := after.seatRow(seat); row {
		case before.seatRow(seat):
		case seatRow{}:
			err = tx.Exec(`DELETE FROM seats WHERE game = ? AND seat = ?`, after.ID, seat)
		default:
			err = tx.Exec(`INSERT INTO seats (game, seat, account, created_at, urgency, rank) VALUES (?, ?, ?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET account = excluded.account, urgency = excluded.urgency, rank = excluded.rank`,
				after.ID, seat, row.account, after.CreatedAt.UnixMilli(), row.urgency, row.rank)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(saveResults(tx, before, after), saveRelinks(tx, before, after), saveClubGame(tx, before, after))
}
