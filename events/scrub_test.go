package events

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestAScrubClearsWhatDeletingLeavesAndHarmsNoRow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	store, err := Open(path, time.Now)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(err)
	defer func() { check(store.Close()) }()
	traces := func() int {
		database, unread := os.ReadFile(path)
		wal, err := os.ReadFile(path + "-wal")
		check(errors.Join(unread, err))
		return bytes.Count(database, []byte("zyxwvu")) + bytes.Count(wal, []byte("zyxwvu"))
	}
	r := rand.New(rand.NewPCG(1, 1))
	add := func(word string, rows int) error {
		return store.Write(t.Context(), func(tx *Tx) (err error) {
			for range rows {
				err = tx.SetSetting(fmt.Sprint(r.Int64()), strings.Repeat(word+" ", 1+r.IntN(20)))
			}
			return err
		})
	}
	for range 10 {
		check(errors.Join(add("zyxwvu", 100), add("kept", 400)))
	}
	check(store.Write(t.Context(), func(tx *Tx) error { return tx.Exec(`DELETE FROM settings WHERE value LIKE 'zyxwvu%'`) }))
	if check(errors.Join(store.Scrub(t.Context(), "settings"), store.CleanWAL(t.Context()))); traces() == 0 {
		t.Fatal("deleting left no trace, so this test proves nothing")
	}

	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		for range 20 {
			if err := add("kept", 50); err != nil {
				t.Error(err)
			}
		}
	})
	check(errors.Join(store.Scrub(t.Context()), store.CleanWAL(t.Context())))
	meanwhile.Wait()

	db, err := Inspect(path)
	check(err)
	kept, _, err := One(db, Column[int], `SELECT count(*) FROM settings WHERE trim(replace(value, 'kept', '')) = ''`)
	check(errors.Join(err, db.Sound(), db.Close()))
	if left := traces(); left > 0 || kept != 5000 {
		t.Errorf("%d traces are left, and %d rows of 5000", left, kept)
	}
}
