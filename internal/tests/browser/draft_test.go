package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestWithNoScriptDraftsOutliveEveryButtonAndEnterOnlyChats(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(offers("draw"))
	b := w.tab(phone).scripts(false).open(w.mailed("turn", ann.email))
	before := ann.Game(g.id).Step
	b.unfold("Your private notes", "#notes").fill("#notes", "he needs a 4").fill("#text", "hello").submit(chromedp.KeyEvent(kb.Enter))
	b.sees(".talk", "hello").holds("#text", "").holds("#notes", "he needs a 4")
	if now := ann.Game(g.id).Step; now != before {
		t.Fatalf("Enter played on from step %d to %d", before, now)
	}
	b.fill("#text", "good lu").play("draw").holds("#text", "good lu").holds("#notes", "he needs a 4").check(`!/good|needs/.test(location.href)`)

	g.playTo(theirTurn)
	b.press("Save my notes").holds("#text", "good lu").unfold("Plan your next turn", "#plan").fill("#plan", "dra")
	g.playTo(myTurn)
	b.press("Send").sees(".talk", "good lu").sees(".unsent", "not sent").holds("#plan", "dra")
}

func TestWithNoScriptEnterBesideAnAddressSendsNothingByMistake(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann")
	g := w.invite(setup{game: "trashed", people: people, open: 1})
	b := w.tab(phone).scripts(false).as(people[0]).open(g.path).fill("#text", "hel").fill("#email-p2", "bo@example.org")
	b.submit(chromedp.KeyEvent(kb.Enter)).sees(".problem", "Press the button").sees("#talk", "Nothing yet")
	b.press("Invite").sees(".seats", "Invited").holds("#text", "hel")
}

func TestWordsTypedWhileALineIsOnItsWayBeginTheNext(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).fill("#text", "hello")
	b.script(first("#say") + ".requestSubmit();" + first("#text") + `.value += "and"`)
	b.sees("#talk", "hello").holds("#text", "and")
}

func TestNotesFromAnotherTabOutliveASaveInThisOne(t *testing.T) {
	w := newWorld(t)
	g, ann, bo := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).unfold("Your private notes", "#notes").fill("#notes", "mine")
	b.script(`fetch(location.pathname + "/notes", { method: "POST", body: new URLSearchParams({ notes: "theirs" }) }).then(() => (window.saved = true))`).until("window.saved")
	g.say(bo, "a change that this page shows")
	b.sees("#talk", "a change").open(g.path).press("Save my notes").holds("#notes", "mine\ntheirs")
	b.script(first("#notes")+`.value = "neither"`).press("Save my notes").holds("#notes", "neither")
}

func TestUnsentTextCanBeThrownAway(t *testing.T) {
	w := newWorld(t)
	g, ann, bo := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).unfold("Plan your next turn", "#plan").fill("#plan", "dra")
	g.playTo(myTurn)
	b.sees(".unsent", "not sent").click(labelled("Throw it away"))
	g.say(bo, "well?")
	b.sees("#talk", "well?").open(g.path).check("!" + first(".unsent"))
}
