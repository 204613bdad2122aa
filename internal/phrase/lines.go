package phrase

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The bounds on the work for one text. Nothing in a longer one is taken as sure.
const (
	maxBytes   = 16 << 10
	maxWords   = 600
	maxClauses = 120
	maxTries   = 20_000
)

// wrapWidth is the least that a line is long when a mail program has broken it.
const wrapWidth = 58

// line is a line as its writer meant it.
type line struct {
	text  string
	words []word
	// unmarked is a copy of the words with no marks.
	unmarked []word
}

// lines cuts a text up, and joins what was wrapped. It drops what is quoted.
func (s *Script) lines(typed string) (all []line) {
	if len(typed) > maxBytes {
		typed, s.cutShort = strings.ToValidUTF8(typed[:maxBytes], ""), true
	}
	var texts []string
	previous := ""
	for text := range strings.Lines(norm.NFKC.String(typed)) {
		switch text = strings.TrimSpace(text); {
		case text == "" || text[0] == '>':
			text = ""
		case leadsIn.MatchString(previous) && (strings.HasSuffix(previous, ",") || lowerStart.MatchString(text)):
			texts[len(texts)-1] += joinerAfter(previous) + text
		case isWrapped(previous, text) && !s.endsCommand(previous, text):
			texts[len(texts)-1] += " " + text
		default:
			texts = append(texts, itemsOf(spaced.ReplaceAllStringFunc(text, closeUp))...)
		}
		previous = text
	}
	room := maxWords
	for _, text := range texts {
		text = s.withoutNotes(text)
		words := split(text)
		if room -= len(words); room < 0 {
			s.cutShort = true
			break
		}
		if len(words) > 0 {
			words = s.lexicon.recognise(words)
			all = append(all, line{text, words, withoutMarks(slices.Clone(words))})
		}
	}
	return all
}

var (
	openEnd = regexp.MustCompile(`(?i)(\b(to|the|not|never|if|unless|will|my|of|from|at|with|or|and|then|but)|n['’]t|(?-i: a))$`)
	// leadsIn is a condition or a question whose move is on the next line.
	leadsIn    = regexp.MustCompile(`(?i)^(?:(?:only if|if|unless) [^,.!?]+,?|(?:should|shall|can|could|may) i)$`)
	lowerStart = regexp.MustCompile(`^\p{Ll}`)
	wordyEnd   = regexp.MustCompile(`[\pL\pN,]$`)
	// odds is a note that was copied with its move, from this mail or an earlier one.
	odds = regexp.MustCompile(`\(\d+%[^()]*\)`)
)

var (
	// spaced is a word that was spelt out: "d r a w".
	spaced    = regexp.MustCompile(`^(?:\pL[ -]){2,}\pL\b`)
	closeUp   = strings.NewReplacer(" ", "", "-", "").Replace
	firstItem = regexp.MustCompile(`^1[.)] +\pL.* 2[.)] +\pL`)
	item      = regexp.MustCompile(`(?:^| )\d[.)] +`)
)

// itemsOf puts each item of "1) go home 2) stash" on a line of its own.
func itemsOf(text string) []string {
	if !firstItem.MatchString(text) {
		return []string{text}
	}
	return item.Split(text, -1)[1:]
}

// joinerAfter ends a condition with the comma that it would have had on one line.
func joinerAfter(leadIn string) string {
	if len(leadIn) >= wrapWidth || openEnd.MatchString(leadIn) || strings.HasSuffix(leadIn, ",") || strings.HasSuffix(strings.ToLower(leadIn), " i") {
		return " "
	}
	return ", "
}

func isWrapped(previous, next string) bool {
	isFull := len(previous) >= wrapWidth && wordyEnd.MatchString(previous)
	return openEnd.MatchString(previous) && (isFull || lowerStart.MatchString(next)) || isFull && lowerStart.MatchString(next)
}

// endsCommand keeps a move out of the long line of chat above it.
func (s *Script) endsCommand(previous, next string) bool {
	first, _, _ := strings.Cut(previous, " ")
	verb, _, _ := strings.Cut(strings.ReplaceAll(next, ",", " "), " ")
	_, opens := s.opener(split(first))
	return opens && s.lexicon.isVerb(verb)
}

