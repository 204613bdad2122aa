package phrase

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// requestWords are the words that requests turn on.
var requestWords = strings.Fields("rematch games game standings digest daily name zone timezone away back new with against again another every turn club leave please")

// mend puts right the slips in a request's own words. What follows them is a name or a place, and stays as it is.
func (r RequestReader) mend(clause string) string {
	fields := strings.Fields(clause)
	if len(fields) > maxRunOn {
		return clause
	}
	for i, typed := range fields {
		text := strings.ToLower(typed)
		if meant := r.keywordFor(text); meant != "" {
			text, fields[i] = meant, meant
		}
		if among(text, "with", "against", "name", "zone", "timezone", "club") {
			break
		}
	}
	return strings.Join(fields, " ")
}

// keywordFor is the keyword of which a text is a slip, or "".
func (r RequestReader) keywordFor(typed string) string {
	if english[typed] || slices.Contains(r.keywords, typed) {
		return ""
	}
	for _, meant := range r.keywords {
		if isRequestSlip(typed, meant) {
			return meant
		}
	}
	return ""
}

// isRequestSlip is strict with short words, since "Nate Smith" and "Zoe London" are people.
func isRequestSlip(typed, meant string) bool {
	if !isSlip(typed, meant) || strings.HasSuffix(typed, "ed") && !strings.HasSuffix(meant, "ed") {
		return false
	}
	return len(meant) > 4 && typed[0] == meant[0] || hasSameLetters(typed, meant)
}

// MayBeIn is false for a text that cannot hold a request, however it is read. It is far quicker than reading it.
func (r RequestReader) MayBeIn(typed string) bool {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(typed)), func(c rune) bool { return !isWordy(c) })
	if len(words) > maxWords {
		return true
	}
	// With no spaces, a word that was spelt out is found too.
	spellings := []string{strings.Join(words, "")}
	for _, word := range words {
		spellings = append(spellings, r.mend(word))
	}
	text := strings.Join(spellings, " ")
	return slices.ContainsFunc(r.hallmarks, func(marks []string) bool { return hasAny(text, marks) })
}

func hasAny(text string, marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
}
