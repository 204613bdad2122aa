package accounts

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/events"
)

// GameIDLength lets a token hold a game's id with no separator.
const GameIDLength = 12

// Link is a key to one seat, and never to the account that sits there.
type Link struct {
	Game string
	// Ticket names its holder's stay in that game.
	Ticket int
	// Turn counts that seat's turns. An invitation is turn 0.
	Turn int
}

// LinkToken is the same each time, so a reminder can repeat it.
func (k Key) LinkToken(l Link, holder Account) string {
	return l.Game + strconv.Itoa(l.Ticket) + "x" + strconv.Itoa(l.Turn) +
		k.sign(fmt.Sprint("seat ", l.Game, " ", l.Ticket, " ", l.Turn, " ", holder.ID, " ", holder.linkEpoch))
}

// ParseLink reads what a token claims. Nothing is proved until [Key.Signed].
func ParseLink(token string) (Link, bool) {
	token = cleanToken(token)
	if len(token) < GameIDLength+signatureLength {
		return Link{}, false
	}
	before, after, _ := strings.Cut(token[GameIDLength:len(token)-signatureLength], "x")
	ticket, badTicket := strconv.Atoi(before)
	turn, badTurn := strconv.Atoi(after)
	return Link{Game: token[:GameIDLength], Ticket: ticket, Turn: turn}, badTicket == nil && badTurn == nil
}

// TableLink is a link that is meant to be passed around.
type TableLink string

// WatchLink is for spectators.
const WatchLink TableLink = "watch"

// JoinLink is a table's way to an open seat, once that has been changed so many times.
func JoinLink(changes int) TableLink {
	if changes == 0 {
		return "join"
	}
	return TableLink("join " + strconv.Itoa(changes))
}

// TableToken makes such a link for a game.
func (k Key) TableToken(kind TableLink, game string) string {
	return game + k.sign(strings.Join(append([]string{string(kind), game}, k.eras...), " "))
}

// EverSigned is [Key.TableOf] for a link that a restore may have ended since. It must open nothing.
func (k Key) EverSigned(kind TableLink, token string) bool {
	for restores := range len(k.eras) + 1 {
		if _, signed := (Key{k.secret, k.eras[:restores]}).TableOf(kind, token); signed {
			return true
		}
	}
	return false
}

// TableOf returns the game that a token from [Key.TableToken] claims, and whether that is proved.
func (k Key) TableOf(kind TableLink, token string) (game string, ok bool) {
	token = cleanToken(token)
	game = token[:min(len(token), GameIDLength)]
	return game, Same(token, k.TableToken(kind, game))
}

// Signed reports whether a token was made for the seat's present holder.
func (k Key) Signed(token string, holder Account) bool {
	link, ok := ParseLink(token)
	return ok && Same(cleanToken(token), k.LinkToken(link, holder))
}

// Browser is the random cookie that tells one browser from another. It is
// given on a first visit and is worth nothing until it has played, so that
// both halves of a double click carry it.
type Browser string

// Keep lets the browser open this account's seat in this game from now on.
func (b Browser) Keep(tx *events.Tx, game string, account int64) error {
	return tx.Exec(`INSERT OR IGNORE INTO browser_seats (browser, game, account, kept_at) VALUES (?, ?, ?, ?)`,
		hash(string(b)), game, account, tx.Now.UnixMilli())
}

// Kept returns the accounts whose seats the browser keeps in a game, oldest first,
// so that keeping one more does not change which is the first.
func (b Browser) Kept(r events.Reader, game string) ([]int64, error) {
	return events.All(r, events.Column[int64],
		`SELECT account FROM browser_seats WHERE browser = ? AND game = ? ORDER BY kept_at`, hash(string(b)), game)
}

// Adopt makes the browser a guest's way into their account.
func (b Browser) Adopt(tx *events.Tx, guest int64) error {
	return Guest.store(tx, string(b), guest, "")
}

// ForgetSeats gives up every seat that the browser keeps.
func (b Browser) ForgetSeats(tx *events.Tx) error {
	holders, err := events.All(tx, events.Column[int64], `DELETE FROM browser_seats WHERE browser = ? RETURNING account`, hash(string(b)))
	for _, id := range holders {
		err = errors.Join(err, noteIfGuest(tx, id))
	}
	return err
}
