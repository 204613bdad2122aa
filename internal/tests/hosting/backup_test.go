//go:build unix

package hosting

import (
	"archive/zip"
	"database/sql"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestABackupUnderLoadRestoresElsewhereAndMailsNewLinks(t *testing.T) {
	t.Parallel()
	h, inbox := newHost(t), newInbox(t)
	p, tokens := newPromises(h)
	s := h.serve("--smtp", inbox.URL, "--rate-limits", "off")
	s.client(tokens[1]).Join(s.client(tokens[0]).Create(againstBo).ID)
	called := nextOfKind(inbox, "turn")

	wait := p.load(s, tokens)
	p.mu.Lock()
	before := promises{moves: maps.Clone(p.moves)}
	p.mu.Unlock()
	file := filepath.Join(t.TempDir(), "backup.zip")
	h.contains(h.run("backup", file), "keep it private")
	s.kill()
	wait()
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	h.refused("already there", "backup", file)
	h.refused("cannot write in", "backup", filepath.Join(file+".missing", "backup.zip"))

	elsewhere := newHost(t)
	elsewhere.refused("name the data folder", "backup", file+"2")
	h.contains(elsewhere.run("restore", file), "Games restored")
	elsewhere.run("verify")
	// A token that is made before the first start must outlast it.
	token, newInbox := elsewhere.run("token", "ann@example.org"), newInbox(t)
	restored := elsewhere.serve("--smtp", newInbox.URL)
	before.checkMoves(restored.client(token))
	restored.get(called.Link()).Expect(http.StatusNotFound)
	again := nextOfKind(newInbox, "turn")
	for again.GetHeader("X-Turnpost-Game") != called.GetHeader("X-Turnpost-Game") {
		again = nextOfKind(newInbox, "turn")
	}
	testkit.NewBrowser(t).Open(again.Link()).Play("draw").Expect(http.StatusOK)
}

// zipped packs pairs of name and content.
func zipped(h host, pairs ...string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(pairs); i += 2 {
		entry, err := archive.Create(pairs[i])
		h.must(err)
		_, err = io.WriteString(entry, pairs[i+1])
		h.must(err)
	}
	h.must(archive.Close())
	return packed.String()
}

// altered is a database after a statement.
func altered(h host, database, statement string) string {
	path := h.write(database)
	db, err := sql.Open("sqlite", path)
	h.must(err)
	_, err = db.ExecContext(h.Context(), statement)
	h.must(err)
	h.must(db.Close())
	return h.read(path)
}

func TestRestoreRefusesABadFileAndChangesNothing(t *testing.T) {
	t.Parallel()
	h, file := newHost(t), filepath.Join(t.TempDir(), "backup.zip")
	s := h.serve()
	s.player("ann").Create(againstBot)
	s.stop(os.Interrupt)
	h.run("backup", file)
	good := h.read(file)
	archive, err := zip.NewReader(strings.NewReader(good), int64(len(good)))
	h.must(err)
	packed, err := fs.ReadFile(archive, "turnpost.db")
	h.must(err)
	db, key, half := string(packed), h.read(filepath.Join(h.dir, "secret.key")), len(good)/2
	with := func(db string) string { return zipped(h, "turnpost.db", db, "secret.key", key) }

	untouched := h.read(h.database())
	for name, bad := range map[string]struct{ content, why string }{
		"empty":           {"", "not a zip file"},
		"cut":             {good[:half], "cut short"},
		"one byte off":    {good[:half] + string([]byte{^good[half]}) + good[half+1:], "damaged"},
		"a bare database": {db, "not a zip file"},
		"another zip":     {zipped(h, "photo.jpg", "x"), `not from "turnpost backup"`},
		"no key":          {zipped(h, "turnpost.db", db), "no secret.key"},
		"a bad key":       {zipped(h, "turnpost.db", db, "secret.key", "x"), "secret.key is damaged"},
		"an empty one":    {with(""), "not a Turnpost database"},
		"not SQLite":      {with(strings.Repeat("x", 9000)), "not a database"},
		"another app's":   {with(altered(h, "", `CREATE TABLE recipes (name)`)), "not a Turnpost database"},
		"a newer one":     {with(altered(h, db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)), "newer Turnpost"},
		"a wiped page":    {with(db[:4*4096] + string(make([]byte, 4096)) + db[5*4096:]), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			h := host{T: t, dir: h.dir}
			h.refused(bad.why, "restore", "--replace", h.write(bad.content))
			if left, _ := os.ReadDir(h.dir); len(left) != 4 || h.read(h.database()) != untouched {
				t.Errorf("the folder changed: %v", left)
			}
		})
	}
	h.refused("no such file", "restore", file+".missing")
}

func TestRestoreNeverOverwrites(t *testing.T) {
	t.Parallel()
	h, file := newHost(t), filepath.Join(t.TempDir(), "backup.zip")
	s := h.serve()
	ann := s.player("ann")
	h.run("backup", file)
	later := ann.Create(againstBot)
	h.refused("already serving", "restore", "--replace", file)
	s.kill() // so that the later game is in the write-ahead log alone
	h.refused("already has data", "restore", file)

	h.contains(h.run("restore", "--replace", file), "is now in", ": 0")
	if status, _ := h.serve().player("ann").Call(http.MethodGet, "/games/"+later.ID, ""); status != http.StatusNotFound {
		t.Errorf("a game from after the backup answers %d", status)
	}
	aside, _ := filepath.Glob(filepath.Join(h.dir, "replaced-*"))
	if len(aside) != 1 {
		t.Fatal(aside)
	}
	host{T: t, dir: aside[0]}.serve().client(ann.Token).Game(later.ID)
}
