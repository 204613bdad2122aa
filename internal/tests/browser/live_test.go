package browser

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/turnpost/turnpost/internal/accounts"
)

// duel is a game of Trashed between Ann and Bo, at a moment of Ann's choosing.
func (w *world) duel(wanted moment) (g game, ann, bo player) {
	w.Helper()
	people := w.players("Ann", "Bo")
	return w.find(setup{game: "trashed", people: people}, wanted), people[0], people[1]
}

func TestAnOpenTableShowsTheTurnAndKeepsHalfTypedChat(t *testing.T) {
	w := newWorld(t)
	g, ann, bo := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path).check(`document.title.startsWith("Waiting for Bo")`)
	b.click(labelled("About this table")).until(first("#about-table")+".open").fill("#text", "hurry u")

	g.say(bo, "thinking")
	b.sees("#talk", "thinking").sees("#announce", "thinking")
	g.playTo(myTurn)
	b.until(`document.title.startsWith("Your turn")`).sees("#announce", "Your turn").sees("#news", "Bo ")
	b.check(first("#about-table") + ".open").keys("p").submit(chromedp.KeyEvent(kb.Enter))
	b.sees(".talk .own", "hurry up")
}

func TestAMoveThatArrivedLiveCanBePlayed(t *testing.T) {
	w := newWorld(t)
	g, ann, _ := w.duel(theirTurn)
	b := w.tab(phone).as(ann).open(g.path)
	g.playTo(offers("draw"))
	b.until(moveButton("draw")).play("draw").sees("#news", "You drew")
}

func TestTheWaitingRoomTurnsIntoTheTable(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo")
	g := w.invite(setup{game: "trashed", people: people})
	b := w.tab(desktop).as(people[0]).open(g.path).sees("h1", "Waiting for players").fill("#text", "god luck")
	for range len("d luck") {
		b.keys(kb.ArrowLeft)
	}
	people[1].Join(g.id)
	b.sees(".trashed", "Bo").keys("o")
	if typed := b.value("#text"); typed != "good luck" {
		t.Errorf("the field holds %q", typed)
	}
	g.say(people[1], "and you")
	b.sees("#talk", "and you")
}

func TestTheFocusStaysOnAControlThatIsRedrawn(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo")
	g := w.invite(setup{game: "trashed", people: people, open: 1})
	b := w.tab(desktop).as(people[0]).open(g.path).tabTo(first("#join + button"))
	people[1].Join(g.id)
	b.sees("#room", "Accepted").check("document.activeElement === " + first("#join + button"))
}

func TestATableGoesOnUpdatingAfterARefusal(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann", "Bo")
	g := w.invite(setup{game: "trashed", people: people, open: 1})
	b := w.tab(desktop).as(people[0]).open(g.path).fill("#email-p3", "nonsense").press("Invite").until(first(".problem"))
	people[1].Join(g.id)
	b.sees("#room", "Accepted")
}

func TestALinkThatAgesWhileOpen(t *testing.T) {
	t.Parallel()
	t.Run("leads on for its owner", func(t *testing.T) {
		w := newWorld(t)
		g, ann, _ := w.duel(myTurn)
		link := w.mailed("turn", ann.email)
		b := w.tab(phone).as(ann).open(link).fill("#text", "sorry, was away")
		w.pass(49 * time.Hour)
		g.playTo(myTurn)
		b.until(`location.href !== `+quoted(link)).sees("h1", "Your turn").press("Send").sees(".talk", "sorry, was away")
	})
	t.Run("goes on for a device that has not played", func(t *testing.T) {
		w := newWorld(t)
		g, ann, _ := w.duel(myTurn)
		link := w.mailed("turn", ann.email)
		b := w.tab(phone).open(link+"?move=draw").until(hasAskedAgain).fill("#text", "half a")
		for range 2 {
			before := eval[string](b, "location.href")
			g.playTo(theirTurn).playTo(myTurn)
			b.until("location.href !== "+quoted(before)).sees("h1", "Your turn").check("!" + first(".confirm"))
		}
		b.keys(" thought").check(first("#text") + `.value === "half a thought"`)
		// Looking has earned the browser nothing that outlasts the page.
		b.open(link).sees("h1", "earlier turn")
	})
	t.Run("shuts after a week, and keeps what was typed", func(t *testing.T) {
		w := newWorld(t)
		people := w.players("Ann", "Bo")
		g := w.find(setup{game: "trashed", people: people, limit: "none"}, myTurn)
		b := w.tab(phone).open(w.mailed("turn", people[0].email)).until(hasAskedAgain).fill("#text", "half a").network(false)
		w.elapsed.Add(int64(accounts.PassLife))
		g.playTo(theirTurn).playTo(myTurn)
		b.network(true).sees("h1", "earlier turn").check("!" + first(".trashed")).keys(" thought")
		b.check(first("#text") + `.value === "half a thought"`)
	})
}

// hasAskedAgain holds once a table's script has fetched the table.
const hasAskedAgain = `performance.getEntriesByType("resource").some((e) => e.initiatorType === "fetch")`

func TestASpectatorFollowsTheGame(t *testing.T) {
	w := newWorld(t)
	g, ann, bo := w.duel(myTurn)
	b := w.tab(phone).as(ann).open(g.path)
	b.as(player{}).open(b.value("#watch")).sees("h1", "Waiting for Ann")
	g.say(bo, "between us")
	g.playTo(theirTurn)
	b.sees("h1", "Waiting for Bo").check(`!document.querySelector("main form, main [name=move]") && !document.body.textContent.includes("between us")`)
}

func TestTheCopyButtonCopiesTheJoinLink(t *testing.T) {
	w := newWorld(t)
	people := w.players("Ann")
	g := w.invite(setup{game: "trashed", people: people, open: 1})
	b := w.tab(desktop).as(people[0])
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
		BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	w.must(err)
	b.open(g.path).click(labelled("Copy")).sees("#join + button", "Copied")
	if copied := eval[string](b, "navigator.clipboard.readText()"); copied != b.value("#join") {
		t.Errorf("copied %q", copied)
	}
	b.scripts(false).open(g.path).check(first("#join") + " && !" + first("#join + button"))
}
