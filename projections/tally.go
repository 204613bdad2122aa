package projections

import "github.com/turnpost/turnpost/events"

// Tally counts the games that someone has finished, or lost by leaving.
type Tally struct {
	// Game is the kind of game, in a tally by game.
	Game string
	// Opponent is an account, or 0 for the bots, in a tally by opponent.
	Opponent int64
	// Lost, by opponent, counts the games that this opponent won.
	Played, Won, Lost int
}

// Rivalry is a tally against one opponent.
type Rivalry struct {
	// Name is "" for the bots.
	Name string
	Tally
}

// TallyByGame is an account's record at each kind of game.
func TallyByGame(r events.Reader, account int64) ([]Tally, error) {
	return events.All(r, func(t *Tally) []any { return []any{&t.Game, &t.Played, &t.Won, &t.Lost} },
		`SELECT kind, count(*), sum(result = 'won'), sum(result = 'lost') FROM results JOIN games ON id = game
		WHERE account = ? GROUP BY kind ORDER BY kind`, account)
}

// TallyByOpponent is an account's record against those it has met most.
func TallyByOpponent(r events.Reader, account int64, limit int) ([]Tally, error) {
	return events.All(r, func(t *Tally) []any { return []any{&t.Opponent, &t.Played, &t.Won, &t.Lost} },
		`SELECT other.account, count(*), sum(own.result = 'won'), sum(other.result = 'won')
			FROM results own JOIN results other ON other.game = own.game AND other.seat <> own.seat
			WHERE own.account = ?1 GROUP BY other.account
		UNION ALL SELECT 0, count(*), sum(result = 'won'), sum(bots = 'won') FROM results JOIN games ON id = game
			WHERE account = ?1 AND bots <> '' HAVING count(*) > 0
		ORDER BY 2 DESC, 1 LIMIT ?2`, account, limit)
}
