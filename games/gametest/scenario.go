package gametest

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
)

// Stage lets a scenario arrange and inspect one game's state in that game's
// own words.
type Stage interface {
	Set(key, value string) error
	Get(key string) (string, error)
}

type noStage struct{}

var errNoStage = errors.New(`"given" and "then" need a Stage`)

func (noStage) Set(_, _ string) error      { return errNoStage }
func (noStage) Get(string) (string, error) { return "", errNoStage }

// Scenarios runs every .txt file in files. A scenario starts with "= its
// title", and has one line for each of these:
//
//	players 3             before the deal; the default is the fewest
//	option rounds 1       before the deal
//	card LINE             before the deal: adds a line to the default deck file
//	refused: TEXT         the setup is refused with this text
//	given KEY: VALUE      arranges the table, through the Stage
//	order p1 wild lowest  gives a standing order
//	dice 1 6 6            scripts the next dice; all must be used
//	shuffle reverses      scripts the next shuffle; others keep the order
//	p1 plays MOVE         and then any standing orders answer
//	p1 can MOVE
//	p1 cannot MOVE
//	p1 times out          the stand-in plays until the game stops waiting for p1
//	bot p1: MOVE          what the bot would play
//	moves p1: MOVE, MOVE  all the legal moves
//	asked p1: TEXT        p1's prompt, as "Question [Label: note]", contains this
//	waiting p2            or "p2 out of turn", "p1 spent", "p1, p2"
//	result p1 by rounds   or "nobody by draw"
//	then KEY: VALUE       inspects the table, through the Stage
//	told p1: TEXT         p1's story since the last move contains this
//	untold p1: TEXT       and does not contain this
//	story p1: TEXT        is exactly this
//
// A story may also be the "spectator"'s. Unless dice are scripted before the
// deal, seat 1 goes first. stage may be nil if no line is a "given" or a "then".
func Scenarios[S any](t *testing.T, game games.Game, files fs.FS, stage func(*S) Stage) {
	t.Helper()
	for _, sc := range readScenarios(t, files) {
		t.Run(sc.title, func(t *testing.T) {
			p := newPerformance(game, func(pos games.Position) Stage {
				if stage == nil {
					return noStage{}
				}
				return stage(games.StateOf[S](pos))
			})
			for _, line := range sc.lines {
				if err := p.perform(line.text); err != nil {
					t.Fatalf("%s:%d: %s\n%v", sc.file, line.number, line.text, err)
				}
			}
			if err := p.finish(); err != nil {
				t.Fatalf("%s: %v", sc.file, err)
			}
		})
	}
}

// Pinned fails for each rule number in a document, such as TR-07 or TR-G15,
// that no scenario's title cites, and for each cited one that is not there.
func Pinned(t *testing.T, document, prefix string, files fs.FS) {
	t.Helper()
	number := regexp.MustCompile(regexp.QuoteMeta(prefix) + `-G?\d\d`)
	cited := map[string]bool{}
	for _, sc := range readScenarios(t, files) {
		for _, rule := range number.FindAllString(sc.title, -1) {
			cited[rule] = true
			if !strings.Contains(document, rule) {
				t.Errorf("%s cites %s, which the rules do not have", sc.file, rule)
			}
		}
	}
	rules := number.FindAllString(document, -1)
	if len(rules) == 0 {
		t.Errorf("the document has no %s rules", prefix)
	}
	for _, rule := range rules {
		if !cited[rule] {
			t.Errorf("no scenario cites %s", rule)
			cited[rule] = true
		}
	}
}

// Texts returns each scenario's lines, without its title and comments, for a
// game to check that they cover its cards.
func Texts(t *testing.T, files fs.FS) []string {
	t.Helper()
	var texts []string
	for _, sc := range readScenarios(t, files) {
		var text strings.Builder
		for _, line := range sc.lines {
			text.WriteString(line.text + "\n")
		}
		texts = append(texts, text.String())
	}
	return texts
}

type scenario struct {
	file, title string
	lines       []line
}

type line struct {
	number int
	text   string
}

func readScenarios(t *testing.T, files fs.FS) []scenario {
	t.Helper()
	names, err := fs.Glob(files, "*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no scenario files (%v)", err)
	}
	var all []scenario
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		first := len(all)
		for i, text := range strings.Split(string(text), "\n") {
			text = strings.Join(strings.Fields(text), " ")
			switch title, isTitle := strings.CutPrefix(text, "= "); {
			case text == "" || text[0] == '#':
			case isTitle:
				all = append(all, scenario{file: name, title: title})
			case len(all) == first:
				t.Fatalf("%s:%d: a scenario starts with \"= title\"", name, i+1)
			default:
				all[len(all)-1].lines = append(all[len(all)-1].lines, line{i + 1, text})
			}
		}
	}
	return all
}
