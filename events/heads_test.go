package events_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/turnpost/turnpost/events"
)

func TestAVersionIsKnownLatestOnlyWhileItIs(t *testing.T) {
	errRefused := errors.New("refused")
	appendSecond := func(tx *events.Tx) error { return tx.Append(record("a", 2)) }
	undone := func(tx *events.Tx) error { return errors.Join(appendSecond(tx), errRefused) }
	for name, c := range map[string]struct {
		byAnother bool
		command   func(*events.Tx) error
		// known is the one version that may be called the latest, or 0 for none.
		known int
	}{
		"nothing is appended":        {command: func(*events.Tx) error { return nil }, known: 1},
		"this writer appends":        {command: appendSecond, known: 2},
		"another program appends":    {command: appendSecond, byAnother: true},
		"a command is undone":        {command: undone},
		"a part of a command undone": {command: func(tx *events.Tx) error { _ = tx.Attempt(func() error { return undone(tx) }); return nil }},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "test.db")
			store := open(t, path)
			writer := store
			if c.byAnother {
				writer = open(t, path)
			}
			write := func(to *events.Store, command func(*events.Tx) error) {
				if err := to.Write(t.Context(), command); err != nil && !errors.Is(err, errRefused) {
					t.Fatal(err)
				}
			}
			write(store, func(tx *events.Tx) error { return tx.Append(record("a", 1)) })

			write(writer, c.command)

			write(store, func(tx *events.Tx) error {
				for version := range 3 {
					if got := tx.IsKnownLatest("a", version); got != (version == c.known && version > 0) {
						t.Errorf("version %d is known to be the latest: %t", version, got)
					}
				}
				return nil
			})
		})
	}
}
