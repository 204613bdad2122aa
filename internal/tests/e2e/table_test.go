package e2e

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestUndoGoesBackToTheLastDrawAndNoFurther(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Snax", "Booze"}}.install)
	g := w.gang()
	play(g.ann, g.id, "be dave, skitch bakery, dig, end")
	play(g.bo, g.id, "be sue, end")
	play(g.cy, g.id, "be lint, end")
	link := w.expectMail("turn ann")[0].Link()
	table := testkit.NewBrowser(t).Open(link).Play("dig")
	lacks(t, table.Body, ">Undo<")
	dug := g.ann.Game(g.id)

	table = table.Play("skitch squat").Play("stash booze").Expect(200, "The Lord points at you")
	once := table.Press("Undo").Expect(200, "The Lord is asleep", "stash booze")
	w.unchanged(func() { table.Press("Undo").Expect(200, "at the Squat") })
	lacks(t, once.Press("Undo").Expect(200, "at the Bakery with 3 actions").Body, ">Undo<")

	w.restart()
	back := g.ann.Game(g.id)
	if string(back.View) != string(dug.View) || back.Step != dug.Step+4 || back.Prompt.ID == dug.Prompt.ID || !back.Deadline.Equal(dug.Deadline) {
		t.Errorf("after undoing\n%+v\nwas\n%+v", back, dug)
	}
	w.unchanged(func() {
		if status, _ := g.ann.Call(http.MethodPost, "/games/"+g.id+"/undo", `{"prompt":"`+back.Prompt.ID+`"}`); status != 409 {
			t.Errorf("undoing a draw gave %d", status)
		}
	})
	_, seen := g.bo.Call(http.MethodGet, "/games/"+g.id+"/history", "")
	contains(t, seen, "Ann took back “stash”.", "Ann took back “skitch squat”.")
	lacks(t, seen, "booze", "Booze")
	testkit.NewScanner(t).Open(link+"/replay?step=11").Expect(200, "The Lord points at you")
	testkit.NewScanner(t).Open(link+"/replay?step=12").Expect(200, "The Lord is asleep")
}

func TestUndoStopsAtAMomentWhenAnotherCouldReact(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Booze", "Snax"}}.install)
	g := w.ambush()
	if _, answer := g.ann.Call(http.MethodGet, "/games/"+g.id, ""); !strings.Contains(answer, `"can_undo":false`) {
		t.Errorf("a fight can be taken back: %s", answer)
	}
}

func TestASuggestionWaitsToBeConfirmed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	var suggested testkit.Page
	w.unchanged(func() {
		suggested = testkit.NewScanner(t).Open(d.first.Link()).Follow("Suggest a move").Expect(200, "Not played yet", "The bot would")
	})
	if moves := suggested.Moves(); len(moves) != 1 || moves[0] != d.ann.Hint(d.id) {
		t.Errorf("suggested %q", moves)
	}
}

func TestChatNotesAndSettingsFromALinkAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	const markup = `<script>alert("&")</script>`
	table := testkit.NewBrowser(t).Open(d.first.Link())
	table.Press("Send", "text", markup+" see "+d.first.Link())
	w.unchanged(func() {
		table.Press("Send", "text", markup+" see "+d.first.Link())
		long := strings.Repeat("é", 501)
		if kept := field(table.Press("Send", "text", long).Expect(413, "501 characters"), "text"); kept != long {
			t.Error("the refused line was lost")
		}
	})
	table.Press("Save my notes", "notes", "</textarea>wild\r\nlast").Expect(200, "</textarea>wild last")
	table.Follow("Name, time and mail").Press("Save", "name", "<b>Annie", "zone", "Asia/Tokyo").Expect(200, "<b>Annie (you)", "JST")
	lacks(t, w.dump("events"), "alert", "wild\n", "Annie")

	table.Play("draw")
	mail := w.expectMail("news ann", "turn bo")[1]
	contains(t, mail.Text, "<b>Annie: “"+markup+" see [private link removed]”")
	theirs := testkit.NewScanner(t).Open(mail.Link()).Expect(200, markup)
	lacks(t, mail.HTML+theirs.Body, "<script>alert", "<b>Annie", "wild\nlast", d.first.Link())

	watching := testkit.NewScanner(t).Open(field(theirs, "watch")).Expect(200, "Waiting for Bo")
	lacks(t, watching.Body, "alert", "<form", "/t/")
}

