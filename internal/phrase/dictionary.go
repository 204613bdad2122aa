package phrase

import (
	"maps"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// dictionary is a game's phrasebook, made ready for reading. Making one takes as
// long as ten moves do, so a [Shelf] shares it, and nothing may then be added.
type dictionary struct {
	book games.Phrasebook

	entries []*entry
	byMove  map[games.Move][]*entry
	// byWord finds the entries that a word could ask for.
	byWord map[string][]*entry
	lists  map[games.Phrases]phrases
	// names are the ways to say each object, and ownNames those of a writer who is that object.
	names, ownNames map[string]phrases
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
	// hasPlaces means that some move depends on where its player is.
	hasPlaces bool
}

// entry is a [games.Phrasing] made ready.
type entry struct {
	games.Phrasing
	order                         int
	verb                          string
	verbs, helpers, nouns, extras phrases
	objects                       []string
}

func newDictionary(book games.Phrasebook) *dictionary {
	d := &dictionary{
		book: book, byMove: map[games.Move][]*entry{}, byWord: map[string][]*entry{}, lists: map[games.Phrases]phrases{},
		names: map[string]phrases{}, ownNames: map[string]phrases{},
		words: map[string]bool{}, telling: map[string]bool{}, own: map[string]bool{}, titles: phrases{}, unbroken: phrases{},
	}
	d.keepWhole(glue)
	d.keepWhole(courtesy)
	for _, p := range book.Moves {
		d.add(p)
	}
	d.idioms = d.list(book.Idioms)
	d.fileSounds()
	return d
}

func (d *dictionary) add(p games.Phrasing) {
	verb, objects := p.Move.Words()
	e := &entry{Phrasing: p, order: len(d.entries), verb: verb, helpers: d.list(p.Helpers), nouns: d.list(p.Nouns), extras: d.list(p.Extras)}
	// A verb that the game lists as a helper is too common a word to ask for anything alone.
	if e.verbs = d.list(p.Verbs); !e.verbs.hasWord(verb) && (!e.helpers.hasWord(verb) || !d.hasPhrasings()) {
		e.verbs = d.list(p.Verbs + "," + games.Phrases(verb))
	}
	e.objects = slices.DeleteFunc(objects, func(text string) bool { return among(text, "for", "to", "at", "on", "with") })
	d.entries, d.byMove[p.Move] = append(d.entries, e), append(d.byMove[p.Move], e)

	d.own[verb] = true
	d.hasPlaces = d.hasPlaces || p.After != ""
	d.file(e, verb)
	for _, first := range slices.Concat(slices.Collect(maps.Keys(e.verbs)), slices.Collect(maps.Keys(e.nouns))) {
		d.file(e, first)
	}
	for _, object := range append(slices.Clone(e.objects), p.About) {
		for first := range d.addNames(object) {
			d.file(e, first)
		}
	}
}

// hasPhrasings is false for a game that gave nothing but its verbs.
func (d *dictionary) hasPhrasings() bool { return d.book.Names != nil || d.book.Topics != nil }

func (d *dictionary) file(e *entry, text string) {
	if filed := d.byWord[text]; len(filed) == 0 || filed[len(filed)-1] != e {
		d.byWord[text] = append(filed, e)
	}
	d.words[text], d.telling[text] = true, true
}

func (d *dictionary) list(text games.Phrases) phrases {
	if d.lists[text] == nil {
		d.lists[text] = list(text)
		addWords(d.words, d.lists[text])
		d.keepWhole(d.lists[text])
	}
	return d.lists[text]
}

func (d *dictionary) keepWhole(p phrases) {
	for filed := range maps.Values(p) {
		for _, phrase := range filed {
			if len(phrase) > 2 && slices.ContainsFunc(phrase, func(text string) bool { return joints[text] != byNothing }) {
				d.unbroken.add(phrase)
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

// addNames returns every way to say an object, a seat's own player's included. One
// like "one-damp-mitten" goes by any run of its words that has a telling one.
func (d *dictionary) addNames(object string) phrases {
	if object == "" || d.names[object] != nil {
		return d.ownNames[object]
	}
	names, parts := list(d.book.Names[object]), plainWords(object)
	// A name that is another object's title is one word by the time it is read.
	for _, name := range slices.Concat(slices.Collect(maps.Values(names))...) {
		if title := strings.Join(name, "-"); len(name) > 1 && d.book.Names[title] != "" {
			names.add([]string{title})
		}
	}
	_, isSeat := games.SeatFromWord(object)
	if isSeat {
		names.add([]string{"player", object[1:]})
		names.add([]string{"seat", object[1:]})
	}
	names.add([]string{object})
	names.add(parts)
	if len(parts) > 1 {
		d.titles.add(parts)
		names.add([]string{strings.Join(parts, "-")})
		addRuns(names, parts)
	}
	for _, part := range parts {
		d.own[part] = true
	}
	own := names
	if isSeat {
		own = list("at me, at you, on me, myself")
		for first, filed := range names {
			own[first] = slices.Concat(own[first], filed)
		}
	}
	addWords(d.words, own)
	d.names[object], d.ownNames[object] = names, own
	return own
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

func (d *dictionary) knows(text string) bool { return english[text] || d.words[text] || isNumber(text) }
