// Package service puts Turnpost together, the same way for the commands and
// for the tests.
package service

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/backup"
)

// DatabaseFile is the database's name in the data folder.
const DatabaseFile = backup.DatabaseFile

const (
	lockFile       = "serve.lock"
	baseURLSetting = "base_url"
)

// Data is an open data folder.
type Data struct {
	Store *events.Store
	Key   accounts.Key
	Dir   string
}

// OpenData opens a data folder, and makes it if need be. It refuses one that has lost its database or its key.
func OpenData(dir string, now func() time.Time) (Data, error) {
	if err := makeFolder(dir); err != nil {
		return Data{}, err
	}
	if err := backup.CheckDatabase(dir); err != nil {
		return Data{}, err
	}
	key, err := backup.LoadKey(dir)
	if err != nil {
		return Data{}, err
	}
	if err := backup.BeforeMigration(dir, now()); err != nil {
		return Data{}, err
	}
	store, err := events.Open(filepath.Join(dir, DatabaseFile), now)
	if err != nil {
		return Data{}, err
	}
	// A restore is finished before any command can issue a token, which it would end too.
	err = store.Write(context.Background(), func(tx *events.Tx) error {
		return errors.Join(accounts.FinishRestore(tx), backup.NoteKey(tx, key))
	})
	key, unread := key.AfterRestores(store)
	// The folder is made even while empty, so that a restore can tell if it has been lost.
	revocations := filepath.Join(dir, accounts.RevocationsFolder)
	if err := errors.Join(err, unread, os.MkdirAll(revocations, 0o700)); err != nil {
		return Data{}, errors.Join(err, store.Close())
	}
	return Data{store, key, dir}, nil
}

// Claim makes this the folder's one server, until release is called or the
// process ends. Two would send each mail twice.
func Claim(dir string) (release func() error, _ error) {
	if err := makeFolder(dir); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another Turnpost is already serving %s: stop it first, or choose another folder with --data", dir)
	}
	return lock.Unlock, err
}

// HandBack gives what a command has made in the folder to the folder's owner.
// After a restore under sudo, the service could not read it otherwise.
func HandBack(dir string) error {
	revocations, _ := fs.Glob(os.DirFS(dir), accounts.RevocationsFolder+"/*") // the pattern is sound
	return giveToOwner(dir, append(revocations, accounts.RevocationsFolder, DatabaseFile, backup.KeyFile, lockFile)...)
}

// IsClaimed reports whether a server is running on the folder. It makes no file.
func IsClaimed(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Unlock() // the end of the process releases it too
	return err == nil && !free
}

// CheckUpgrade refuses data that opening would migrate under a server that is running on it.
func CheckUpgrade(dir string) error {
	if !IsClaimed(dir) {
		return nil
	}
	db, err := events.Inspect(filepath.Join(dir, DatabaseFile))
	if err != nil {
		return nil // it is new, or opening it will say what is wrong
	}
	defer func() { _ = db.Close() }() // nothing was written
	outdated, _ := db.Outdated()
	// Data that was never served is being made just now.
	if served, _ := LastBaseURL(db); outdated && served != "" {
		return fmt.Errorf("%s is being served, and is from an older version, so nothing was changed: restart serve with this version first", dir)
	}
	return nil
}

func makeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w; choose another with --data", err)
	}
	return nil
}

// LastBaseURL is the address at which the data was last served, or "".
func LastBaseURL(r events.Reader) (string, error) { return events.Setting(r, baseURLSetting) }
