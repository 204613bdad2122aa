package deck

import (
	"regexp"
	"strings"
)

// formulaStart is what makes a spreadsheet run a cell. Apostrophes before it are matched too, so that a text's own survive.
const formulaStart = `'*[=+\-@＝＋－＠]`

var (
	formula = regexp.MustCompile(`^` + formulaStart)
	// Many spreadsheets end a cell at a semicolon, so a formula can also start after one.
	innerFormula        = regexp.MustCompile(`(;[ "]*)(` + formulaStart + `)`)
	escapedInnerFormula = regexp.MustCompile(`(;[ "]*)'(` + formulaStart + `)`)
)

// CSV writes the deck in the clean form, which reads back the same.
func (d Deck) CSV() string {
	rows := make([]Row, len(d))
	for i, c := range d {
		rows[i] = c.Row()
	}
	return writeRows(rows)
}

func writeRows(rows []Row) string {
	var text strings.Builder
	text.WriteString(strings.Join(columnNames[:], ",") + "\n")
	for _, r := range rows {
		// A spreadsheet that splits at semicolons alone sees the quotation marks of a line's first cell, but not of its last.
		r.Text = innerFormula.ReplaceAllString(r.Text, "$1'$2")
		cells := r.Cells()
		for i, cell := range cells {
			cells[i] = quoted(asText(cell))
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}

// quoted stands in for encoding/csv, which cannot be told to quote a cell.
func quoted(cell string) string {
	if !strings.ContainsAny(cell, ",\"\r\n") && !innerFormula.MatchString(cell) {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if formula.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

// fromText is the reverse of asText.
func fromText(cell string) string {
	if formula.MatchString(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// fromLastCell also takes off the apostrophes that [Deck.CSV] puts after semicolons.
func fromLastCell(cell string) string {
	return escapedInnerFormula.ReplaceAllString(fromText(cell), "$1$2")
}
