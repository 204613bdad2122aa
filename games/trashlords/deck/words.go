package deck

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/width"
)

// squash leaves only what tells words apart: "Fight Start" is "fightstart".
func squash(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, width.Fold.String(word))
}

// plain undoes a word processor's punctuation.
var plain = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "…", "...")

// folded is the same for texts that differ only in case or curled punctuation.
func folded(text string) string { return strings.ToLower(strings.ToUpper(plain.Replace(text))) }

// isNothing reports whether a cell is empty, or has the dash that people put for none.
func isNothing(cell string) bool { return cell == "" || plain.Replace(cell) == "-" }

// slip is a word with a letter or two wrong.
type slip struct{ typed, meant string }

func (s slip) Error() string {
	return fmt.Sprintf("%.40q is not a word that goes here. Did you mean %q?", s.typed, s.meant)
}

// oneOf finds a typed word among the valid ones. Otherwise it names the one
// that was meant or, where that is not plain, lists them all.
func oneOf[W ~string](typed string, valid []W) (W, error) {
	if word, found := among(typed, valid); found {
		return word, nil
	}
	if word, found := slipOf(typed, valid); found && !everydayWords[squash(typed)] {
		return "", slip{typed, string(word)}
	}
	if word, found := meantWord(typed, valid); found {
		return "", slip{typed, string(word)}
	}
	return "", fmt.Errorf("%.40q is not a word that goes here (%s)", typed, list(valid))
}

func list[W ~string](valid []W) string {
	words := make([]string, len(valid))
	for i, w := range valid {
		words[i] = string(w)
	}
	return strings.Join(words, ", ")
}

func among[W ~string](typed string, valid []W) (W, bool) {
	squashed := squash(typed)
	for _, word := range valid {
		if strings.ReplaceAll(string(word), "_", "") == squashed {
			return word, true
		}
	}
	return "", false
}

// nearest counts the letters added, dropped, changed or swapped to reach the closest word.
func nearest[W ~string](typed string, valid []W) (best W, edits int) {
	const longest = 40 // beyond this, nothing is near
	typed = fmt.Sprintf("%.*s", longest, squash(typed))
	for i, word := range valid {
		if d := edlib.OSADamerauLevenshteinDistance(typed, squash(string(word))); i == 0 || d < edits {
			best, edits = word, d
		}
	}
	return best, edits
}

// slipOf allows one edit, and two in a long word. The first letter must be
// right, since "deal" is no slip of "heal".
func slipOf[W ~string](typed string, valid []W) (W, bool) {
	const short, long = 3, 8
	if typed = squash(typed); len(typed) < short {
		return "", false
	}
	alike := slices.DeleteFunc(slices.Clone(valid), func(word W) bool { return len(word) <= short || word[0] != typed[0] })
	word, edits := nearest(typed, alike)
	return word, word != "" && (edits <= 1 || edits == 2 && len(word) >= long)
}
