package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/turnpost/turnpost/"

// mayImport is the table in docs/architecture.md. A folder covers those below it that have no line.
var mayImport = map[string][]string{
	"migrations":    {},
	"events":        {"migrations"},
	"games":         {"games"},
	"games/catalog": {"games", "templates"},
	"projections":   {"events", "migrations", "games"},
	"templates":     {"projections", "games", "internal/clubs", "internal/decks", "internal/simulate", "internal/trials"},
	"notify":        {"events", "projections", "templates", "games", "internal/accounts", "internal/clubs", "internal/roster", "internal/mailid", "internal/mailread", "internal/webhook", "internal/relay", "internal/mailfault", "internal/push"},
	"web": {
		"events", "projections", "templates", "games", "notify", "internal/accounts", "internal/archive", "internal/roster", "internal/clubs", "internal/seating",
		"internal/workbook", "internal/decks", "internal/intake", "internal/monitor", "internal/review", "internal/trials", "internal/referee", "internal/refusal", "internal/webhook", "internal/push",
	},
	"internal/clock":       {},
	"internal/phrase":      {"games"},
	"internal/mailid":      {"events", "internal/accounts"},
	"internal/mailread":    {"internal/mailfault"},
	"internal/intake":      {"internal/oauth"},
	"internal/webhook":     {},
	"internal/mailfault":   {},
	"internal/relay":       {"internal/mailfault", "internal/oauth"},
	"internal/certificate": {},
	"internal/push":        {"internal/webhook"},
	"internal/oauth":       {},
	"internal/replies": {
		"events", "projections", "games", "notify", "internal/accounts", "internal/intake", "internal/mailread",
		"internal/phrase", "internal/mailid", "internal/mailfault", "internal/probe", "internal/clubs", "internal/referee", "internal/refusal",
	},
	"internal/refusal":    {},
	"internal/accounts":   {"events", "internal/refusal"},
	"internal/referee":    {"events", "projections", "games", "notify", "internal/accounts", "internal/bots", "internal/clubs", "internal/seating", "internal/clock", "internal/limits", "internal/live", "internal/phrase", "internal/refusal"},
	"internal/seating":    {},
	"internal/clubs":      {"events", "projections", "games", "internal/accounts", "internal/refusal", "internal/seating"},
	"internal/decks":      {"events", "games", "internal/accounts", "internal/refusal"},
	"internal/roster":     {"events", "projections", "games", "internal/accounts"},
	"internal/limits":     {"internal/refusal"},
	"internal/live":       {"internal/refusal"},
	"internal/jobs":       {"events", "projections", "internal/accounts", "internal/backup", "internal/decks", "internal/referee"},
	"internal/backup":     {"events", "internal/accounts"},
	"internal/monitor":    {"events", "projections", "internal/accounts", "internal/backup", "internal/jobs"},
	"internal/archive":    {"events", "projections", "games"},
	"internal/review":     {"events", "projections", "games", "internal/background"},
	"internal/background": {"internal/refusal"},
	"internal/trials":     {"events", "games", "internal/background", "internal/decks", "internal/limits", "internal/refusal", "internal/simulate"},
	"internal/simulate":   {"games", "internal/bots"},
	"internal/bots":       {"games"},
	"internal/workbook":   {"games"},
	"internal/service":    {"events", "projections", "games", "notify", "templates", "web", "internal"},
	"internal/tests":      {"events", "projections", "games", "notify", "internal"},
	"internal/probe":      {"events", "internal/accounts", "internal/mailfault", "internal/mailread"},
	"internal/doctor":     {"events", "notify", "web", "internal"},
	"cmd":                 {"events", "migrations", "projections", "games", "notify", "templates", "internal"},
}

// pure is all that a game may import: no I/O, no clock, no global randomness.
var pure = []string{
	"bytes", "cmp", "crypto/hmac", "crypto/sha256", "embed", "encoding", "errors", "fmt", "iter", "maps", "math",
	"reflect", "regexp", "slices", "strconv", "strings", "unicode", "golang.org/x/text",
	"github.com/goccy/go-json", "github.com/hbollon/go-edlib",
}

// gametest also reads scenarios and seeds its own random players.
var forGametest = []string{"io/fs", "testing"}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

func TestImportDirections(t *testing.T) {
	t.Parallel()
	root, checked := os.DirFS("../../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if checked++; !allowed(path.Dir(name), imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
		if within(name, "games") && strings.Contains(string(source), "fmt.Print") {
			t.Errorf("%s prints", name)
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func allowed(folder, imported string) bool {
	ours, isOurs := strings.CutPrefix(imported, module)
	switch {
	case isOurs:
		for room := folder; room != "."; room = path.Dir(room) {
			if others, listed := mayImport[room]; listed {
				return within(ours, room) || within(ours, others...)
			}
		}
		return false
	case within(folder, "games") && within(imported, "math/rand"):
		return folder == "games/gametest"
	case within(folder, "games"):
		return within(imported, pure...) || folder == "games/gametest" && within(imported, forGametest...)
	case within(imported, "github.com/labstack"):
		return within(folder, "web")
	case within(imported, "modernc.org/sqlite"):
		return within(folder, "events")
	}
	return true
}
