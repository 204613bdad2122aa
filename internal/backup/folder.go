package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
)

// CheckDatabase refuses a folder whose database is missing or empty while its other files
// show that it had one. A new site there would soon push out the backups, or Litestream's replica.
func CheckDatabase(dir string) error {
	signs, which, file := "has backups", "the latest", "FILE"
	if latest := Latest(dir); latest != nil {
		file = filepath.Join(dir, shelf, latest.Name())
	} else if len(present(dir, accounts.RevocationsFolder)) > 0 {
		signs, which = "has held a site", "a backup that you keep elsewhere"
	} else {
		return nil
	}
	if !isBlank(filepath.Join(dir, DatabaseFile)) {
		return nil
	}
	return fmt.Errorf("%s %s, but its %s is missing or empty, so nothing was changed. To bring back %s:\n"+
		"  turnpost restore --replace --data %s %s\nTo start a new site, choose an empty folder with --data",
		dir, signs, DatabaseFile, which, dir, file)
}

// IsShelf reports whether a path is where a data folder keeps its daily backups, or will.
func IsShelf(dir, path string) bool {
	data, noData := os.Stat(dir)
	parent, noParent := os.Stat(filepath.Dir(filepath.Clean(path)))
	return noData == nil && noParent == nil && os.SameFile(data, parent) && filepath.Base(path) == shelf
}

// isBlank is false for a damaged database, since opening that says what is wrong.
func isBlank(path string) bool {
	// SQLite would delete the write-ahead log of a file with no bytes, so it is not asked about one.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return true
	}
	db, err := events.Inspect(path)
	if err == nil {
		_ = db.Close() // nothing was written
	}
	return errors.Is(err, events.ErrNoTables)
}

// moveAside moves whichever of these are in the folder to a new one inside it, and returns that, or "".
func moveAside(dir, day string, names ...string) (aside string, err error) {
	for _, name := range present(dir, names...) {
		if aside == "" {
			if aside, err = os.MkdirTemp(dir, "replaced-"+day+"-"); err != nil {
				return "", err
			}
		}
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(aside, name)); err != nil {
			return aside, err
		}
	}
	return aside, nil
}

func present(dir string, names ...string) (found []string) {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			found = append(found, name)
		}
	}
	return found
}
