// Package trashed is the card game Trashed: be the first to turn your
// face-down cards into a run from 1 up. docs/trashed.md has the rules, and
// the numbers in comments here refer to it.
package trashed

import (
	"fmt"

	"github.com/turnpost/turnpost/games"
)

// Game is Trashed.
var Game = games.New[state, View](rules{})

type (
	rules struct{}
	table = games.Table[state]
)

const (
	fullLayout    = 10
	copiesPerRank = 4
	// spareCards are a card to draw and one to start the discard pile.
	spareCards = 2
)

func (rules) Info() games.Info {
	return games.Info{
		ID:         "trashed",
		Title:      "Trashed",
		Blurb:      "Turn ten face-down cards into a run from 1 to 10. One lucky card can set off a chain; one Trash card can wreck it.",
		Credit:     "Trashed is published by Winning Moves. The mix of cards and the art here are Turnpost's own.",
		MinPlayers: 2,
		MaxPlayers: 4,
		Verbs:      []games.Move{Draw, Take, Swap, Discard, "wild", "steal"},
		Options: []games.Field{
			{Key: "rounds", Label: "Round wins needed", Default: "3", Values: []games.Value{
				{Value: "1", Label: "One (a quick game)"},
				{Value: "2", Label: "Two"},
				{Value: "3", Label: "Three (the full game)"},
			}},
			{Key: "dealer", Label: "The deal", Default: "rotate", Values: []games.Value{
				{Value: "rotate", Label: "Passes left each round"},
				{Value: "fixed", Label: "Stays with one player"},
			}},
			{Key: "covered_trash", Label: "A Trash card, once covered", Default: "aside", Values: []games.Value{
				{Value: "aside", Label: "Is set aside"},
				{Value: "replay", Label: "Steals again, three times at most"},
			}},
			{Key: "wilds", Label: "Wild cards", Default: "6", Min: 1, Max: 20},
			{Key: "stops", Label: "Stop cards", Default: "6", Max: 20},
			{Key: "trashes", Label: "Trash cards", Default: "4", Max: 12},
		},
	}
}

func (rules) Accept(setup *games.Setup) error {
	if have, need := len(deck(setup.Options)), setup.Players*fullLayout+spareCards; have < need {
		return fmt.Errorf("%d players need at least %d cards and this deck has %d: add a Wild, Stop or Trash card",
			setup.Players, need, have)
	}
	return nil
}

func (rules) Events() []games.Event[state] {
	return []games.Event[state]{
		setUp{}, dealerPicked{}, dealt{}, upturned{}, roundWon{}, gameWon{},
		turnBegan{}, reshuffled{}, drew{}, took{}, placed{}, stole{}, discarded{}, setAside{}, mixed{},
	}
}

func (rules) Status(s *state) games.Status {
	if s.winner != 0 {
		return games.Status{Turn: s.turn, Round: s.round, Result: &games.Result{Winners: []games.Seat{s.winner}, Ending: "rounds"}}
	}
	return games.Status{Turn: s.turn, Round: s.round, Waits: []games.Wait{{Seat: s.current}}}
}
