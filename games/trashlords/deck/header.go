package deck

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// column is one of the columns that mean something.
type column int

const (
	nameColumn column = iota
	kindColumn
	firstCountColumn
	triggerColumn = iota + Altar
	effectsColumn
	gutterColumn
	textColumn
)

var columnNames = [...]string{"name", "kind", "dumpster1", "dumpster2", "dumpster3", "altar", "trigger", "effects", "gutter_effects", "text"}

// otherNames are squashed headings that can mean only one thing.
var otherNames = map[string]column{
	"card": nameColumn, "cardname": nameColumn, "type": kindColumn, "cardtype": kindColumn,
	"d1": firstCountColumn, "d2": firstCountColumn + 1, "d3": firstCountColumn + 2,
	"effect": effectsColumn, "guttereffect": gutterColumn, "gutterscum": gutterColumn, "gutterscumeffects": gutterColumn,
	"cardtext": textColumn, "description": textColumn,
}

// venueNames head the dumpsters too, where no other heading does.
var venueNames = map[string]column{
	"bakery": firstCountColumn, "bowlingalley": firstCountColumn + 1, "discountclinic": firstCountColumn + 2,
	"bowling": firstCountColumn + 1, "clinic": firstCountColumn + 2, "altar": firstCountColumn + Altar,
}

// venueColumn also knows "The Bakery" and "Dumpster 1 (Bakery)".
func venueColumn(heading string) (column, bool) {
	heading = strings.TrimSuffix(strings.TrimPrefix(heading, "the"), "dumpster")
	for name, c := range venueNames {
		if heading == name || heading == columnNames[c]+name || heading == name+columnNames[c] {
			return c, true
		}
	}
	return 0, false
}

func findColumns(cells []string) (places [len(columnNames)]int, known int) {
	headings := make([]string, min(len(cells), maxColumns))
	for i := range headings {
		headings[i] = squash(cells[i])
	}
	for c, name := range columnNames {
		places[c] = slices.Index(headings, squash(name))
	}
	otherColumn := func(heading string) (column, bool) { c, ok := otherNames[heading]; return c, ok }
	for _, columnOf := range []func(string) (column, bool){otherColumn, venueColumn} {
		for i, heading := range headings {
			if c, ok := columnOf(heading); ok && places[c] < 0 {
				places[c] = i
			}
		}
	}
	for _, place := range places {
		if place >= 0 {
			known++
		}
	}
	return places, known
}

// extraColumns are the places of the headings that mean nothing.
func (s sheet) extraColumns() (extra []int) {
	for i := range min(len(s.header.cells), maxColumns) {
		if !slices.Contains(s.places[:], i) {
			extra = append(extra, i)
		}
	}
	return extra
}

// checkHeader refuses a column that is doubled, misspelt or missing. Passing
// over a misspelt one as an extra would quietly change the cards.
func (s sheet) checkHeader() error {
	for _, i := range s.extraColumns() {
		cell := s.header.cells[i]
		name, edits := nearest(cell, columnNames[:])
		place := s.places[slices.Index(columnNames[:], name)]
		isMisspelt := place < 0 && edits <= len(name)/3
		if venue, found := slipOf(cell, slices.Sorted(maps.Keys(venueNames))); found && s.places[venueNames[venue]] < 0 {
			name, isMisspelt = venueHeadings[venueNames[venue]-firstCountColumn], true
		}
		switch {
		case place >= 0 && edits == 0:
			return fmt.Errorf("row %d, column %s: there are two %q columns. Keep one", s.header.number, letter(i), name)
		case isMisspelt:
			return fmt.Errorf("row %d, column %s: %.40q is not a column. Did you mean %q?", s.header.number, letter(i), tidy(cell), name)
		}
	}
	for c, place := range s.places[:gutterColumn] {
		if place < 0 {
			return fmt.Errorf("row %d: the column %q is missing", s.header.number, columnNames[c])
		}
	}
	return nil
}

var venueHeadings = [...]string{"Bakery", "Bowling Alley", "Discount Clinic", "altar"}
