package phrase

import (
	"maps"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// Lexicon is a game's phrasebook, made ready for reading at one table. It is
// for one goroutine.
type Lexicon struct {
	book    games.Phrasebook
	seat    games.Seat
	players [][]string

	entries []*entry
	byMove  map[games.Move][]*entry
	// byWord finds the entries that a word could ask for.
	byWord map[string][]*entry
	lists  map[games.Phrases]phrases
	names  map[string]phrases
	// words are all that the game uses. Telling ones are of verbs and objects,
	// and own ones stand in the text of a move.
	words, telling, own map[string]bool
	// titles are the objects that are named in several words.
	titles phrases
	// unbroken are the phrases with a joining word in them, at which no clause ends: "so be it".
	unbroken phrases
	idioms   phrases
	// bySound has the game's words, filed by [soundOf].
	bySound map[string][]string
	learnt  map[games.Move]bool
	// tries counts the moves that the text at hand has been held against.
	tries int
}

// entry is a [games.Phrasing] made ready.
type entry struct {
	games.Phrasing
	order                         int
	verb                          string
	verbs, helpers, nouns, extras phrases
	objects                       []string
}

// NewLexicon prepares to read what a seat writes. players may be nil.
func NewLexicon(book games.Phrasebook, seat games.Seat, players games.Names) *Lexicon {
	x := &Lexicon{
		book: book, seat: seat, byMove: map[games.Move][]*entry{}, byWord: map[string][]*entry{}, lists: map[games.Phrases]phrases{},
		names: map[string]phrases{}, words: map[string]bool{}, telling: map[string]bool{}, own: map[string]bool{}, titles: phrases{},
		learnt: map[games.Move]bool{}, unbroken: phrases{},
	}
	for _, name := range players {
		x.players = append(x.players, plainWords(name))
	}
	x.keepWhole(glue)
	x.keepWhole(courtesy)
	for _, p := range book.Moves {
		x.add(p)
	}
	x.idioms = x.list(book.Idioms)
	x.fileSounds()
	return x
}

// learn covers the choices that the phrasebook lacks, by the words of their labels.
func (x *Lexicon) learn(choices []games.Choice) {
	for _, c := range choices {
		if !x.learnt[c.Move] && (x.byMove[c.Move] == nil || !x.hasPhrasings()) {
			label := plainWords(c.Label)
			x.learnt[c.Move] = true
			x.add(games.Phrasing{Move: c.Move, Helpers: games.Phrases(strings.Join(label[:min(1, len(label))], "")), Extras: games.Phrases(strings.Join(label, ","))})
		}
	}
}

func (x *Lexicon) add(p games.Phrasing) {
	verb, objects := p.Move.Words()
	e := &entry{Phrasing: p, order: len(x.entries), verb: verb, helpers: x.list(p.Helpers), nouns: x.list(p.Nouns), extras: x.list(p.Extras)}
	// A verb that the game lists as a helper is too common a word to ask for anything alone.
	if e.verbs = x.list(p.Verbs); !e.verbs.hasWord(verb) && (!e.helpers.hasWord(verb) || !x.hasPhrasings()) {
		e.verbs = x.list(p.Verbs + "," + games.Phrases(verb))
	}
	e.objects = slices.DeleteFunc(objects, func(text string) bool { return among(text, "for", "to", "at", "on", "with") })
	x.entries, x.byMove[p.Move] = append(x.entries, e), append(x.byMove[p.Move], e)

	x.own[verb] = true
	x.file(e, verb)
	for _, first := range slices.Concat(slices.Collect(maps.Keys(e.verbs)), slices.Collect(maps.Keys(e.nouns))) {
		x.file(e, first)
	}
	for _, object := range append(slices.Clone(e.objects), p.About) {
		for first := range x.namesOf(object) {
			x.file(e, first)
		}
	}
}

// hasPhrasings is false for a game that gave nothing but its verbs.
func (x *Lexicon) hasPhrasings() bool { return x.book.Names != nil || x.book.Topics != nil }

func (x *Lexicon) file(e *entry, text string) {
	if filed := x.byWord[text]; len(filed) == 0 || filed[len(filed)-1] != e {
		x.byWord[text] = append(filed, e)
	}
	x.words[text], x.telling[text] = true, true
}

func (x *Lexicon) list(text games.Phrases) phrases {
	if x.lists[text] == nil {
		x.lists[text] = list(text)
		addWords(x.words, x.lists[text])
		x.keepWhole(x.lists[text])
	}
	return x.lists[text]
}

func (x *Lexicon) keepWhole(p phrases) {
	for filed := range maps.Values(p) {
		for _, phrase := range filed {
			if len(phrase) > 2 && slices.ContainsFunc(phrase, func(text string) bool { return joints[text] != byNothing }) {
				x.unbroken.add(phrase)
			}
		}
	}
}

func addWords(to map[string]bool, p phrases) {
	for filed := range maps.Values(p) {
		for _, text := range slices.Concat(filed...) {
			to[text] = true
		}
	}
}

// namesOf are the ways to say an object. One like "one-damp-mitten" goes by
// any run of its words that has a telling one.
func (x *Lexicon) namesOf(object string) phrases {
	if object == "" || x.names[object] != nil {
		return x.names[object]
	}
	names, parts := list(x.book.Names[object]), plainWords(object)
	if seat, isSeat := games.SeatFromWord(object); isSeat {
		names.add([]string{"player", object[1:]})
		names.add([]string{"seat", object[1:]})
		if seat == x.seat {
			names.add([]string{"at", "me"})
			names.add([]string{"at", "you"})
			names.add([]string{"on", "me"})
			names.add([]string{"myself"})
		}
	}
	names.add([]string{object})
	names.add(parts)
	if len(parts) > 1 {
		x.titles.add(parts)
		names.add([]string{strings.Join(parts, "-")})
		addRuns(names, parts)
	}
	for _, part := range parts {
		x.own[part] = true
	}
	addWords(x.words, names)
	x.names[object] = names
	return names
}

func addRuns(names phrases, parts []string) {
	const longest = 4
	telling := func(text string) bool { return len(text) > 2 && !isNumber(text) && !english[text] }
	for from := range parts {
		for to := from + 1; to <= min(len(parts), from+longest); to++ {
			if slices.ContainsFunc(parts[from:to], telling) {
				names.add(parts[from:to])
			}
		}
	}
}

// english has every word of the reader's own lists.
var english = func() map[string]bool {
	all := map[string]bool{"or": true, "but": true, "because": true, "since": true, "before": true, "times": true, "thrice": true}
	for _, p := range []phrases{
		determiners, glue, courtesy, wishes, negations, conditions, questionWords, wonderings, storyWords, laterWords, remarkWords, hedges, corrections,
		delays, refusalWords, firmYes, softYes, listWords, listFiller, lastWords, advised, repeatWords, aboutWords, greetings, closings, ordinaryWords,
		chores, neverMoves, frames, reports, requests, offers, askingAdvice, leadIns, contrasts, slipsOfTheHand,
	} {
		addWords(all, p)
	}
	for text := range ordinals {
		all[text] = true
	}
	return all
}()

func (x *Lexicon) knows(text string) bool { return english[text] || x.words[text] || isNumber(text) }
