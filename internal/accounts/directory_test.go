package accounts

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
)

// Requests share a read of the directory, and none may be given one from before it came.
func TestABusyDirectoryHasEveryCommittedChange(t *testing.T) {
	store, err := events.Open(filepath.Join(t.TempDir(), "site.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	var ann Account
	if err := store.Write(t.Context(), func(tx *events.Tx) (err error) {
		ann, err = Ensure(tx, "ann@example.org")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	directory := Directory{Store: store}
	nameNow := func() ([]string, error) {
		edition, err := directory.Current()
		if err != nil {
			return nil, err
		}
		return edition.Names([]int64{ann.ID})
	}

	var crowd sync.WaitGroup
	busy, stop := context.WithCancel(t.Context())
	defer crowd.Wait()
	defer stop()
	for range 8 {
		crowd.Go(func() {
			for busy.Err() == nil {
				_, _ = nameNow()
			}
		})
	}
	for i := range 200 {
		name := fmt.Sprint("Ann ", i)
		if err := store.Write(t.Context(), func(tx *events.Tx) error {
			return tx.Exec(`UPDATE accounts SET name = ? WHERE id = ?`, name, ann.ID)
		}); err != nil {
			t.Fatal(err)
		}
		if got, err := nameNow(); err != nil || got[0] != name {
			t.Fatalf("just after the name became %q, the directory gave %q, %v", name, got, err)
		}
	}
}
