// Package decks is the decks that people keep in the workshop. It knows a card
// only as a row of cells, and leaves the judging to a game's [games.DeckEditor].
package decks

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
)

// The limits, which docs/decks.md states.
const (
	// MaxDecks is how many decks one person keeps, and how many deleted ones wait to be brought back.
	MaxDecks = 20
	MaxName  = 60
	// KeptDays is how long a deleted deck waits.
	KeptDays = 7
	// maxRows leaves room for cards that have no copies.
	maxRows = 2000
)

// ErrNotYours is also the answer for a deck that does not exist.
var ErrNotYours = refusal.New(refusal.NotFound, "There is no such deck among yours. Someone else's deck opens only by the link that they give you.")

// Summary is a deck without its cards.
type Summary struct {
	ID         string
	Account    int64
	Game, Name string
	// Size is how many cards it deals, counting copies, or 0 for a draft.
	Size      int
	ChangedAt time.Time
	DeletedAt time.Time

	secret   string
	revision int
}

// IsDraft reports whether the deck has mistakes, and so cannot be dealt.
func (s Summary) IsDraft() bool { return s.Size == 0 }

// IsDeleted reports whether the deck only waits to be brought back.
func (s Summary) IsDeleted() bool { return !s.DeletedAt.IsZero() }

// Deck is a whole deck.
type Deck struct {
	Summary
	// Clean is the file that a game is dealt, or "" for a draft.
	Clean    string
	Warnings []string
	Cards    []Card
}

const summaryColumns = `id, account, game, name, size, changed_at, deleted_at, secret, revision`

func (s *Summary) fields() []any {
	return []any{&s.ID, &s.Account, &s.Game, &s.Name, &s.Size, events.Time(&s.ChangedAt), events.Time(&s.DeletedAt), &s.secret, &s.revision}
}

func (d *Deck) fields() []any {
	return append(d.Summary.fields(), &d.Clean, events.JSON(&d.Warnings), events.JSON(&d.Cards))
}

// List returns a person's decks, deleted ones included, the last changed first.
func List(r events.Reader, account int64) ([]Summary, error) {
	return events.All(r, (*Summary).fields, `SELECT `+summaryColumns+` FROM kept_decks WHERE account = ? ORDER BY changed_at DESC, rowid DESC`, account)
}

// Load returns one of a person's decks, which may be a deleted one, or [ErrNotYours].
func Load(r events.Reader, account int64, id string) (Deck, error) {
	d, err := find(r, id)
	if err == nil && (d.ID == "" || d.Account != account) {
		return Deck{}, ErrNotYours
	}
	return d, err
}

// find returns the zero Deck if there is none.
func find(r events.Reader, id string) (Deck, error) {
	d, _, err := events.One(r, (*Deck).fields, `SELECT `+summaryColumns+`, clean, warnings, cards FROM kept_decks WHERE id = ?`, id)
	return d, err
}

// Deal returns the file that a game is to be dealt. It refuses a draft, a deleted deck and another game's.
func Deal(r events.Reader, account int64, id, game string) (string, error) {
	d, err := Load(r, account, id)
	switch {
	case err != nil:
		return "", err
	case d.IsDeleted():
		return "", errDeleted(d.Summary)
	case d.Game != game:
		return "", refusal.New(refusal.Invalid, "“%s” is a deck for another game.", d.Name)
	case d.IsDraft():
		return "", refusal.New(refusal.Invalid, "“%s” is a draft with mistakes, so it cannot be dealt. Mend it in My decks, or choose other cards.", d.Name)
	}
	return d.Clean, nil
}

// New makes a deck of a file, with whatever mistakes it has. It stores nothing.
// The same once, name and file give the same deck, so that a double tap makes one.
func New(editor games.DeckEditor, account int64, game, name, once string, file []byte) (Deck, error) {
	name, err := parseName(name)
	if err != nil {
		return Deck{}, err
	}
	rows, err := editor.SplitRows(file)
	if err != nil {
		return Deck{}, refuseFile(err)
	}
	d := Deck{Summary: Summary{ID: newID(once, account, name, file), Account: account, Game: game, Name: name}}
	for i, row := range rows {
		d.Cards = append(d.Cards, Card{ID: fmt.Sprint(i + 1), Cells: row})
	}
	return d, d.check(editor)
}

func newID(once string, account int64, name string, file []byte) string {
	if once == "" {
		once = accounts.NewSecret()
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %s", once, account, name, file))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))[:accounts.GameIDLength]
}

// Keep stores a deck from [New], unless it is stored already. A name that is taken gets a number.
func Keep(tx *events.Tx, d Deck) error {
	others, err := List(tx, d.Account)
	if err != nil || slices.ContainsFunc(others, func(other Summary) bool { return other.ID == d.ID }) {
		return err
	}
	if err := checkRoom(others); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO kept_decks (id, account, game, name, size, changed_at, warnings, clean, cards) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		d.ID, d.Account, d.Game, freeName(d.Name, others), d.Size, tx.Now.UnixMilli(), events.JSON(d.Warnings), d.Clean, events.JSON(d.Cards))
}

func checkRoom(decks []Summary) error {
	if len(slices.DeleteFunc(slices.Clone(decks), Summary.IsDeleted)) >= MaxDecks {
		return refusal.New(refusal.Invalid, "You keep %d decks, which is the limit. Download one if you want it still, and delete it to make room.", MaxDecks)
	}
	return nil
}

func parseName(typed string) (string, error) {
	return accounts.ParseNameOf("deck", typed, MaxName)
}

func isTaken(name string, decks []Summary) bool {
	return slices.ContainsFunc(decks, func(d Summary) bool { return !d.IsDeleted() && strings.EqualFold(d.Name, name) })
}

func freeName(wanted string, others []Summary) string {
	return games.FreeName(wanted, MaxName, func(name string) bool { return isTaken(name, others) })
}

// Rename refuses a name that another of the person's decks has.
func Rename(tx *events.Tx, d Summary, typed string) error {
	name, err := parseName(typed)
	if err != nil {
		return err
	}
	all, err := List(tx, d.Account)
	if err != nil {
		return err
	}
	if isTaken(name, slices.DeleteFunc(all, func(other Summary) bool { return other.ID == d.ID })) {
		return refusal.New(refusal.Invalid, "You have another deck called “%s”. Choose a different name.", name)
	}
	return tx.Exec(`UPDATE kept_decks SET name = ? WHERE id = ?`, name, d.ID)
}
