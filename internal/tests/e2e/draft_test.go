package e2e

import (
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
