package workbook_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/workbook"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func saved(name string) []byte { return must(os.ReadFile("testdata/" + name)) }

func zipped(parts map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		must(must(archive.Create(name)).Write([]byte(parts[name])))
	}
	return must(&file, archive.Close()).Bytes()
}

// book is a workbook's XML. Its sheets are called S1, S2 and so on.
type book struct {
	sheets        []string
	texts, styles string
	// open counts from 0, and hidden from 1.
	open, hidden int
}

func (b book) file() []byte {
	const (
		main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		listStart = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	)
	parts := map[string]string{
		"_rels/.rels":          listStart + `<Relationship Id="w" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/sharedStrings.xml": "<sst" + main + ">" + b.texts + "</sst>",
		"xl/styles.xml":        "<styleSheet" + main + ">" + b.styles + "</styleSheet>",
	}
	var list, links strings.Builder
	for i, rows := range b.sheets {
		state := "visible"
		if i+1 == b.hidden {
			state = "hidden"
		}
		fmt.Fprintf(&list, `<sheet name="S%d" sheetId="%[1]d" r:id="s%[1]d" state="%s"/>`, i+1, state)
		fmt.Fprintf(&links, `<Relationship Id="s%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, relations)
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] = "<worksheet" + main + "><sheetData>" + rows + "</sheetData></worksheet>"
	}
	parts["xl/_rels/workbook.xml.rels"] = listStart + links.String() + "</Relationships>"
	parts["xl/workbook.xml"] = fmt.Sprintf(`<workbook%s xmlns:r="%s"><bookViews><workbookView activeTab="%d"/></bookViews><sheets>%s</sheets></workbook>`,
		main, relations, b.open, list.String())
	return zipped(parts)
}

func withSheets(sheets ...string) []byte { return book{sheets: sheets}.file() }

// rowsOf turns CSV into a sheet's XML.
func rowsOf(text string) string {
	lines := csv.NewReader(strings.NewReader(text))
	lines.FieldsPerRecord = -1
	var rows strings.Builder
	for _, cells := range must(lines.ReadAll()) {
		rows.WriteString("<row>")
		for _, cell := range cells {
			rows.WriteString(`<c t="inlineStr"><is><t>` + html.EscapeString(cell) + "</t></is></c>")
		}
		rows.WriteString("</row>")
	}
	return rows.String()
}

func expectRefusal(t *testing.T, file []byte, want string) {
	t.Helper()
	if _, err := workbook.ReadDeck(trashlords.Game, file); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAWorkbookReadsAsItsCSVDoes(t *testing.T) {
	t.Parallel()
	got, want := must(workbook.ReadDeck(trashlords.Game, saved("family.xlsx"))), must(trashlords.Game.ReadDeck(saved("family.csv")))
	if diff := cmp.Diff(want, got); diff != "" || got.Cards != 33 || !strings.HasPrefix(got.Warnings[0], "Row 11 ") {
		t.Errorf("%d cards and warnings %q, which differ by:\n%s", got.Cards, got.Warnings, diff)
	}
}

func TestTheSheetOfCardsIsFound(t *testing.T) {
	t.Parallel()
	ours, other := rowsOf(deck.Default), rowsOf(deck.Default+"Sock,keeper,1")
	const farOff = `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`
	for name, test := range map[string]struct {
		book    book
		warning string
	}{
		"after notes":            {book{sheets: []string{"", rowsOf("Ideas\nmore rats"), ours}, open: 1}, ""},
		"after oversized notes":  {book{sheets: []string{farOff, ours}}, ""},
		"the one that was open":  {book{sheets: []string{other, ours}, open: 1}, `Only the sheet "S2" was read, and not "S1".`},
		"one that is not hidden": {book{sheets: []string{other, ours}, hidden: 1}, `Only the sheet "S2" was read`},
	} {
		got, err := workbook.ReadDeck(trashlords.Game, test.book.file())
		warnings := strings.Join(got.Warnings, "\n")
		if err != nil || got.Clean != deck.Default || !strings.HasPrefix(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%s: %d cards, warnings %q and error %v", name, got.Cards, warnings, err)
		}
	}
	// An older copy does not stand in for the sheet that someone is working on.
	expectRefusal(t, withSheets(rowsOf(deck.Default+"Sock,keper,1"), ours), `Only the sheet "S1" was read`)
	expectRefusal(t, withSheets(ours+farOff, ours), "limit of 1 MB")
}

func TestAMistakeIsNamedByTheSheetsOwnCell(t *testing.T) {
	t.Parallel()
	sock := `<row r="90"><c t="str"><v>Sock</v></c><c t="str"><v>keeper</v></c><c r="E90" %s</c></row>`
	expectRefusal(t, withSheets(rowsOf(deck.Default)+fmt.Sprintf(sock, `><v>1.5</v>`)), `row 90, column E (dumpster3): "1.5" is not a number`)
	expectRefusal(t, withSheets(rowsOf(deck.Default)+fmt.Sprintf(sock, `t="e"><f>X1</f><v>#REF!</v>`)), "row 90, column E (dumpster3): #REF!")
	expectRefusal(t, withSheets(rowsOf(deck.Default)+fmt.Sprintf(sock, `><f>1+1</f><v/>`)), "cell E90 was saved without its result")
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	whole := saved("family.xlsx")
	for want, file := range map[string][]byte{
		"such as .xls":          saved("old.xls"),
		"by a password":         must(excelize.Encrypt(whole, &excelize.Options{Password: "rats"})),
		"such as .ods":          zipped(map[string]string{"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": "<a/>"}),
		".numbers format":       zipped(map[string]string{"Index/Document.iwa": "x"}),
		".xlsb format":          zipped(map[string]string{"_rels/.rels": "", "xl/workbook.bin": "x"}),
		"not a spreadsheet":     zipped(map[string]string{"_rels/.rels": "", "word/document.xml": "<a/>"}),
		".zip archive":          zipped(map[string]string{"deck.csv": deck.Default}),
		"damaged or incomplete": whole[:len(whole)/2],
		"workbook is empty":     withSheets("", ""),
		"no header row":         withSheets("", rowsOf("Ideas")),
	} {
		expectRefusal(t, file, want)
	}
}
