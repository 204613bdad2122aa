package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// formsOnTheWay are what a player may be filling in, from a mail's link, while the opponent moves.
var formsOnTheWay = map[string]struct {
	page, button string
	typed        []string
	done         string
}{
	"dates":  {"/away", "Save my dates", []string{"first", "2027-01-10", "last", "2027-01-12"}, "Your days away are saved"},
	"pause":  {"/away", "Ask for a pause", nil, "you are for a pause"},
	"leave":  {"/leave", "Leave the game", nil, "You have left"},
	"orders": {"/orders", "Save", []string{"order.wild", "auto"}, "standing orders are saved"},
	"name":   {"/me", "Save", []string{"name", "Annie"}, "Saved"},
}

func TestAFormOutlivesTheOpponentsMove(t *testing.T) {
	t.Parallel()
	for name, form := range formsOnTheWay {
		for _, playedHere := range []bool{true, false} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newWorld(t)
				d, phone := w.duel(), testkit.NewBrowser(t)
				if playedHere {
					phone.Open(d.first.Link()).Play("draw")
				} else {
					d.ann.Move(d.ann.Game(d.id), "draw")
				}
				page := phone.Open(d.first.Link() + form.page)
				d.bo.PlayOn(d.id)
				page.Press(form.button, form.typed...).Expect(200, form.done)
			})
		}
	}
}

func TestAFormThatComesTooLateSaysSoAndShowsWhatWasTyped(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	d.ann.Move(d.ann.Game(d.id), "draw")
	page := testkit.NewScanner(t).Open(d.first.Link() + "/away") // with no cookies, nothing shows that it was opened in time
	d.bo.PlayOn(d.id)
	w.unchanged(func() {
		page.Press("Save my dates", "first", "2027-01-10", "last", "2027-01-12").Expect(409, "Nothing was saved", "Mail me a fresh link")
	})
}

func TestTwoTapsStartOneGame(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	form, home := ann.Open(w.url+"/games/new"), ann.Open(w.url+"/")
	for _, tap := range []func() testkit.Page{
		func() testkit.Page { return form.Press("Start the game", "friends", "bo@example.org") },
		func() testkit.Page { return home.Press("Play Trashed") },
	} {
		if first, second := tap().Expect(200), tap().Expect(200); first.URL.Path != second.URL.Path {
			t.Errorf("two taps made %s and %s", first.URL.Path, second.URL.Path)
		}
	}
	w.expectMail("invitation bo", "turn ann")
	form.Press("Start the game", "friends", "cy@example.org").Expect(200, "cy@example.org")
	ann.Open(w.url+"/games/new").Press("Start the game", "friends", "bo@example.org")
	w.expectMail("invitation cy", "invitation bo")
}

func TestASecondTapOnAMailChoiceFindsNoButton(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	link := strings.Trim(w.duel().first.GetHeader("List-Unsubscribe"), "<>")
	saved := testkit.NewBrowser(t).Open(link).Press("Mail me once a day").Expect(200, "one mail a day")
	if saved.Find("main button:not([hidden])").Length() > 0 {
		t.Error("the answer has a button:", saved.Words())
	}
}

func TestTheOrganiserSeesWhomTheyInvitedAndThoseWhoLoseASeatAreTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, bo := w.signIn("ann"), w.player("bo")
	room := ann.Open(w.url+"/games/new").Press("Start the game", "friends", "bo@example.org, cy@example.org", "open", "1")
	id := strings.TrimPrefix(room.URL.Path, "/games/")
	room.Expect(200, "bo@example.org", "The invitation to cy@example.org stops working")
	w.expectMail("invitation bo", "invitation cy")
	bo.Join(id)
	lacks(t, w.signIn("bo").Open(room.URL.String()).Expect(200, "Player 3").Body, "cy@")

	refused := ann.Open(room.URL.String()).Press("Invite", "email", "di.example.org").Expect(422)
	if typed := refused.Find("#email-p4").AttrOr("value", ""); typed != "di.example.org" {
		t.Errorf("the field has %q", typed)
	}
	ann.Open(refused.URL.String()).Expect(200, "The game starts when")

	gus := testkit.NewBrowser(t)
	gus.Open(bo.Game(id).JoinURL).Press("Join the game", "name", "Gus")
	ann.Open(room.URL.String()).Press("Remove Gus").Press("Remove Bo").Press("Withdraw the invitation").Expect(200)
	told := w.expectMail("news bo", "news cy")
	contains(t, told[0].Text, "You were removed from Ann's game of Trashed")
	contains(t, told[1].Text, "was withdrawn")
	gus.Open(room.URL.String()).Expect(410, "You were removed")
}

