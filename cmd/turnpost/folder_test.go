package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/service"
)

func TestASiteThatLosesItsDatabaseBeforeItsFirstDailyBackupDoesNotStartAnew(t *testing.T) {
	t.Parallel()
	dir, file := backedUp(t)
	noError(t, os.Remove(filepath.Join(dir, service.DatabaseFile)))

	says(t, 1, "restore --replace --data "+dir+" FILE", "token", "ann@example.org", "--data", dir)

	mustRun(t, "restore", "--replace", "--data", dir, file)
	mustRun(t, "token", "ann@example.org", "--data", dir)
}

func TestABackupDoesNotTakeTheNameOfAFolder(t *testing.T) {
	t.Parallel()
	dir, _ := backedUp(t)
	for _, folder := range []string{filepath.Join(dir, "backups"), t.TempDir()} {
		says(t, 1, "is a folder's name", "backup", folder, "--data", dir)
	}
}

func TestARestoreOfAMistypedFileMakesNoFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new")
	says(t, 1, "nothing was changed", "restore", filepath.Join(t.TempDir(), "nope.zip"), "--data", dir)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestNoWayInIsPrintedForSomeoneWhoIsBlocked(t *testing.T) {
	t.Parallel()
	dir, _ := backedUp(t)
	noError(t, dataFlag{dir}.open(func(data service.Data) error {
		return data.Store.Write(context.Background(), func(tx *events.Tx) error {
			bo, err := accounts.Ensure(tx, "bo@example.org")
			if err != nil {
				return err
			}
			return accounts.SetBlocked(tx, bo.ID, true)
		})
	}))

	for _, command := range []string{"login", "token"} {
		says(t, 1, "bo@example.org is blocked", command, "bo@example.org", "--data", dir)
	}
}
