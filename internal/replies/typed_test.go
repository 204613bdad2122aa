package replies

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/phrase"
)

// row is a line of a file like testdata/typed.tsv, which testdata/README.md describes.
type row struct{ id, game, when, typed, means, class string }

// outcome is how a row went, from best to worst.
type outcome int

const (
	right outcome = iota
	// asked is right after one yes or, for a trap, a question that was not needed.
	asked
	missed
	wrong
)

func (o outcome) String() string { return [...]string{"right", "asked", "missed", "WRONG"}[o] }

// Each row is read in a few real positions, and its worst outcome counts.
// TURNPOST_TEST_REPLIES names another file to measure.
func TestRepliesAsPeopleTypeThem(t *testing.T) {
	type aim struct{ plain, afterYes int }
	files := map[string]aim{"testdata/typed.tsv": {95, 99}, "testdata/more.tsv": {95, 98}, "testdata/learnt.tsv": {97, 99}, "testdata/hard.tsv": {85, 94}}
	if other := os.Getenv("TURNPOST_TEST_REPLIES"); other != "" {
		files = map[string]aim{other: {90, 97}}
	}
	for file, want := range files {
		t.Run(file, func(t *testing.T) {
			counts := map[string]*[wrong + 1]int{"play": {}, "none": {}}
			for _, r := range readRows(t, file) {
				worst, how := tryRow(t, r)
				if counts[r.class][worst]++; worst != right {
					t.Logf("%s %s (%s): %s", worst, r.id, r.class, how)
				}
			}
			plain, traps := counts["play"], counts["none"]
			all := plain[right] + plain[asked] + plain[missed] + plain[wrong]
			t.Logf("of %d plain replies, %.1f%% play and %.1f%% after one yes; %d replies play a wrong move; %d of %d traps get a question", all,
				100*float64(plain[right])/float64(all), 100*float64(plain[right]+plain[asked])/float64(all), plain[wrong]+traps[wrong],
				traps[asked], traps[right]+traps[asked]+traps[wrong])
			if 100*plain[right] < want.plain*all || 100*(plain[right]+plain[asked]) < want.afterYes*all || plain[wrong]+traps[wrong] > 0 {
				t.Errorf("the aim is %d%%, %d%% and none wrong", want.plain, want.afterYes)
			}
		})
	}
}

func readRows(t *testing.T, file string) (rows []row) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")[1:] {
		cells := strings.Split(line, "\t")
		if len(cells) != 6 || cells[5] != "play" && cells[5] != "none" {
			t.Fatalf("%q is no row", line)
		}
		rows = append(rows, row{cells[0], cells[1], cells[2], strings.ReplaceAll(cells[3], `\n`, "\n"), cells[4], cells[5]})
	}
	return rows
}

func tryRow(t *testing.T, r row) (worst outcome, how string) {
	cases := casesFor(t, r)
	if len(cases) == 0 {
		t.Errorf("%s: no position was found for %q", r.id, r.when)
		return missed, "not tried"
	}
	for _, c := range cases {
		first := c.scene.answer(c.typed, nil)
		got := missed
		switch {
		case len(first.done) > len(c.means) || !slices.Equal(first.done, c.means[:len(first.done)]):
			got = wrong
		case len(c.means) == 0 && first.proposal != nil:
			got = asked
		case len(first.done) == len(c.means):
			got = right
		case first.proposal != nil && slices.Equal(first.then.answer("yes", first.proposal).done, c.means[len(first.done):]):
			got = asked
		}
		if got > worst {
			worst, how = got, fmt.Sprintf("%q means %q, did %q, proposed %q", c.typed, c.means, first.done, first.proposal)
		}
	}
	return worst, how
}

// answered is what came of one reply.
type answered struct {
	// done has the moves, and the commands that change something.
	done     []string
	proposal []string
	then     scene
}

// answer reads a reply as the desk does, and plays it. A whole turn counts as the move that it starts with.
func (s scene) answer(typed string, proposal []string) answered {
	mail := phrase.Mail{Proposal: proposal, Invitation: s.position == nil, Commands: vocabulary(), Signature: players[:1]}
	now := s.now()
	if mail.Printed = now.Choices; s.position != nil {
		purposes := s.position.PurposesOf(now.View, nil, players)
		mail.Purposes = func() games.Purposes { return purposes }
	}
	a := answered{then: s}
	script := s.lexicon().Read(typed, mail)
	for step := script.Next(now); step.Kind != phrase.End; step = script.Next(now) {
		switch step.Kind {
		case phrase.Move:
			a.done, a.then = append(a.done, string(step.Choices[0].Move)), a.then.after(step.Choices[0].Move)
			if now = a.then.now(); a.then.position.Status().Turn != s.position.Status().Turn {
				now = phrase.Now{}
			}
		case phrase.Turn:
			a.done, now = append(a.done, string(step.Purpose.First)), phrase.Now{}
		case phrase.Run:
			if slices.ContainsFunc(commands, func(c command) bool { return c.Word == step.Word && c.Weight != phrase.Harmless }) {
				a.done = append(a.done, step.Word)
			}
		case phrase.Likely:
			if now = (phrase.Now{}); a.proposal == nil {
				a.proposal = step.Proposal
			}
		case phrase.Ambiguous, phrase.Illegal, phrase.Conditional, phrase.Unclear:
			now = phrase.Now{}
		case phrase.End, phrase.Explain, phrase.Refused:
		}
	}
	return a
}

// example is a row filled in for one position.
type example struct {
	scene scene
	typed string
	means []string
}

const positionsARow = 3

func casesFor(t *testing.T, r row) (cases []example) {
	fill := func(s scene, b bindings) example {
		means := strings.FieldsFunc(b.fill(r.means), func(c rune) bool { return c == ',' || c == ';' })
		for i := range means {
			means[i] = strings.TrimSpace(means[i])
		}
		return example{s, b.fill(r.typed), means}
	}
	if r.when == "invited" {
		return []example{fill(newScene(t, r.game, 0), bindings{})}
	}
	lastSeed := -1
	for s := range scenesOf(t, r.game) {
		if s.seed == lastSeed {
			continue
		}
		if b, fits := s.bind(strings.Split(r.when, " & ")); fits {
			if c := fill(s, b); s.canPlay(c.means) {
				cases, lastSeed = append(cases, c), s.seed
			}
		}
		if len(cases) == positionsARow || len(cases) > 0 && s.seed > usualGames {
			break
		}
	}
	return cases
}

// canPlay reports whether nothing, such as the cops, comes between some moves.
func (s scene) canPlay(moves []string) bool {
	turn := s.position.Status().Turn
	for _, move := range moves {
		if _, legal := (games.Prompt{Choices: s.now().Choices}).Find(games.Move(move)); !legal || s.position.Status().Turn != turn {
			return false
		}
		s = s.after(games.Move(move))
	}
	return true
}
