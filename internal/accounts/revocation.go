package accounts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/turnpost/turnpost/events"
)

// RevocationsFolder lies beside the database, so that a restore does not take it back in time.
// It has a file for each account that has had a way in, or its mail, taken away, and for each table whose join link has changed.
const RevocationsFolder = "revocations"

// lastRevocation is the setting that holds the latest [Revocation.Serial] of which the database knows.
const lastRevocation = "last_revocation"

// maxLostPlaces of an account's are remembered.
const maxLostPlaces = 100

// Revocation is how an account or a table stood just after something was last taken from it.
type Revocation struct {
	// Serial grows with each, and is a time in Unix milliseconds if the clock allows.
	Serial int64 `json:"serial"`

	// Game is set for a table, which has only JoinLinkChanges besides.
	Game            string `json:"game,omitempty"`
	JoinLinkChanges int    `json:"join_link_changes,omitempty"`

	// Created tells an account from another site's.
	Account int64 `json:"account,omitempty"`
	Created int64 `json:"created,omitempty"`

	// Erased leaves the rest empty.
	Erased  bool   `json:"erased,omitempty"`
	Blocked bool   `json:"blocked,omitempty"`
	Email   string `json:"email,omitempty"`
	Became  int64  `json:"became,omitempty"`
	Often   Often  `json:"mail,omitempty"`
	// Browsers are the hashes of the cookies that still opened its seats, and Devices those that were still pushed to.
	Browsers []string    `json:"browsers,omitempty"`
	Devices  []string    `json:"devices,omitempty"`
	Lost     []LostPlace `json:"lost,omitempty"`
}

// LostPlace is one stay at a table or in a club that has been ended.
type LostPlace struct {
	Game   string `json:"game,omitempty"`
	Ticket int    `json:"ticket,omitempty"`
	// RelinkedBy is the seat that gave a guest's seat a new link, or else 0.
	RelinkedBy int `json:"relinked_by,omitempty"`
	// Left means that they gave the seat up, or declined it, themselves.
	Left bool `json:"left,omitempty"`

	Club string `json:"club,omitempty"`
	// InvitedAt is in Unix milliseconds, and tells one stay in a club from the next.
	InvitedAt int64 `json:"invited_at,omitempty"`
}

// NoteRevocation follows any change to an account that a restore must not undo.
func NoteRevocation(tx *events.Tx, id int64, lost ...LostPlace) error {
	r, found, err := events.One(tx, func(r *Revocation) []any {
		return []any{&r.Account, &r.Created, &r.Blocked, &r.Email, &r.Became, &r.Often}
	}, `SELECT id, created_at, blocked, coalesce(email, ''), coalesce(became, 0), mail FROM accounts WHERE id = ?`, id)
	if !found {
		return err
	}
	var noBrowsers, noDevices error
	r.Browsers, noBrowsers = events.All(tx, events.Column[string], `SELECT hex(hash) FROM tokens WHERE account = ?1 AND purpose = ?2
		UNION SELECT hex(browser) FROM browser_seats WHERE account = ?1`, id, Guest)
	r.Devices, noDevices = events.All(tx, events.Column[string], `SELECT hex(cookie) FROM push_subscriptions WHERE account = ?`, id)
	r.Lost = lost
	return errors.Join(noBrowsers, noDevices, r.keep(tx))
}

// NoteJoinLink follows a change of a table's join link.
func NoteJoinLink(tx *events.Tx, game string, changes int) error {
	return Revocation{Game: game, JoinLinkChanges: changes}.keep(tx)
}

// noteIfGuest is for a browser or a device that is given up. A restore ends everyone else's anyway.
func noteIfGuest(tx *events.Tx, id int64) error {
	if person, err := Lookup(tx, id); err != nil || !person.IsGuest() {
		return err
	}
	return NoteRevocation(tx, id)
}

// noteErasure must come before the account is deleted.
func noteErasure(tx *events.Tx, id int64) error {
	created, found, err := events.One(tx, events.Column[int64], `SELECT created_at FROM accounts WHERE id = ?`, id)
	if !found {
		return err
	}
	return Revocation{Account: id, Created: created, Erased: true}.keep(tx)
}

// keep writes the file once the command is on disk, and before it is answered.
func (r Revocation) keep(tx *events.Tx) error {
	// Until all is redone, an account's file knows better than the database does.
	if redoing, err := events.Setting(tx, redoAfter); err != nil || redoing != "" && r.Account != 0 && !r.Erased {
		return err
	}
	last, err := lastSerial(tx)
	r.Serial = max(last+1, tx.Now.UnixMilli())
	folder := filepath.Join(tx.Folder(), RevocationsFolder)
	tx.AfterCommit(func() {
		if err := r.write(folder); err != nil {
			slog.Error("a revocation could not be noted beside the database, so a restore would undo it", "error", err)
		}
	})
	return errors.Join(err, os.MkdirAll(folder, 0o700), tx.SetSetting(lastRevocation, strconv.FormatInt(r.Serial, 10)))
}

func lastSerial(r events.Reader) (int64, error) {
	serial, _, err := events.One(r, events.Column[int64], `SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?`, lastRevocation)
	return serial, err
}

// write replaces the file whole, so that no earlier address stays in it.
func (r Revocation) write(folder string) error {
	path := filepath.Join(folder, cmp.Or(r.Game, strconv.FormatInt(r.Account, 10))+".json")
	if earlier, err := readRevocation(path); err == nil && earlier.Created == r.Created && !r.Erased {
		lost := slices.Concat(earlier.Lost, r.Lost)
		r.Lost = lost[max(len(lost)-maxLostPlaces, 0):]
	}
	file, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(file).Encode(r), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func readRevocation(path string) (r Revocation, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("%s is damaged: %w; move it away to start without it", path, err)
	}
	return r, nil
}

// readRevocations returns all in a data folder, oldest first.
func readRevocations(dir string) (all []Revocation, _ error) {
	files, err := os.ReadDir(filepath.Join(dir, RevocationsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		r, err := readRevocation(filepath.Join(dir, RevocationsFolder, file.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b Revocation) int { return cmp.Compare(a.Serial, b.Serial) })
	return all, nil
}
