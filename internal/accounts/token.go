package accounts

import (
	"encoding/hex"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

// TokenKind is where a token is good. One kind never passes for another.
type TokenKind string

// The kinds of token. Each opens the whole account, and is stored hashed.
const (
	Session  TokenKind = "session"
	APIToken TokenKind = "api"
	// Guest is the [Browser] of someone who joined with no address.
	Guest TokenKind = "guest"
)

const maxAPITokens = 20

// Issue makes a token. Its secret cannot be had again.
func (kind TokenKind) Issue(tx *events.Tx, account int64) (string, error) {
	secret := NewSecret()
	return secret, kind.store(tx, secret, account, "")
}

func (kind TokenKind) store(tx *events.Tx, secret string, account int64, label string) error {
	return tx.Exec(`INSERT OR REPLACE INTO tokens (hash, purpose, account, label, created_at) VALUES (?, ?, ?, ?, ?)`,
		hash(secret), kind, account, label, tx.Now.UnixMilli())
}

// IssueLabelled makes an API token that a player asked for.
func IssueLabelled(tx *events.Tx, account int64, label string) (string, error) {
	label = strings.Join(strings.Fields(cleanText(label)), " ")
	held, err := APITokens(tx, account)
	switch {
	case err != nil:
		return "", err
	case utf8.RuneCountInString(label) > maxName:
		return "", refusal.New(refusal.Invalid, "That label is too long. Use %d characters at most.", maxName)
	case len(held) >= maxAPITokens:
		return "", refusal.New(refusal.Invalid, "You have %d tokens, which is the limit. Revoke one first.", len(held))
	}
	secret := NewSecret()
	return secret, APIToken.store(tx, secret, account, label)
}

// Held is an API token as its owner's list shows it.
type Held struct {
	// ID is the start of the hash.
	ID, Label string
	At        time.Time
}

// APITokens lists an account's tokens, oldest first.
func APITokens(r events.Reader, account int64) ([]Held, error) {
	return events.All(r, func(h *Held) []any { return []any{&h.ID, &h.Label, events.Time(&h.At)} },
		`SELECT hex(substr(hash, 1, 8)), label, created_at FROM tokens WHERE account = ? AND purpose = ? ORDER BY created_at`, account, APIToken)
}

// RevokeHeld ends one of the tokens that [APITokens] lists.
func RevokeHeld(tx *events.Tx, account int64, id string) error {
	start, _ := hex.DecodeString(id) // a bad id matches nothing
	return tx.Exec(`DELETE FROM tokens WHERE account = ? AND purpose = ? AND substr(hash, 1, 8) = ?`, account, APIToken, start)
}

// RevokeAll ends an account's tokens of every kind, its webhook, its web push, and any change of address that it asked for.
func RevokeAll(tx *events.Tx, account int64) error {
	return errors.Join(
		// A blocked guest's browser opens nothing, and is how they are known again.
		tx.Exec(`DELETE FROM tokens WHERE account = ?1 AND NOT (SELECT blocked AND email IS NULL AND purpose = ?2 FROM accounts WHERE id = ?1)`, account, Guest),
		SetWebhook(tx, account, Webhook{}),
		tx.Exec(`DELETE FROM push_subscriptions WHERE account = ?`, account),
		tx.Exec(`DELETE FROM sign_ins WHERE account = ?`, account))
}

// Owner returns whose token this is.
func (kind TokenKind) Owner(r events.Reader, secret string) (Account, bool, error) {
	if secret == "" {
		return Account{}, false, nil
	}
	return events.One(r, (*Account).fields,
		`SELECT `+accountColumns+` FROM tokens JOIN accounts ON accounts.id = account WHERE hash = ? AND purpose = ? AND NOT blocked AND became IS NULL`,
		hash(secret), kind)
}

// Revoke ends a token.
func (kind TokenKind) Revoke(tx *events.Tx, secret string) error {
	owner, _, err := events.One(tx, events.Column[int64], `DELETE FROM tokens WHERE hash = ? AND purpose = ? RETURNING account`, hash(secret), kind)
	return errors.Join(err, noteIfGuest(tx, owner))
}
