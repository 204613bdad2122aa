package months

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 1, "how many seeds to run")
	gameCount = flag.Int("games", 12, "how many games each seed starts")
)

const (
	day = 24 * time.Hour
	// spring is the time over which games start. It takes in both hemispheres' change of clocks.
	spring = 60 * day
	// lifetime is far more than any game needs, so one that reaches it is stuck.
	lifetime = 1500 * day
)

// tally counts what happened, to show that a run proves something.
type tally map[string]int

func (t tally) String() string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		lines = append(lines, fmt.Sprintf("%8d %s", t[name], name))
	}
	return "\n" + strings.Join(lines, "\n")
}

func (t tally) expect(test *testing.T, names ...string) {
	test.Helper()
	for _, name := range names {
		if t[name] == 0 {
			test.Errorf("the run had no %s", name)
		}
	}
}

func TestMonthsOfPlay(t *testing.T) {
	t.Parallel()
	total := tally{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		if !t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { newWorld(t, seed, total).run() }) {
			t.Fatalf("repeat it with: go test ./internal/tests/months -seed %d -games %d", seed, *gameCount)
		}
	}
	t.Log(total)
	if *firstSeed != 1 || *gameCount < 12 {
		return // another seed is not bound to meet everything
	}
	total.expect(t,
		"restores", "lost mails tried", "losses that outlived a restore",
		"trashed finished", "trashlords finished", "steps by api", "steps by link", "steps by mail", "steps by plan", "steps by timeout",
		"caretakers", "doubled requests", "doubled replies", "restarts", "outages", "relay faults", "mailbox faults",
		"guests who signed in", "mails scanned",
	)
}

func (w *world) run() {
	for number := range *gameCount {
		w.after(between(w.luck, 0, spring), func() { w.startGame(number) })
	}
	for len(w.tables) < *gameCount || len(w.unfinished()) > 0 {
		if w.now().Sub(start) > lifetime {
			stuck := w.unfinished()[0]
			w.fail(stuck, "it never ended, and waits for %+v", w.game(stuck).Play.Waits)
		}
		w.hour()
	}
	w.restart()
	w.checkOutbox()
	w.tally["days"] += int(w.now().Sub(start) / day)
}

// hour is one beat: a fault may begin, the sweep runs, people act, and mail goes out.
func (w *world) hour() {
	w.advance(time.Hour - mailDelay)
	w.misbehave()
	w.sweep()
	w.findNewTables()
	for _, t := range w.unfinished() {
		w.observe(t)
	}
	w.act()
	w.findNewTables()
	w.advance(mailDelay)
	healthy := w.deliver()
	for _, t := range w.unfinished() {
		w.observe(t)
		w.checkCalled(t, healthy)
		w.meddle(t)
	}
}
