package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
)

// The library limits only the bytes that it unpacks, and a few of those can
// stand for gigabytes. So a workbook is measured before the library sees it.
const (
	maxUnpacked = 8 << 20
	maxSheets   = 50
	// Sheets are read a row at a time. All other parts are held whole, so they may have fewer XML elements.
	maxSheetElements = 250_000
	maxOtherElements = 50_000
	// maxToken has room for the longest text that a cell can hold.
	maxToken = 256 << 10
	// maxFormat is Excel's own limit on a number format. Each of its four
	// sections may show the cell's text, with "@".
	maxFormat, maxTextsInFormat = 255, 4
)

func tooLarge(why string) error {
	return fmt.Errorf("the workbook %s, which is past the limit: copy the cards into a new one, or save them as CSV", why)
}

var errUnpacked = tooLarge("unpacks to more than 8 MB")

// checkedParts returns a workbook that is within the limits, without its pictures.
func checkedParts(file []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, errDamaged
	}
	if err := whyNotXLSX(archive); err != nil {
		return nil, err
	}
	parts := slices.DeleteFunc(archive.File, func(part *zip.File) bool {
		ending := strings.ToLower(path.Ext(part.Name))
		return ending != ".xml" && ending != ".rels"
	})
	if err := measure(parts); err != nil {
		return nil, err
	}
	var kept bytes.Buffer
	repacked := zip.NewWriter(&kept)
	for _, part := range parts {
		// Parts that overlap in the file would grow as they are copied.
		if repacked.Copy(part) != nil || kept.Len() > 2*len(file) {
			return nil, errDamaged
		}
	}
	err = repacked.Close()
	return kept.Bytes(), err
}

// size is what decides the cost of reading a workbook.
type size struct {
	sheetElements, otherElements  int
	sheets, values, longestFormat int
	// A shared text is stored once, and is copied for each cell that has its number.
	textBytes, textUses map[int]int
}

func measure(parts []*zip.File) error {
	// The sizes that a zip file states can be trusted: reading past one fails.
	unpacked, largest := 0, 0
	for _, part := range parts {
		stated := int(min(part.UncompressedSize64, maxUnpacked+1))
		unpacked, largest = unpacked+stated, max(largest, stated)
		if unpacked > maxUnpacked {
			return errUnpacked
		}
	}
	s := size{textBytes: map[int]int{}, textUses: map[int]int{}}
	for _, part := range parts {
		if err := s.add(part); err != nil {
			return err
		}
	}
	shown := int64(s.values) * int64(s.longestFormat)
	for number, uses := range s.textUses {
		shown += int64(uses) * int64(s.textBytes[number])
	}
	switch {
	case s.sheets > maxSheets:
		return tooLarge(fmt.Sprintf("has more than %d sheets", maxSheets))
	case shown > maxUnpacked:
		return errUnpacked
	case s.sheets*largest > 4*maxUnpacked: // every sheet may name the same part
		return tooLarge("has too many sheets for its size")
	}
	return nil
}
