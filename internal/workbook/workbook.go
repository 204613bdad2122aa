// Package workbook lets a deck be brought as an .xlsx workbook. It finds the
// sheet with the cards and turns it into the CSV that a spreadsheet would save,
// so that a game has one reader, of text.
package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/turnpost/turnpost/games"
)

// ReadDeck reads a deck file of any kind. Its errors are fit for a player.
func ReadDeck(game games.Game, file []byte) (games.Deck, error) {
	text, warnings, err := DeckText(game, file)
	if err != nil {
		return games.Deck{}, err
	}
	deck, err := game.ReadDeck(text)
	deck.Warnings = append(warnings, deck.Warnings...)
	return deck, WithWarnings(err, deck.Warnings)
}

// WithWarnings adds a deck's warnings to its mistakes, since what was passed over may be their cause.
func WithWarnings(err error, warnings []string) error {
	if err == nil || len(warnings) == 0 {
		return err
	}
	return fmt.Errorf("%w\n%s", err, strings.Join(warnings, "\n"))
}

// oneAtATime bounds the memory that workbooks hold together. The limits on
// uploads do not, since a small file can unpack to a large one.
var oneAtATime sync.Mutex

// DeckText returns what to give the game's reader: a workbook's sheet of cards
// as CSV, with its rows and columns in their places, or any other file as it is.
// Its warnings and errors are fit for a player.
func DeckText(game games.Game, file []byte) (text []byte, warnings []string, err error) {
	switch {
	case len(file) > games.MaxDeckBytes:
		return nil, nil, games.ErrDeckTooLarge
	case bytes.HasPrefix(file, []byte(compoundStart)):
		return nil, nil, whyNotCompound(file)
	case !bytes.HasPrefix(file, []byte(zipStart)):
		return file, nil, nil
	}
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	defer func() {
		// The library trusts some of a file's own indexes.
		if recover() != nil {
			text, warnings, err = nil, nil, errDamaged
		}
	}()
	book, err := open(file)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = book.Close() }()
	chosen, warnings, err := chooseSheet(game, book)
	if err != nil {
		return nil, nil, err
	}
	text, err = chosen.csv()
	return text, warnings, err
}

func open(file []byte) (*excelize.File, error) {
	parts, err := checkedParts(file)
	if err != nil {
		return nil, err
	}
	// With these two limits equal, nothing is unpacked to disk.
	book, err := excelize.OpenReader(bytes.NewReader(parts), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, errDamaged
	}
	return book, nil
}

// chooseSheet takes the first sheet that is headed as a deck. Failing that it
// takes the first with anything in it, so that the game can say what it lacks.
func chooseSheet(game games.Game, book *excelize.File) (chosen sheet, warnings []string, _ error) {
	var decks []string
	for _, name := range likeliestFirst(book) {
		s, err := readSheet(book, name)
		if err != nil {
			return sheet{}, nil, err
		}
		if len(s.rows) == 0 {
			continue
		}
		_, err = game.ReadDeck(s.top())
		isDeck := !errors.Is(err, games.ErrNotADeck)
		if chosen.name == "" || isDeck && decks == nil {
			chosen = s
		}
		if isDeck {
			decks = append(decks, fmt.Sprintf("%q", name))
		}
	}
	switch {
	case chosen.name == "":
		return sheet{}, nil, errors.New("the workbook is empty")
	case len(decks) > 1:
		warnings = []string{fmt.Sprintf("Only the sheet %s was read, and not %.200s. To use another, save the workbook with that sheet open.",
			decks[0], strings.Join(decks[1:], " or "))}
	}
	return chosen, warnings, nil
}

// likeliestFirst begins with the sheet that was open, which is the one that
// "Save as CSV" would save, and ends with those that are hidden.
func likeliestFirst(book *excelize.File) []string {
	active := book.GetSheetName(book.GetActiveSheetIndex())
	var shown, hidden []string
	for _, name := range book.GetSheetList() {
		switch visible, _ := book.GetSheetVisible(name); {
		case !visible:
			hidden = append(hidden, name)
		case name == active:
			shown = slices.Insert(shown, 0, name)
		default:
			shown = append(shown, name)
		}
	}
	return append(shown, hidden...)
}
