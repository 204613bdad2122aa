package phrase

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/turnpost/turnpost/games"
)

// word is a word of a text, or one of its marks.
type word struct {
	// text is in lower case with no accents, and a number is in digits.
	text string
	// from and to are where it stands in its line.
	from, to int
	// forms are what else it certainly is: "dig" for "digging".
	forms []string
	// slips are the game's words that it may be a misspelling of.
	slips []string
	// seats are the players whom it names, and hinted the one that "him" or "you" may mean.
	seats  []games.Seat
	hinted games.Seat

	capital, possessive bool
	// spelt marks a number that was written as a word, and ordinal one like "second".
	spelt, ordinal bool
	// unknown marks a word in none of the reader's lists or the game's, and
	// aside one that only addresses someone, or signs.
	unknown, aside bool
}

func (w word) is(text string) bool { return w.text == text || slices.Contains(w.forms, text) }

func (w word) isMark() bool { return among(w.text, ".", "?", ",", ":", "(", ")") }

func (w word) isNumber() bool { return isNumber(w.text) }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func among(text string, texts ...string) bool { return slices.Contains(texts, text) }

var (
	// A link, an address, a time or a signed number is one token, which means nothing to any game.
	token = regexp.MustCompile(`(?i)(?:https?://|www\.)\S+|\S+@\S+|\d+[:./]\d+|(?:^|\s)[-+]\d+|\b(?:dr|st|mr|mrs|ms|prof)\.|\bno\.\s?\d+|\bp\.s\b\.?|` +
		`[:;]-?[()DP]\B|[\pL\pN\pM]+(?:['’ʼ‘´` + "`" + `]\pL+)*|\.{2,}|[-=]+>|\s-+\s|\S`)
	apostrophe = regexp.MustCompile(`['’ʼ‘´` + "`" + `]`)
	numbered   = regexp.MustCompile(`^(\d+)(?:st|nd|rd|th)$`)
	multiplier = regexp.MustCompile(`^(?:x(\d)|(\d)x)$`)
	measured   = regexp.MustCompile(`^(\d)(\pL{2,})$`)
	glued      = regexp.MustCompile(`^(\pL{2,})\.? ?(\d+)$`)

	marks = map[string]string{
		".": ".", "!": ".", "。": ".", "?": "?", ",": ",", ";": ",", "、": ",", "—": ":", "–": ":", ":": ":", "(": "(", ")": ")",
		"/": "or", "&": "and", "+": "and", "→": "then", "->": "then", "-->": "then", "=>": "then", "👍": "ok", "👌": "ok", "✅": "ok", "✔": "ok", "👎": "no", "❌": "not", "🚫": "not", "🤔": "maybe",
	}
	endings = map[string]string{"ll": "will", "d": "would", "m": "am", "re": "are", "ve": "have"}
)

// split cuts a line into words and marks.
func split(line string) []word {
	tokens := tokensIn(line)
	words := make([]word, 0, len(tokens))
	for _, at := range tokens {
		typed := strings.TrimSpace(line[at[0]:at[1]])
		texts, possessive := spellOut(typed)
		if strings.Trim(typed, "-") == "" && at[1]-at[0] > 1 {
			texts = []string{":"} // a dash, where a hyphen would be nothing
		}
		for _, text := range texts {
			w := word{text: text, from: at[0], to: at[1], possessive: possessive, capital: isCapitalised(typed)}
			words = append(words, withNumber(w))
		}
	}
	return words
}

// tokensIn finds each [token]. Most lines are only plain words and commas, which need no pattern.
func tokensIn(line string) (all [][]int) {
	if len(line) > maxWords || strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII || !isWordy(r) && !strings.ContainsRune(" ,!?", r) }) {
		return token.FindAllStringIndex(line, maxWords+1)
	}
	for from := 0; from < len(line); from++ {
		to := from + 1
		for isWordy(rune(line[from])) && to < len(line) && isWordy(rune(line[to])) {
			to++
		}
		if line[from] != ' ' {
			all = append(all, []int{from, to})
		}
		from = to - 1
	}
	return all
}

