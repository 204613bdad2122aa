package deck

import (
	"errors"
	"fmt"

	"github.com/turnpost/turnpost/games"
)

// worded is an error in the words of a file, which can also be put in those of the editor's lists.
type worded struct {
	error
	plain string
	// meant is what the cell should have, where that is clear, or "".
	meant string
}

func (w worded) Unwrap() error { return w.error }

// plainly adds the editor's words to an error.
func plainly(err error, format string, args ...any) error {
	return worded{error: err, plain: fmt.Sprintf(format, args...)}
}

// seemsToMean adds to an error the cell that was meant, which the editor's lists have under a label.
func seemsToMean(err error, typed, meant, label string) error {
	plain := fmt.Sprintf("“%.60s” seems to mean “%s”", typed, label)
	if squash(typed) == squash(label) {
		plain = fmt.Sprintf("“%s” is understood, and only needs accepting", label)
	}
	return worded{error: err, plain: plain, meant: meant}
}

// mistakeOf has no place yet.
func mistakeOf(err error) games.DeckMistake {
	m := games.DeckMistake{Words: err.Error(), Plain: err.Error()}
	if w, ok := errors.AsType[worded](err); ok {
		m.Plain = w.plain
	}
	return m
}

// cellMistake is what is wrong with one cell of a row.
type cellMistake struct {
	column
	err error
}

// at gives the mistake its row, and its column's place in the file.
func (m cellMistake) at(row, place int) games.DeckMistake {
	placed := mistakeOf(m.err)
	placed.Row, placed.Column, placed.Letter = row, columnNames[m.column], letter(place)
	return placed
}

func (m cellMistake) meant() string {
	w, _ := errors.AsType[worded](m.err)
	return w.meant
}

// readCard reads as much of a row as it can. It reads on with what a wrong cell
// clearly means, and otherwise does not judge the cells that depend on that one.
func readCard(cell func(column) string) (c Card, mistakes []cellMistake) {
	var unknown [len(columnNames)]bool
	for col := range column(len(columnNames)) {
		needsKind, needsTrigger := col > kindColumn && col < textColumn, col == effectsColumn || col == gutterColumn
		if needsKind && unknown[kindColumn] || needsTrigger && unknown[triggerColumn] {
			continue
		}
		if err := c.set(col, cell(col)); err != nil {
			m := cellMistake{col, err}
			mistakes = append(mistakes, m)
			unknown[col] = m.meant() == "" || c.set(col, m.meant()) != nil
		}
	}
	return c, mistakes
}
