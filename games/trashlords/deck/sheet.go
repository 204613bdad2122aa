package deck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

const (
	// maxTitleRows is how far down the header is looked for.
	maxTitleRows = 50
	// maxColumns is how far across, and maxRows leaves room for notes between cards.
	maxColumns = 256
	maxRows    = 10 * MaxCards
)

// sheet is a file cut into cells.
type sheet struct {
	delimiter byte
	header    row
	// places says where each column is, or -1.
	places [len(columnNames)]int
	// titles are the rows above the header, and rows those below it.
	titles, rows []row
}

// notADeck keeps an error's words, and matches [games.ErrNotADeck].
type notADeck struct{ error }

func (notADeck) Is(target error) bool { return target == games.ErrNotADeck }

func readSheet(file []byte) (sheet, error) {
	text, err := decode(file)
	if err != nil {
		return sheet{}, notADeck{err}
	}
	var best sheet
	bestKnown := 0
	for _, delimiter := range []byte(",;\t|") {
		for _, r := range split(text, delimiter, maxTitleRows) {
			if places, known := findColumns(r.cells); known > bestKnown {
				best, bestKnown = sheet{delimiter: delimiter, header: r, places: places}, known
			}
		}
	}
	switch {
	case bestKnown < 2 && strings.HasPrefix(text, "<"):
		return sheet{}, notADeck{errors.New("the deck is a web page or XML: save it as .xlsx or CSV and try again")}
	case bestKnown < 2:
		return sheet{}, notADeck{fmt.Errorf("the deck has no header row: it needs the columns %s", strings.Join(columnNames[:], ", "))}
	case bestKnown < len(columnNames)/2:
		return sheet{}, notADeck{best.checkHeader()}
	}
	rows := split(text, best.delimiter, maxRows+1)
	if len(rows) > maxRows {
		return sheet{}, fmt.Errorf("the file has more than %d rows, and the limit is %d cards", maxRows, MaxCards)
	}
	header := slices.IndexFunc(rows, func(r row) bool { return r.number == best.header.number })
	best.titles, best.rows = rows[:header], rows[header+1:]
	return best, best.checkHeader()
}

// letter is a column's name in a spreadsheet.
func letter(index int) string {
	if index < 26 {
		return string(rune('A' + index))
	}
	return letter(index/26-1) + letter(index%26)
}

// cell returns a row's tidy text in a column.
func (s sheet) cell(r row, c column) string {
	place := s.places[c]
	switch {
	case place < 0 || place >= len(r.cells):
		return ""
	case c == textColumn && place == len(s.header.cells)-1:
		// Typed by hand, the last cell may have commas and no quotes.
		end := len(r.cells)
		for end > place && !isFilled(r.cells[end-1]) {
			end--
		}
		return tidy(strings.Join(r.cells[place:end], string(s.delimiter)))
	}
	return tidy(r.cells[place])
}

// checkShape finds a row whose cells have slipped.
func (s sheet) checkShape(r row) error {
	for i, cell := range r.cells {
		_, later, wraps := strings.Cut(cell, "\n")
		if wraps && strings.Count(later, string(s.delimiter)) >= int(triggerColumn) {
			return fmt.Errorf("row %d, column %s: a quotation mark is opened and not closed, and swallows the rows below", r.number, letter(i))
		}
		if width := len(s.header.cells); i >= width && isFilled(cell) && s.places[textColumn] != width-1 {
			return fmt.Errorf("row %d has more cells than the header: put quotation marks around any text with %q in it", r.number, string(s.delimiter))
		}
	}
	return nil
}
