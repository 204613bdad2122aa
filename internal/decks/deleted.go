package decks

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

func errDeleted(d Summary) error {
	return refusal.New(refusal.WrongMoment, "“%s” is deleted, so nothing was done. You can bring it back in My decks.", d.Name)
}

// CheckKept refuses a deleted deck.
func (s Summary) CheckKept() error {
	if s.IsDeleted() {
		return errDeleted(s)
	}
	return nil
}

// Delete ends a deck's link, and puts the deck aside for [KeptDays].
func Delete(tx *events.Tx, d Summary) error {
	return errors.Join(
		tx.Exec(`UPDATE kept_decks SET deleted_at = ?, secret = '' WHERE id = ? AND deleted_at IS NULL`, tx.Now.UnixMilli(), d.ID),
		tx.Exec(`DELETE FROM kept_decks WHERE id IN
			(SELECT id FROM kept_decks WHERE account = ? AND deleted_at IS NOT NULL ORDER BY deleted_at DESC, id = ? DESC LIMIT -1 OFFSET ?)`, d.Account, d.ID, MaxDecks))
}

// BringBack undoes [Delete], but for the link.
func BringBack(tx *events.Tx, d Summary) error {
	all, err := List(tx, d.Account)
	if err != nil || !slices.ContainsFunc(all, func(other Summary) bool { return other.ID == d.ID && other.IsDeleted() }) {
		return err
	}
	if err := checkRoom(all); err != nil {
		return err
	}
	return tx.Exec(`UPDATE kept_decks SET deleted_at = NULL, name = ? WHERE id = ?`, freeName(d.Name, all), d.ID)
}

// Prune forgets the decks that were deleted [KeptDays] ago.
func Prune(tx *events.Tx) error {
	return tx.Exec(`DELETE FROM kept_decks WHERE deleted_at <= ?`, tx.Now.AddDate(0, 0, -KeptDays).UnixMilli())
}
