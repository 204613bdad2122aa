package accounts

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
)

// The chat is not scrubbed, so this holds SQLite to moving none of its rows.
func TestErasedChatLeavesNoCopy(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "site.db")
	store, err := events.Open(path, time.Now)
	must(err)
	defer func() { must(store.Close()) }()
	write := func(change func(*events.Tx) error) { must(store.Write(t.Context(), change)) }
	mark := func(person Account) string { return fmt.Sprintf("zyx%dwvu ", person.ID) }
	traces := func(person Account) int {
		database, unread := os.ReadFile(path)
		wal, err := os.ReadFile(path + "-wal")
		must(errors.Join(unread, err))
		return bytes.Count(database, []byte(mark(person))) + bytes.Count(wal, []byte(mark(person)))
	}
	r := rand.New(rand.NewPCG(1, 1))
	var people []Account
	arrive := func(tx *events.Tx) error {
		// Ids of every width, since a wider one makes a row grow.
		person, err := NewGuest(tx, Profile{})
		people = append(people, person)
		return errors.Join(err, tx.Exec(`UPDATE sqlite_sequence SET seq = seq * 9 WHERE name = 'accounts'`))
	}
	lines := 0
	talk := func(tx *events.Tx) (err error) {
		for range 400 {
			person := people[r.IntN(len(people))]
			lines++
			err = SaveChat(tx, fmt.Sprint("game", r.IntN(5)), lines, person.ID, "é"+strings.Repeat(mark(person), 1+r.IntN(20)))
		}
		return err
	}
	for range 3 {
		write(arrive)
	}

	for round := range 8 {
		write(talk)
		if round == 0 { // A restored site is a copy that SQLite has laid out afresh.
			db, err := events.Inspect(path)
			must(err)
			path += "-restored"
			must(errors.Join(db.CopyTo(path), db.Close(), store.Close()))
			store, err = events.Open(path, time.Now)
			must(err)
		}
		write(arrive)
		write(arrive)
		guest, owner := people[0], people[len(people)-1]
		write(func(tx *events.Tx) error { return moveSeat(tx, "game1", guest.ID, owner.ID) })
		write(talk)
		if traces(guest) == 0 {
			t.Fatal("the guest has said nothing, so this test proves nothing")
		}
		people = people[1 : len(people)-1]
		for _, self := range []Account{guest, owner} {
			must(EraseWords(t.Context(), store, self.ID, ""))
			write(func(tx *events.Tx) error { return Erase(tx, self) })
		}
		must(Scrub(t.Context(), store))
		if left := traces(guest) + traces(owner); left > 0 {
			t.Fatalf("round %d leaves %d traces", round, left)
		}
	}
	if kept, err := WrittenBy(store, people[0].ID); err != nil || len(kept) == 0 || !strings.Contains(kept[0].Text, mark(people[0])) {
		t.Errorf("someone who stays has %d lines: %v", len(kept), err)
	}
}
