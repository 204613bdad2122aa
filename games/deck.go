package games

import (
	"errors"
	"fmt"
	"regexp"
)

// ErrNotADeck is matched by a reader's error for a file that is not even headed
// as a deck. It tells a workbook's sheet of notes from its sheet of cards.
var ErrNotADeck = errors.New("not a deck")

// DeckMistake is something wrong in a deck, with its place.
type DeckMistake struct {
	// Row is the number that a spreadsheet shows, or 0 for a mistake of the whole deck.
	Row int
	// Column is the heading as the default deck has it, and Letter its place in the file.
	Column, Letter string
	// Words are for someone who mends the file, and Plain for someone who picks from the editor's lists.
	Words, Plain string
}

func (m DeckMistake) Error() string {
	if m.Row == 0 {
		return m.Words
	}
	return fmt.Sprintf("row %d, column %s (%s): %s", m.Row, m.Letter, m.Column, m.Words)
}

// DeckRow is one card as it was typed, right or wrong: a cell for each column
// of the default deck. The first is the card's name.
type DeckRow []string

// FirstDeckRow is the number of the first row that [DeckEditor.WriteRows] writes below the header.
const FirstDeckRow = 2

// DeckEditor works on a deck that may have mistakes, so that they can be mended one by one.
type DeckEditor interface {
	// SplitRows cuts a file into rows. It refuses only a file whose cells cannot be told apart.
	SplitRows(file []byte) ([]DeckRow, error)
	// WriteRows gives a deck file that is safe in a spreadsheet, and splits into the same rows.
	WriteRows(rows []DeckRow) string
	// AsMeant puts right each wrong cell of a row whose meaning is clear. Its mistakes say what that is.
	AsMeant(row DeckRow) DeckRow
	// CheckRows reads the file that WriteRows gives. With a mistake, the deck has only its warnings.
	CheckRows(rows []DeckRow) (Deck, []DeckMistake)
}

// copyNumber is what [FreeName] adds. A longer number, such as a year, is part of the name.
var copyNumber = regexp.MustCompile(` \d{1,2}$`)

// FreeName numbers the name of a deck or a card until it is not taken, within a limit of characters.
func FreeName(wanted string, limit int, taken func(string) bool) string {
	name, stem := wanted, copyNumber.ReplaceAllString(wanted, "")
	for n := 2; taken(name); n++ {
		number := fmt.Sprint(" ", n)
		name = fmt.Sprintf("%.*s%s", limit-len(number), stem, number)
	}
	return name
}
