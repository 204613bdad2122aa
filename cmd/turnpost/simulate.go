package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/simulate"
)

const maxSimulated = 1_000_000

type simulateCommand struct {
	Game    string   `arg:"" help:"The game, such as trashed or trashlords."`
	Players *int     `placeholder:"N" help:"Players at the table (default: one for each of --bots, or else the fewest)."`
	Bots    []string `placeholder:"LEVEL" help:"A level for each player, such as expert,normal,gentle. They take turns in each seat (default: all normal)."`
	Games   int      `default:"1000" placeholder:"N" help:"Games to play (default: ${default})."`
	Seed    uint64   `default:"1" placeholder:"N" help:"The same seed plays the same games (default: ${default})."`
	Deck    string   `placeholder:"FILE" help:"A deck file to play with, and to compare with the default deck."`
	Option  []string `sep:"none" placeholder:"K=V" help:"A table option. Repeat it for several."`
	JSON    bool     `help:"Print one line of JSON."`
}

func (c simulateCommand) Run(ctx context.Context, term terminal) error {
	game, err := catalog.All().Find(c.Game)
	if err != nil {
		return err
	}
	if c.Games < 1 || c.Games > maxSimulated {
		return fmt.Errorf("--games must be from 1 to %d", maxSimulated)
	}
	levels := make([]games.Level, len(c.Bots))
	for i, typed := range c.Bots {
		if levels[i], err = games.ParseLevel(typed); err != nil {
			return err
		}
	}
	setup := games.Setup{Players: *cmp.Or(c.Players, new(cmp.Or(len(levels), game.Info().MinPlayers))), Options: games.Settings{}}
	for _, option := range c.Option {
		key, value, ok := strings.Cut(option, "=")
		if !ok {
			return fmt.Errorf("--option %q needs an equals sign, as in rounds=1", option)
		}
		setup.Options[key] = value
	}
	if c.Deck != "" {
		if setup.Deck, err = readDeck(term, game, c.Deck); err != nil {
			return err
		}
	}
	// Games make much garbage and keep none, so rarer collection halves the time.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	plan := simulate.Plan{Game: game, Setup: setup, Games: c.Games, Seed: c.Seed, Bots: levels}
	progress := newProgress(term.err, plan.Compared())
	plan.Progress = progress.show
	report, err := simulate.Compare(ctx, plan)
	progress.end()
	if errors.Is(err, context.Canceled) {
		return errors.New("stopped before the games were played")
	}
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(term.out).Encode(report)
	}
	_, err = fmt.Fprint(term.out, report)
	return err
}
