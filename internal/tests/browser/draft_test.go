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
