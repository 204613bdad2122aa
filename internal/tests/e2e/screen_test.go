package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestOnlyAnOpenTableOutlastsItsLink(t *testing.T) {
	t.Parallel()
	const header = "Turnpost-Pass"
	w := newWorld(t)
	d := w.duel()
	link, open, other := d.first.Link(), testkit.NewBrowser(t), testkit.NewBrowser(t)
	with := func(b *testkit.Browser, address, pass string) testkit.Page {
		return b.Send(http.MethodGet, address, nil, http.Header{header: {pass}})
	}
	pass := open.Open(link).Header.Get(header)
	d.ann.PlayOn(d.id)
	theirs := w.expectMail("turn bo")[0].Link()
	d.bo.PlayOn(d.id)
	d.ann.PlayOn(d.id)
	d.bo.PlayOn(d.id)
	w.mail()

	w.unchanged(func() {
		table := with(open, link, pass).Expect(200, "Your turn")
		open.Open(w.url+table.Find("#table").AttrOr("data-door", "")).Expect(200, "Your turn")
		if earned := other.Open(link).Expect(410).Header.Get(header); earned != "" {
			t.Error("an old link earned a pass")
		}
		open.Open(link).Expect(410)
		with(other, link, pass).Expect(410)
		with(open, theirs, pass).Expect(410)
		with(open, link, "9"+pass).Expect(410)
	})
	w.elapsed.Add(int64(accounts.PassLife))
	with(open, link, pass).Expect(410)
}

func TestWhatHappenedToMeLeadsTheNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Booze", "Snax"}}.install)
	bo := w.signIn("bo")
	g := w.ambush()
	play(g.ann, g.id, "fight")
	page := bo.Open(w.url + "/games/" + g.id)
	if lead := page.Find("#latest > b:first-child").Text(); lead != "Ann picked a fight with you." {
		t.Errorf("the news starts with %q", lead)
	}
	if advised := page.Find(".advised button").AttrOr("value", ""); advised != "A" {
		t.Errorf("the advised button is %q", advised)
	}
}

func TestAWholeTurnFromALinkWaitsForOneTap(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	browser := testkit.NewBrowser(t)
	page := browser.Open(d.first.Link()+"?purpose=a").Expect(200, "Not played yet")
	if len(page.Moves()) > 0 || d.ann.Game(d.id).Step != 0 {
		t.Fatalf("it offers %q", page.Moves())
	}
	page.Press("A. ").Expect(200, "Waiting for Bo")
	lacks(t, browser.Open(d.first.Link()+"?purpose=A").Expect(200, "moved on").Words(), "Not played yet")
}

func TestEachNameOfAThingIsACardWithItsOwnMoves(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Snax", "Snax"}}.install)
	browser, ann := w.signIn("ann"), w.player("ann")
	// The loaded shuffle goes by place, and the Bakery's first two cards are now these.
	own := strings.Replace(deck.Default, "Snax,snax,5,1,1,0,,,,", "Bagel,snax,1,0,0,0,,,,\nCrisps,snax,1,0,0,0,,,,\nSnax,snax,3,1,1,0,,,,", 1)
	id := ann.Create(`{"game":"trashlords","players":[{"bot":"normal"},{"bot":"normal"}],"deck":` + asJSON(own) + `}`).ID
	play(ann, id, "be dave, skitch bakery, dig, dig")

	page := browser.Open(w.url + "/games/" + id).Expect(200)
	bagel, crisps := page.Find("#card-bagel").Text(), page.Find("#card-crisps").Text()
	contains(t, bagel, "Trash Bagel (snax) for nothing")
	contains(t, crisps, "Trash Crisps (snax) for nothing")
	lacks(t, bagel, "Crisps")
	lacks(t, crisps, "Bagel")
	hand := page.Press("Trash Crisps (snax) for nothing").Find("#hand").Text()
	contains(t, hand, "Bagel")
	lacks(t, hand, "Crisps")
}

func TestAReadyMadeMapCanBeChosenAfterOnesOwnWasRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	form := w.signIn("ann").Open(w.url + "/games/new?game=trashlords")
	form = form.Press("Start the game", "bots", "2", "option.layout", "squat-moon").Expect(422, "moon")
	if typed := form.Find("textarea[name='option.layout']").Text(); typed != "squat-moon" {
		t.Errorf("the map came back as %q", typed)
	}
	form.Find("[name='option.layout'][checked]").RemoveAttr("checked")
	form.Find("[name='option.layout'][value=circle]").SetAttr("checked", "")
	form.Press("Start the game", "bots", "2").Expect(200, "Trash Lords with Binbot")
}

func TestTheReplayTellsEveryStepInWords(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{}.install)
	ann := w.signIn("ann")
	g := w.gang()
	play(g.ann, g.id, "be dave, end")
	play(g.bo, g.id, "be sue, skitch bakery, end")
	lacks(t, ann.Open(w.url+"/games/"+g.id+"/replay?step=5").Expect(200, "Bo ended the turn.").Words(), "Bo: end")
}

func TestACaretakersMovesAreNotToldAsOnesOwn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	d := w.duel()
	w.annVanishes(d)
	d.bo.Move(d.bo.Game(d.id), "draw")
	d.bo.PlayOn(d.id)
	history := d.ann.History(d.id)
	step := history[slices.IndexFunc(history, func(s testkit.Step) bool { return s.Source == "bot" })].Step
	contains(t, ann.Open(w.url+"/games/"+d.id+"/replay?step="+asJSON(step)).Find("#latest").Text(), "(a caretaker played)")
}

func TestAWinnersSummonIsMarkedAsPlayed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	browser, ann := w.signIn("ann"), w.player("ann")
	for range 40 {
		end := ann.PlayOn(ann.Create(`{"game":"trashlords","players":[{"bot":"normal"},{"bot":"normal"}]}`).ID)
		history := ann.History(end.ID)
		if last := history[len(history)-1]; last.Seat != 1 || last.Move != "summon" {
			continue
		}
		for _, below := range []string{"", "/replay?step=" + asJSON(end.Step)} {
			needs := browser.Open(w.url + "/games/" + end.ID + below).Find(".needs").Text()
			contains(t, needs, "played")
			lacks(t, needs, "needed")
		}
		return
	}
	t.Fatal("Ann never summoned")
}
