package mailread

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A mail that can be played by reply has a checksum of its wording just before its end mark. A quote that
// still matches has nothing typed into it, so none of its lines can be mistaken for the writer's.
// One that does not match, because it was typed into or reworded by a program, is searched.

const (
	checksumLabel  = "Ref. "
	checksumLength = 8
)

// WithChecksum puts one before the last end mark of a plain text.
func (m Marks) WithChecksum(text string) string {
	at := strings.LastIndex(text, m.End)
	above := text[:at] + checksumLabel
	return above + checksum(wordingOf(appendPlainLines(nil, above, nil))) + ". " + text[at:]
}

// WithChecksumInHTML is [Marks.WithChecksum] for the text that some HTML shows.
func (m Marks) WithChecksumInHTML(markup string) (string, error) {
	at := strings.LastIndex(markup, m.End)
	above := markup[:at] + checksumLabel
	lines, err := htmlLines(above)
	return above + checksum(wordingOf(lines)) + ". " + markup[at:], err
}

func checksum(wording []byte) string {
	return fmt.Sprintf("%0*x", checksumLength, crc32.ChecksumIEEE(wording))
}

// withoutUntouchedQuote leaves only the marks of our newest mail, if that matches its checksum.
func withoutUntouchedQuote(lines []line, ours Marks) []line {
	r := reply{lines: lines, ours: ours}
	start := r.next(0, r.isStart)
	end, found := r.findEnd(start)
	if !found {
		return lines
	}
	wording, isWhole := bytes.CutSuffix(wordingOf(lines[start:end]), appendWording(nil, ours.End))
	at := len(wording) - checksumLength
	if !isWhole || at < 0 || checksum(wording[:at]) != string(wording[at:]) {
		return lines
	}
	last := lines[end-1]
	last.text = ours.End
	return slices.Concat(lines[:start+1], []line{last}, lines[end:])
}

// wordingOf is what a mail program is least likely to change in quoting: all but links, spaces and punctuation.
func wordingOf(lines []line) []byte {
	const usualWording = 2048
	wording := make([]byte, 0, usualWording)
	for _, l := range lines {
		for rest := l.text; rest != ""; {
			var before string
			before, rest = cutAtLink(rest)
			wording = appendWording(wording, before)
		}
	}
	return wording
}

// appendWording keeps arrows and ticks, with which people point at a choice.
func appendWording(wording []byte, text string) []byte {
	for i, c := range text {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '<' && strings.HasPrefix(text[i:], "<-"):
			wording = append(wording, byte(c))
		case c > unicode.MaxASCII && (isWordy(c) || unicode.IsSymbol(c)):
			wording = utf8.AppendRune(wording, c)
		}
	}
	return wording
}

// cutAtLink drops the first link, and any brackets that a program put around it.
func cutAtLink(text string) (before, after string) {
	before, link, found := strings.Cut(text, "://")
	if !found {
		return text, ""
	}
	if end := strings.IndexAny(link, " >])"); end >= 0 {
		after = strings.TrimLeft(link[end:], " >])")
	}
	return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(before, "s"), "http"), " <[("), after
}
