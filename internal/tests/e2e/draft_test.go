package e2e

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestADraftSpeaksTheEditorsWordsAndOffersWhatWasMeant(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	deck := w.bringDeck(w.signIn("ann"), defaultDeck+"Knuckles,keeper,1,,,,start of fight,+1 dice\nPaw,item,1,,,,any time,steal a card\nGhost,keeper,0\n")
	deck.Expect(200, "3 mistakes", "“start of fight” seems to mean “When your fight starts”", "“Roll 1 more die for this whole fight”", `"Ghost" was left out`)
	lacks(t, deck.Words(), "fight_")

	deck = deck.Follow("Knuckles").Press("Save").Expect(200, "1 mistake to", `"Ghost" was left out`)
	contains(t, fileOf(deck), "\nKnuckles,keeper,1,0,0,0,fight_start,fight_dice 1,,\n")

	form := deck.Follow("Paw").Press("Preview", "kind", "keeper").Expect(200, "“steal a card” may mean")
	lacks(t, form.Words(), "steal_")
	form.Press("Preview", "effects_1", "steal_stash N").Press("Save").Expect(200, "66 cards")
}

func TestOneButtonAcceptsEveryClearMeaningAndNoOther(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const unclear = "Paw,keeper,1,,,,free,steal a card,,\nSpare,keper,,,,,,,,\n"
	deck := w.bringDeck(w.signIn("ann"), defaultDeck+"Nail,scrap,1,,,,when drawn,lose 1 hp,,Ow\nSock,keper,1\n"+unclear).Expect(200, "4 mistakes")
	deck.Press("Accept what is meant on 2 cards")
	deck = deck.Press("Accept what is meant on 2 cards").Expect(200, "1 mistake to", "Lose 1 HP. “Ow”")
	lacks(t, deck.Words(), "Accept what")
	if file, want := fileOf(deck), defaultDeck+"Nail,scrap,1,,,,drawn,hp -1,,Ow\nSock,keeper,1,,,,,,,\n"+unclear; file != want {
		t.Errorf("the deck is\n%s", file)
	}
}

func TestARestoreEndsADecksLink(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	deck := w.startDeck(w.signIn("ann"))
	link := field(deck.Press("Make a link"), "shared")
	stranger := testkit.NewBrowser(t)
	w.restart()
	stranger.Open(link).Expect(200)

	w.must(w.data.Store.Write(t.Context(), func(tx *events.Tx) error { return tx.SetSetting(accounts.RestoredSetting, "yes") }))
	w.restart()

	next := field(w.signIn("ann").Open(deck.URL.String()).Press("Make a link"), "shared")
	stranger.Open(next).Expect(200, "64 cards")
	stranger.Open(link).Expect(404)
}

func TestDraftsOutliveTheButtonsOfAWaitingRoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.signIn("ann").Open(w.url+"/games/new").Press("Start the game", "open", "3")
	kept := func(page testkit.Page) testkit.Page {
		t.Helper()
		got := []string{field(page, "text"), page.Find("#notes").Text(), field(page, "email-p4")}
		if strings.Join(got, "|") != "hel|ask Di|di@exa" {
			t.Errorf("%s kept %q", page.URL.Path, got)
		}
		return page
	}
	room = kept(room.Press("Invite", "email-p2", "bo@example.org", "text", "hel", "notes", "ask Di", "email-p4", "di@exa").Expect(200))
	w.expectMail("invitation bo")
	room = kept(room.Press("Expert").Expect(200, "Expert bot"))
	kept(room.Press("Invite").Expect(422))
}

func TestDraftsOutliveAnOfferAndARematch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	w.visit(d.first).Follow("Leave").Press("Leave the game")
	w.mail()
	if page := w.tableOf("bo", d.id).Press("Offer the seat", "email", "cy@example.org", "text", "hel").Expect(200, "Bo offered"); field(page, "text") != "hel" {
		t.Errorf("the offer left %q in the chat box", field(page, "text"))
	}

	w.mail()
	room := w.signIn("di").Open(w.url+"/games/new").Press("Start the game", "open", "1").Press("Cancel this game")
	if next := room.Press("Rematch", "text", "again").Expect(200); next.URL.Path == room.URL.Path || field(next, "text") != "again" {
		t.Errorf("the rematch led to %s, with %q in the chat box", next.URL.Path, field(next, "text"))
	}
}

func TestNotesSavedFromTwoTabsKeepTheLinesOfBoth(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	ann, table := w.signIn("ann"), w.url+"/games/"+d.id
	one := ann.Open(table).Press("Save my notes", "notes", "shared")
	ann.Open(table).Press("Save my notes", "notes", "shared\r\nfrom tab two")
	// The draft still knows what it began from after another button has carried it.
	one = one.Press("Send", "text", "hi", "notes", "shared\r\nfrom tab one").Press("Save my notes").Expect(200, "kept too")
	if notes := one.Find("#notes").Text(); notes != "shared\nfrom tab one\nfrom tab two" {
		t.Errorf("the notes are %q", notes)
	}
	one.Press("Save my notes", "notes", "only\tthis")
	if notes := one.Press("Save my notes", "notes", "only\tthis").Find("#notes").Text(); notes != "only this" {
		t.Errorf("after a double tap the notes are %q", notes)
	}
}
