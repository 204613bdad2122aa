package events

import "time"

// Record is one row of the log. The database refuses to change or delete it.
type Record struct {
	Game string
	// Version counts all of a game's records from 1, private ones too, so it
	// must never reach a player.
	Version int
	// PrivateTo is the seat whose private stream this is in, or 0.
	PrivateTo int
	At        time.Time
	Kind      string
	// Data is JSON.
	Data []byte
}

// Append adds a record. It fails unless Version is the game's next.
func (tx *Tx) Append(r Record) error {
	err := tx.Exec(`INSERT INTO events (game, version, private_to, at, kind, data) VALUES (?, ?, ?, ?, ?, ?)`,
		r.Game, r.Version, r.PrivateTo, r.At.UnixMilli(), r.Kind, string(r.Data))
	if err == nil {
		tx.writer.heads.note(r.Game, r.Version)
	}
	return err
}

// Read returns a game's records after a version, in order.
func Read(r Reader, game string, after int) ([]Record, error) {
	return All(r, func(rec *Record) []any {
		rec.Game = game
		return []any{&rec.Version, &rec.PrivateTo, Time(&rec.At), &rec.Kind, &rec.Data}
	}, `SELECT version, private_to, at, kind, data FROM events WHERE game = ? AND version > ? ORDER BY version`, game, after)
}

// Latest is the version of a game's last record.
func Latest(r Reader, game string) (int, error) {
	version, _, err := One(r, Column[int], `SELECT coalesce(max(version), 0) FROM events WHERE game = ?`, game)
	return version, err
}

// Games returns up to limit of the log's game ids that sort after the given one.
func Games(r Reader, after string, limit int) ([]string, error) {
	return All(r, Column[string], `SELECT DISTINCT game FROM events WHERE game > ? ORDER BY game LIMIT ?`, after, limit)
}

// CountGames counts the games in the log.
func CountGames(r Reader) (int, error) {
	n, _, err := One(r, Column[int], `SELECT count(*) FROM events WHERE version = 1`)
	return n, err
}
