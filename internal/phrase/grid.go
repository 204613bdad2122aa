package phrase

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// People name a place by where the mail draws it: "top row, second from the left".

// The patterns are matched against words with a space after each, in which any ordinal is like "2th".
const (
	placeNoun = `(?:(?:one|slot|space|spot|square|box|position|place|corner|side|end) )?`
	rowName   = `(?P<row>top|upper|bottom|lower) `
	wholeRow  = `(?P<row>top|upper|bottom|lower|last|\dth) (?:row|line) `
	bySide    = `(?:(?P<count>\dth) ` + placeNoun + `(?:in )?(?:from|on) (?:the )?)?(?:(?:far|very) )?` +
		`(?P<side>left|right|leftmost|rightmost|middle|centre|center) (?:(?:hand|most) )?` + placeNoun
	byCount = `(?:(?P<count>\dth) ` + placeNoun + `(?:(?:from|to) (?:the )?(?P<side>end|last) |along )?|(?:(?:far|very) )?(?P<side>last|end|start|beginning) ` + placeNoun + `)`
	column  = `(?:` + bySide + `|` + byCount + `)`
	between = `(?:[,:] )?(?:(?:on|in|of|at) )?(?:(?:the|my) )?`
)

// Without the word "row", only the tightest wordings count, since "top" and "right" have other uses.
var place = regexp.MustCompile(`\b(?:` + wholeRow + between + column + `|` + column + between + wholeRow +
	`|` + rowName + bySide + `|` + column + `(?:on|at|of) the ` + rowName + `)`)

var rowWords = list("top, upper, bottom, lower, row, line")

// readPlace puts "slot 2" where some words describe that place on a grid.
func readPlace(words []word, grid games.Grid) []word {
	if grid.Columns == 0 {
		return words
	}
	if slices.ContainsFunc(words, func(w word) bool { return rowWords.hasWord(w.text) }) {
		words = numberPlaces(words, grid)
	}
	if slices.ContainsFunc(words, func(w word) bool { return w.text == "between" }) {
		words = numberBetween(words, grid)
	}
	for i := range words {
		// A "right" or a "next" can go with any move, but not in "second from the right" or "next to slot 3".
		switch {
		case words[i].text == "right" && textAt(words, i-1) == "the" && textAt(words, i-2) == "from":
			words[i].text = "rightmost"
		case words[i].text == "next" && textAt(words, i+1) == "to":
			words[i].text = "beside"
		}
	}
	return words
}

func numberPlaces(words []word, grid games.Grid) []word {
	text := placeText(words)
	for _, match := range slices.Backward(place.FindAllStringSubmatchIndex(text, -1)) {
		parts := map[string]string{}
		for i, name := range place.SubexpNames() {
			if match[2*i] >= 0 {
				parts[name] = text[match[2*i]:match[2*i+1]]
			}
		}
		row, col := rowOf(parts["row"], grid), columnOf(parts["count"], parts["side"], grid)
		if row < 1 || row > grid.Rows || col < 1 || col > grid.Columns {
			continue
		}
		words = withPlace(words, text, match, grid.Noun, (row-1)*grid.Columns+col)
	}
	return words
}

var flanked = regexp.MustCompile(`\b(?:in )?between (?:the |my )?(\d+) and (?:the |my )?(\d+) `)

// numberBetween puts "slot 8" for "between the 7 and the 9".
func numberBetween(words []word, grid games.Grid) []word {
	text := placeText(words)
	match := flanked.FindStringSubmatchIndex(text)
	if match == nil {
		return words
	}
	a, _ := strconv.Atoi(text[match[2]:match[3]])
	b, _ := strconv.Atoi(text[match[4]:match[5]])
	before := textAt(words, strings.Count(text[:match[0]], " ")-1)
	if max(a, b)-min(a, b) != 2 || !among(before, "", ".", ",", ":", "it", "1", "gap", "slot", "space", "wild", "go", "goes") {
		return words // "torn between 7 and 9"
	}
	return withPlace(words, text, match, grid.Noun, min(a, b)+1)
}

// withPlace puts a noun and a number for the words that a pattern matched in their text.
func withPlace(words []word, text string, match []int, name string, n int) []word {
	first, end := strings.Count(text[:match[0]], " "), strings.Count(text[:match[1]], " ")
	noun := word{text: name, from: words[first].from, to: words[end-1].to}
	number := noun
	number.text = strconv.Itoa(n)
	return slices.Replace(words, first, end, noun, number)
}

func placeText(words []word) string {
	var text strings.Builder
	for i, w := range words {
		switch {
		case w.text == "right" && among(textAt(words, i+1), ",", ":") && !among(textAt(words, i-1), "the", "far", "top", "bottom", "upper", "lower"):
			text.WriteString("ok") // "Right, top row, …"
		case w.ordinal:
			text.WriteString(w.text + "th")
		case ordinals[w.text] != "":
			text.WriteString(ordinals[w.text] + "th")
		case w.spelt && w.text == "1":
			text.WriteString("one")
		default:
			text.WriteString(strings.ReplaceAll(w.text, " ", ""))
		}
		text.WriteByte(' ')
	}
	return text.String()
}

func rowOf(name string, grid games.Grid) int {
	switch name {
	case "top", "upper":
		return 1
	case "bottom", "lower", "last":
		return grid.Rows
	}
	return int(name[0] - '0')
}

// columnOf counts from a side, which is the left if none is named. It is 0 for "second from the middle".
func columnOf(count, side string, grid games.Grid) int {
	n := 1
	if count != "" {
		n = int(count[0] - '0')
	}
	switch {
	case among(side, "right", "rightmost", "last", "end"):
		return grid.Columns + 1 - n
	case !among(side, "middle", "centre", "center"):
		return n
	case count == "" && grid.Columns%2 == 1:
		return grid.Columns/2 + 1
	}
	return 0
}
