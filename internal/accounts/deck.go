package accounts

import "github.com/turnpost/turnpost/events"

// LastDeck is what a person last played with, when that was not the default deck.
type LastDeck struct {
	// Source is the id of a kept deck, or "" if it was Clean, which is the file that they last brought.
	Source, Clean string
}

// RememberDeck keeps a person's own deck for their next game of that kind.
func RememberDeck(tx *events.Tx, account int64, game string, last LastDeck) error {
	if last.Source != "" {
		// The file that they last brought stays on offer.
		return tx.Exec(`INSERT INTO decks (account, game, deck, source) VALUES (?, ?, '', ?) ON CONFLICT DO UPDATE SET source = excluded.source`, account, game, last.Source)
	}
	return tx.Exec(`INSERT OR REPLACE INTO decks (account, game, deck) VALUES (?, ?, ?)`, account, game, last.Clean)
}

// LastDeckOf returns what [RememberDeck] kept, or the zero LastDeck.
func LastDeckOf(r events.Reader, account int64, game string) (LastDeck, error) {
	last, _, err := events.One(r, func(d *LastDeck) []any { return []any{&d.Source, &d.Clean} },
		`SELECT source, deck FROM decks WHERE account = ? AND game = ?`, account, game)
	return last, err
}
