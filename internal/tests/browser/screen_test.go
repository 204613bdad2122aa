package browser

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// offScreen lists what a player whose turn it is would have to scroll for, or could not see for something over it.
func (b *tab) offScreen() []string {
	b.Helper()
	return eval[[]string](b, `(() => {
		scrollTo(0, 0);
		for (const motion of document.getAnimations()) motion.finish();
		const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => !e.closest("[popover]"));
		const dock = document.getElementById("prompt"), hand = all("#hand li");
		const shows = (e) => {
			const box = e.getBoundingClientRect(), floor = dock.contains(e) ? innerHeight : dock.getBoundingClientRect().top;
			return e.checkVisibility() && box.top >= 0 && box.bottom <= floor + 1 && box.left >= 0 && box.right <= innerWidth;
		};
		const whole = (e) => e.scrollWidth <= e.clientWidth + 1 && e.scrollHeight <= e.clientHeight + 2;
		return Object.entries({
			"whose turn it is": all("#status h1"),
			"the deadline": all("#status p").filter((e) => /By .*\d\d:\d\d|No time limit/.test(e.textContent) && whole(e.firstElementChild)),
			"all that the advised move says": all(".advised, .confirm").filter((e) => [...e.querySelectorAll("button > *")].every(whole)),
			"the latest news": all("#headline .cut"),
			"the players": all("#players, #players li"),
			"every card of the chain": all("#field, .chain li"),
			"the field": all("#field, #field button"),
			"my hand": all("#hand").concat(hand[0]?.closest(".hand") ? hand.slice(0, 5) : hand),
			"the question": all("#question"),
			"the moves": all("#prompt button").filter((e) => !e.matches(".advised > .purpose")),
			"the advised move": all(".advised > button, .confirm").filter((e) => e.checkVisibility()),
		}).filter(([, found]) => !found.length || !found.every(shows)).map(([name]) => name);
	})()`)
}

func TestEveryTurnOfAGameFitsOneScreen(t *testing.T) {
	t.Parallel()
	for _, table := range []setup{
		{game: "trashed", bots: 1, options: map[string]string{"rounds": "1"}},
		{game: "trashed", bots: 3, options: map[string]string{"rounds": "2"}},
		{game: "trashlords", bots: 2},
		{game: "trashlords", bots: 4, options: bothExtraVenues},
	} {
		t.Run(fmt.Sprint(table.game, table.bots+1), func(t *testing.T) {
			w := newWorld(t)
			table.people = w.players("Ann")
			g, seen := w.deal(table), 0
			b := w.tab(phone).as(table.people[0])
			screens := []screen{desktop, {"tablet", 1024, 720, false}, smallPhone, phone}
			g.reaches(func(now testkit.Game) bool {
				if !myTurn(now) {
					return false
				}
				b.open(g.path)
				// Going back and forth starts each look at the size that the last one ended on.
				slices.Reverse(screens)
				for _, s := range screens {
					if lost := b.resize(s).offScreen(); len(lost) > 0 {
						t.Errorf("%q on a %s lacks %q", now.Prompt.Question, s.name, lost)
					}
				}
				seen++
				return seen == 40
			})
			if t.Log(seen, "prompts"); seen < 5 {
				t.Errorf("only %d prompts were looked at", seen)
			}
		})
	}
}

func TestOnAShortScreenTheAdvisedTurnSaysWhatItDoesBeforeItPlays(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann")
	g := w.find(setup{game: "trashlords", people: people, bots: 2}, offers("skitch"))
	before := people[0].Game(g.id).Step
	b := w.tab(smallPhone).as(people[0]).open(g.path)
	b.click(first(".advised > .brief")).sees("#purpose-A:popover-open", "and end").click(first("#purpose-A h2"))
	if people[0].Game(g.id).Step != before {
		t.Fatal("the first tap played")
	}
	if b.submit(b.pointAt(first("#purpose-A [name=purpose]"))); people[0].Game(g.id).Step == before {
		t.Error("the second tap played nothing")
	}
}

