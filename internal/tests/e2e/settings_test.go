package e2e

import (
	"net/http"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAnAddressChangesOnlyOnceItIsConfirmed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	d := w.duel()
	settings := ann.Open(w.url + "/settings")

	settings.Press("confirm it", "email", "bo@example.org").Expect(200, "on its way", "ann@example.org")
	taken := w.expectMail("sign-in bo")[0].Link()
	w.unchanged(func() { testkit.NewBrowser(t).Open(taken).Expect(409, "already has an account") })

	settings.Press("confirm it", "email", "annie@example.org")
	confirm := ann.Open(w.expectMail("sign-in annie")[0].Link())
	testkit.NewScanner(t).Open(d.first.Link()).Expect(200)
	confirm.Press("Confirm").Expect(200, "confirmed", "annie@example.org")
	testkit.NewScanner(t).Open(d.first.Link()).Expect(404)
	testkit.NewScanner(t).Open(w.expectMail("news ann", "turn annie")[1].Link()).Expect(200, "Your turn")
}

func TestAPITokensAreMadeAndRevoked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.signIn("bo")
	ann := w.signIn("ann")
	made := ann.Open(w.url+"/settings").Press("Make a token", "label", "my bot").Expect(200, "not shown again")
	client := testkit.Client{T: t, BaseURL: w.url, Token: field(made, "new-token")}
	_, me := client.Call(http.MethodGet, "/me", "")
	contains(t, me, "ann@example.org")
	lacks(t, w.dump()+ann.Open(w.url+"/settings").Body, client.Token)
	made.Press("Revoke my bot").Expect(200, "no longer works")
	if status, _ := client.Call(http.MethodGet, "/me", ""); status != 401 {
		t.Errorf("a revoked token gets %d", status)
	}
}

func TestSigningOutEverywhereEndsEveryWayIn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	here, elsewhere, kept := w.signIn("ann"), w.signIn("ann"), testkit.NewBrowser(t)
	d := w.duel()
	kept.Open(d.first.Link()).Press("Send", "text", "hello")
	kept.Open(w.url + "/games/" + d.id).Expect(200)

	here.Open(w.url+"/settings").Press("Sign out everywhere").Expect(200, "signed out everywhere")
	for _, browser := range []*testkit.Browser{here, elsewhere, kept} {
		browser.Open(w.url + "/games/" + d.id).Expect(404)
		browser.Open(d.first.Link()).Expect(404)
	}
	if status, _ := d.ann.Call(http.MethodGet, "/me", ""); status != 401 {
		t.Errorf("an old token gets %d", status)
	}
	kept.Open(w.expectMail("turn ann")[0].Link()).Expect(200, "Your turn")
}