func TestLeavingAnEmptyWaitingRoomCallsItOffAndSaysSo(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	testkit.Must[struct{}](w.player("cy"), http.MethodPut, "/me", `{"mail":"none"}`)
	room := ann.Open(w.url+"/games/new").Press("Start the game", "friends", "bo@example.org, cy@example.org")
	w.expectMail("invitation bo")
	ann.Open(room.URL.String()+"/leave").Expect(200, "calls off").Press("Leave the game").Expect(200, "it is called off")
	contains(t, w.expectMail("news bo")[0].Text, "It has been called off")
}

func TestALinkSurvivesASlashAndAReload(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	for _, suffix := range []string{"/", "/?move=draw", "/fresh", "/pause"} {
		if page := testkit.NewScanner(t).Open(d.first.Link() + suffix).Expect(200); len(page.Moves()) == 0 {
			t.Errorf("%s leads to: %s", suffix, page.Words())
		}
	}
	testkit.NewScanner(t).Open(w.url+"/sign-in/code").Expect(200, "Sign in")
}

func TestMailIsPromisedOnlyWhereItGoes(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	testkit.Must[struct{}](d.ann, http.MethodPut, "/me", `{"mail":"none"}`)
	bo := w.signIn("bo")
	bo.Open(w.url+"/games/"+d.id).Press("Nudge").Expect(200, "They get no mail")

	// An inviter learns nothing about an address, and is promised nothing untrue of any.
	invite := func(email string) string {
		room := bo.Open(w.url+"/games/new").Press("Start the game", "open", "1")
		return room.Press("Invite", "email", email).Expect(200).Find("[role=status]").First().Text()
	}
	if known, stranger := invite("ann@example.org"), invite("zed@example.org"); known != stranger || !strings.Contains(known, "unless the address takes no mail") {
		t.Errorf("%q, and %q", known, stranger)
	}
	w.inbox.Stop()
	_ = w.flush() // the relay is down
	contains(t, invite("yan@example.org"), "held up")

	w.config.Relay, w.config.BaseURL = nil, &url.URL{Scheme: "http", Host: "play.example.org"}
	w.restart()
	contains(t, invite("xan@example.org"), "no mail goes out")
	lacks(t, testkit.NewScanner(t).Send(http.MethodPost, d.first.Link()+"/fresh", nil, nil).Expect(200, "no mail goes out").Words(), "on its way")
}

func TestTheCaretakersMailSaysWhenTheGameHasStopped(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.player("ann").Create(`{"game":"trashed","players":[{"bot":"normal"}],"turn_limit":"1h"}`)
	w.pass(time.Hour)
	w.mail()
	w.pass(time.Hour)
	mail := w.expectMail("timeout ann")[0]
	contains(t, mail.Text, "the game has stopped", "abandoned")
	lacks(t, mail.Text+w.visit(mail).Words(), "plays your turns")
}

func TestAStoppedPlanIsToldForItsOwnTurnOnly(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	testkit.Must[struct{}](d.bo, http.MethodPut, "/games/"+d.id+"/plan", `{"plan":"wild 9"}`)
	d.ann.PlayOn(d.id)
	contains(t, w.expectMail("turn bo")[0].Text, "Your plan stopped")
	w.pass(48 * time.Hour)
	w.mail()
	d.ann.PlayOn(d.id)
	lacks(t, w.expectMail("turn bo")[0].Text, "Your plan")
}

func TestADigestOfSeveralGamesLeavesNothingOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	first, second := w.duel(), w.duel()
	testkit.Must[struct{}](first.bo, http.MethodPut, "/me", `{"mail":"digest"}`)
	testkit.Must[struct{}](first.bo, http.MethodPut, "/games/"+first.id+"/plan", `{"plan":"wild 9"}`)
	first.ann.PlayOn(first.id)
	command(first.ann, first.id, "nudge", `{"seat":2}`, 200)
	command(second.ann, second.id, "chat", `{"text":"Tea on Sunday?"}`, 200)
	command(second.ann, second.id, "pause", "", 200)
	w.pass(5 * time.Minute)
	w.expectMail()
	w.pass(20 * time.Hour)
	contains(t, w.expectMail("digest bo")[0].Text, "Your plan stopped", "Ann nudged Bo", "Tea on Sunday?", "Ann would like to pause")
}