func isCapitalised(typed string) bool {
	return unicode.IsUpper([]rune(typed)[0]) && (len(typed) == 1 || typed != strings.ToUpper(typed))
}

// spellOut gives the plain words that one token stands for.
func spellOut(typed string) (texts []string, possessive bool) {
	if text := strings.ToLower(typed); isPlain(text) {
		return []string{text}, false
	}
	if mark := marks[typed]; mark != "" {
		return []string{mark}, false
	}
	text := fold(typed)
	switch {
	case marks[text] != "":
		return []string{marks[text]}, false
	case strings.HasPrefix(text, ".."):
		return []string{"."}, false
	case !strings.ContainsFunc(text, isWordy) || strings.ContainsAny(text[:1], ":;"):
		return nil, false
	}
	if match := multiplier.FindStringSubmatch(text); match != nil {
		return []string{match[1] + match[2], "times"}, false
	}
	if match := glued.FindStringSubmatch(text); match != nil {
		return []string{strings.Replace(match[1], "no", "number", 1), match[2]}, false
	}
	if match := measured.FindStringSubmatch(text); match != nil && !numbered.MatchString(text) && spelledOut[text] == "" {
		return match[1:], false
	}
	if whole := spelledOut[apostrophe.ReplaceAllString(text, "")]; whole != "" {
		return strings.Fields(whole), false
	}
	parts := apostrophe.Split(text, -1)
	stem, ending := strings.Join(parts[:len(parts)-1], ""), parts[len(parts)-1]
	switch {
	case stem == "":
		return []string{text}, false
	case ending == "s":
		return []string{stem}, true
	case ending == "t":
		return []string{strings.TrimSuffix(stem, "n"), "not"}, false
	case endings[ending] != "":
		return []string{stem, endings[ending]}, false
	}
	return []string{stem + ending}, false
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// fold drops case and accents, and the extra letters of "gooo".
func fold(text string) string {
	var runes []rune
	for _, r := range norm.NFKD.String(strings.ReplaceAll(strings.ToLower(text), "ß", "ss")) {
		n := len(runes)
		stretched := n > 1 && unicode.IsLetter(r) && r == runes[n-1] && r == runes[n-2]
		if !stretched && !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			runes = append(runes, r)
		}
	}
	return string(runes)
}

func withNumber(w word) word {
	if digits := cardinals[w.text]; digits != "" {
		w.text, w.spelt = digits, true
	} else if digits := strings.TrimRight(w.text, "stndrh"); isNumber(digits) && numbered.MatchString(w.text) {
		w.text, w.ordinal = digits, true
	}
	return w
}

// plainWords are the words of a name, a label or a phrase, without its marks.
func plainWords(text string) (texts []string) {
	for field := range strings.FieldsSeq(text) {
		if text := strings.ToLower(field); isPlain(text) && cardinals[text] == "" || isNumber(text) {
			texts = append(texts, text)
			continue
		}
		for _, w := range split(field) {
			if !w.isMark() {
				texts = append(texts, w.text)
			}
		}
	}
	return texts
}

// isPlain knows a word that stands as it is. Nearly all do, and patterns are slow.
func isPlain(text string) bool {
	isLetters := text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	return isLetters && spelledOut[text] == "" && !isStretched(text)
}

// couldQuote is a quick test of whether some words may hold a label or a title: they have its first telling word.
func couldQuote(words []word, text string) bool {
	for field := range strings.FieldsSeq(text) {
		if first := plainWords(field); len(first) > 0 && !determiners.hasWord(first[0]) {
			return slices.ContainsFunc(words, func(w word) bool {
				return strings.HasPrefix(w.text, first[0]) || w.is(first[0]) || slices.Contains(w.slips, first[0]) || w.seats != nil
			})
		}
	}
	return true
}

func isStretched(text string) bool {
	for i := 2; i < len(text); i++ {
		if text[i-2:i] == text[i-1:i+1] {
			return true
		}
	}
	return false
}

func textsOf(words []word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return texts
}

// textAt is "" beyond either end.
func textAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].text
}
