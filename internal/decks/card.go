package decks

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
)

const (
	// maxRemoved is how many removed cards of a deck can still be put back.
	maxRemoved = 10
	// maxTries bounds how often a change starts again because another came first.
	maxTries = 5
)

// ErrNoCard is the answer for a card that a deck does not have.
var ErrNoCard = refusal.New(refusal.NotFound, "This deck has no such card. It may have been removed.")

// ErrChanged refuses a change that was made to an older version of a card.
var ErrChanged = refusal.New(refusal.WrongMoment, "This card was changed in another window after you opened it, so nothing was done.")

// Card is one row of a deck, under an id that outlasts any change.
type Card struct {
	ID    string        `json:"id"`
	Cells games.DeckRow `json:"cells"`
	// Removed is 0 for a card that is in the deck, and otherwise the deck's revision once it was out.
	Removed int `json:"removed,omitempty"`
}

// Name is what the card is called, which may be nothing in a draft.
func (c Card) Name() string { return c.Cells[0] }

// Version changes whenever the card does. It is "" for the zero Card.
func (c Card) Version() string {
	if c.ID == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %t", c.Cells, c.Removed != 0))
	return fmt.Sprintf("%x", sum[:8])
}

// NewCardID is given out with the form for a new card, so that a double tap makes one.
func NewCardID() string { return accounts.NewSecret()[:10] }

var cardID = regexp.MustCompile(`^[a-z0-9]{1,10}$`)

// Card returns a card, which may be a removed one, or the zero Card.
func (d Deck) Card(id string) Card {
	if i := d.place(id); i >= 0 {
		return d.Cards[i]
	}
	return Card{}
}

func (d Deck) place(id string) int {
	return slices.IndexFunc(d.Cards, func(c Card) bool { return c.ID == id })
}

// Present lists the cards that are in the deck.
func (d Deck) Present() []Card {
	return slices.DeleteFunc(slices.Clone(d.Cards), func(c Card) bool { return c.Removed != 0 })
}

// Removed lists the cards that can be put back, the last removed first.
func (d Deck) Removed() []Card {
	removed := slices.DeleteFunc(slices.Clone(d.Cards), func(c Card) bool { return c.Removed == 0 })
	slices.SortFunc(removed, func(a, b Card) int { return b.Removed - a.Removed })
	return removed
}

// Rows are the cells of the cards that are in the deck.
func (d Deck) Rows() []games.DeckRow { return d.RowsBut("") }

// RowsBut leaves one card out of [Deck.Rows].
func (d Deck) RowsBut(id string) (rows []games.DeckRow) {
	for _, c := range d.Present() {
		if c.ID != id {
			rows = append(rows, c.Cells)
		}
	}
	return rows
}

// SaveCard changes a card, puts a removed one back, or adds one. opened is the
// [Card.Version] that the change was made to. It is safe to repeat.
func (d *Deck) SaveCard(id, opened string, cells games.DeckRow) error {
	i, saved := d.place(id), Card{ID: id, Cells: cells}
	switch now := d.Card(id).Version(); {
	case !cardID.MatchString(id):
		return ErrNoCard
	case now != opened && now != saved.Version():
		return ErrChanged
	case i < 0:
		d.Cards = append(d.Cards, saved)
	default:
		d.Cards[i] = saved
	}
	return nil
}

// RemoveCard takes a card out, and keeps it to be put back. It is safe to repeat.
func (d *Deck) RemoveCard(id string) error {
	i := d.place(id)
	if i < 0 {
		return ErrNoCard
	}
	if d.Cards[i].Removed == 0 {
		d.Cards[i].Removed = d.revision + 1
	}
	if removed := d.Removed(); len(removed) > maxRemoved {
		oldest := d.place(removed[maxRemoved].ID)
		d.Cards = slices.Delete(d.Cards, oldest, oldest+1)
	}
	return nil
}

// PutBack undoes [Deck.RemoveCard].
func (d *Deck) PutBack(id string) error {
	i := d.place(id)
	if i < 0 {
		return ErrNoCard
	}
	d.Cards[i].Removed = 0
	return nil
}

// AcceptMeanings puts right each wrong cell whose meaning is clear, and returns how many cards that changed.
func (d *Deck) AcceptMeanings(editor games.DeckEditor) (changed int) {
	d.Cards = slices.Clone(d.Cards) // so that a copy of the deck can try it
	for i, card := range d.Cards {
		if meant := editor.AsMeant(card.Cells); card.Removed == 0 && !slices.Equal(meant, card.Cells) {
			d.Cards[i].Cells = meant
			changed++
		}
	}
	return changed
}

// check works out what a game would be dealt, and refuses a deck that is too large to keep.
func (d *Deck) check(editor games.DeckEditor) error {
	rows := d.Rows()
	if len(rows) > maxRows {
		return refusal.New(refusal.TooLarge, "A deck that is kept here has %d rows at most, and this would have %d.", maxRows, len(rows))
	}
	if len(editor.WriteRows(rows)) > games.MaxDeckBytes {
		return refuseFile(games.ErrDeckTooLarge)
	}
	checked, _ := editor.CheckRows(rows) // mistakes are found again when they are shown
	d.Clean, d.Size, d.Warnings = checked.Clean, checked.Cards, checked.Warnings
	return nil
}

func refuseFile(err error) error {
	if errors.Is(err, games.ErrDeckTooLarge) {
		return refusal.From(refusal.TooLarge, err)
	}
	return refusal.From(refusal.Invalid, err)
}

// Change applies a change to a deck's cards as they now stand, and returns the deck.
// The checking is done outside the writer, so that no move waits for a large deck.
func Change(ctx context.Context, store *events.Store, editor games.DeckEditor, of Summary, change func(*Deck) error) (Deck, error) {
	for range maxTries {
		d, err := Load(store, of.Account, of.ID)
		if err != nil {
			return Deck{}, err
		}
		if err := d.CheckKept(); err != nil {
			return Deck{}, err
		}
		if err := change(&d); err != nil {
			return Deck{}, err
		}
		if err := d.check(editor); err != nil {
			return Deck{}, err
		}
		var stored bool
		if err := store.Write(ctx, func(tx *events.Tx) (err error) {
			d.revision, stored, err = events.One(tx, events.Column[int], `UPDATE kept_decks
				SET size = ?, warnings = ?, clean = ?, cards = ?, changed_at = ?, revision = revision + 1
				WHERE id = ? AND revision = ? AND deleted_at IS NULL RETURNING revision`,
				d.Size, events.JSON(d.Warnings), d.Clean, events.JSON(d.Cards), tx.Now.UnixMilli(), d.ID, d.revision)
			return err
		}); err != nil || stored {
			return d, err
		}
	}
	return Deck{}, refusal.New(refusal.TooFast, "This deck is being changed in several places at once, so nothing was done. Send it again.")
}
