package projections

import "github.com/turnpost/turnpost/events"

// Meeting is a game at which someone else had a seat too.
type Meeting struct {
	Game    string
	Account int64
}

// Meetings lists whom an account has shared a table with, newest first. Only the game itself can say that both accepted.
func Meetings(r events.Reader, account int64, limit int) ([]Meeting, error) {
	return events.All(r, func(m *Meeting) []any { return []any{&m.Game, &m.Account} },
		`SELECT own.game, other.account FROM seats own JOIN seats other ON other.game = own.game AND other.seat <> own.seat
		WHERE own.account = ? ORDER BY own.created_at DESC, own.game DESC LIMIT ?`, account, limit)
}

// PlayedBy reports whether an account accepted a seat, was dealt in here, and has not left.
func (g *Game) PlayedBy(account int64) bool {
	seat, seated := g.SeatOf(account)
	return seated && g.Seat(seat).Joined && g.Dealt() && !g.Imported
}

// Unended lists an account's games that are not over, the most pressing first.
func Unended(r events.Reader, account int64, limit int) ([]string, error) {
	return events.All(r, events.Column[string],
		`SELECT game FROM seats WHERE account = ? AND urgency < ? ORDER BY urgency, rank LIMIT ?`, account, over, limit)
}

// LastFinished is the game that an account last played to its end, or "".
func LastFinished(r events.Reader, account int64) (string, error) {
	game, _, err := events.One(r, events.Column[string],
		`SELECT game FROM seats JOIN results USING (game, account) WHERE account = ? AND urgency = ? ORDER BY rank LIMIT 1`, account, over)
	return game, err
}
