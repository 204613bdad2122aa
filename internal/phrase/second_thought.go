package phrase

import (
	"maps"
	"slices"
	"strings"
)

// These are asked of every line of a quote, where there is no move to read them against.

// retractions open a line that may take a move back.
var retractions = list("sorry, oh sorry, oh no, no no, no not, no i, no a, no b, no c, do not, please do not, i do not, not that, not this, not a, not b, not c")

// IsSecondThought knows "No wait", "Actually B" and "2 instead please".
func IsSecondThought(text string) bool {
	words := wordsIfRethinking(text)
	return opensAsSecondThought(words) || corrections.in(words)|rethinks.in(words)|delays.in(words)|misgivings.in(words) != 0
}

// SecondThoughtIn is the rest of a text from where one begins, or "". It is for words that were added to others.
func SecondThoughtIn(text string) string {
	words := wordsIfRethinking(text)
	for i, w := range words {
		if opensAsSecondThought(words[i:]) {
			return text[w.from:]
		}
	}
	return ""
}

func opensAsSecondThought(words []word) bool {
	// A "no" or a "not" alone is too little: "No road leads there" is the game's.
	isPlainNo := len(words) > 0 && plainNo.in(words) == whole(words)
	return isPlainNo || slices.ContainsFunc([]phrases{retractions, corrections, rethinks, delays, misgivings}, func(p phrases) bool { return p.opens(words) })
}

// wordsIfRethinking spares most lines the cost of being cut into words.
func wordsIfRethinking(text string) []word {
	for part := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !isWordy(c) }) {
		if signsOfRethinking[part] {
			return withoutMarks(split(text))
		}
	}
	return nil
}

// signsOfRethinking has the longest word of each phrase, each shorthand, and the end of "don't".
var signsOfRethinking = func() map[string]bool {
	signs := map[string]bool{"t": true}
	for _, p := range []phrases{plainNo, retractions, corrections, rethinks, delays, misgivings} {
		for _, phrase := range slices.Concat(slices.Collect(maps.Values(p))...) {
			signs[slices.MaxFunc(phrase, func(a, b string) int { return len(a) - len(b) })] = true
		}
	}
	for short := range spelledOut {
		signs[short] = true
	}
	return signs
}()
