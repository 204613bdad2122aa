package accounts

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
)

func siteWithAnn(t *testing.T) (*events.Store, Account) {
	t.Helper()
	store, err := events.Open(filepath.Join(t.TempDir(), "site.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	var ann Account
	if err := store.Write(t.Context(), func(tx *events.Tx) (err error) {
		ann, err = Ensure(tx, "ann@example.org")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return store, ann
}

// Requests share a read of the directory, and none may be given one from before it came.
func TestABusyDirectoryHasEveryCommittedChange(t *testing.T) {
	store, ann := siteWithAnn(t)
	var directory Directory
	nameNow := func() ([]string, error) {
		edition, err := directory.Current(store)
		if err != nil {
			return nil, err
		}
		person, missing := edition.Lookup(ann.ID)
		names, err := edition.Names([]int64{ann.ID})
		return append(names, person.Name), errors.Join(missing, err)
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
		if got, err := nameNow(); err != nil || got[0] != name || got[1] != name {
			t.Fatalf("just after the name became %q, the directory gave %q, %v", name, got, err)
		}
	}
}

func TestACommandSeesItsOwnChangeOfNameAndNoOtherDoesOnceItIsUndone(t *testing.T) {
	store, ann := siteWithAnn(t)
	var directory Directory
	undo := errors.New("undo")
	// Each undone change raises the edition to the same number.
	for _, name := range []string{"", "Annie", "Nan", ""} {
		if _, err := directory.Current(store); err != nil {
			t.Fatal(err)
		}
		err := store.Write(t.Context(), func(tx *events.Tx) error {
			_ = tx.Exec(`UPDATE accounts SET name = ?1 WHERE name <> ?1`, name) // a failure is sticky
			if got, err := directory.NamesIn(tx, []int64{ann.ID}); err != nil || got[0] != name {
				t.Errorf("the name is %q, and the directory gave %q, %v", name, got, err)
			}
			return undo
		})
		if !errors.Is(err, undo) {
			t.Fatal(err)
		}
	}
}
