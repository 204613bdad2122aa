package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// tap is one press of a button, and the mail that it must bring.
type tap struct {
	page   testkit.Page
	button string
	typed  []string
	mail   []string
}

func (t tap) press() testkit.Page { return t.page.Press(t.button, t.typed...) }

var formsThatMailOrMake = map[string]func(*world) tap{
	"sign in": func(w *world) tap {
		w.player("ann")
		return tap{testkit.NewBrowser(w.T).Open(w.url + "/sign-in"), "Mail me", []string{"email", "ann@example.org"}, []string{"sign-in ann"}}
	},
	"a fresh link": func(w *world) tap {
		d := w.duel()
		d.ann.PlayOn(d.id)
		d.bo.PlayOn(d.id)
		w.mail()
		return tap{testkit.NewScanner(w.T).Open(d.first.Link()), "Mail me a fresh link", nil, []string{"turn ann"}}
	},
	"a new address": func(w *world) tap {
		return tap{w.signIn("ann").Open(w.url + "/settings"), "Mail me a link", []string{"email", "dee@example.org"}, []string{"sign-in dee"}}
	},
	"a token": func(w *world) tap {
		return tap{w.signIn("ann").Open(w.url + "/settings"), "Make a token", nil, nil}
	},
	"an invitation": func(w *world) tap {
		room := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "open", "1")
		return tap{room, "Invite", []string{"email", "bo@example.org"}, []string{"invitation bo"}}
	},
	"an invitation again": func(w *world) tap {
		room := w.signIn("ann").Open(w.url+"/games/new").Press("Start", "friends", "bo@example.org")
		w.mail()
		return tap{room, "Resend", nil, []string{"invitation bo"}}
	},
	"a join link": func(w *world) tap {
		return tap{w.signIn("ann").Open(w.url+"/games/new").Press("Start", "open", "1"), "Change the link", nil, nil}
	},
	"a guest's link": func(w *world) tap {
		ann, _, table := w.guestTable()
		w.mailAfterPutOff()
		return tap{ann.Open(table), "Make a new link", nil, nil}
	},
	"a nudge": func(w *world) tap {
		d := w.duel()
		return tap{w.signIn("bo").Open(w.url + "/games/" + d.id), "Nudge", nil, []string{"reminder ann"}}
	},
	"an invitation to a club": func(w *world) tap {
		members := w.signIn("ann").Open(w.url + "/clubs/" + w.player("ann").Found("Bins").ID + "/members")
		return tap{members, "Invite", []string{"members", "bo@example.org"}, []string{"invitation bo"}}
	},
}

func TestASecondTapDoesNothingAndShowsWhatTheFirstDid(t *testing.T) {
	t.Parallel()
	for name, ready := range formsThatMailOrMake {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			tap := ready(w)
			first := tap.press().Expect(http.StatusOK)
			w.expectMail(tap.mail...)
			w.elapsed.Add(int64(250 * time.Millisecond))
			w.unchanged(func() {
				second := tap.press().Expect(http.StatusOK)
				if got, want := second.Find("[role=status], input[readonly]").Text(), first.Find("[role=status], input[readonly]").Text(); got != want || second.URL.String() != first.URL.String() {
					t.Errorf("the first tap led to %s, %q, and the second to %s, %q", first.URL, want, second.URL, got)
				}
			})
		})
	}
}

func TestTapsThatOverlapSendOneMailAndAskingAgainSendsAnother(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ask := formsThatMailOrMake["sign in"]
	tap := ask(w)
	var taps sync.WaitGroup
	for range 3 {
		taps.Go(func() { tap.press() })
	}
	taps.Wait()
	w.expectMail("sign-in ann")

	ask(w).press()
	w.expectMail("sign-in ann")
	w.pass(time.Minute)
	tap.press()
	w.expectMail("sign-in ann")
}

func TestASecondTapIsShownTheTokenThatTheFirstMade(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	tap := formsThatMailOrMake["a token"](w)
	secret := func(page testkit.Page) string { return page.Find("input[readonly]").AttrOr("value", "") }
	if first, second := secret(tap.press()), secret(tap.press()); first == "" || second != first {
		t.Errorf("the taps were shown %q and %q", first, second)
	}
	once := tap.page.Find(`form[action="/settings/tokens"] [name=tap]`).AttrOr("value", "")
	send := func(b *testkit.Browser) string {
		return secret(b.Send(http.MethodPost, w.url+"/settings/tokens", map[string][]string{"tap": {once}}, nil))
	}
	if anns, bos := send(w.signIn("ann")), send(w.signIn("bo")); strings.Contains(anns, bos) {
		t.Error("Bo was shown Ann's token")
	}
}
