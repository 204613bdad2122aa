package main

import (
	"fmt"
	"io"
	"os"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/workbook"
)

type deckCommand struct {
	Print deckPrintCommand `cmd:"" help:"Print a game's default deck as CSV."`
	Check deckCheckCommand `cmd:"" help:"Check a deck file, and print it in the clean form."`
}

type deckPrintCommand struct {
	Game string `arg:"" help:"A game that takes deck files."`
}

func (c deckPrintCommand) Run(term terminal) error {
	game, err := catalog.All().Find(c.Game)
	if err != nil {
		return err
	}
	if game.Info().Deck == "" {
		return noDeck(game)
	}
	_, err = io.WriteString(term.out, game.Info().Deck)
	return err
}

func noDeck(game games.Game) error {
	return fmt.Errorf("%s has no deck file: its table options change its cards", game.Info().Title)
}

type deckCheckCommand struct {
	File string `arg:"" help:"The .xlsx or CSV file."`
	Game string `help:"The game that it is for (default: the first that takes deck files)."`
}

func (c deckCheckCommand) Run(term terminal) error {
	offered := catalog.All()
	for _, game := range offered {
		if c.Game == "" && game.Info().Deck != "" {
			c.Game = game.Info().ID
		}
	}
	game, err := offered.Find(c.Game)
	if err != nil {
		return err
	}
	clean, err := readDeck(term, game, c.File)
	if err == nil {
		_, err = io.WriteString(term.out, clean)
	}
	return err
}

// readDeck returns a deck file in its clean form, and prints its warnings.
func readDeck(term terminal, game games.Game, path string) (string, error) {
	if game.Info().Deck == "" {
		return "", noDeck(game)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, games.MaxDeckBytes+1))
	if err != nil {
		return "", err
	}
	deck, err := workbook.ReadDeck(game, content)
	if err != nil {
		return "", fmt.Errorf("%s cannot be used:\n%w", path, err)
	}
	for _, warning := range deck.Warnings {
		fmt.Fprintln(term.err, "warning:", warning)
	}
	return deck.Clean, nil
}
