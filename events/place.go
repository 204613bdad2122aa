package events

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// place is where the database and its write-ahead log lie. An open file takes
// writes even once it is deleted, and they are lost when it is closed.
type place struct {
	path string
	// opened is what lay at each path when it was first seen.
	opened map[string]fs.FileInfo
}

// Folder is where the database lies.
func (tx *Tx) Folder() string { return filepath.Dir(tx.writer.place.path) }

// check returns [ErrMoved] unless the next start would find what is written now.
func (p place) check() error {
	for _, path := range []string{p.path, p.path + "-wal"} {
		found, err := os.Stat(path)
		switch opened := p.opened[path]; {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return errors.Unwrap(err) // anyone may read this, so it has no path
		case opened == nil:
			p.opened[path] = found
		case err != nil || !os.SameFile(opened, found):
			return ErrMoved
		}
	}
	return nil
}
