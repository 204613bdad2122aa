package decks_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/decks"
)

// bench is one person's copy of the default deck.
type bench struct {
	*testing.T
	store *events.Store
	kept  decks.Deck
}

func newBench(t *testing.T) bench {
	t.Helper()
	t.Parallel()
	store, err := events.Open(filepath.Join(t.TempDir(), "turnpost.db"), time.Now)
	b := bench{T: t, store: store}
	b.must(err)
	t.Cleanup(func() { b.must(store.Close()) })
	b.must(store.Write(t.Context(), func(tx *events.Tx) error {
		ann, err := accounts.EnsureFromCommandLine(tx, "ann@example.org")
		if err == nil {
			b.kept, err = decks.New(deck.Editor{}, ann.ID, "trashlords", "Ours", "", []byte(deck.Default))
		}
		return errors.Join(err, decks.Keep(tx, b.kept))
	}))
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) change(change func(*decks.Deck) error) decks.Deck {
	b.Helper()
	d, err := decks.Change(b.Context(), b.store, deck.Editor{}, b.kept.Summary, change)
	b.must(err)
	return d
}

func adding(name string) func(*decks.Deck) error {
	return func(d *decks.Deck) error {
		return d.SaveCard(name, "", deck.Row{Name: name, Kind: "keeper", Copies: [4]string{"1"}}.Cells())
	}
}

func TestAChangeThatIsOvertakenKeepsBoth(t *testing.T) {
	b := newBench(t)
	overtaken := false
	b.change(func(d *decks.Deck) error {
		if !overtaken {
			overtaken = true
			b.change(adding("quick"))
		}
		return adding("slow")(d)
	})
	dealt, err := decks.Deal(b.store, b.kept.Account, b.kept.ID, "trashlords")
	if b.must(err); !strings.Contains(dealt, "\nquick,") || !strings.Contains(dealt, "\nslow,") {
		t.Errorf("the deck is\n%s", dealt)
	}
}

func TestTheLastTenRemovedCardsCanBePutBack(t *testing.T) {
	b := newBench(t)
	var d decks.Deck
	for id := 20; id >= 10; id-- {
		d = b.change(func(d *decks.Deck) error { return d.RemoveCard(fmt.Sprint(id)) })
	}
	if removed := d.Removed(); len(removed) != 10 || removed[0].ID != "10" || !errors.Is(d.PutBack("20"), decks.ErrNoCard) {
		t.Errorf("the removed cards are %v", removed)
	}
}

func TestABlockedPersonsLinkOpensNothing(t *testing.T) {
	b := newBench(t)
	var key accounts.Key
	b.must(b.store.Write(t.Context(), func(tx *events.Tx) error { return decks.Share(tx, b.kept.Summary) }))
	shared, err := decks.Load(b.store, b.kept.Account, b.kept.ID)
	b.must(err)
	_, err = decks.Shared(b.store, key, shared.Token(key))
	b.must(err)
	b.must(b.store.Write(t.Context(), func(tx *events.Tx) error { return tx.Exec(`UPDATE accounts SET blocked = 1`) }))
	if _, err = decks.Shared(b.store, key, shared.Token(key)); err == nil {
		t.Error("the link still opens the deck")
	}
}
