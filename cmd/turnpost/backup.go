package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/backup"
)

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"The zip file to make."`
}

func (c backupCommand) Run(term terminal) error {
	if err := c.exists(); err != nil {
		return err
	}
	switch info, err := os.Stat(c.File); {
	case err == nil && info.IsDir(), backup.IsShelf(c.Data, c.File):
		return fmt.Errorf("%s is a folder's name: name a file, such as turnpost.zip", c.File)
	case err == nil:
		return fmt.Errorf("%s is already there: name a new file", c.File)
	}
	if err := backup.Write(c.Data, c.File); err != nil {
		return err
	}
	_, err := fmt.Fprintf(term.out, "%s has the database and the secret key. It opens every seat, so keep it private.\n", c.File)
	return err
}

type restoreCommand struct {
	dataFlag
	Replace  bool   `env:"-" help:"Move any data that is there to a folder beside it."`
	Database bool   `env:"-" help:"FILE is a bare database, such as Litestream gives back."`
	File     string `arg:"" help:"A file from backup, or from the data folder's backups."`
}

func (c restoreCommand) Run(term terminal) error {
	if err := backup.CheckPresent(c.File); err != nil {
		return err // before the data folder is made
	}
	var done backup.Restored
	err := c.alone(func() (err error) {
		done, err = backup.Restore(backup.Restoring{File: c.File, Dir: c.Data, Replace: c.Replace, Bare: c.Database}, time.Now())
		return err
	})
	if errors.Is(err, backup.ErrOccupied) {
		return fmt.Errorf("%s already has data, so nothing was changed: choose an empty folder with --data, or add --replace to move that data aside", c.Data)
	} else if err != nil {
		return err
	}
	if !done.MadeAt.IsZero() {
		fmt.Fprintf(term.err, "This backup was made on %s.\n", done.MadeAt.UTC().Format("2 January 2006 at 15:04 UTC"))
	}
	if done.OtherKey {
		fmt.Fprintln(term.err, `It has another key than the data that was there. So it is another site's, or from before a "key new".`)
	}
	if done.Aside != "" {
		fmt.Fprintf(term.out, "The data that was there is now in %s\n", done.Aside)
		fmt.Fprintf(term.err, "If this was the wrong file, move what is in that folder back to %s before the next start, and nothing is lost.\n", c.Data)
	}
	if done.Loss == accounts.RestoredAlone {
		fmt.Fprintf(term.err, "This folder has no record of who was erased, blocked or removed after the backup. "+
			"If you still have the site's %s folder, copy it here before the next start. "+
			"Copied later, it only erases and blocks.\n", accounts.RevocationsFolder)
	}
	fmt.Fprintln(term.err, "Earlier links, sessions and API tokens no longer work. The next start mails new links for unfinished games.")
	_, err = fmt.Fprintf(term.out, "Games restored to %s: %d\n", c.Data, done.Games)
	return err
}
