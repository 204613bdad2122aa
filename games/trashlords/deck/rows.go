package deck

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/turnpost/turnpost/games"
)

// Row is a card as it was typed, right or wrong.
type Row struct {
	Name, Kind                     string
	Copies                         [4]string
	Trigger, Effects, Gutter, Text string
}

// RowOf is the reverse of [Row.Cells].
func RowOf(cells games.DeckRow) Row {
	var all [len(columnNames)]string
	copy(all[:], cells)
	return Row{
		Name: all[nameColumn], Kind: all[kindColumn], Copies: [4]string(all[firstCountColumn:triggerColumn]),
		Trigger: all[triggerColumn], Effects: all[effectsColumn], Gutter: all[gutterColumn], Text: all[textColumn],
	}
}

// Cells is the row in the order of the columns, each one line of plain text.
func (r Row) Cells() games.DeckRow {
	cells := slices.Concat([]string{r.Name, r.Kind}, r.Copies[:], []string{r.Trigger, r.Effects, r.Gutter, r.Text})
	for i, cell := range cells {
		cells[i] = tidy(cell)
	}
	return cells
}

// Row is the card in the clean form.
func (c Card) Row() Row {
	r := Row{Name: c.Name, Kind: string(c.Kind), Trigger: string(c.Trigger), Effects: c.Effects.String(), Gutter: c.Gutter.String(), Text: c.Text}
	for pile, n := range c.Copies {
		r.Copies[pile] = strconv.Itoa(n)
	}
	return r
}

// HasCopies is false for a row that the reader leaves out.
func (r Row) HasCopies() bool {
	return slices.ContainsFunc(r.Copies[:], func(cell string) bool {
		n, err := count(tidy(cell))
		return n != 0 || err != nil
	})
}

// Card reads as much of the row as it can. Its mistakes have a column and no row.
func (r Row) Card() (_ Card, mistakes []games.DeckMistake) {
	c, wrong := r.read()
	for _, m := range wrong {
		mistakes = append(mistakes, m.at(0, int(m.column)))
	}
	return c, mistakes
}

// AsMeant puts right each wrong cell whose meaning is clear, for a person to look over.
func (r Row) AsMeant() Row {
	cells := r.Cells()
	_, wrong := r.read()
	for _, m := range wrong {
		cells[m.column] = cmp.Or(m.meant(), cells[m.column])
	}
	return RowOf(cells)
}

func (r Row) read() (Card, []cellMistake) {
	r.Name, r.Text = asText(tidy(r.Name)), asText(innerFormula.ReplaceAllString(tidy(r.Text), "$1'$2"))
	cells := r.Cells()
	return readCard(func(col column) string { return cells[col] })
}

// Editor is the [games.DeckEditor].
type Editor struct{}

// SplitRows puts the rows that are right in the clean form, and joins those of
// one card. The others stay as they were typed, and so does a card's second text.
func (Editor) SplitRows(file []byte) ([]games.DeckRow, error) {
	if len(file) > games.MaxDeckBytes {
		return nil, games.ErrDeckTooLarge
	}
	s, err := readSheet(file)
	if err != nil {
		return nil, err
	}
	var rows []games.DeckRow
	var rowOfCard []int
	all, spelling := indexOf(nil), indexOf(Standard)
	for _, r := range s.rows {
		if err := s.checkShape(r); err != nil {
			return nil, err
		}
		aside, why := s.isAside(r)
		if aside && why == "" {
			continue
		}
		typed := s.typed(r)
		if card, wrong := s.card(r); wrong == nil && aside {
			typed = card.Row()
		} else if wrong == nil {
			switch textLost, err := all.add(spelling.respell(card)); {
			case len(all.cards) > len(rowOfCard):
				rowOfCard = append(rowOfCard, len(rows))
			case textLost:
				typed.Copies = [4]string{} // an earlier row has taken them
			case err == nil:
				continue // it has joined an earlier row
			}
		}
		rows = append(rows, typed.Cells())
	}
	for i, card := range all.cards {
		rows[rowOfCard[i]] = card.Row().Cells()
	}
	return rows, nil
}

// typed takes a row's cells without judging them.
func (s sheet) typed(r row) Row {
	cells := make(games.DeckRow, len(columnNames))
	for col := range column(textColumn) {
		if cell := s.cell(r, col); col < firstCountColumn || !isNothing(cell) {
			cells[col] = fromText(cell)
		}
	}
	cells[textColumn] = fromLastCell(s.cell(r, textColumn))
	return RowOf(cells)
}

// WriteRows implements [games.DeckEditor].
func (Editor) WriteRows(rows []games.DeckRow) string {
	typed := make([]Row, len(rows))
	for i, cells := range rows {
		typed[i] = RowOf(cells)
	}
	return writeRows(typed)
}

// AsMeant leaves alone a row with no copies, whose mistakes are not named.
func (Editor) AsMeant(cells games.DeckRow) games.DeckRow {
	if r := RowOf(cells); r.HasCopies() {
		return r.AsMeant().Cells()
	}
	return cells
}

// CheckRows finds every mistake in the rows or, if there is none, that of the whole deck.
func (e Editor) CheckRows(rows []games.DeckRow) (_ games.Deck, mistakes []games.DeckMistake) {
	names := map[string]bool{}
	for i, cells := range rows {
		r := RowOf(cells)
		if !r.HasCopies() {
			continue
		}
		_, found := r.Card()
		if name := folded(r.Name); name != "" && names[name] {
			err := fmt.Errorf("an earlier card is also called %.60q: rename one", r.Name)
			found = append(found, cellMistake{nameColumn, err}.at(0, int(nameColumn)))
		}
		names[folded(r.Name)] = true
		for _, m := range found {
			m.Row = games.FirstDeckRow + i
			mistakes = append(mistakes, m)
		}
	}
	d, warnings, err := Read([]byte(e.WriteRows(rows)))
	if err != nil && len(mistakes) == 0 {
		mistakes = append(mistakes, mistakeOf(err))
	}
	if len(mistakes) > 0 {
		return games.Deck{Warnings: warnings}, mistakes
	}
	return games.Deck{Clean: d.CSV(), Cards: d.Count(func(Card) bool { return true }), Warnings: warnings}, nil
}

// SameName reports whether the reader would take two names for one card.
func SameName(a, b string) bool { return folded(tidy(a)) == folded(tidy(b)) }