// withoutNotes drops what was copied along with a choice, which may well have an "if" or a "no".
func (s *Script) withoutNotes(text string) string {
	if !strings.ContainsAny(text, ":(") && len(text) < wrapWidth {
		return text // every note has one of these or is long, and the whole turns are slow to work out
	}
	text, _, _ = strings.Cut(text, "Risk: ")
	for _, c := range s.mail.Printed {
		if c.Note != "" {
			text = strings.ReplaceAll(text, "("+c.Note+")", "")
		}
	}
	for _, p := range s.purposes() {
		for _, copied := range []string{p.String(), strings.TrimSuffix(p.String(), "."), p.Title + ": " + p.Does} {
			s.pasted = s.pasted || strings.Contains(text, copied)
			text = strings.ReplaceAll(text, copied, "option "+p.Letter+".")
		}
		// One with no comma is a single move, and is read as that.
		if strings.Contains(p.Does, ",") && strings.EqualFold(strings.TrimRight(text, ". "), p.Does) {
			s.pasted = true
			return "option " + p.Letter
		}
	}
	return odds.ReplaceAllString(text, "")
}

// isBanner knows what a gateway or a lawyer added to a mail.
func (l line) isBanner() bool {
	for words := range slices.Chunk(l.words, maxClause) {
		if bannerWords.in(words) != 0 && corrections.in(words) == 0 && !slices.Contains(textsOf(l.words), "i") {
			return true
		}
	}
	return false
}

// withoutMarks keeps as many words as a [span] can hold. It works in place.
func withoutMarks(words []word) []word {
	words = slices.DeleteFunc(words, word.isMark)
	return words[:min(len(words), maxClause)]
}

// isOwnName reports whether a word is part of the writer's name, its start, or their initials.
func (s *Script) isOwnName(w word) bool {
	return slices.Contains(w.seats, s.lexicon.seat) && !english[w.text] || !w.isNumber() && slices.ContainsFunc(s.signature, func(name []string) bool {
		var initials []rune
		for _, part := range name {
			initials = append(initials, []rune(part)[0])
		}
		return w.text == string(initials) || slices.ContainsFunc(name, func(part string) bool {
			return part == w.text || (w.unknown || len(w.text) == 1) && strings.HasPrefix(part, w.text)
		})
	})
}

// signs reports whether a line is the writer's name. A player called Dig can still dig.
func (s *Script) signs(l line) bool {
	words := l.unmarked
	return len(words) > 0 && !slices.ContainsFunc(words, func(w word) bool { return !s.isOwnName(w) || s.lexicon.isVerb(w.text) })
}

// closes reports whether a line is "Kind regards," or "Love, Gran".
func (s *Script) closes(l line) bool {
	words := l.unmarked
	if !closings.opens(words) {
		return false
	}
	rest := without(words, closings.in(words)|courtesy.in(words))
	return !slices.ContainsFunc(rest, func(w word) bool {
		return !w.unknown && w.seats == nil && !s.isOwnName(w) && !among(w.text, "from", "and", "my", "all")
	})
}

// looksLikeName reports whether a line is a few capitalised words, like a person's or a firm's.
func (l line) looksLikeName() bool {
	words := l.unmarked
	if l.isAfterthought() || among(textAt(words, 0), "or", "no", "maybe", "perhaps", "option", "rather") {
		return false // "Actually B"
	}
	return len(words) <= 5 && slices.ContainsFunc(words, func(w word) bool { return w.unknown && !isPlainSlip(w) }) &&
		!slices.ContainsFunc(words, func(w word) bool { return !w.capital && !w.isNumber() && !among(w.text, "and", "of", "x", "xx") })
}

// isAfterthought reports whether a line below the writer's name is still theirs.
func (l line) isAfterthought() bool {
	words := l.unmarked
	return isPostscript(words) || among(textAt(words, 0), "actually", "oh", "sorry") || corrections.opens(words)
}

func isPostscript(words []word) bool { return among(textAt(words, 0), "ps", "p.s", "p.s.", "pps") }

// OpensAsOrder reports whether a text starts with a verb of the game or a command, after any "please" or "I'll".
func (x *Lexicon) OpensAsOrder(text string, mail Mail) bool {
	words := withoutMarks(x.recognise(split(text)))
	if len(words) == 0 {
		return false
	}
	words = opening(words)
	return x.opensWithVerb(words) || opensWithJourney(words) || wishes.opens(words) ||
		slices.ContainsFunc(mail.Commands, func(c readyCommand) bool { return c.said.opens(words) })
}

// opensWithVerb knows every way to say a verb, where isVerb knows only the move's own.
func (x *Lexicon) opensWithVerb(words []word) bool {
	return slices.ContainsFunc(x.byWord[words[0].text], func(e *entry) bool { return e.verbs.opens(words) })
}

func (x *Lexicon) isVerb(text string) bool {
	return slices.ContainsFunc(x.byWord[text], func(e *entry) bool { return e.verb == text })
}
