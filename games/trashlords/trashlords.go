// Package trashlords is the card game Trash Lords: dig through dumpsters, stash
// four things, and summon the Lord. docs/trashlords.md has the rules, and the
// numbers in comments here refer to it.
package trashlords

import (
	"cmp"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// Game is Trash Lords.
var Game = games.New[state, View](rules{})

type rules struct{}

// MaxHP is the most that anyone can have.
const MaxHP = 5

const (
	startingHP     = 3
	actionsPerTurn = 4
)

func (rules) Info() games.Info {
	return games.Info{
		ID:    "trashlords",
		Title: "Trash Lords",
		Blurb: "Dig through dumpsters, dodge the cops and rob your friends. Stash four precious things, and be first to summon the Trash Lord.",
		Credit: "Trash Lords is by Cody Ray and Ryan Sheffield, published by Craft Fair Games. Its rulebook shows no cards, " +
			"so the default cards here, their Gutter Scum effects included, are Turnpost's own, as are the crusties and the art.",
		MinPlayers: 3,
		MaxPlayers: 5,
		Verbs: []games.Move{
			"skitch", "dig", "stash", "trash", "sacrifice", "panhandle", "summon", "play", "end",
			"be", "pile", "attack", "rob", "discard", "pass", "tithe", "accept", "fight", "stay", "flee",
		},
		EndTurn: games.Move(endTurn),
		Deck:    deck.Default,
		Options: []games.Field{
			games.Switch("vacant_lot", "Vacant Lot", "A venue where skitching in on someone starts a fight.", false),
			games.Switch("street_corner", "Street Corner", "A venue that becomes the only place to panhandle.", false),
			games.Switch("gutter_scum", "Gutter Scum", "Some scrap gets nastier.", false),
			{Key: "layout", Label: "Layout", Default: "circle", Values: []games.Value{
				{Value: "circle", Label: "The circle"},
				{Value: "line", Label: "The long alley: Squat at one end, Altar at the other"},
				{Value: "star", Label: "The star: every road leads to the Squat"},
			}, Other: "Or your own map, as pairs of neighbours: squat-bakery, bakery-bowling, bowling-altar, bakery-clinic. Add lot and corner if they are on."},
			{Key: "max_turns", Label: "Turns before the game is a draw", Default: "200", Min: 1, Max: 1000},
		},
	}
}

func (rules) ReadDeck(file []byte) (games.Deck, error) {
	d, warnings, err := deck.Read(file)
	if err != nil {
		return games.Deck{Warnings: warnings}, err
	}
	return games.Deck{Clean: d.CSV(), Cards: d.Count(func(deck.Card) bool { return true }), Warnings: warnings}, nil
}

func (rules) Accept(setup *games.Setup) error {
	roads, err := layOut(setup.Options)
	if err != nil {
		return err
	}
	if readyMade[setup.Options["layout"]] == nil {
		setup.Options["layout"] = roads.String()
	}
	return cardsOf(*setup).Serves(setup.Players)
}

// cardsOf returns a prepared setup's cards as they play at its table.
func cardsOf(setup games.Setup) deck.Deck {
	cards := slices.Clone(deck.Standard)
	if setup.Deck != "" {
		cards, _, _ = deck.Read([]byte(setup.Deck)) // Prepare has read it
	}
	for i := range cards {
		c := &cards[i]
		if c.Gutter != nil && setup.Options["gutter_scum"] == "on" { // TL-56
			c.Effects, c.Text = c.Gutter, ""
		}
		c.Text = cmp.Or(c.Text, ruling(c.Kind, setup.Players))
		c.Gutter = nil
	}
	return cards
}

// ruling is what a kind of card does where the number of players changes that, or "".
func ruling(kind deck.Kind, players int) string {
	if kind == deck.Booze && freeFights(players) { // TL-83, TL-84
		return "Trash it to start a fight, which costs no action"
	}
	return ""
}

func (rules) Events() []games.Event[state] {
	return []games.Event[state]{
		setUp{}, firstPicked{}, crustyChosen{}, turnBegan{}, acted{}, actionsGained{}, turnEnded{}, asked{}, obeyed{},
		moved{}, dug{}, shuffled{}, drew{}, turnedUp{}, cleared{}, panhandled{}, rolledForCops{}, stashed{},
		discarded{}, refiled{}, picked{}, earmarked{}, handed{}, lordPointed{}, titheDue{}, hpChanged{}, died{},
		fightBegan{}, diceAdded{}, resolved{}, fought{}, fightEnded{}, gameEnded{}, mixed{},
	}
}

func (rules) Status(s *state) games.Status {
	status := games.Status{Turn: s.turn.number}
	for i, p := range s.players {
		if p.hp == 0 {
			status.Out = append(status.Out, games.Seat(i+1))
		}
	}
	switch {
	case s.ending != "":
		status.Result = &games.Result{Ending: string(s.ending)}
		if s.winner != 0 {
			status.Result.Winners = []games.Seat{s.winner}
		}
	case len(s.stack) == 0:
		status.Waits = []games.Wait{{Seat: s.turn.seat, Spent: s.turn.actions == 0}}
	default:
		for _, seat := range s.stack[len(s.stack)-1].Asked {
			status.Waits = append(status.Waits, games.Wait{Seat: seat, OutOfTurn: seat != s.turn.seat})
		}
	}
	return status
}
