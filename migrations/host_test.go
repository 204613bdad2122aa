package migrations

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"
)

func TestAReleasedSiteWhoseHostWasErasedHasHadOne(t *testing.T) {
	const people = `INSERT INTO accounts (email, host, created_at) VALUES ('bo@example.org', 0, 0), ('ann@example.org', 1, 0);`
	for history, want := range map[string]bool{
		`SELECT 1`: false,
		`INSERT INTO accounts (email, created_at) VALUES ('stranger@example.org', 0)`: false,
		people + `DELETE FROM accounts WHERE host`:                                    true,
		people + `DELETE FROM accounts`:                                               true,
	} {
		db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "released.db"))
		if err != nil {
			t.Fatal(err)
		}
		schema, err := goose.NewProvider(goose.DialectSQLite3, db, Files)
		if err != nil {
			t.Fatal(err)
		}
		_, notReleased := schema.UpTo(t.Context(), 1)
		_, notFilled := db.ExecContext(t.Context(), history)
		_, notMigrated := schema.Up(t.Context())
		var hadHost bool
		notRead := db.QueryRowContext(t.Context(), `SELECT count(*) FROM settings WHERE name = 'had_host'`).Scan(&hadHost)
		if err := errors.Join(notReleased, notFilled, notMigrated, notRead, db.Close()); err != nil || hadHost != want {
			t.Errorf("after %s, had a host: %t, %v", history, hadHost, err)
		}
	}
}
