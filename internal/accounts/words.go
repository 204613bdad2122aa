package accounts

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

// The limits on what players write, in characters.
const (
	MaxChat  = 500
	MaxNotes = 5000
)

// privateLink finds a link or reply address that opens a seat, a club or an account.
var privateLink = regexp.MustCompile(`(?i)\S*(/[tisuac]/|%2f[tisuac]%2f|/mailbox/|\+)[a-z0-9]{26,}\S*`)

// cleanText keeps line breaks, and drops what could disguise the text around it.
func cleanText(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, strings.ToValidUTF8(typed, "\uFFFD")))
}

// ParseChat cleans one line of chat. A pasted seat link is cut out of it.
func ParseChat(typed string) (string, error) {
	text := strings.Join(strings.Fields(cleanText(typed)), " ")
	switch length := utf8.RuneCountInString(text); {
	case !IsVisible(text):
		return "", refusal.New(refusal.Invalid, "Type something to say.")
	case length > MaxChat:
		return "", refusal.New(refusal.TooLarge, "That is %d characters, and a line of chat can have %d. Split it up.", length, MaxChat)
	}
	return privateLink.ReplaceAllString(text, "[private link removed]"), nil
}

// blankLines erases the lines of chat that meet a condition. A row that is deleted or grows makes
// SQLite move its neighbours, and leave copies that only reading the whole table would find.
// So a line is written over where it lies, and no statement may change one in any other way.
const blankLines = `UPDATE chat SET account = NULL, text = printf('%.*c', octet_length(text), ' ') WHERE `

// SaveChat stores the text of a game's remark.
func SaveChat(tx *events.Tx, game string, number int, account int64, text string) error {
	return tx.Exec(`INSERT INTO chat (game, number, account, text) VALUES (?, ?, ?, ?)`, game, number, account, text)
}

// ChatText is the text of one remark.
type ChatText struct {
	Number int
	Text   string
}

// Chat returns the texts of a game's remarks from first to last. Erased ones are missing.
func Chat(r events.Reader, game string, first, last int) ([]ChatText, error) {
	return events.All(r, func(c *ChatText) []any { return []any{&c.Number, &c.Text} },
		`SELECT number, text FROM chat WHERE game = ? AND number BETWEEN ? AND ? AND account IS NOT NULL ORDER BY number`, game, first, last)
}

// SaveNotes replaces what a player has noted about a game for themselves.
func SaveNotes(tx *events.Tx, account int64, game, typed string) error {
	text := cleanText(typed)
	switch length := utf8.RuneCountInString(text); {
	case length == 0:
		return tx.Exec(`DELETE FROM notes WHERE account = ? AND game = ?`, account, game)
	case length > MaxNotes:
		return refusal.New(refusal.TooLarge, "Your notes have %d characters, and the limit is %d. Cut them down and save again.", length, MaxNotes)
	}
	return tx.Exec(`INSERT OR REPLACE INTO notes (account, game, text) VALUES (?, ?, ?)`, account, game, text)
}

// Notes returns what [SaveNotes] kept, or "".
func Notes(r events.Reader, account int64, game string) (string, error) {
	text, _, err := events.One(r, events.Column[string], `SELECT text FROM notes WHERE account = ? AND game = ?`, account, game)
	return text, err
}

// moveSeat hands what an account keeps about one game to another.
func moveSeat(tx *events.Tx, game string, from, to int64) error {
	return errors.Join(
		tx.Exec(`INSERT INTO notes (account, game, text) SELECT ?, game, text FROM notes WHERE account = ? AND game = ?
			ON CONFLICT DO UPDATE SET text = text || char(10) || excluded.text`, to, from, game),
		tx.Exec(`DELETE FROM notes WHERE account = ? AND game = ?`, from, game),
		tx.Exec(`INSERT INTO chat (game, number, account, text) SELECT game, number, ?, text FROM chat WHERE account = ? AND game = ?`, to, from, game),
		tx.Exec(blankLines+`account = ? AND game = ?`, from, game))
}

// Written is something that a person typed or uploaded.
type Written struct {
	// Kind is chat, notes or deck. For a deck, Game is the kind of game.
	Kind string `json:"kind"`
	Game string `json:"game"`
	Text string `json:"text"`
}

// WrittenBy lists all of it, from their time as a guest too.
func WrittenBy(r events.Reader, id int64) ([]Written, error) {
	return events.All(r, func(w *Written) []any { return []any{&w.Kind, &w.Game, &w.Text} },
		`WITH selves AS (SELECT ?1 UNION SELECT id FROM accounts WHERE became = ?1)
		SELECT 'chat', game, text FROM chat WHERE account IN selves
		UNION ALL SELECT 'notes', game, text FROM notes WHERE account IN selves
		UNION ALL SELECT 'deck', game, deck FROM decks WHERE account IN selves AND deck <> ''`, id)
}
