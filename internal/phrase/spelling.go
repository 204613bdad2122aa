package phrase

import (
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"github.com/turnpost/turnpost/games"
)

// longestWord is the most letters that are worth correcting.
const longestWord = 24

// recognise works out what each word of a line is at this table.
func (x *Lexicon) recognise(words []word) []word {
	words = readPlace(x.joinNames(words), x.book.Grid)
	for i := range words {
		w := &words[i]
		if w.isMark() || w.seats != nil {
			continue
		}
		w.forms = slices.DeleteFunc(stems(w.text), func(stem string) bool { return !x.words[stem] && (english[w.text] || !english[stem]) })
		w.seats = x.seatsNamed(w.text)
		if w.unknown = !x.knows(w.text) && len(w.forms) == 0 && w.seats == nil; w.unknown || w.possessive && w.seats == nil && !x.words[w.text] || x.isMisheard(words, i) {
			x.correct(w)
		}
		if meant := smallWordFor(*w); meant != "" {
			*w = withNumber(word{text: meant, from: w.from, to: w.to, capital: w.capital})
		}
	}
	for i, w := range words {
		if w.seats != nil && !english[w.text] {
			words[i].forms = append(words[i].forms, games.AnyPlayer)
		}
	}
	x.readShorthand(words)
	readNumbers(words)
	return words
}

// isMisheard knows an ordinary word where dictation may have left it for an object or a verb: "to the squad", "past the snacks".
func (x *Lexicon) isMisheard(words []word, i int) bool {
	if !ordinaryWords.hasWord(words[i].text) || x.words[words[i].text] {
		return false
	}
	return only(words[:min(i, maxClause)], 0) || among(textAt(words, i-1), "the", "my") || x.isVerb(textAt(words, i-1))
}

// stems are what a word may be a plural, an "-ing" or a drawl of.
func stems(text string) (all []string) {
	if len(text) < 3 || len(text) > longestWord || isNumber(text) {
		return nil
	}
	if stem, cut := strings.CutSuffix(text, "s"); cut && len(stem) > 2 {
		all = append(all, stem)
	}
	if text == "goes" {
		all = append(all, "go")
	}
	for _, ending := range []string{"ing", "in"} {
		if stem, cut := strings.CutSuffix(text, ending); cut && len(stem) > 1 && (ending == "ing" || len(stem) > 3) {
			all = append(all, stem, stem+"e", string(slices.Compact([]rune(stem))))
		}
	}
	if single := string(slices.Compact([]rune(text))); single != text && !english[text] && !laterWords.hasWord(single) {
		all = append(all, single)
	}
	return all
}

// joinNames makes one word of a player's or a card's whole name, whatever
// words it has in it, and of what dictation cut in two: "pan handle".
func (x *Lexicon) joinNames(words []word) []word {
	joined := make([]word, 0, len(words))
	for len(words) > 0 {
		w, n := x.nameAt(words)
		w.to, w.possessive = words[n-1].to, words[n-1].possessive
		joined, words = append(joined, w), words[n:]
	}
	return joined
}

func (x *Lexicon) nameAt(words []word) (w word, length int) {
	w, length = words[0], 1
	startsWith := func(name []string) bool {
		return len(name) > length && len(name) <= len(words) && slices.Equal(textsOf(words[:len(name)]), name)
	}
	for _, title := range x.titles[w.text] {
		if startsWith(title) {
			w.text, length = strings.Join(title, "-"), len(title)
		}
	}
	for i, name := range x.players {
		if seat := games.Seat(i + 1); startsWith(name) {
			w.text, w.seats, length = seat.Word(), []games.Seat{seat}, len(name)
		}
	}
	if length > 1 || len(words) < 2 || english[w.text] && x.knows(words[1].text) || words[1].isMark() {
		return w, length
	}
	both := w.text + words[1].text
	if !x.knows(w.text) && !x.knows(words[1].text) {
		both = x.heardAs(both)
	}
	if x.own[both] || x.telling[both] && !x.knows(w.text) || !x.knows(both) && x.seatsNamed(both) != nil {
		w.text, length = both, 2
	}
	return w, length
}

// heardAs is the game's word that two unknown ones, run together, may be a mishearing of.
func (x *Lexicon) heardAs(both string) string {
	for verb := range x.own {
		if len(verb) >= 8 && isSlip(both, verb) {
			both = verb
		}
	}
	if single := string(slices.Compact([]rune(both))); x.telling[single] {
		return single // "mill dew"
	}
	return both
}

// seatsNamed finds the players with a word in their names. "Bos" is "Bo's".
func (x *Lexicon) seatsNamed(text string) (seats []games.Seat) {
	if seat, isSeat := games.SeatFromWord(text); isSeat {
		return []games.Seat{seat}
	}
	for _, wanted := range []string{text, strings.TrimSuffix(text, "s")} {
		for i, name := range x.players {
			if slices.Contains(name, wanted) && !isNumber(wanted) && (len(name) == 1 || len(wanted) > 1 && !english[wanted]) {
				seats = append(seats, games.Seat(i+1))
			}
		}
		if seats != nil || x.knows(text) {
			break
		}
	}
	return seats
}

