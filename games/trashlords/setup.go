package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (rules) Start(t *games.Table[state], setup games.Setup) {
	roads, _ := layOut(setup.Options) // Accept has checked it
	t.Emit(setUp{Players: setup.Players, HP: startingHP, Deck: cardsOf(setup), Roads: roads, MaxTurns: setup.Options.Int("max_turns")})
	p := &play{Table: t}
	for _, venue := range decked {
		p.reshuffle(venue, true)
	}
	first := t.Roll(1, setup.Players)
	t.Emit(firstPicked{first})
	p.beginTurn(games.Seat(first.Dice()[0]))
	p.run()
}

type setUp struct {
	Players  int       `json:"players"`
	HP       int       `json:"hp"`
	Deck     deck.Deck `json:"deck"`
	Roads    Roads     `json:"roads"`
	MaxTurns int       `json:"max_turns"`
}

func (setUp) Kind() string { return "set_up" }

// Apply numbers the cards row by row, and leaves them on the discard piles to be shuffled.
func (e setUp) Apply(s *state) {
	s.roads, s.atlas, s.maxTurns = e.Roads, atlasOf(e.Roads), e.MaxTurns
	s.players = slices.Repeat([]player{{hp: e.HP, at: Squat}}, e.Players)
	faces := facesOf(e.Deck, e.Players)
	for row, c := range e.Deck {
		for i, copies := range c.Copies {
			s.stock[i].Cards += copies
			*s.stock[i].of(c.Kind) += copies
			for range copies {
				s.piles[i].discards = append(s.piles[i].discards, games.Card(len(s.cards)))
				s.cards = append(s.cards, card{&faces[row], decked[i]})
			}
		}
	}
}

func (setUp) Tell(*state, games.Reader) string {
	return "Everyone woke up at the Squat, with empty pockets. The Lord slept on."
}

type firstPicked struct{ games.Luck }

func (firstPicked) Kind() string { return "first_picked" }
func (firstPicked) Apply(*state) {}

func (e firstPicked) Tell(_ *state, to games.Reader) string {
	return to.Who(games.Seat(e.Dice()[0])) + " went first."
}

// Crusty is a character, by the word that moves use for it. All play alike.
type Crusty string

var (
	crusties    = []Crusty{"dave", "sue", "lint", "tabitha", "yogurt", "gristle"}
	crustyNames = []string{"Gravy Dave", "Mildew Sue", "Captain Lint", "Two-Socks Tabitha", "Old Man Yogurt", "Duchess von Gristle"}
)

// Crusties lists all six.
func Crusties() []Crusty { return slices.Clone(crusties) }

// Name is "Gravy Dave", or "" while none is chosen.
func (c Crusty) Name() string {
	if i := slices.Index(crusties, c); i >= 0 {
		return crustyNames[i]
	}
	return ""
}

func (v *View) appendCrusties(all options) options {
	for _, c := range crusties {
		if !slices.ContainsFunc(v.Players, func(p Player) bool { return p.Crusty == c }) {
			all = append(all, option{verb: become, crusty: c})
		}
	}
	return all
}

type crustyChosen struct {
	Seat   games.Seat `json:"seat"`
	Crusty Crusty     `json:"crusty"`
}

func (crustyChosen) Kind() string     { return "crusty_chosen" }
func (e crustyChosen) Apply(s *state) { s.player(e.Seat).crusty = e.Crusty }

func (e crustyChosen) Tell(_ *state, to games.Reader) string {
	return to.Who(e.Seat) + " crawled out as " + e.Crusty.Name() + "."
}
