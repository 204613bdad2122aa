package accounts

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
)

// replySignature is shorter than a link's, to fit an address's 64 octets: 100 bits.
const replySignature = 20

// MaxReplyToken is the longest that a reply token gets in any real game.
const MaxReplyToken = GameIDLength + len("99x9999x99999") + replySignature

// Reply is the decision that a mail asked for.
type Reply struct {
	Link
	// Prompt is the prompt's number, or 0 for a mail that asked nothing.
	Prompt int
	// Proposal is the tag of what the mail asked its reader to confirm, if anything.
	Proposal string
}

// ReplyToken goes in a mail's reply address, and in its Message-ID.
func (k Key) ReplyToken(r Reply, holder Account) string {
	claim := fmt.Sprintf("%s%dx%dx%d", r.Game, r.Ticket, r.Turn, r.Prompt)
	length := len(claim) + replySignature
	// An address has no room to spare, so a tag takes 20 of the signature's bits.
	if r.Proposal != "" {
		claim += proposalMark + r.Proposal
	}
	return (claim + k.sign(fmt.Sprint("reply ", claim, " ", holder.ID, " ", holder.linkEpoch)))[:length]
}

// maxEndings is how many endings of a person's links back a token is still recognised.
const maxEndings = 20

// MadeReplyToken reports whether a token was made for a person, and whether
// that was since they last ended their links. Only a current one opens anything.
func (k Key) MadeReplyToken(token string, holder Account) (made, current bool) {
	claim, ok := ParseReply(token)
	for back := 0; ok && !holder.IsGuest() && back <= maxEndings && holder.linkEpoch >= 0; back++ {
		if Same(token, k.ReplyToken(claim, holder)) {
			return true, back == 0
		}
		holder.linkEpoch--
	}
	return false, false
}

// ParseReply reads what a token in lower case claims. Nothing is proved until
// [Key.ReplyToken] gives the same.
func ParseReply(token string) (r Reply, ok bool) {
	if len(token) < GameIDLength+replySignature {
		return r, false
	}
	r.Game = token[:GameIDLength]
	if tag, tagged := strings.CutPrefix(token[len(token)-replySignature:], proposalMark); tagged {
		r.Proposal = tag[:proposalTagLength]
	}
	_, err := fmt.Sscanf(token[GameIDLength:len(token)-replySignature], "%dx%dx%d", &r.Ticket, &r.Turn, &r.Prompt)
	return r, err == nil
}

// Idle counts a player's mails that played nothing, since one last did.
type Idle struct{ Hour, Day int }

// Receive notes a mail by its hash, and returns false if it has come before.
func Receive(tx *events.Tx, hash []byte, account int64) (idle Idle, first bool, _ error) {
	first, err := ReceiveUncounted(tx, hash, account)
	if err != nil || !first {
		return idle, false, err
	}
	idle, err = CountAsIdle(tx, hash, account)
	return idle, true, err
}

// CountAsIdle counts a mail that was received uncounted among those that played nothing.
func CountAsIdle(tx *events.Tx, hash []byte, account int64) (Idle, error) {
	if err := tx.Exec(`UPDATE received SET played = 0 WHERE hash = ?`, hash); err != nil {
		return Idle{}, err
	}
	idle, _, err := events.One(tx, func(i *Idle) []any { return []any{&i.Hour, &i.Day} },
		`SELECT count(*) FILTER (WHERE at > ?), count(*) FROM received WHERE account = ? AND at > ? AND NOT played`,
		tx.Now.Add(-time.Hour).UnixMilli(), account, tx.Now.Add(-24*time.Hour).UnixMilli())
	return idle, err
}

// ReceiveUncounted is [Receive] for a mail that uses up none of the player's answers.
func ReceiveUncounted(tx *events.Tx, hash []byte, account int64) (first bool, _ error) {
	return tx.Change(`INSERT OR IGNORE INTO received (hash, account, played, at) VALUES (?, ?, 1, ?)`, hash, account, tx.Now.UnixMilli())
}

// Played notes that a mail made a move. A person is there, so their count starts again.
func Played(tx *events.Tx, account int64) error {
	const idle = ` WHERE account = ? AND at > ? AND NOT played`
	since := tx.Now.Add(-24 * time.Hour).UnixMilli()
	// There is seldom any, and looking costs a third of an update that finds none.
	if _, found, err := events.One(tx, events.Column[int], `SELECT 1 FROM received`+idle+` LIMIT 1`, account, since); !found {
		return err
	}
	return tx.Exec(`UPDATE received SET played = 1`+idle, account, since)
}

// PruneReceived forgets mail that is too old to be delivered again, old
// proposals and mandates, and aliases that were never approved.
func PruneReceived(tx *events.Tx) error {
	return errors.Join(
		tx.Exec(`DELETE FROM received WHERE at < ?`, tx.Now.Add(-35*24*time.Hour).UnixMilli()),
		tx.Exec(`DELETE FROM proposals WHERE at < ?`, tx.Now.Add(-proposalLife).UnixMilli()),
		tx.Exec(`DELETE FROM mandates WHERE at < ?`, tx.Now.Add(-MandateLife).UnixMilli()),
		tx.Exec(`DELETE FROM aliases WHERE NOT approved AND asked_at < ?`, tx.Now.Add(-AliasLife).UnixMilli()))
}
