package accounts

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
)

const (
	// RestoredSetting marks a database that has come from a backup with its [Loss], until [FinishRestore] has run.
	RestoredSetting = "restored"
	// LinksLostSetting holds a [Loss], until the players have been sent new links.
	LinksLostSetting = "links_lost"
	// linksRenewedSetting is when that was last done, in Unix milliseconds.
	linksRenewedSetting = "links_renewed_at"
	// redoAfter is the last revocation that a backup knew of, until [RevocationsRedone].
	redoAfter = "redo_revocations_after"
	// erasSetting has a random word for each restore that was [RestoredAlone], oldest first.
	erasSetting = "eras"
)

// Loss is why every link of a site has stopped working.
type Loss string

// The losses.
const (
	Restored Loss = "restore"
	// RestoredAlone means that the site's [RevocationsFolder] was lost too.
	RestoredAlone Loss = "restore-alone"
	KeyReplaced   Loss = "key"
)

// FinishRestore ends every way into an account or a seat, if the data has just been restored.
// A backup cannot know which of them were made or used up after it was taken. Only guests keep
// their browsers, since they have no other way back: [RevocationsToRedo] has those that were revoked.
func FinishRestore(tx *events.Tx) error {
	marked, err := events.Setting(tx, RestoredSetting)
	if marked == "" {
		return err
	}
	loss, noEra := beginEra(tx, Loss(marked))
	known, noSerial := lastSerial(tx)
	const guests = `(SELECT id FROM accounts WHERE email IS NULL)`
	return errors.Join(noEra, noSerial,
		// The next epoch or account id may have been used in the lost time, and is then in
		// links that were mailed. So they leap by a random amount.
		tx.Exec(`UPDATE accounts SET link_epoch = link_epoch + 1000000 + abs(random() % 1000000000),
			stamp_epoch = stamp_epoch + 1000000 + abs(random() % 1000000000)`),
		tx.Exec(`INSERT INTO sqlite_sequence SELECT 'accounts', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'accounts')`),
		tx.Exec(`UPDATE sqlite_sequence SET seq = seq + 1000000 + abs(random() % 1000000000) WHERE name = 'accounts'`),
		// Mail that waited may have gone in the lost time, and is new mail now.
		tx.Exec(`UPDATE outbox SET message_id = lower(hex(randomblob(13))) WHERE channel = 'mail' AND state <> 'sent'`),
		tx.Exec(`DELETE FROM tokens WHERE purpose <> ? OR account NOT IN `+guests, Guest),
		tx.Exec(`DELETE FROM browser_seats WHERE account NOT IN `+guests),
		tx.Exec(`DELETE FROM sign_ins`),
		tx.Exec(`UPDATE kept_decks SET secret = '' WHERE secret <> ''`),
		tx.Exec(`DELETE FROM mandates`),
		tx.Exec(`DELETE FROM aliases`),
		tx.Exec(`DELETE FROM webhooks`),
		tx.Exec(`DELETE FROM shares`),
		tx.Exec(`DELETE FROM push_subscriptions WHERE ? OR account NOT IN `+guests, loss == RestoredAlone),
		tx.Exec(`INSERT OR IGNORE INTO settings (name, value) VALUES (?, ?)`, redoAfter, strconv.FormatInt(known, 10)),
		tx.SetSetting(RestoredSetting, ""),
		tx.SetSetting(LinksLostSetting, string(loss)))
}

// beginEra ends the tables' links if the record of revocations does not reach back to the backup.
// The record then begins anew, and names the era, so that it is not trusted for an earlier backup either.
func beginEra(tx *events.Tx, loss Loss) (Loss, error) {
	folder := filepath.Join(tx.Folder(), RevocationsFolder)
	path := filepath.Join(folder, "since")
	since, _ := os.ReadFile(path) // a record that was never lost has none
	eras, err := events.Setting(tx, erasSetting)
	if err != nil || loss != RestoredAlone && strings.Contains(eras, string(since)) {
		return loss, err
	}
	era := NewSecret()
	return RestoredAlone, errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(path, []byte(era), 0o600), tx.SetSetting(erasSetting, eras+" "+era))
}

// AfterRestores is the key with which a database signs its tables' links: a restore
// that cannot tell which of them were changed ends them all.
func (k Key) AfterRestores(r events.Reader) (Key, error) {
	eras, err := events.Setting(r, erasSetting)
	k.eras = strings.Fields(eras)
	return k, err
}

