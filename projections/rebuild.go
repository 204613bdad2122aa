package projections

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/migrations"
)

const (
	// rebuildBatch keeps each transaction short enough for a server beside it.
	rebuildBatch = 100
	shapeSetting = "projections"
)

// shape names the projection tables as this version makes them.
var shape = fmt.Sprintf("%x", sha256.Sum256([]byte(migrations.Projections)))

// Rebuilt is what a rebuild did.
type Rebuilt struct {
	Games int
	// Unreadable has an error for each game that was left as it was.
	Unreadable []error
}

// Current reports whether the projection tables are there, whole and in this
// version's shape. If not, they need a [Rebuild].
func Current(r events.Reader) (bool, error) {
	stored, err := events.Setting(r, shapeSetting)
	if err != nil {
		return false, err
	}
	tables, err := events.All(r, events.Column[string], `SELECT name FROM sqlite_schema WHERE name IN ('games', 'seats', 'results', 'relinks', 'club_games')`)
	return stored == shape && len(tables) == 5, err
}

// Rebuild drops every projection row and makes it again from the log. It goes
// game by game, so a running server never finds one missing, and it touches
// nothing else. progress is told the count of games so far.
func Rebuild(ctx context.Context, store *events.Store, catalog games.Catalog, progress func(games int)) (done Rebuilt, _ error) {
	if err := store.Write(ctx, startRebuild); err != nil {
		return done, err
	}
	for after := ""; ; {
		ids, err := events.Games(store, after, rebuildBatch)
		if err != nil {
			return done, err
		}
		if len(ids) == 0 {
			return done, store.Write(ctx, func(tx *events.Tx) error { return tx.SetSetting(shapeSetting, shape) })
		}
		var folded []*Game
		for _, id := range ids {
			if g, err := catchUp(store, catalog, &Game{ID: id}); err != nil {
				done.Unreadable = append(done.Unreadable, err)
			} else {
				folded = append(folded, g)
			}
		}
		if err := store.Write(ctx, func(tx *events.Tx) error { return replaceRows(tx, catalog, folded) }); err != nil {
			return done, err
		}
		done.Games, after = done.Games+len(folded), ids[len(ids)-1]
		progress(done.Games)
	}
}

func startRebuild(tx *events.Tx) error {
	current, err := Current(tx)
	if err != nil {
		return err
	}
	if !current {
		// With no shape noted, a rebuild that is cut short starts again.
		if err := tx.SetSetting(shapeSetting, ""); err != nil {
			return err
		}
		return tx.Exec(migrations.Projections)
	}
	if err := tx.Exec(`DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = games.id)`); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM club_games WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = club_games.game)`); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM results WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = results.game)`); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM seats WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = seats.game)`)
}

func replaceRows(tx *events.Tx, catalog games.Catalog, folded []*Game) error {
	for _, g := range folded {
		g, err := catchUp(tx, catalog, g) // someone may have moved since the fold
		if err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM games WHERE id = ?`, g.ID); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM seats WHERE game = ?`, g.ID); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM results WHERE game = ?`, g.ID); err != nil {
			return err
		}
		if err := Save(tx, &Game{}, g); err != nil {
			return err
		}
	}
	return nil
}
