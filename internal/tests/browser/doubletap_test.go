package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// at stops the page's clock at a number of milliseconds.
func (b *tab) at(ms int) *tab {
	b.Helper()
	return b.script(fmt.Sprintf(`performance.now = () => %d;
		Object.defineProperty(Event.prototype, "timeStamp", { get: performance.now, configurable: true }); null`, ms))
}

// tapOn is a tap on an element as if it lay at x, so that no test leans on what a layout puts under the finger.
func tapOn(element string, x int) string {
	return fmt.Sprintf(`%s.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: %d, clientY: 500 }))`, element, x)
}

// taps waits for the answer to a tap, if it sends anything.
func (b *tab) taps(element string) *tab {
	b.Helper()
	return b.script(tapOn(element, 100)).answered()
}

func (b *tab) answered() *tab {
	b.Helper()
	return b.until(`!document.body.classList.contains("sending")`)
}

// plays demands that the game moves on, or else that it does not and the page says why.
func (b *tab) plays(g game, wanted bool, act func()) {
	b.Helper()
	before := g.people[0].Game(g.id).Step
	act()
	b.answered()
	if played := g.people[0].Game(g.id).Step != before; played != wanted {
		b.Fatalf("played is %t, on: %s", played, b.text("#screen"))
	}
	b.check(fmt.Sprint("Boolean(", first("#passed-over:popover-open"), ") === ", !wanted))
}

func (w *world) againstBots(name string, bots int, wanted moment) (game, *tab) {
	w.Helper()
	people := w.players("Ann")
	g := w.find(setup{game: name, people: people, bots: bots}, wanted)
	return g, w.tab(phone).as(people[0]).open(g.path).at(0)
}

var wholeTurn = first(".advised > [name=purpose]")

func TestADoubleTapPlaysOnce(t *testing.T) {
	g, b := newWorld(t).againstBots("trashed", 1, offers("draw"))
	b.resize(desktop).plays(g, true, func() { b.submit(b.pointAt(wholeTurn)) })
	at := eval[struct{ X, Y float64 }](b, aim+"("+first(".advised button")+")")
	b.at(9000).plays(g, false, func() { run(b, chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2))) })
}

func TestASlowDoubleTapPlaysOneTurn(t *testing.T) {
	t.Parallel()
	for _, gap := range []int{150, 600, 1400} {
		t.Run(fmt.Sprint(gap), func(t *testing.T) {
			g, b := newWorld(t).againstBots("trashed", 1, offers("draw"))
			at := eval[struct{ X, Y float64 }](b, aim+"("+wholeTurn+")")
			tap := func() { run(b, chromedp.MouseClickXY(at.X, at.Y)) }
			b.plays(g, true, tap)
			b.at(gap).plays(g, false, tap)
			b.sees("#announce", "Tap again").at(gap+600).plays(g, true, tap)
		})
	}
}

func TestAMoveThatOpensUnderTheFingerWaitsForAnotherTap(t *testing.T) {
	t.Parallel()
	for sheet, move := range map[string]string{"more": "#more [name=move]", "purpose-B": "#purpose-B [name=purpose]"} {
		t.Run(sheet, func(t *testing.T) {
			g, b := newWorld(t).againstBots("trashlords", 2, offers("dig"))
			b.taps(first("[popovertarget="+sheet+"]:not([popovertargetaction])")).at(700).plays(g, false, func() { b.taps(first(move)) })
			b.check(first("#"+sheet+":popover-open")).at(1300).plays(g, true, func() { b.taps(first(move)) })
		})
	}
}

func TestASlowAnswerDoesNotLetTheSecondTapThrough(t *testing.T) {
	g, b := newWorld(t).againstBots("trashed", 1, offers("draw"))
	b.script(tapOn(wholeTurn, 100) + "; performance.now = () => 3000; null").answered()
	b.at(3500).plays(g, false, func() { b.taps(first(".advised button")) })
}

func TestADoubleTapOnALinkPlaysNothingOnTheTableThatItLoads(t *testing.T) {
	g, b := newWorld(t).againstBots("trashed", 1, offers("draw"))
	b.at(1).script(tapOn(labelled("Suggest a move"), 100)).until(first(".confirm") + ` && document.readyState === "complete"`)
	b.at(1).plays(g, false, func() { b.taps(first(".confirm button")) })
}

func TestADeliberatePlayerIsNotHeldBack(t *testing.T) {
	t.Parallel()
	advised := first(".advised button")
	for name, again := range map[string]func(*tab){
		"after a look": func(b *tab) { b.at(1600).taps(advised) },
		"elsewhere":    func(b *tab) { b.at(200).script(tapOn(advised, 200)) },
		"by keyboard":  func(b *tab) { b.at(200).script(advised + ".focus()").submit(chromedp.KeyEvent(kb.Enter)) },
	} {
		t.Run(name, func(t *testing.T) {
			g, b := newWorld(t).againstBots("trashed", 1, offers("draw"))
			b.taps(wholeTurn).plays(g, true, func() { again(b) })
		})
	}
}

func TestAPlayerCanDigTwiceInOnePlace(t *testing.T) {
	w := newWorld(t)
	people, dig := w.players("Ann"), moveButton("dig")
	b := w.tab(phone).as(people[0])
	// A dig may bring the cops or a question, so look for one that does not.
	for range 40 {
		g := w.find(setup{game: "trashlords", people: people, bots: 2}, offers("dig"))
		turn := first("#table") + ".dataset.turn"
		before := eval[string](b.open(g.path).at(0).taps(first("h1")), turn)
		b.at(2000).plays(g, true, func() { b.taps(dig) })
		if offers("dig")(people[0].Game(g.id)) && eval[string](b, turn) == before {
			b.at(2200).plays(g, false, func() { b.taps(dig) })
			b.at(2800).plays(g, true, func() { b.taps(dig) })
			return
		}
	}
	t.Fatal("no game allowed a second dig")
}
