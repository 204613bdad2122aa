package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"
)

// How the two containers that spreadsheets use begin.
const (
	zipStart = "PK\x03\x04"
	// A compound file holds an .xls, or an .xlsx that has a password.
	compoundStart = "\xd0\xcf\x11\xe0"
)

const saveAgain = "save it as .xlsx or CSV, and try again"

var errDamaged = errors.New("the workbook is damaged or incomplete: open it in a spreadsheet, " + saveAgain)

func whyNotCompound(file []byte) error {
	// The names of its streams are in UTF-16.
	streamName := strings.Join(strings.Split("EncryptedPackage", ""), "\x00")
	if bytes.Contains(file, []byte(streamName)) {
		return errors.New("the workbook is protected by a password: save a copy without one, and try again")
	}
	return errors.New("the deck is in an older Office format, such as .xls: " + saveAgain)
}

// whyNotXLSX names the format of a zip file that is no .xlsx workbook, or is nil.
func whyNotXLSX(archive *zip.Reader) error {
	has := func(start string) bool {
		return slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasPrefix(part.Name, start) })
	}
	switch {
	case has("mimetype"):
		return errors.New("the deck is in an OpenDocument format, such as .ods: " + saveAgain)
	case has("Index/"), has("Index.zip"):
		return errors.New("the deck is in Apple's .numbers format: in Numbers choose File, Export To, Excel, and try again")
	case has("xl/workbook.bin"):
		return errors.New("the deck is in Excel's binary .xlsb format: " + saveAgain)
	case has("word/"), has("ppt/"):
		return errors.New("the deck is a document, and not a spreadsheet: paste its table into one, " + saveAgain)
	case !has("_rels"):
		return errors.New("the deck is a .zip archive: unpack it, and try the file inside")
	}
	return nil
}
