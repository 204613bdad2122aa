package workbook_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/workbook"
)

// It is not parallel, since it counts the whole program's memory.
func TestASmallFileThatStandsForAHugeOneIsRefusedInLittleMemory(t *testing.T) {
	repeat, cards := strings.Repeat, rowsOf(deck.Default)
	longText := "<si><t>" + repeat("x", 30_000) + "</t></si>"
	for name, test := range map[string]struct {
		book book
		want string
	}{
		"a zip bomb":          {book{sheets: []string{repeat(" ", 9<<20)}}, "more than 8 MB"},
		"one far cell":        {book{sheets: []string{cards + `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`}}, "as far as cell XFD1048576"},
		"many wide rows":      {book{sheets: []string{repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 500)}}, "limit of 1 MB"},
		"one huge text":       {book{sheets: []string{cards}, texts: "<si><t>" + repeat("x", 1<<20) + "</t></si>"}, "more than 256 KB"},
		"many empty texts":    {book{sheets: []string{cards}, texts: repeat("<si/>", 50_000)}, "more than 50,000"},
		"many empty cells":    {book{sheets: []string{repeat("<c/>", 250_000)}}, "more than 250,000"},
		"one text many times": {book{sheets: []string{"<row>" + repeat(`<c t="s"><v>0</v></c>`, 16_000) + "</row>"}, texts: longText}, "more than 8 MB"},
		"a format that copies": {
			book{sheets: []string{cards}, styles: `<numFmts><numFmt numFmtId="164" formatCode="` + repeat("@", 200) + `"/></numFmts>`}, "damaged",
		},
		"deep nesting": {book{sheets: []string{repeat("<a>", 100_000)}}, "damaged"},
		"many sheets":  {book{sheets: slices.Repeat([]string{""}, 51)}, "more than 50 sheets"},
	} {
		file := test.book.file()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		expectRefusal(t, file, test.want)
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; spent > 128 {
			t.Errorf("%s: %d MB were allocated", name, spent)
		}
	}
	expectRefusal(t, append(withSheets(cards), make([]byte, games.MaxDeckBytes)...), "limit of 1 MB")
}

func TestADeckAtTheLimitOnCardsFitsAWorkbook(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString(deck.Default)
	for i := range deck.MaxCards - 64 {
		fmt.Fprintf(&text, "Card %d,keeper,1,0,0,0,free,hp 1,,%s\n", i, strings.Repeat("€", deck.MaxText))
	}
	if got, err := workbook.ReadDeck(trashlords.Game, withSheets(rowsOf(text.String()))); err != nil || got.Clean != text.String() {
		t.Errorf("%d cards, and the error %v", got.Cards, err)
	}
}

// FuzzReadDeck changes a workbook's XML as well as its bytes, most of which a checksum guards.
func FuzzReadDeck(f *testing.F) {
	f.Add(saved("family.xlsx"), rowsOf(deck.Default), "", "")
	f.Add([]byte("PK\x03\x04"), `<row r="2"><c r="B2" t="s" s="0"><v>0</v></c><c s="1"><f>1</f><v>2.5</v></c></row>`, "<si><r><t>name</t></r></si>",
		`<numFmts><numFmt numFmtId="164" formatCode="0.0;[Red]-0;d/m;@"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>`)
	f.Fuzz(func(t *testing.T, whole []byte, rows, texts, styles string) {
		for _, file := range [][]byte{whole, book{sheets: []string{rows}, texts: texts, styles: styles}.file()} {
			got, err := workbook.ReadDeck(trashlords.Game, file)
			if err != nil {
				if words := err.Error(); len(words) > 10_000 || !utf8.ValidString(words) {
					t.Fatalf("the error is not fit to show: %q", words)
				}
				continue
			}
			if again, err := trashlords.Game.ReadDeck([]byte(got.Clean)); err != nil || again.Clean != got.Clean {
				t.Fatalf("the clean form %q reads back as %q, %v", got.Clean, again.Clean, err)
			}
		}
	})
}
