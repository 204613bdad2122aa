package decks

import (
	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
)

var errNotShared = refusal.New(refusal.NotFound, "This link is incomplete, or the deck's owner has turned it off. Ask whoever sent it.")

// Share gives a deck a link, unless it has one.
func Share(tx *events.Tx, d Summary) error {
	return tx.Exec(`UPDATE kept_decks SET secret = ? WHERE id = ? AND secret = '' AND deleted_at IS NULL`, accounts.NewSecret(), d.ID)
}

// Unshare ends a deck's link for good. The next one is another.
func Unshare(tx *events.Tx, d Summary) error {
	return tx.Exec(`UPDATE kept_decks SET secret = '' WHERE id = ?`, d.ID)
}

func (s Summary) link() accounts.TableLink { return accounts.TableLink("deck " + s.secret) }

// Token is the secret part of the deck's link, or "" while it has none.
func (s Summary) Token(key accounts.Key) string {
	if s.secret == "" {
		return ""
	}
	return key.TableToken(s.link(), s.ID)
}

// Shared returns the deck that a link opens. It opens nothing while the owner is blocked.
func Shared(r events.Reader, key accounts.Key, token string) (Deck, error) {
	id, _ := key.TableOf("", token) // only a claim, so far
	d, err := find(r, id)
	if err != nil {
		return Deck{}, err
	}
	if _, signed := key.TableOf(d.link(), token); d.secret == "" || !signed {
		return Deck{}, errNotShared
	}
	owner, err := accounts.Get(r, d.Account)
	if owner.Blocked {
		return Deck{}, errNotShared
	}
	return d, err
}
