package deck

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnpost/turnpost/games"
)

const (
	// maxMistakes is how many are worth listing at once.
	maxMistakes = 10
	// maxMistakesRead is where the reader stops looking for warnings too.
	maxMistakesRead = 100
)

// Standard is [Default], read.
var Standard = mustRead(Default)

func mustRead(file string) Deck {
	d, _, err := read([]byte(file), nil)
	if err != nil {
		panic(err)
	}
	return d
}

// Read takes a deck file as a spreadsheet or a person saved it. Warnings are
// about a deck that can be played but may not be what was meant. The error
// lists each mistake by row and column, in words fit for a player. With an
// error, the warnings are those about single rows and columns.
func Read(file []byte) (d Deck, warnings []string, err error) { return read(file, Standard) }

func read(file []byte, known Deck) (Deck, []string, error) {
	if len(file) > games.MaxDeckBytes {
		return nil, nil, games.ErrDeckTooLarge
	}
	s, err := readSheet(file)
	if err != nil {
		return nil, nil, err
	}
	d, warnings, err := s.deck(known)
	warnings = slices.Concat(few(s.overlooked()), few(warnings))
	if err != nil {
		return nil, warnings, err
	}
	more, err := d.check()
	if err != nil {
		return nil, warnings, err
	}
	// The clean form is read again, and in UTF-8 it can outgrow the file.
	if len(d.CSV()) > games.MaxDeckBytes {
		return nil, nil, games.ErrDeckTooLarge
	}
	return d, slices.Concat(warnings, few(more)), nil
}

// few cuts a list of warnings down to what a person would read.
func few(warnings []string) []string {
	if len(warnings) <= maxMistakes+1 {
		return warnings
	}
	return append(warnings[:maxMistakes], fmt.Sprintf("There are %d more such warnings.", len(warnings)-maxMistakes))
}

// deck reads the rows as cards.
func (s sheet) deck(known Deck) (_ Deck, warnings []string, _ error) {
	var mistakes []error
	all, spelling := indexOf(nil), indexOf(known)
	cards := 0
	for _, r := range s.rows {
		if aside, why := s.isAside(r); aside {
			if why != "" {
				warnings = append(warnings, fmt.Sprintf("Row %d %s.", r.number, why))
			}
			continue
		}
		if len(mistakes) >= maxMistakesRead {
			break
		}
		card, wrong := s.card(r)
		if len(wrong) > 0 {
			mistakes = append(mistakes, wrong...)
			continue
		}
		textLost, err := all.add(spelling.respell(card))
		if err != nil {
			mistakes = append(mistakes, cellMistake{nameColumn, err}.at(r.number, s.places[nameColumn]))
			continue
		}
		if textLost {
			warnings = append(warnings, fmt.Sprintf("Row %d gives %s a second text. The first was kept.", r.number, card.Name))
		} else if doubt := card.misleads(known); doubt != "" {
			warnings = append(warnings, fmt.Sprintf("Row %d: %s", r.number, doubt))
		}
		if cards += card.Count(); cards > MaxCards {
			past := fmt.Sprintf("takes the deck past the limit of %d cards", MaxCards)
			mistakes = append(mistakes, plainly(fmt.Errorf("row %d %s", r.number, past), "“%s” %s", card.Name, past))
			break
		}
	}
	return all.cards, warnings, errors.Join(mistakes[:min(len(mistakes), maxMistakes)]...)
}

// isAside finds the rows that hold no cards, and says why where that may surprise.
func (s sheet) isAside(r row) (aside bool, why string) {
	name, kind := squash(s.cell(r, nameColumn)), s.cell(r, kindColumn)
	repeatsHeader := name == squash(s.cell(s.header, nameColumn)) && squash(kind) == squash(s.cell(s.header, kindColumn))
	if repeatsHeader && s.isReordered(r) {
		return true, "repeats the header in another order. The rows below it were read by the first"
	}
	if repeatsHeader || kind == "" && slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, name) {
		return true, ""
	}
	for c := firstCountColumn; c < triggerColumn; c++ {
		if n, err := count(s.cell(r, c)); n != 0 || err != nil {
			return false, ""
		}
	}
	if s.checkShape(r) != nil {
		return false, ""
	}
	if name == "" {
		return true, "has no copies in any deck, so it was left out"
	}
	return true, fmt.Sprintf("has no copies in any deck, so %.60q was left out", fromText(s.cell(r, nameColumn)))
}

