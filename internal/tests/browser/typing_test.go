package browser

import (
	"fmt"
	"testing"
)

func (b *tab) unfold(words, field string) *tab {
	b.Helper()
	return b.click(labelled(words)).until(first(field) + ".checkVisibility()")
}

func (b *tab) holds(field, text string) *tab {
	b.Helper()
	return b.check(first(field) + ".value === " + quoted(text))
}

func TestNotesAndChatOutliveMyMoveAndAVisitToAnotherPage(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(offers("draw"))
	b := w.tab(phone).as(ann).open(g.path).script("window.samePage = true")
	b.unfold("Your private notes", "#notes").fill("#notes", "he needs a 4").fill("#text", "good lu")
	b.play("draw").check("window.samePage && "+first("#noting")+".open").holds("#notes", "he needs a 4").holds("#text", "good lu")

	b.press("Standing orders").press("Back to the table").holds("#notes", "he needs a 4").holds("#text", "good lu")
	b.press("Save my notes").holds("#text", "good lu").press("Send").sees(".talk", "good lu").holds("#text", "")
	b.open(g.path).holds("#notes", "he needs a 4").holds("#text", "")
}

func TestAHalfTypedPlanOutlivesTheTurnComing(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).unfold("Plan your next turn", "#plan").fill("#plan", "dra")
	g.playTo(myTurn)
	b.sees("h1", "Your turn").sees(".unsent", "not sent").keys("w").holds("#plan", "draw")
	g.playTo(theirTurn)
	b.until(first("#planning #plan")).holds("#plan", "draw").check("!" + first(".unsent"))
}

func TestScrolledChatStaysWhereItWas(t *testing.T) {
	w := newWorld(t)
	g, ann, bo := w.duel(theirTurn)
	for i := range 20 {
		g.say(bo, fmt.Sprint("line ", i))
	}
	b := w.tab(phone).as(ann).open(g.path).script(first("#chat") + ".scrollIntoView();" + first("#said") + ".scrollTop = -300")
	place := "Math.round(" + first("#remark-12") + ".getBoundingClientRect().top)"
	before := eval[int](b, place)
	g.say(bo, "one more")
	g.playTo(myTurn)
	b.sees("#talk", "one more").sees("h1", "Your turn").check(fmt.Sprintf("Math.abs(%s - %d) <= 1", place, before))
	b.check(first("#status") + ".getBoundingClientRect().bottom < 0").click(labelled("Your move")).until("scrollY === 0")
}

func TestALostConnectionShowsAndLosesNothing(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).fill("#text", "in a tunnel").network(false).sees("#connection", "No connection")
	b.script("scrollTo(0, 0)").check(first("#connection") + ".getBoundingClientRect().bottom <= " + first("#status") + ".getBoundingClientRect().top")
	b.press("Send").sees(".problem", "may not have arrived").holds("#text", "in a tunnel")
	b.network(true).sees(".problem", "Try that again").network(false)
	g.playTo(myTurn)
	b.network(true).sees("h1", "Your turn").until(first("#connection") + `.textContent === ""`)
	b.press("Send").sees(".talk", "in a tunnel")
}

func TestAnOpenSheetOutlivesAnothersMove(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo", "Cy")
	g := w.find(setup{game: "trashlords", people: people}, theirTurn)
	b := w.tab(phone).as(people[0]).open(g.path)
	b.reveal(first("#sheet-p2 .portrait"))
	g.playTo(offers("skitch"))
	b.sees("h1", "Your turn").check(first("#sheet-p2:popover-open"))
}
