package backup

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
)

// ErrOccupied refuses to restore over data.
var ErrOccupied = errors.New("the folder already has data")

// databaseFiles go together. The last is Litestream's record of what it has copied, which no other database may inherit.
var databaseFiles = []string{DatabaseFile, DatabaseFile + "-wal", DatabaseFile + "-shm", "." + DatabaseFile + "-litestream"}

// Restoring is a restore that is asked for.
type Restoring struct {
	File, Dir string
	// Replace moves data that is in Dir aside. It is never deleted.
	Replace bool
	// Bare means that File is a database and no zip file. Dir keeps any key that it has.
	Bare bool
}

// Restored is what a restore did.
type Restored struct {
	Games int
	// Aside is the folder to which the data that was there has been moved, or "".
	Aside string
	// MadeAt is zero for a bare database.
	MadeAt time.Time
	// OtherKey means that the data that was there had another key than the backup.
	OtherKey bool
	// Loss says whether the folder knows what was revoked after the backup.
	Loss accounts.Loss
}

// Restore checks a backup and unpacks it into a data folder that nothing is serving. The
// data is marked, so that opening it ends every link and token: see [accounts.FinishRestore].
func Restore(r Restoring, now time.Time) (done Restored, _ error) {
	if err := checkUnused(r.Dir); err != nil {
		return done, err
	}
	switch {
	case r.Bare && IsZip(r.File):
		return done, refused(r.File, errors.New("it is a zip file, so leave out --database"))
	case !r.Bare && startsWith(r.File, "SQLite format 3"):
		return done, refused(r.File, errors.New(`it is a bare database, and not a zip file from "turnpost backup"; to restore that, add --database`))
	}
	scratch, err := os.MkdirTemp(r.Dir, scratchPrefix)
	if err != nil {
		return done, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	database, replaced := filepath.Join(scratch, DatabaseFile), databaseFiles
	if r.Bare {
		err = copyDatabase(r.File, database)
	} else {
		replaced = append([]string{KeyFile}, replaced...)
		done.MadeAt, err = unpack(r.File, scratch)
	}
	if err == nil {
		done.Games, err = checkCopy(database)
	}
	if err != nil {
		return done, refused(r.File, err)
	}
	if len(present(r.Dir, replaced...)) > 0 && !r.Replace {
		return done, ErrOccupied
	}
	ours, theirs := wantedKey(r.Dir), wantedKey(scratch)
	done.OtherKey = ours != "" && theirs != "" && ours != theirs
	if done.Loss = accounts.Restored; done.OtherKey || len(present(r.Dir, accounts.RevocationsFolder)) == 0 {
		done.Loss = accounts.RestoredAlone
	}
	if err := events.SetSettingsAt(database, map[string]string{accounts.RestoredSetting: string(done.Loss), keySetting: ""}); err != nil {
		return done, err
	}
	if done.Aside, err = moveAside(r.Dir, dayOf(now), replaced...); err != nil {
		return done, err
	}
	// The key goes first: a restored database that is found without one gets a new one.
	for _, name := range present(scratch, KeyFile, DatabaseFile) {
		if err := moveInto(filepath.Join(scratch, name), filepath.Join(r.Dir, name)); err != nil {
			return done, err
		}
	}
	return done, nil
}

// CheckPresent refuses a file to restore that is not there.
func CheckPresent(path string) error {
	if _, err := os.Stat(path); err != nil {
		return refused(path, errors.Unwrap(err))
	}
	return nil
}

func refused(path string, why error) error {
	return fmt.Errorf("%s is refused, and nothing was changed: %w", path, why)
}

// checkUnused refuses a database that another program has open, since that program would go on with the old file.
func checkUnused(dir string) error {
	for _, name := range []string{DatabaseFile, DatabaseFile + "-shm"} {
		if process, locked := lockedBy(filepath.Join(dir, name)); locked {
			return fmt.Errorf("another program (process %d) has the database open, so nothing was changed: "+
				"stop it first, and if it is Litestream, start it again after the restore", process)
		}
	}
	return nil
}

// IsZip says whether a file starts as a backup does.
func IsZip(path string) bool { return startsWith(path, "PK\x03\x04") }

func startsWith(path, signature string) bool { return string(head(path, len(signature))) == signature }

// head is the start of a file. It is empty for one that cannot be read, or that reading would use up, such as a pipe.
func head(path string, bytes int) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, int64(bytes)))
	return text
}

func openZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		return nil, errors.Unwrap(err)
	} else if err != nil {
		return nil, errors.New(`it is cut short, or is not a zip file from "turnpost backup"`)
	}
	return archive, nil
}

func openEntry(archive *zip.ReadCloser, name string) (fs.File, error) {
	entry, err := archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`it has no %s, so it is not from "turnpost backup"`, name)
	} else if err != nil {
		return nil, fmt.Errorf("its %s is damaged: %w", name, err)
	}
	return entry, nil
}

// unpack takes only our two names from the file.
func unpack(path, into string) (madeAt time.Time, _ error) {
	archive, err := openZip(path)
	if err != nil {
		return madeAt, err
	}
	defer func() { _ = archive.Close() }()
	key, err := readKey(archive, "")
	if err != nil {
		return madeAt, err
	}
	entry, err := openEntry(archive, DatabaseFile)
	if err != nil {
		return madeAt, err
	}
	if info, err := entry.Stat(); err == nil {
		madeAt = info.ModTime()
	}
	if err := create(filepath.Join(into, DatabaseFile), func(w io.Writer) error {
		_, err := io.Copy(w, entry)
		return errors.Join(err, entry.Close())
	}); err != nil {
		return madeAt, fmt.Errorf("its %s is damaged, or there is no room for it: %w", DatabaseFile, err)
	}
	return madeAt, writeKey(into, key)
}
