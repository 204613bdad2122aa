// Package mailid is how a mail of ours is known when it is answered or
// bounces: by its reply address, and by its Message-ID.
package mailid

import (
	"fmt"
	"strings"

	"github.com/turnpost/turnpost/internal/accounts"
)

// maxLocalPart is RFC 5321's limit, in octets.
const maxLocalPart = 64

// Address is where replies go. The zero Address means that replies are off.
type Address struct{ local, Domain string }

// ParseAddress reads an address that leaves room for a token.
func ParseAddress(typed string) (Address, error) {
	email, err := accounts.ParseAddress(typed)
	if err != nil {
		return Address{}, fmt.Errorf("%.80q is not an address; write it as play@example.org", typed)
	}
	local, domain, _ := strings.Cut(email, "@")
	if room := maxLocalPart - len("+") - accounts.MaxReplyToken; len(local) > room || strings.Contains(local, "+") {
		return Address{}, fmt.Errorf("the part before the @ can have %d characters at most and no +, since a token is added to it", room)
	}
	return Address{local, domain}, nil
}

// IsSet reports whether replies are on.
func (a Address) IsSet() bool { return a.local != "" }

// With is the address for one token, or the bare address for none.
func (a Address) With(token string) string {
	return strings.TrimSuffix(a.local+"+"+token, "+") + "@" + a.Domain
}

// Token returns the plus part of a recipient, and whether that recipient is us.
func (a Address) Token(recipient string) (token string, ours bool) {
	local, domain, _ := strings.Cut(strings.ToLower(recipient), "@")
	local, token, _ = strings.Cut(local, "+")
	return token, a.IsSet() && local == a.local && domain == a.Domain
}

// Postmark proves whom one mail was sent to.
type Postmark struct {
	// Serial is random, and is the start of the one that the outbox gave the mail.
	Serial string
	proof  string
}

func newPostmark(key accounts.Key, serial string, to accounts.Account) Postmark {
	return Postmark{serial, key.StampToken(accounts.Postmark(serial), to)}
}

// Addressee returns whom the mail was sent to, as [accounts.Key.Postmarked] does.
func (p Postmark) Addressee(key accounts.Key, people *accounts.Edition) (_ accounts.Account, current bool, _ error) {
	return key.Postmarked(people, p.Serial, p.proof)
}

// Claims reports whether it names an account, which proves nothing.
func (p Postmark) Claims(a accounts.Account) bool {
	return a.ID != 0 && accounts.StampedID(p.proof) == a.ID
}

// MessageID is that of one of our mails. It comes back in replies and bounces.
type MessageID struct {
	Postmark
	// Token is the reply token, if any, for servers that drop an address's plus part.
	Token string
}

const idPrefix = "tp."

// NewMessageID makes the id of a mail to a person.
func NewMessageID(key accounts.Key, serial string, to accounts.Account, token string) MessageID {
	return MessageID{newPostmark(key, serial, to), token}
}

// String leaves out the domain.
func (id MessageID) String() string {
	return strings.TrimSuffix(idPrefix+id.Serial+"."+id.proof+"."+id.Token, ".")
}

// ParseMessageID reads what an id claims, with or without its domain.
func ParseMessageID(text string) (MessageID, bool) {
	local, _, _ := strings.Cut(strings.ToLower(text), "@")
	local, ours := strings.CutPrefix(local, idPrefix)
	parts := append(strings.Split(local, "."), "", "")
	return MessageID{Postmark{parts[0], parts[1]}, parts[2]}, ours && parts[1] != ""
}

// shortSerial is as much of one as an address has room for.
const shortSerial = 8

// AddressToken goes in the reply address of a mail that has no reply token,
// such as a digest of several games, because some relays replace the Message-ID.
func (id MessageID) AddressToken(key accounts.Key, to accounts.Account) string {
	short := newPostmark(key, id.Serial[:min(len(id.Serial), shortSerial)], to)
	return short.Serial + short.proof
}

// ParseAddressToken reads what a token from [MessageID.AddressToken] claims.
func ParseAddressToken(token string) Postmark {
	at := min(len(token), shortSerial)
	return Postmark{token[:at], token[at:]}
}