// correct notes what an unknown word may be short for, or a slip of. A past
// tense is a slip of nothing: "skitched" tells a story.
func (x *Lexicon) correct(w *word) {
	if len(w.text) > longestWord || isPast(*w) {
		return
	}
	for text := range x.own {
		if strings.HasPrefix(text, w.text) && !strings.ContainsAny(text, "0123456789") {
			w.slips = append(w.slips, text)
		}
	}
	w.slips = append(w.slips, x.bySound[soundOf(w.text)]...)
	for text := range x.words {
		isPlural := x.telling[text] && len(text) > 4 && strings.HasSuffix(w.text, "s") && isSlip(w.text, text+"s")
		// With another first letter, it is more likely to be another word: "lift" is no "sift".
		isNear := x.own[text] || text[0] == w.text[0] && (x.telling[text] || len(text) > 3 && !english[text]) || len(text) > 5
		if isPlural || isNear && isSlip(w.text, text) {
			w.slips = append(w.slips, text)
		}
	}
	for i, name := range x.players {
		if slices.ContainsFunc(name, func(text string) bool {
			return len(text) > 3 && (isSlip(strings.TrimSuffix(w.text, "s"), text) || len(w.text) > 2 && strings.HasPrefix(text, w.text))
		}) {
			w.slips = append(w.slips, games.Seat(i+1).Word())
		}
	}
	w.slips = slices.Compact(slices.Sorted(slices.Values(w.slips)))
}

// smallWords are the commonest that a move comes with, or turns on. Of two that a slip could be, the first counts.
var smallWords = strings.Fields("please thanks sorry with wait from will your like just that than then first second third before count action turn only sure give " +
	"love again actually instead rather another three seven eight")

// smallWordFor mends a word that is no slip of the game's, if it is one of the small words with a letter left out or two swapped.
func smallWordFor(w word) string {
	isGameWord := slices.ContainsFunc(w.slips, func(meant string) bool { return !slices.Contains(smallWords, meant) })
	if !w.unknown || isGameWord || w.possessive {
		return ""
	}
	for _, meant := range smallWords {
		if w.text[0] == meant[0] && isSlip(w.text, meant) && (len(w.text) == len(meant)-1 || hasSameLetters(w.text, meant) || len(meant) == 6) && !isPast(w) {
			return meant
		}
	}
	return ""
}

func isGerund(w word) bool {
	return len(w.text) > 5 && strings.HasSuffix(w.text, "ing") && !english[w.text] || w.text == "going"
}

func isPast(w word) bool { return w.unknown && len(w.text) > 4 && strings.HasSuffix(w.text, "ed") }

// isSlip allows one wrong, missing, extra or swapped letter, and two in a long word.
func isSlip(typed, meant string) bool {
	edits := 1
	if len(meant) >= 8 {
		edits = 2
	}
	if len(typed) < 3 || len(meant) < 3 || max(len(typed)-len(meant), len(meant)-len(typed)) > edits {
		return false
	}
	sharesAnEnd := typed[0] == meant[0] || typed[len(typed)-1] == meant[len(meant)-1]
	return sharesAnEnd && edlib.OSADamerauLevenshteinDistance(typed, meant) <= edits
}

// isPlainSlip reports whether a word can hardly be anything but a slip: it has
// the very letters of what is meant, or that is too long to hit by chance.
func isPlainSlip(w word) bool {
	return slices.ContainsFunc(w.slips, func(meant string) bool {
		return isSlip(w.text, meant) && (len(meant) >= 6 || hasSameLetters(w.text, meant))
	})
}

func hasSameLetters(a, b string) bool {
	letters := func(text string) []rune { return slices.Compact(slices.Sorted(slices.Values([]rune(text)))) }
	return slices.Equal(letters(a), letters(b))
}

// readNumbers tells the "one" of "slot one" from that of "this one", and the
// "first" of "the first slot" from that of "first I dig".
func readNumbers(words []word) {
	endsAt := func(i int) bool {
		return i >= len(words) || words[i].isMark() || among(words[i].text, "please", "thanks")
	}
	for i := range words {
		w, before, after := &words[i], textAt(words, i-1), textAt(words, i+1)
		switch {
		case ordinals[w.text] != "":
			counts := among(before, "the", "my", "in", "into", "on") || among(after, "1", "option", "choice", "slot", "spot", "space", "position", "place")
			if isAlone := i == 0 && endsAt(1) && len(words) <= 3; after != "time" && after != "thoughts" && after != "thought" && (counts || isAlone) {
				w.text, w.ordinal = ordinals[w.text], true
			}
		case w.spelt && w.text == "1" && before == "the":
			w.text, w.forms = "it", []string{"1"}
		case w.spelt && w.text == "1" && isPronoun(words[:i]):
			w.text, w.forms = "it", nil
		case soundAlikes[w.text] != "" && isNumbered(words, i) && (endsAt(i+1) || among(after, "from", "off")):
			w.text, w.spelt, w.unknown, w.slips = soundAlikes[w.text], true, false, nil
		case soundAlikes[w.text] != "" && i > 0 && endsAt(i+1) && !words[i-1].isNumber() && (w.text != "too" || among(before, "slot", "option", "number", "the")):
			w.slips = append(w.slips, soundAlikes[w.text])
		}
	}
}

// isNumbered reports whether only a number could stand at a place: "in slot for", "take the ate".
func isNumbered(words []word, i int) bool {
	before := textAt(words, i-1)
	return among(before, "slot", "spot", "space", "position") && among(textAt(words, i-2), "in", "into", "to", "on", "at", "") || i > 1 && (before == "the" || words[i-1].possessive)
}

// isPronoun reports whether a "one" after these words stands for a thing.
func isPronoun(before []word) bool {
	n := len(before)
	if n == 0 || among(before[n-1].text, "new", "fresh", "random", "different", "number", "slot", "my") {
		return false
	}
	last := before[n-1]
	return last.ordinal || among(last.text, "this", "that", "which", "last", "top", "bottom", "other", "any", "either", "final") ||
		among(textAt(before, n-2), "the", "a", "that") && !last.possessive && !glue.hasWord(last.text)
}
