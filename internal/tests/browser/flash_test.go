package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAFlashCanBeClosedAndCoversNoWayBack(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(myTurn)
	b := w.tab(phone).as(ann).open(g.path).unfold("Your private notes", "#notes").fill("#notes", "a 4").press("Save my notes")
	b.script("scrollTo(0, 9999)").click(labelled("Your move")).click(first("main > .flash")).until("!" + first("main > .flash"))
}

func TestADecksWarningsShowWholeUntilClosedAndCoverNothing(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo")
	g := w.find(setup{game: "trashlords", people: people, bots: 1}, myTurn)
	address := g.path + "?notice=deck"
	warnings := address + strings.Repeat("\nRow 35 has no copies in any deck, so it was left out.", 12)
	b := w.tab(phone).as(people[0]).open(g.path)
	b.script(fmt.Sprintf(`document.cookie = "turnpost_warnings=" + btoa(%s).replaceAll("=", "").replaceAll("/", "_").replaceAll("+", "-") + "; path=/"`, quoted(warnings)))
	flash := first("main > .flash")
	b.open(address).sees(".flash", "Row 35").check(flash + ".scrollHeight <= " + flash + ".clientHeight")
	g.say(people[1], "nice deck")
	b.sees("#talk", "nice deck").sees(".flash", "Row 35")
	b.script(first("#screen") + ".scrollIntoView()").check(flash + ".getBoundingClientRect().bottom <= " + first("#status") + ".getBoundingClientRect().top")
	b.keys(kb.Escape).until("!" + flash)
	if lost := b.offScreen(); len(lost) > 0 {
		t.Errorf("the screen lacks %q", lost)
	}
}
