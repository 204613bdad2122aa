package trashlords

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// Face is what a card says.
type Face struct {
	// Word is how a move names the card: "snax" or "one-damp-mitten".
	Word string `json:"word"`
	// OwnWord tells a thing from others of its kind, in a deck that has several names for it.
	OwnWord string       `json:"own_word,omitempty"`
	Name    string       `json:"name"`
	Kind    deck.Kind    `json:"kind"`
	Text    string       `json:"text"`
	Trigger deck.Trigger `json:"trigger,omitempty"`
	Effects deck.Effects `json:"effects,omitempty"`
}

// Faces returns the different cards of a prepared setup, as they play there.
func Faces(setup games.Setup) []Face { return facesOf(cardsOf(setup), setup.Players) }

// stemOf is a name's words in lower case, without apostrophes and joined by hyphens.
func stemOf(name string) string {
	var stem strings.Builder
	stem.Grow(len(name))
	gap := false
	for _, r := range name {
		switch r = unicode.ToLower(r); {
		case r == '\'' || r == '’':
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			gap = stem.Len() > 0
		case gap:
			stem.WriteByte('-')
			fallthrough
		default:
			stem.WriteRune(r)
			gap = false
		}
	}
	return stem.String()
}

func facesOf(cards deck.Deck, players int) []Face {
	faces := make([]Face, len(cards))
	taken := make(map[string]bool, len(cards)+5)
	for _, reserved := range []string{"snax", "smokes", "dope", "booze", ""} {
		taken[reserved] = true
	}
	freeWord := func(name string) string {
		stem := stemOf(name)
		word := stem
		for n := 2; taken[word]; n++ {
			word = strings.TrimPrefix(stem+"-card-"+strconv.Itoa(n), "-")
		}
		taken[word] = true
		return word
	}
	for i, c := range cards {
		c.Ruling = ruling(c.Kind, players)
		faces[i] = Face{Word: string(c.Kind), Name: c.Name, Kind: c.Kind, Text: c.Describe(), Trigger: c.Trigger, Effects: c.Effects}
		if !c.Kind.IsThing() {
			faces[i].Word = freeWord(c.Name)
		}
	}
	// These come last, so that they take no word that a stored move uses.
	for i := range faces {
		if hasNamesake(faces, &faces[i]) {
			faces[i].OwnWord = freeWord(faces[i].Name)
		}
	}
	return faces
}

// heals is the HP that a free card gives, if it does nothing else.
func (f *Face) heals() (hp int) {
	if f.Trigger != deck.Free || slices.ContainsFunc(f.Effects, func(e deck.Effect) bool { return e.Verb != deck.HP || e.N < 0 }) {
		return 0
	}
	for _, e := range f.Effects {
		hp += e.N
	}
	return hp
}

// PlaysItself says when standing orders play this card, or is "" if they never do.
func (f Face) PlaysItself() string {
	if f.heals() > 0 {
		return "before you would back out of a fight, or die in one or of a tithe"
	}
	return f.Trigger.When()
}

// isKept reports whether the card goes to the hand when drawn (TL-48).
func (f *Face) isKept() bool { return f.Kind != deck.Trashling && f.Kind != deck.Scrap }

// title is the name, with the thing that a card of someone's own deck counts as.
func (f *Face) title() string {
	if f.Kind.IsThing() && !strings.EqualFold(f.Name, string(f.Kind)) {
		return f.Name + " (" + string(f.Kind) + ")"
	}
	return f.Name
}

func holds(faces []Face, kind deck.Kind) bool {
	for i := range faces {
		if faces[i].Kind == kind {
			return true
		}
	}
	return false
}

// distinct yields the first card for each word.
func distinct(faces []Face) iter.Seq[*Face] {
	return func(yield func(*Face) bool) {
		for i := range faces {
			if !repeats(faces, i) && !yield(&faces[i]) {
				return
			}
		}
	}
}

// repeats reports whether a card has a copy earlier in its list.
func repeats(faces []Face, i int) bool {
	for earlier := range i {
		if faces[earlier].Word == faces[i].Word {
			return true
		}
	}
	return false
}
