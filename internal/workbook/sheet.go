package workbook

import (
	"bytes"
	"encoding/csv"
	"fmt"

	"github.com/xuri/excelize/v2"

	"github.com/turnpost/turnpost/games"
)

// topBytes is how much of a sheet is enough to tell whether it is a deck.
const topBytes = 64 << 10

// sheet is a sheet's cells as the spreadsheet shows them, without its blank rows.
type sheet struct {
	name  string
	rows  []row
	width int
	// height is the number of the last row that was looked at and is not blank.
	height int
	// tooLarge is set where reading stopped at the limit on a deck file.
	tooLarge bool
}

type row struct {
	number int
	cells  []string
}

func readSheet(book *excelize.File, name string) (sheet, error) {
	s := sheet{name: name}
	rows, err := book.Rows(name)
	if err != nil {
		return s, errDamaged
	}
	letters := 0
	for number := 1; !s.tooLarge && rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return s, errDamaged
		}
		if len(cells) == 0 {
			continue
		}
		for _, cell := range cells {
			letters += len(cell)
		}
		s.width, s.height = max(s.width, len(cells)), number
		s.rows = append(s.rows, row{number, cells})
		commas := len(s.rows) * (s.width - 1)
		s.tooLarge = letters+commas+s.height > games.MaxDeckBytes
	}
	if rows.Close() != nil {
		return s, errDamaged
	}
	return s, nil
}

// top is the start of the sheet as CSV.
func (s sheet) top() []byte {
	var text bytes.Buffer
	lines := csv.NewWriter(&text)
	for i := 0; i < len(s.rows) && text.Len() < topBytes; i++ {
		_ = lines.Write(s.rows[i].cells) // a buffer does not fail
	}
	lines.Flush()
	return text.Bytes()[:min(text.Len(), topBytes)]
}

// csv gives every row the same width, as a spreadsheet does. A note to the
// right of the last heading is then in a column of its own.
func (s sheet) csv() ([]byte, error) {
	if s.tooLarge {
		corner, _ := excelize.CoordinatesToCellName(min(s.width, excelize.MaxColumns), s.height)
		return nil, fmt.Errorf("%w once the sheet %q is written out as far as cell %s", games.ErrDeckTooLarge, s.name, corner)
	}
	var text bytes.Buffer
	lines, number := csv.NewWriter(&text), 1
	for _, r := range s.rows {
		for ; number < r.number; number++ {
			_ = lines.Write(nil) // a buffer does not fail
		}
		_ = lines.Write(append(r.cells, make([]string, s.width-len(r.cells))...))
		number++
	}
	lines.Flush()
	return text.Bytes(), nil
}
