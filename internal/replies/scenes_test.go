package replies

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/phrase"
)

var players = games.Names{"Robin", "Binbot", "Scrapbot"}

const (
	// usualGames are searched for more positions for a row, and mostGames for its first.
	usualGames = 12
	mostGames  = 400
)

// scene is a moment of a real game at which seat 1 is asked. With no position, it is an invitation.
type scene struct {
	game     games.Game
	setup    games.Setup
	seed     int
	position games.Position
	// facts are the legal moves, and then what else a row's "when" can ask for.
	facts   []string
	choices []games.Choice
}

func newScene(t testing.TB, id string, seed int) scene {
	game, err := catalog.All().Find(id)
	if err != nil {
		t.Fatal(err)
	}
	options := games.Settings{}
	if id == "trashlords" && seed%8 == 7 {
		options = games.Settings{"vacant_lot": "on", "street_corner": "on"}
	}
	setup, err := game.Prepare(games.Setup{Players: len(players), Options: options})
	if err != nil {
		t.Fatal(err)
	}
	return scene{game: game, setup: setup, seed: seed}
}

// hidden has seat 1 asked about everything in every fourth game.
func (s scene) hidden() games.Hidden {
	hidden := games.Hidden{Chance: games.Seed{byte(s.seed), byte(s.seed >> 8)}}
	if s.seed%4 == 3 {
		hidden.Orders = []games.Settings{{"ask_damage": "on", "ask_round": "on", "ask_tithe": "on", "ask_theft": "on", "ask_cops": "on", "pile": "ask"}}
	}
	return hidden
}

var shelf phrase.Shelf

func (s scene) lexicon() *phrase.Lexicon { return shelf.Lexicon(s.game, s.setup, 1, players) }

func (s scene) now() phrase.Now {
	if s.position == nil {
		return phrase.Now{}
	}
	prompt, _ := s.position.Ask(1, players)
	return phrase.Now{View: s.position.View(1), Choices: prompt.Choices}
}

func (s scene) after(move games.Move) scene {
	s.position = s.position.Clone()
	outcome, err := s.position.Play(1, move, s.hidden())
	if err == nil {
		err = s.position.Apply(outcome)
	}
	if err != nil {
		panic(err)
	}
	return s
}

// played has the games that have been played so far, by game and seed.
var played = map[string][][]scene{}

// scenesOf plays seeded games, as many as are wanted.
func scenesOf(t testing.TB, id string) iter.Seq[scene] {
	return func(yield func(scene) bool) {
		for seed := range mostGames {
			if seed == len(played[id]) {
				played[id] = append(played[id], playOut(t, newScene(t, id, seed)))
			}
			for _, s := range played[id][seed] {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// playOut has bots play, with a random move now and then to reach what they would avoid.
func playOut(t testing.TB, s scene) (scenes []scene) {
	position, whim := s.game.Empty(), rand.New(rand.NewPCG(uint64(s.seed), 1))
	outcome, err := position.Start(s.setup, s.hidden())
	for err == nil && position.Apply(outcome) == nil && position.Status().Result == nil {
		seat := position.Status().Waits[0].Seat
		prompt, _ := position.Ask(seat, players)
		if seat == 1 {
			s.position, s.choices = position.Clone(), prompt.Choices
			s.facts = factsOf(prompt.Choices, position.View(1))
			scenes = append(scenes, s)
		}
		move := position.Advise(seat, whim)
		if whim.IntN(5) == 0 {
			move = prompt.Choices[whim.IntN(len(prompt.Choices))].Move
		}
		outcome, err = position.Play(seat, move, s.hidden())
	}
	if position.Status().Result == nil {
		t.Fatal("the game did not end:", err)
	}
	return scenes
}

func factsOf(choices []games.Choice, view games.View) (facts []string) {
	for _, c := range choices {
		facts = append(facts, string(c.Move))
	}
	switch v := view.(type) {
	case trashed.View:
		top, _ := v.Discard.MarshalText()
		facts = append(facts, "top "+string(top))
		for _, slot := range v.Players[0].Layout.Open() {
			facts = append(facts, fmt.Sprint("open ", slot))
		}
	case trashlords.View:
		me := v.Players[0]
		facts = append(facts, fmt.Sprint("at ", me.At), fmt.Sprint("actions ", v.Actions), fmt.Sprint("stashed ", me.StashSize))
	}
	return facts
}

// bindings fill the braces of a row.
type bindings map[string]string

var (
	placeholder = regexp.MustCompile(`\{([a-z]\w*)(?::(\w+))?\}`)
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
	nthWords    = strings.Fields("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	compiled    = map[string]*regexp2.Regexp{}
)

func (b bindings) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(braces string) string {
		parts := placeholder.FindStringSubmatch(braces)
		value, bound := b[parts[1]]
		n, _ := strconv.Atoi(value)
		switch {
		case !bound:
			return braces
		case parts[2] == "word" && n < len(numberWords):
			return numberWords[n]
		case parts[2] == "nth" && n < len(nthWords):
			return nthWords[n]
		case parts[2] == "lower":
			return strings.ToLower(value)
		case parts[2] == "upper":
			return strings.ToUpper(value)
		}
		return value
	})
}

// match adds the named groups of an expression that matches all of a fact.
func (b bindings) match(expression, fact string) (bindings, bool) {
	if strings.Contains(expression, "{") {
		expression = b.fill(expression)
	}
	if compiled[expression] == nil {
		compiled[expression] = regexp2.MustCompile("^(?:"+expression+")$", regexp2.RE2)
	}
	found, _ := compiled[expression].FindStringMatch(fact)
	if found == nil {
		return nil, false
	}
	more := maps.Clone(b)
	for _, group := range found.Groups() {
		more[group.Name] = group.String()
	}
	return more, true
}

// bind finds a way in which the scene meets a row's conditions. Which move it
// tries first goes by the seed, so that a row meets different ones.
func (s scene) bind(when []string) (bindings, bool) {
	first, isOnly := strings.CutPrefix(when[0], "only ")
	for n := range s.choices {
		i := (n + s.seed) % len(s.choices)
		c := s.choices[i]
		b, matches := bindings{}.match(first, string(c.Move))
		if !matches || isOnly && len(s.choices) > 1 {
			continue
		}
		b["move"], b["label"], b["number"], b["last"] = string(c.Move), c.Label, strconv.Itoa(i+1), string(s.choices[len(s.choices)-1].Move)
		for place, printed := range s.choices[:min(len(s.choices), len(nthWords)-1)] {
			b[nthWords[place+1]] = string(printed.Move)
		}
		for word := range strings.FieldsSeq(string(c.Move)) {
			if seat, isSeat := games.SeatFromWord(word); isSeat {
				b["name"] = players.Of(seat)
			}
		}
		if b, matches = s.meet(b, when[1:]); matches {
			return b, true
		}
	}
	return nil, false
}

func (s scene) meet(b bindings, when []string) (bindings, bool) {
	if len(when) == 0 {
		return b, true
	}
	if absent, isNegative := strings.CutPrefix(when[0], "!"); isNegative {
		if slices.ContainsFunc(s.facts, func(fact string) bool { _, matches := b.match(absent, fact); return matches }) {
			return nil, false
		}
		return s.meet(b, when[1:])
	}
	expression, isOnly := strings.CutPrefix(when[0], "only ")
	for _, fact := range s.facts {
		if more, matches := b.match(expression, fact); matches && (!isOnly || len(s.choices) == 1) {
			if all, met := s.meet(more, when[1:]); met {
				return all, true
			}
		}
	}
	return nil, false
}
