package projections

import (
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// result is how a game went for someone, or "" if it does not count.
type result string

const (
	won  result = "won"
	lost result = "lost"
	drew result = "drew"
)

// resultRow is one person's result. Someone who left shares their seat with whoever took it.
type resultRow struct {
	account int64
	seat    games.Seat
	result  result
}

func (g *Game) resultOf(seat games.Seat) result {
	switch {
	case g.Play.Result == nil || g.Forked():
		return ""
	case len(g.Play.Result.Winners) == 0:
		return drew
	case slices.Contains(g.Play.Result.Winners, seat):
		return won
	}
	return lost
}

// forfeit notes a loss for the person who is about to give up a seat in play, or to have it
// given away. The last to go loses nothing, since the game is then called off.
func (g *Game) forfeit(seat games.Seat) {
	s := g.Seat(seat)
	if s.IsPerson() && s.Joined && g.Dealt() && !g.Forked() && !g.EndsWithout(seat) {
		g.forfeits = append(slices.Clip(g.forfeits), resultRow{s.Account, seat, lost})
	}
}

// results has one row for each person. Someone who left and came back has the result of their last stay.
func (g *Game) results() (rows []resultRow) {
	for seat, s := range g.Seats {
		if result := g.resultOf(seat); result != "" && s.IsPerson() && (s.Joined || s.Returning) {
			rows = append(rows, resultRow{s.Account, seat, result})
		}
	}
	for _, forfeit := range g.forfeits {
		seat, seated := g.SeatOf(forfeit.account)
		cameBack := seated && g.Seat(seat).Joined
		if !cameBack && !slices.ContainsFunc(rows, func(r resultRow) bool { return r.account == forfeit.account }) {
			rows = append(rows, forfeit)
		}
	}
	return rows
}

func saveResults(tx *events.Tx, before, after *Game) error {
	old, rows := before.results(), after.results()
	if slices.Equal(old, rows) {
		return nil
	}
	if len(old) > 0 {
		if err := tx.Exec(`DELETE FROM results WHERE game = ?`, after.ID); err != nil {
			return err
		}
	}
	for _, row := range rows {
		if err := tx.Exec(`INSERT OR REPLACE INTO results (game, account, seat, result) VALUES (?, ?, ?, ?)`, after.ID, row.account, row.seat, row.result); err != nil {
			return err
		}
	}
	return nil
}
