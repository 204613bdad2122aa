package workbook

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// add measures one part. It goes by the names of elements, since a workbook can give its parts any names.
func (s *size) add(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return errDamaged
	}
	defer func() { _ = content.Close() }()
	limited := &io.LimitedReader{R: content}
	w := walk{size: s, decoder: xml.NewDecoder(limited)}
	for {
		limited.N = maxToken
		token, err := w.decoder.Token()
		switch {
		case limited.N == 0:
			return tooLarge("has a text of more than 256 KB")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errDamaged
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = w.enter(token)
		case xml.CharData:
			if w.inValue {
				w.value = append(w.value, token...)
			}
		case xml.EndElement:
			err = w.leave(token)
		}
		if err != nil {
			return err
		}
	}
}

// walk is a place in one part's XML.
type walk struct {
	*size
	decoder *xml.Decoder
	depth   int
	inSheet bool
	// texts counts the shared texts so far, and textStart is where the latest began.
	texts     int
	textStart int64
	// The cell that is open.
	inCell, inValue, hasFormula bool
	cellName, cellType          string
	value                       []byte
}

// maxDepth is several times what a spreadsheet writes.
const maxDepth = 64

func (w *walk) enter(element xml.StartElement) error {
	w.depth++
	name := element.Name.Local
	if w.depth == 1 {
		w.inSheet = name == "worksheet"
	}
	if w.inSheet {
		w.sheetElements++
	} else {
		w.otherElements++
	}
	switch {
	case w.sheetElements > maxSheetElements:
		return tooLarge("has more than 250,000 rows, cells and values")
	case w.otherElements > maxOtherElements:
		return tooLarge("has more than 50,000 pieces of text and style")
	case w.depth > maxDepth, w.inValue, w.inCell && name == "c":
		return errDamaged
	}
	switch name {
	case "sheet":
		w.sheets++
	case "si":
		if w.depth == 2 {
			w.textStart = w.decoder.InputOffset()
		}
	case "c":
		w.inCell, w.hasFormula, w.value = true, false, nil
		w.cellName, w.cellType = attribute(element, "r"), attribute(element, "t")
	case "f":
		w.hasFormula = true
	case "v":
		w.inValue, w.value = w.inCell, nil
		w.values++
	case "numFmt":
		format := attribute(element, "formatCode")
		if len([]rune(format)) > maxFormat || strings.Count(format, "@") > maxTextsInFormat {
			return errDamaged
		}
		w.longestFormat = max(w.longestFormat, len(format))
	}
	return nil
}

func (w *walk) leave(element xml.EndElement) error {
	w.depth--
	switch element.Name.Local {
	case "si":
		if w.depth == 1 {
			w.textBytes[w.texts] = max(w.textBytes[w.texts], int(w.decoder.InputOffset()-w.textStart))
			w.texts++
		}
	case "v":
		if w.inValue && w.cellType == "s" {
			number, _ := strconv.Atoi(strings.TrimSpace(string(w.value))) // the library too takes a bad one for 0
			w.textUses[number]++
		}
		w.inValue = false
	case "c":
		w.inCell = false
		// Scripts write such cells. One would be read as empty, and so as no copies.
		if w.hasFormula && len(w.value) == 0 && w.cellType != "str" && w.cellType != "inlineStr" {
			return fmt.Errorf("the formula in cell %.10s was saved without its result: open the workbook in a spreadsheet, save it, and try again", w.cellName)
		}
	}
	return nil
}

// attribute returns the last of that name, as the library would.
func attribute(element xml.StartElement, name string) (value string) {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}
