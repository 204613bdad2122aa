package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/backup"
	"github.com/turnpost/turnpost/internal/service"
)

// dataFlag is shared by every command that touches data.
type dataFlag struct {
	Data string `default:"turnpost-data" placeholder:"DIR" help:"The folder with the database and the secret key (default: ${default})."`
}

// with is open for a command that may run beside a server.
func (f dataFlag) with(work func(service.Data) error) error {
	if err := service.CheckUpgrade(f.Data); err != nil {
		return err
	}
	return f.open(work)
}

// open opens the data for the length of work, and makes it if need be.
func (f dataFlag) open(work func(service.Data) error) error {
	data, err := service.OpenData(f.Data, time.Now)
	if err != nil {
		return err
	}
	return errors.Join(work(data), data.Store.Close(), service.HandBack(f.Data))
}

// withExisting is for commands that would do nothing useful on a mistyped folder.
func (f dataFlag) withExisting(work func(service.Data) error) error {
	if err := f.exists(); err != nil {
		return err
	}
	return f.with(work)
}

// alone runs work while no server can have the folder.
func (f dataFlag) alone(work func() error) error {
	release, err := service.Claim(f.Data)
	if err != nil {
		return err
	}
	defer func() { _ = release() }() // the end of the process releases it too
	return errors.Join(work(), service.HandBack(f.Data))
}

func (f dataFlag) exists() error {
	if err := backup.CheckDatabase(f.Data); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(f.Data, service.DatabaseFile)); errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no %s in %s: name the data folder with --data", service.DatabaseFile, f.Data)
	}
	return nil
}

// printForAccount prints what issue makes for an account, once that is stored.
func (f dataFlag) printForAccount(ctx context.Context, term terminal, typed string, issue func(service.Data, *events.Tx, accounts.Account) (string, error)) error {
	email, err := accounts.ParseAddress(typed)
	if err != nil {
		return err
	}
	isNewSite := f.exists() != nil
	return f.with(func(data service.Data) error {
		var result string
		var hadAccount bool
		err := data.Store.Write(ctx, func(tx *events.Tx) error {
			_, hadAccount, _ = accounts.Find(tx, email) // a failure fails the next statement too
			account, err := accounts.EnsureFromCommandLine(tx, email)
			if err != nil {
				return err
			} else if account.Blocked {
				return fmt.Errorf("%s is blocked, so nothing would let them in: unblock them in /admin first", email)
			}
			result, err = issue(data, tx, account)
			return err
		})
		switch {
		case err != nil:
			return err
		case isNewSite:
			fmt.Fprintf(term.err, "There was no site in %s, so this is for a new one. If yours is elsewhere, name its folder with --data.\n", f.Data)
		case !hadAccount:
			fmt.Fprintf(term.err, "No account had the address %s, so this is for a new one.\n", email)
		}
		_, err = fmt.Fprintln(term.out, result)
		return err
	})
}