func TestASpectatorSeesPublicFactsOnly(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Possum"}}.install)
	g := w.gang()
	watch := field(testkit.NewScanner(t).Open(w.expectMail("turn ann")[0].Link()), "watch")
	play(g.ann, g.id, "be dave, skitch bakery, dig")
	stranger := testkit.NewBrowser(t)
	for _, page := range []string{"", "/replay?step=3", "?suggest=1", "?move=dig"} {
		lacks(t, stranger.Open(watch+page).Expect(200, "1 in hand").Body, "Possum", `name="move"`)
	}
	stranger.Open(watch+"/replay?seat=1").Expect(404, "public facts only")
	stranger.Open(watch[:len(watch)-1]).Expect(404, "incomplete")
	w.unchanged(func() { stranger.Send(http.MethodPost, watch, url.Values{"move": {"dig"}}, nil).Expect(405) })
}

func TestLeavingGivesTheSeatToTheBot(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	testkit.NewScanner(t).Open(d.first.Link()).Follow("Leave this game").Press("Leave the game").Expect(200, "You have left")
	contains(t, w.expectMail("turn bo")[0].Text, "Ann left the game")
	testkit.NewScanner(t).Open(d.first.Link()).Expect(410, "You have left")
	if status, _ := d.ann.Call(http.MethodGet, "/games/"+d.id, ""); status != 404 || !d.bo.Game(d.id).Players[0].Bot {
		t.Errorf("Ann still gets %d", status)
	}
	d.bo.Call(http.MethodPost, "/games/"+d.id+"/leave", "")
	contains(t, w.dump("games"), "abandoned")
}

func TestARematchTakesOneTapEachAndNeverOpensFromAForwardedMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	ann := testkit.NewBrowser(t)
	ann.Open(d.first.Link()).Play("draw")
	d.ann.Orders(d.id, automatic)
	d.bo.Orders(d.id, automatic)
	results := w.expectMail("result ann", "result bo")

	over := ann.Open(results[0].Link())
	room := over.Press("Rematch").Expect(200, "Waiting for players", "Bo")
	if again := over.Press("Rematch"); again.URL.Path != room.URL.Path {
		t.Errorf("a second tap led to %s", again.URL)
	}
	w.expectMail("invitation bo")
	ann.Open(results[0].Link()).Expect(200, "Go to the rematch")

	forwarded := testkit.NewBrowser(t)
	forwarded.Open(results[1].Link()).Press("Send", "text", "again!").Press("Join the rematch").Expect(200, "on its way to you by mail")
	forwarded.Open(room.URL.String()).Expect(404)
	ann.Open(room.URL.String()).Expect(200, "Round 1")
}

func TestTheNextGameIsOfferedAfterATurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	browser := w.signIn("ann")
	first, second := w.duel(), w.duel()
	lacks(t, testkit.NewScanner(t).Open(first.first.Link()).Play("draw").Body, "Next game")
	if next := browser.Open(w.url + "/games/" + first.id).Follow("Next game"); next.URL.Path != "/games/"+second.id {
		t.Errorf("led to %s", next.URL)
	}
}

// A stream looks for these whenever it wakes: at a heartbeat or, as here, at a move.
func TestAnOpenTableAsksAgainAfterANewNameOrEndedLinks(t *testing.T) {
	t.Parallel()
	for _, change := range []string{
		`UPDATE accounts SET name = 'Annie' WHERE email = 'ann@example.org'`,
		`UPDATE accounts SET link_epoch = link_epoch + 1 WHERE email = 'bo@example.org'`,
	} {
		w := newWorld(t)
		bo := w.signIn("bo")
		d := w.duel()
		stream := bufio.NewReader(bo.Stream(w.url + "/games/" + d.id + "/live"))
		_, err := stream.ReadString('\n')
		w.must(err)
		w.must(w.data.Store.Write(t.Context(), func(tx *events.Tx) error { return tx.Exec(change) }))
		d.ann.Move(d.ann.Game(d.id), "draw")
		if line, err := stream.ReadString(':'); !errors.Is(err, io.EOF) {
			t.Errorf("after %s, the stream went on with %q, %v", change, line, err)
		}
	}
}

func TestAnOpenTableHearsOfPublicChangesAndPutsOffItsMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	bo := w.signIn("bo")
	d := w.duel()
	stream := bufio.NewReader(bo.Stream(w.url + "/games/" + d.id + "/live"))
	next := func() string {
		line, err := stream.ReadString('\n')
		w.must(err)
		_, _ = stream.ReadString('\n')
		return line
	}
	opened := next()
	d.ann.Orders(d.id, `{"wild":"auto"}`)
	d.ann.Move(d.ann.Game(d.id), "draw")
	revision := bo.Open(w.url+"/games/"+d.id).Find("[data-revision]").AttrOr("data-revision", "")
	if heard := next(); heard == opened || heard != "data: "+revision+"\n" {
		t.Errorf("heard %q after %q, at revision %s", heard, opened, revision)
	}
	w.expectMail()
	w.pass(2 * time.Minute)
	w.expectMail("turn bo")
}
