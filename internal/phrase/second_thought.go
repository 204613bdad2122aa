package phrase

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// secondThoughts may take a move back. A "no" or a "not" with other words is too little: "No road leads there" is the game's.
// Few replies need them, so they are not made at start-up.
var secondThoughts = sync.OnceValue(func() phrases {
	return withShorthand(corrections, rethinks, delays, misgivings,
		list("sorry, oh sorry, oh no, no no, no not, no i, no a, no b, no c, no thanks, no thank you, do not, please do not, i do not, not that, not this, not a, not b, not c"))
})

// withShorthand adds "i dont" to "i do not", so that a text need not be spelt out.
func withShorthand(lists ...phrases) phrases {
	all := phrases{}
	for _, p := range lists {
		for _, phrase := range slices.Concat(slices.Collect(maps.Values(p))...) {
			all.add(phrase)
			spaced := " " + strings.Join(phrase, " ") + " "
			for typed, whole := range spelledOut {
				if before, after, found := strings.Cut(spaced, " "+strings.TrimSuffix(whole, " ,")+" "); found {
					all.add(strings.Fields(before + " " + typed + " " + after))
				}
			}
		}
	}
	return all
}

// SecondThoughtIn is the rest of a text from where "No wait", "actually B" or a last "no" begins, or "".
// It is asked of each line of a quote, for which [split] is far too slow.
func SecondThoughtIn(text string) string {
	for text = skipToWord(text); text != ""; {
		first, rest := cutWord(text)
		isLastNo := rest == "" && slices.Contains([]string{"no", "nope", "nah"}, first)
		if isLastNo || slices.ContainsFunc(secondThoughts()[first], func(phrase []string) bool { return opensWith(rest, phrase[1:]) }) {
			return text
		}
		text = rest
	}
	return ""
}

func opensWith(text string, words []string) bool {
	for _, want := range words {
		var first string
		if first, text = cutWord(text); first != want {
			return false
		}
	}
	return true
}

// cutWord gives the word that a text opens with, in lower case and with no apostrophe, and the text from the next word on.
func cutWord(text string) (first, rest string) {
	end := 0
	for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
		end++
	}
	if end < len(text) && text[end] == ' ' { // as nearly all words are
		return text[:end], skipToWord(text[end:])
	}
	if end = strings.IndexFunc(text, func(c rune) bool { return !isWordy(c) && c != '\'' && c != '’' }); end < 0 {
		end = len(text)
	}
	first = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text[:end]), "'", ""), "’", "")
	return first, skipToWord(text[end:])
}

func skipToWord(text string) string {
	return strings.TrimLeftFunc(text, func(c rune) bool { return !isWordy(c) })
}
