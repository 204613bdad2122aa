package e2e

import (
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestADraftIsGivenBackToItsSeatAloneAndNotForLong(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	ann := w.signIn("ann")
	page := ann.Open(w.url+"/games/"+d.id).Press("Send", "text", "hello", "notes", "he needs a 4")
	if page.Redirected != 303 || page.Find("#notes").Text() != "he needs a 4" {
		t.Fatalf("after a %d the notes are %q", page.Redirected, page.Find("#notes").Text())
	}
	lacks(t, page.URL.String(), "needs")
	lacks(t, w.signIn("bo").Open(page.URL.String()).Expect(200, "hello").Body, "he needs")
	contains(t, ann.Open(page.URL.String()).Body, "he needs")
	w.pass(11 * time.Minute)
	lacks(t, ann.Open(page.URL.String()).Body, "he needs")
}

func TestSavedNotesAreNoDraft(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	browser := testkit.NewBrowser(t)
	stale := browser.Open(d.first.Link()).Press("Save my notes", "notes", "one\r\ntwo")
	browser.Open(d.first.Link()).Press("Save my notes", "notes", "three")
	if page := stale.Play("draw"); page.URL.RawQuery != "" || page.Find("#notes").Text() != "three" {
		t.Errorf("a move led to ?%s, with the notes %q", page.URL.RawQuery, page.Find("#notes").Text())
	}
}