func TestTheWayToWinIsWholeOnATinyScreen(t *testing.T) {
	_, b := newWorld(t).againstBots("trashlords", 2, offers("skitch"))
	b.resize(screen{"tiny", 320, 568, true}).sees(".goal", "snax, smokes, dope and booze")
	b.check(first(".goal > :last-child") + ".getBoundingClientRect().bottom <= " + first("#prompt") + ".getBoundingClientRect().top")
}

func TestTheFullestTablesFitOneScreen(t *testing.T) {
	w := newWorld(t)
	people := w.players(fiveNames[:2]...)
	b := w.tab(phone).as(people[0])
	lords := setup{game: "trashlords", people: people, bots: 3, options: bothExtraVenues}
	for _, full := range []struct {
		name   string
		table  setup
		wanted moment
		shows  string
	}{
		{"a hand of five", lords, handOfFive, ".hand > li:nth-child(5)"},
		{"a fight", lords, inAFight, "#field > .fight"},
		{"a long chain", setup{game: "trashed", people: people, bots: 2}, longChain, ".chain li:nth-child(6)"},
	} {
		b.open(w.find(full.table, full.wanted).path).check(first(full.shows))
		for _, s := range []screen{desktop, smallPhone, phone} {
			if lost := b.resize(s).offScreen(); len(lost) > 0 {
				t.Errorf("%s on a %s screen lacks %q", full.name, s.name, lost)
			}
		}
	}
}

func TestTheEndOfAFullTableFitsTheSmallestPhone(t *testing.T) {
	w := newWorld(t)
	people := w.players("Bartholomew Featherstonehaugh", "Wilhelmina Cholmondeley", "Maximiliana Ravenscroft", "Christabella Montgomery")
	b := w.tab(smallPhone)
	for _, table := range []setup{
		{game: "trashed", people: people, options: map[string]string{"rounds": "1"}},
		{game: "trashlords", people: people, bots: 1, options: bothExtraVenues},
	} {
		g := w.find(table, over)
		for _, viewer := range people[:2] {
			b.as(viewer).open(g.path)
			if below := eval[float64](b, first("#rest .row")+".getBoundingClientRect().bottom - innerHeight"); below > 0 {
				t.Errorf("at %q in %s the last buttons are %.0f pixels too low", b.text("h1"), table.game, below)
			}
		}
	}
}

func TestATapBesideASheetClosesItAndPlaysNothing(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann")
	g := w.find(setup{game: "trashlords", people: people, bots: 2}, offers("skitch"))
	before := people[0].Game(g.id).Step
	b := w.tab(phone).scripts(false).as(people[0]).open(g.path)
	venue := eval[struct{ X, Y float64 }](b, aim+"("+first(".venue[name=move]")+")")
	b.reveal(first("#lord-sheet p"))
	run(b, chromedp.TapXY(venue.X, venue.Y))
	b.until("!"+first(":popover-open")).fill("#text", "just looking").press("Send")
	if now := people[0].Game(g.id).Step; now != before {
		t.Errorf("the tap played on from step %d to %d", before, now)
	}
}

func TestAxeFindsNothingSeriousOnASheet(t *testing.T) {
	w := newWorld(t)
	axe := needAxe(t)
	people := w.players("Ann")
	b := w.tab(phone).as(people[0]).open(w.find(setup{game: "trashlords", people: people, bots: 2}, lateGame).path)
	for i, sheet := range []string{"#hand li > .sheet", "#sheet-p2", "#venue-sheet", "#goal-sheet", "#more"} {
		b.prefer("color-scheme", []string{"light", "dark"}[i%2]).reveal(first(sheet))
		for _, finding := range b.serious(axe) {
			t.Errorf("%s: %s", sheet, finding)
		}
		b.keys(kb.Escape).until("!" + first(":popover-open"))
	}
}
