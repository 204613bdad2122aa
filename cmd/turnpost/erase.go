package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/projections"
)

type eraseCommand struct {
	dataFlag
	Email string `arg:"" help:"The account's address."`
}

func (c eraseCommand) Run(ctx context.Context, term terminal) error {
	email, err := accounts.ParseAddress(c.Email)
	if err != nil {
		return err
	}
	return c.withExisting(func(data service.Data) error {
		account, found, err := accounts.Find(data.Store, email)
		if err != nil {
			return err
		} else if !found {
			return fmt.Errorf("no account has the address %s", email)
		}
		if err := service.EnsureProjections(ctx, data.Store, catalog.All(), newLog(term)); err != nil {
			return err
		}
		r := referee.Referee{Store: data.Store, Games: projections.NewCache(data.Store, catalog.All())}
		if err := r.Erase(ctx, account.ID); err != nil {
			return err
		}
		switch err := accounts.Scrub(ctx, data.Store); {
		case errors.Is(err, events.ErrWALInUse):
			fmt.Fprintf(term.err, "Its old bytes are not gone yet: %v. A running server clears them within a minute of that program's next checkpoint.\n", err)
		case err != nil:
			return fmt.Errorf("the account is erased, but its old bytes stay until a running server's next hourly try: %w", err)
		}
		_, err = fmt.Fprintln(term.out, "The account is erased, and bots have its seats. Backups that were made before now still hold it, and a restore here erases it again.")
		return err
	})
}
