package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestTheSixthSignInSaysThatNothingWasSentForAnyAddress(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.player("ann")
	form := testkit.NewBrowser(t).Open(w.url + "/sign-in")
	sixth := func(email string) testkit.Page {
		for range 5 {
			form.Press("Mail me", "email", email).Expect(200, "on its way")
			w.pass(time.Minute)
		}
		return form.Press("Mail me", "email", email).Expect(429, "No mail was sent")
	}
	known, unknown := sixth("ann@example.org"), sixth("eve@example.org")
	lacks(t, known.Words(), "on its way")
	if strings.ReplaceAll(unknown.Body, "eve@", "ann@") != known.Body {
		t.Errorf("the pages differ:\n%s\n%s", known.Words(), unknown.Words())
	}
	mail := w.expectMail("sign-in ann", "sign-in ann", "sign-in ann", "sign-in ann", "sign-in ann")
	known.Press("Sign in", "code", codePattern.FindStringSubmatch(mail[4].Text)[1]).Expect(200, "Your games")
	w.pass(time.Hour)
	form.Press("Mail me", "email", "eve@example.org").Expect(200)
}

func TestTheSixthAskForAnAddressSaysThatNothingWasSent(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	settings := w.signIn("ann").Open(w.url + "/settings")
	for range 5 {
		settings.Press("confirm it", "email", "annie@example.org").Expect(200, "on its way")
		w.pass(time.Minute)
	}
	if page := settings.Press("confirm it", "email", "annie@example.org").Expect(429, "No mail was sent"); field(page, "email") != "annie@example.org" {
		t.Error("the address was cleared")
	}
}

func TestAGuestsSignOutEverywhereSaysWhatItDid(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, _ := w.guestTable()
	page := gus.Open(w.url+"/settings").Press("Sign out everywhere").Expect(200, "This one stays signed in", "Trashed with Ann")
	lacks(t, page.Words(), "You are signed out", "new link")
}

func TestWithNoRelayNoPagePromisesASignInMail(t *testing.T) {
	t.Parallel()
	// Only the links would name this address, and the test follows none of them.
	w := newWorld(t, func(w *world) {
		w.config.Relay, w.config.BaseURL = nil, &url.URL{Scheme: "http", Host: "play.example.org"}
	})
	w.player("ann")
	var printed accounts.SignIn
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) (err error) {
		printed, err = accounts.PrintedSignIn(tx, "ann@example.org")
		return err
	}))
	ann, stranger := testkit.NewBrowser(t), testkit.NewBrowser(t)
	ann.Open(w.url + "/s/" + w.data.Key.SignInToken(printed)).Press("Sign in")
	w.unchanged(func() {
		lacks(t, stranger.Open(w.url+"/sign-in").Expect(200, "no mail relay", "turnpost login").Words(), "Mail me")
		stranger.Send(http.MethodPost, w.url+"/sign-in", url.Values{"email": {"ann@example.org"}}, nil).Expect(409, "No mail was sent")
		ann.Send(http.MethodPost, w.url+"/settings/address", url.Values{"email": {"annie@example.org"}}, nil).Expect(409, "no link was sent")
	})
}

func TestASignInThatIsHeldUpSaysSo(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	w.inbox.Stop()
	form := testkit.NewBrowser(t).Open(w.url + "/sign-in")
	form.Press("Mail me", "email", "ann@example.org")
	if w.flush() == nil {
		t.Fatal("the relay took the mail")
	}
	lacks(t, form.Press("Mail me", "email", "eve@example.org").Expect(200, "held up").Words(), "on its way")
	ann.Open(w.url+"/settings").Press("confirm it", "email", "annie@example.org").Expect(200, "held up")
}
