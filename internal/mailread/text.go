package mailread

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// clip cuts text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for back := 0; back < utf8.UTFMax && limit > 0 && !utf8.RuneStart(text[limit]); back++ {
		limit--
	}
	return text[:limit]
}

// tidy makes every kind of space a plain one, drops what cannot be seen, and
// trims. Joiners stay beside non-ASCII text, where they shape words and emoji.
func tidy(text string) string {
	var last rune
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		joiner := r == '\u200c' || r == '\u200d'
		switch {
		case ' ' <= r && r <= '~': // nearly all text, which the tables below would slow
		case unicode.IsSpace(r):
			r = ' '
		case joiner && last > unicode.MaxASCII:
			last = 0
			return r
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r), r == '\u034f', r == '\ufffc':
			return -1
		}
		last = r
		return r
	}, text))
}

// isPrintableASCII holds for nearly all lines, and is far quicker than looking at their runes.
func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func containsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func opensWithAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(text, phrase) })
}

func endsInAny(text, characters string) bool {
	last, size := utf8.DecodeLastRuneInString(text)
	return size > 0 && strings.ContainsRune(characters, last)
}

// columns is the width of text in a terminal, near enough.
func columns(text string) int {
	width := 0
	for _, r := range text {
		width++
		if r >= '\u2e80' {
			width++
		}
	}
	return width
}