// RevocationsToRedo lists what was taken from a restored database's accounts and tables after its backup, and
// reports whether [RevocationsRedone] is awaited. A former self comes last, with its person's address and wish for mail.
func RevocationsToRedo(r events.Reader, dir string) (redo []Revocation, awaited bool, _ error) {
	text, err := events.Setting(r, redoAfter)
	if text == "" {
		return nil, false, err
	}
	known, badSerial := strconv.ParseInt(text, 10, 64)
	all, err := readRevocations(dir)
	if err := errors.Join(badSerial, err); err != nil {
		return nil, true, err
	}
	byAccount := map[int64]Revocation{}
	for _, revoked := range all {
		byAccount[revoked.Account] = revoked
	}
	var formerSelves []Revocation
	for _, revoked := range all {
		created, found, err := events.One(r, events.Column[int64], `SELECT created_at FROM accounts WHERE id = ?`, revoked.Account)
		switch {
		case err != nil:
			return nil, true, err
		case revoked.Serial <= known:
		case revoked.Game != "":
			redo = append(redo, revoked)
		case !found || created != revoked.Created:
		case revoked.Became == 0:
			redo = append(redo, revoked)
		default:
			// A guest can become another, who then becomes someone with an address.
			person := byAccount[cmp.Or(byAccount[revoked.Became].Became, revoked.Became)]
			revoked.Email, revoked.Often = person.Email, cmp.Or(person.Often, revoked.Often)
			formerSelves = append(formerSelves, revoked)
		}
	}
	return slices.Concat(redo, formerSelves), true, nil
}

// MissedRevocations lists the erasures and blocks that the folder has and the database lacks. It comes to
// that when the folder is found only after a restore, or when an older version has done the restoring.
// Nothing else is listed, since people may have made newer choices meanwhile.
func MissedRevocations(r events.Reader, dir string) (missed []Revocation, _ error) {
	all, err := readRevocations(dir)
	if err != nil {
		return nil, err
	}
	for _, revoked := range all {
		if !revoked.Erased && !revoked.Blocked {
			continue
		}
		blocked, found, err := events.One(r, events.Column[bool], `SELECT blocked FROM accounts WHERE id = ? AND created_at = ?`, revoked.Account, revoked.Created)
		if err != nil {
			return nil, err
		}
		if found && (revoked.Erased || !blocked) {
			missed = append(missed, revoked)
		}
	}
	return missed, nil
}

// EndOtherBrowsers ends the account's browsers and devices that it did not have by then.
func (r Revocation) EndOtherBrowsers(tx *events.Tx) error {
	browsers, _ := json.Marshal(r.Browsers) // strings always can be
	devices, _ := json.Marshal(r.Devices)
	const among = ` NOT IN (SELECT value FROM json_each(?) WHERE value IS NOT NULL)`
	return errors.Join(
		tx.Exec(`DELETE FROM tokens WHERE account = ? AND purpose = ? AND hex(hash)`+among, r.Account, Guest, string(browsers)),
		tx.Exec(`DELETE FROM browser_seats WHERE account = ? AND hex(browser)`+among, r.Account, string(browsers)),
		tx.Exec(`DELETE FROM push_subscriptions WHERE account = ? AND hex(cookie)`+among, r.Account, string(devices)))
}

// RevocationsRedone notes that the database now knows of these.
func RevocationsRedone(tx *events.Tx, redone []Revocation) error {
	known, err := lastSerial(tx)
	for _, revoked := range redone {
		known = max(known, revoked.Serial)
	}
	return errors.Join(err, tx.SetSetting(lastRevocation, strconv.FormatInt(known, 10)), tx.Exec(`DELETE FROM settings WHERE name = ?`, redoAfter))
}

// LinksRenewed notes that the players have been sent new links.
func LinksRenewed(tx *events.Tx) error {
	return errors.Join(tx.SetSetting(LinksLostSetting, ""), tx.SetSetting(linksRenewedSetting, strconv.FormatInt(tx.Now.UnixMilli(), 10)))
}

// LinksLastLost is the time of the latest [LinksRenewed], or the zero time.
func LinksLastLost(r events.Reader) (time.Time, error) {
	at, _, err := events.One(r, func(t *time.Time) []any { return []any{events.Time(t)} },
		`SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?`, linksRenewedSetting)
	return at, err
}