func count(cell string) (int, error) {
	cell = strings.TrimPrefix(cell, "'")
	if isNothing(cell) {
		return 0, nil
	}
	n, err := wholeNumber(cell)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%.20q is not a number of copies: use a whole number, or leave it empty", cell)
	}
	return min(n, MaxCards+1), nil
}

func (s sheet) card(r row) (_ Card, mistakes []error) {
	if err := s.checkShape(r); err != nil {
		return Card{}, []error{err}
	}
	c, wrong := readCard(func(col column) string { return s.cell(r, col) })
	for _, m := range wrong {
		mistakes = append(mistakes, m.at(r.number, s.places[m.column]))
	}
	return c, mistakes
}

var formulaErrors = []string{"#NAME?", "#ERROR!", "#VALUE!", "#REF!"}

// set reads one cell. Each column is checked against those before it.
func (c *Card) set(col column, cell string) (err error) {
	if slices.Contains(formulaErrors, cell) {
		return fmt.Errorf("%s is what a spreadsheet makes of a broken formula. To start a text with =, + or -, type an apostrophe first", cell)
	}
	if col >= triggerColumn && col < textColumn && isNothing(cell) {
		cell = ""
	}
	switch col {
	case nameColumn:
		if c.Name = fromText(cell); cell == "" {
			return errors.New("the card needs a name")
		}
		return within(c.Name, maxName)
	case kindColumn:
		return c.setKind(cell)
	case triggerColumn:
		return c.setTrigger(cell)
	case effectsColumn:
		if err := c.Effects.read(cell); err != nil {
			return c.suggest(cell, err)
		}
		return c.checkEffects(c.Effects)
	case gutterColumn:
		if err := c.Gutter.read(cell); err != nil {
			return c.suggest(cell, err)
		}
		if c.Gutter == nil {
			return nil
		}
		if c.Kind != Scrap {
			return plainly(errors.New("only scrap has Gutter Scum effects: leave this empty"), "only scrap has Gutter Scum effects")
		}
		return c.checkEffects(c.Gutter)
	case textColumn:
		c.Text = fromLastCell(cell)
		return within(c.Text, maxText)
	}
	return c.setCopies(int(col-firstCountColumn), cell)
}

func (c *Card) setKind(cell string) (err error) {
	switch {
	case cell == "":
		return errors.New("the card needs a kind: snax, smokes, dope, booze, trashling, scrap, keeper or blessing")
	case squash(cell) == "thing":
		if c.Kind, _ = oneOf(c.Name, kinds); !c.Kind.IsThing() {
			return errors.New("say which thing it is: snax, smokes, dope or booze")
		}
		return nil
	}
	c.Kind, err = oneOf(cell, kinds)
	if s, isSlip := errors.AsType[slip](err); isSlip {
		return seemsToMean(err, cell, s.meant, capitalised(s.meant))
	}
	if err != nil {
		return plainly(err, "“%.40s” is not a kind of card. Choose one from the list", cell)
	}
	return nil
}

func (effects *Effects) read(cell string) error {
	if err := within(cell, maxText); err != nil {
		return err
	}
	return effects.UnmarshalText([]byte(cell))
}

func within(text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return fmt.Errorf("this is longer than the limit of %d characters", limit)
	}
	return nil
}

func (c *Card) setCopies(pile int, cell string) (err error) {
	switch c.Copies[pile], err = count(cell); {
	case c.Copies[pile] == 0:
	case c.Kind == Blessing && pile != Altar:
		return plainly(errors.New("a blessing belongs in the altar column only"), "a blessing can have copies only at the Altar")
	case c.Kind != Blessing && pile == Altar:
		return errors.New("only blessings go in the Altar's deck")
	}
	return err
}
