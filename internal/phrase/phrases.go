package phrase

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// span is a set of the words of one clause, by their places in it.
type span uint64

// maxClause is how many words a span can hold.
const maxClause = 64

func whole(words []word) span { return 1<<len(words) - 1 }

func (s span) has(i int) bool { return i >= 0 && s&(1<<i) != 0 }
func (s span) count() int     { return bits.OnesCount64(uint64(s)) }

// first is [maxClause] for an empty span.
func (s span) first() int { return bits.TrailingZeros64(uint64(s)) }

// without drops a span's words.
func without(words []word, s span) (rest []word) {
	rest = slices.Grow(rest, max(len(words)-s.count(), 0))
	for i, w := range words {
		if !s.has(i) {
			rest = append(rest, w)
		}
	}
	return rest
}

// phrases are ways to say one thing, filed under their first words.
type phrases map[string][][]string

func list(text games.Phrases) phrases {
	p := phrases{}
	for one := range strings.SplitSeq(string(text), ",") {
		p.add(plainWords(one))
	}
	return p
}

func (p phrases) add(phrase []string) {
	if len(phrase) > 0 {
		p[phrase[0]] = append(p[phrase[0]], phrase)
	}
}

func (p phrases) hasWord(text string) bool {
	return slices.ContainsFunc(p[text], func(phrase []string) bool { return len(phrase) == 1 })
}

// in finds every word that belongs to one of the phrases.
func (p phrases) in(words []word) span { return p.find(words, false) }

// opens reports whether the words begin with one of the phrases.
func (p phrases) opens(words []word) bool { return len(words) > 0 && p.at(words, 0, false) != 0 }

// find is [phrases.in], and with guessing it also takes a word for what it may be a slip of.
func (p phrases) find(words []word, guessing bool) (found span) {
	for i := range min(len(words), maxClause) {
		found |= p.at(words, i, guessing)
	}
	return found
}

// at finds the phrases that begin with one word.
func (p phrases) at(words []word, i int, guessing bool) (found span) {
	try := func(first string) {
		for _, phrase := range p[first] {
			found |= follow(phrase, words, i, guessing)
		}
	}
	try(words[i].text)
	for _, form := range words[i].forms {
		try(form)
	}
	if guessing {
		for _, slip := range words[i].slips {
			try(slip)
		}
	}
	return found
}

// follow matches the rest of a phrase whose first word is at i.
func follow(phrase []string, words []word, i int, guessing bool) span {
	found := span(1) << i
	for _, want := range phrase[1:] {
		i++
		if i < len(words) && !words[i].is(want) && among(words[i].text, "really", "definitely", "totally", "absolutely", "certainly", "just", "very") {
			i++
		}
		if i < len(words) && !words[i].is(want) && among(words[i].text, "the", "a", "an", "my", "your", "this", "that", "some") {
			i++
		}
		if i >= len(words) || !words[i].is(want) && (!guessing || !slices.Contains(words[i].slips, want)) {
			return 0
		}
		found |= 1 << i
	}
	return found
}

// filler finds the words that can come with any move.
func filler(words []word) span {
	found := glue.in(words) | courtesy.in(words) | wishes.in(words)
	for i, w := range words {
		// "I am digging" and "I am off to the Altar" are wishes, as "I am at the Altar" is not.
		next := textAt(words, i+1)
		isLove := w.text == "love" && (next == "" || words[i+1].aside)
		isLike := w.text == "like" && i == 0 && !determiners.hasWord(next)
		found |= relativeAt(words, i)
		if w.aside || isLove || isLike || among(w.text, "am", "are", "be") && (strings.HasSuffix(next, "ing") || among(next, "off", "just", "not", "all", "done", "finish", "finished")) {
			found |= 1 << i
		}
	}
	return found
}

// relativeAt finds the words that only tie a description to its thing: "the 7 which is on top", "the 7 that Bo has".
func relativeAt(words []word, i int) span {
	if !among(words[i].text, "that", "which") || textAt(words, i-2) != "the" || i+2 >= len(words) {
		return 0
	}
	switch {
	case words[i+1].text == "is":
		return 1<<i | 1<<(i+1)
	case words[i+1].seats != nil && among(words[i+2].text, "has", "holds"):
		return 1<<i | 1<<(i+2)
	}
	return 0
}

// asides finds the names that only address someone, or sign.
func asides(words []word) (found span) {
	for i, w := range words {
		if w.aside {
			found |= 1 << i
		}
	}
	return found
}

// only reports whether a clause has nothing but filler beside a span.
func only(words []word, s span) bool { return s|filler(words) == whole(words) }

// says reports whether a clause is one of the phrases, and filler.
func (p phrases) says(words []word) bool {
	found := p.in(words)
	return found != 0 && only(words, found)
}
