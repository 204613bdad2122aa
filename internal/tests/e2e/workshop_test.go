package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/decks"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/internal/workbook"
)

// keptDeck is a deck as the API gives it.
type keptDeck struct {
	ID, Name, File, URL string
	Cards               int
	Draft               bool
	Mistakes            []struct {
		Row             int
		Column, Message string
	}
}

var defaultDeck = trashlords.Game.Info().Deck

// startDeck goes from the home page to a deck of one's own.
func (w *world) startDeck(b *testkit.Browser) testkit.Page {
	w.Helper()
	return b.Open(w.url).Follow("My decks").Press("Start from Turnpost's cards").Expect(200, "64 cards")
}

func (w *world) bringDeck(b *testkit.Browser, file string) testkit.Page {
	w.Helper()
	return b.Open(w.url+"/my-decks").Attach("deck", file).Press("Bring it in")
}

// fileOf downloads the deck of a page.
func fileOf(deck testkit.Page) string { return deck.Follow("Download as CSV").Expect(200).Body }

func (w *world) dealt(table testkit.Page) string {
	w.Helper()
	g, err := w.service.Load().Referee.Games.Load(path.Base(table.URL.Path))
	w.must(err)
	return g.Setup.Deck
}

func (d *described) tryDeckCalls(ann testkit.Client) {
	d.Helper()
	id := d.call(ann, "POST /decks", "", `{"game":"trashlords","name":"Ours","file":`+asJSON(defaultDeck+"Sock,keper,1\n")+`}`, 201).ID
	for _, c := range [][2]string{{"rename", `{"name":"Theirs"}`}, {"share"}, {"unshare"}, {"delete"}, {"bring-back"}} {
		d.call(ann, "POST /decks/{deck}/"+c[0], id, c[1], 200)
	}
	d.call(ann, "GET /decks", "", "", 200)
	d.call(ann, "GET /decks/{deck}", id, "", 200)
}

func TestAChangedCardIsDealtAndTheGameKeepsIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	deck := w.startDeck(ann)
	if file := fileOf(deck); file != defaultDeck {
		t.Fatalf("a new deck is not the default one:\n%s", file)
	}

	deck = deck.Follow("Anointed in Fryer Oil").Press("Save", "name", "=Deep Fried", "effects_1_amount", "5", "effects_2", "steal_hand N", "effects_2_amount", "2", "text", "Lose it all")
	deck.Expect(200, "Saved", "Gain 5 HP, then take 2 cards at random from any hand")
	contains(t, fileOf(deck), "\n'=Deep Fried,blessing,0,0,0,1,free,hp 5 then steal_hand 2,,Lose it all\n")
	table := deck.Follow("Play with this deck").Press("Start the game").Expect(200, "your own deck")
	played := w.dealt(table)
	if played != fileOf(deck) {
		t.Fatalf("the game was dealt\n%s", played)
	}

	// The next game starts on the same deck, as it then is.
	deck = deck.Follow("=Deep Fried").Press("Save", "name", "Shallow Fried")
	contains(t, w.dealt(ann.Open(w.url+"/games/new?game=trashlords").Press("Start the game", "bots", "2")), "Shallow Fried")

	deck.Press("Delete this deck").Expect(200, "deleted")
	guide := table.Follow("How to play").Expect(200, "=Deep Fried", "Gain 5 HP, then take 2 cards at random from any hand. “Lose it all”")
	if kept := fileOf(guide.Press("Keep a copy").Expect(200, "This copy is yours")); kept != played || guide.Follow("Download this deck").Body != played {
		t.Errorf("the copy of the game's deck is\n%s", kept)
	}
	w.player("ann").PlayOn(path.Base(table.URL.Path))
	if again := w.dealt(ann.Open(table.URL.String()).Press("Rematch")); again != played {
		t.Errorf("the rematch was dealt\n%s", again)
	}
	w.audit()
}

func TestSavingEachDefaultCardAsItIsChangesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	deck := w.startDeck(ann)
	links := deck.Find("a.change")
	for _, link := range links.EachIter() {
		ann.Open(w.url+link.AttrOr("href", "")).Press("Save").Expect(200, "Saved")
	}
	if file := fileOf(deck); file != defaultDeck || links.Length() != strings.Count(file, "\n")-1 {
		t.Errorf("after saving %d cards, the deck is\n%s", links.Length(), file)
	}
}

func TestAMistakeInACardIsShownBesideItsFieldWithAllKept(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	form := w.startDeck(w.signIn("ann")).Follow("Add a card")
	w.unchanged(func() {
		form = form.Press("Save", "name", "play possum", "dumpster2", "two", "effects_2", "move any", "text", "My <b>words</b>").Expect(422, "not saved")
	})
	contains(t, form.Find("#name[aria-invalid] + #name-mistake").Text(), "Another card")
	contains(t, form.Find("#copies #dumpster2-mistake").Text(), `"two" is not a number`)
	deck := form.Press("Save", "name", "Sock", "dumpster2", "2").Expect(200, "67 cards", "Gain 1 HP, then skitch to any venue. “My <b>words</b>”")
	contains(t, fileOf(deck), "\nSock,keeper,1,2,0,0,free,hp 1 then move any,,My <b>words</b>\n")
}

func TestListsThatAChoiceBringsUpAreSeenBeforeTheyAreSaved(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	form := w.startDeck(w.signIn("ann")).Follow("Lid Slam")
	w.unchanged(func() {
		form = form.Press("Save", "kind", "blessing").Expect(200, "not saved yet", "“Your turn ends” does not go with")
		form = form.Press("Save", "trigger", "cops").Expect(200, "not saved yet")
		if offered := form.Find("#answer_1 option").Text(); offered != "The cops ignore youRoll again for cops" {
			t.Errorf("the cops are answered with %q", offered)
		}
		// Going back to scrap finds both lists of effects as they were.
		form.Press("Preview", "kind", "scrap").Expect(200, "Your turn ends", "With Gutter Scum: Go to the Squat, then your turn ends")
	})
	contains(t, fileOf(form.Press("Save", "answer_1", "reroll")), "\nLid Slam,blessing,0,0,0,1,cops,reroll,,\n")
}

func TestAFileWithMistakesIsADraftToMendOnTheSite(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	deck := w.bringDeck(ann, defaultDeck+"Sock,keper,1,,,,Fight Start,fight dice 2\nHat,keeper,1,,,,free,hp 1 then jump,,Boing\nCrisps,snax,1,,,,,hp 1\n")
	deck.Expect(200, "3 mistakes to mend", "Draft")
	contains(t, deck.Find(".card:contains(Sock) .mistake").Text(), "Kind:", "“keper” seems to mean “Keeper”")
	contains(t, fileOf(deck), "hp 1 then jump")
	lacks(t, deck.Words(), "Play with this deck")
	id := path.Base(deck.URL.Path)
	w.unchanged(func() {
		ann.Open(w.url+"/games/new?game=trashlords").Press("Start the game", "bots", "2", "cards", id).Expect(422, "is a draft")
	})

	byName := func(name string) testkit.Page { return ann.Open(w.url + "/my-decks/" + id + "/card?name=" + name) }
	byName("Sock").Expect(200, "put right below").Press("Save").Expect(200, "2 mistakes")
	byName("Hat").Press("Save").Expect(422, "“jump”, as typed").Press("Save", "effects_2", "move any").Expect(200, "1 mistake to")
	deck = byName("Crisps").Expect(200, "built in", "put right below").Press("Save").Expect(200, "67 cards", "Play with this deck")
	contains(t, fileOf(deck), "Sock,keeper,1,0,0,0,fight_start,fight_dice 2,,\nHat,keeper,1,0,0,0,free,hp 1 then move any,,Boing\nCrisps,snax,1,0,0,0,,,,\n")
}

func TestAWorkbookIsKeptAsTheCardsThatAGameWouldRead(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	file, err := os.ReadFile("../../workbook/testdata/family.xlsx")
	w.must(err)
	read, err := workbook.ReadDeck(trashlords.Game, file)
	w.must(err)
	deck := w.bringDeck(w.signIn("ann"), string(file)).Expect(200, read.Warnings...)
	if again, err := trashlords.Game.ReadDeck([]byte(fileOf(deck))); err != nil || again.Clean != read.Clean {
		t.Errorf("the download reads as %v\n%s", err, again.Clean)
	}
}

func TestAFileThatAGameRefusesCanBeKeptAsADraft(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	refused := w.signIn("ann").Open(w.url+"/games/new?game=trashlords").Attach("deck", defaultDeck+"Sock,keper,1\n").Press("Start the game", "bots", "2")
	refused.Expect(422).Press("Keep it as a draft").Expect(200, "1 mistake to mend", "Sock")
}

func TestAFileWithNoColumnsComesBackAsText(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	misspelt := strings.Replace(defaultDeck, "trigger", "triger", 1)
	var back testkit.Page
	w.unchanged(func() { back = w.bringDeck(ann, misspelt).Expect(422, `Did you mean "trigger"?`) })
	if kept := back.Find("#text").Text(); kept != misspelt {
		t.Fatalf("the form has %q", kept)
	}
	things, _, _ := strings.Cut(defaultDeck, "Crumb Goblin")
	back.Press("Bring it in", "text", strings.ReplaceAll(things, ",", "\t")).Expect(200, "no Summon")
}

func TestWarningsAreNamedAsTheReaderNamesThem(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	file := "Our cards\n\n" + defaultDeck + "Spare Sock,keeper,0,,,,free,hp 1\n"
	read, err := trashlords.Game.ReadDeck([]byte(file))
	if w.must(err); len(read.Warnings) == 0 {
		t.Fatal("a row with no copies gives no warning")
	}
	deck := w.bringDeck(w.signIn("ann"), file).Expect(200, read.Warnings...).Expect(200, "No copies, so it is left out")
	deck.Follow("Spare Sock").Press("Save", "dumpster3", "1").Expect(200, "65 cards")
}

func TestTwoWindowsOnOneDeckLoseNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	deck := w.startDeck(w.signIn("ann"))
	first, second, another := deck.Follow("Holy Zoomies"), deck.Follow("Holy Zoomies"), deck.Follow("Half a Toupee")
	first.Press("Save", "name", "First").Expect(200, "Saved")
	another.Press("Save", "name", "Whole Toupee").Expect(200, "First", "Whole Toupee")
	w.unchanged(func() {
		second = second.Press("Save", "name", "Second").Expect(409, "changed in another window", "First")
	})
	stale := second.Press("Save").Expect(200, "Second").Follow("Second")

	stale.Press("Remove this card").Expect(200, "“Second” is removed")
	stale = stale.Press("Save", "name", "Third").Expect(409, "removed in another window")
	deck.Press("Delete this deck")
	stale = stale.Press("Save").Expect(409, "is deleted")
	deck.Follow("My decks").Press("Bring back")
	stale.Press("Save").Expect(200, "Third", "64 cards")
}

func TestADoubleTapMakesOneDeckAndOneCard(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	list := ann.Open(w.url + "/my-decks")
	list.Press("Start from")
	form := list.Press("Start from").Follow("Play Possum").Follow("Copy the saved card")
	form.Press("Save")
	form = form.Press("Save").Expect(200, "65 cards", "Play Possum 2").Follow("Play Possum 2")
	form.Press("Remove this card")
	removed := form.Press("Remove this card").Expect(200, "64 cards")
	removed.Press("Put back")
	removed.Press("Put back").Expect(200, "65 cards")
	if kept := ann.Open(w.url + "/my-decks").Find(".games a").Length(); kept != 1 {
		t.Errorf("Ann has %d decks", kept)
	}
}

func TestADeckIsGivenByALinkThatCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	deck := w.startDeck(w.signIn("ann")).Follow("Holy Zoomies").Press("Save", "name", "Ann's Card").Press("Rename", "name", "Für Bo")
	link := field(deck.Press("Make a link"), "shared")
	w.player("bo")
	bo := testkit.NewBrowser(t)
	var given testkit.Page
	w.unchanged(func() {
		given = bo.Open(link).Expect(200, "Für Bo", "Ann's Card")
		contains(t, fileOf(given), "Ann's Card")
	})
	given.Follow("Sign in to keep a copy").Press("Mail me", "email", "bo@example.org")
	given = bo.Open(w.mailTo("sign-in", "bo").Link()).Press("Sign in").Expect(200, "Keep my own copy")
	copied := given.Press("Keep my own copy").Expect(200, "Für Bo", "This copy is yours")
	copied.Follow("Ann's Card").Press("Save", "name", "Bo's Card")
	lacks(t, fileOf(deck), "Bo's Card")
	bo.Open(deck.URL.String()).Expect(404)

	deck = deck.Press("Make a link").Press("Turn the link off")
	bo.Open(link).Expect(404, "turned it off")
	given.Press("Keep my own copy").Expect(404, "turned it off")
	next := field(deck.Press("Make a link"), "shared")
	bo.Open(link).Expect(404)
	bo.Open(next).Expect(200)
	deck.Press("Delete this deck").Press("Bring back")
	bo.Open(next).Expect(404)
	contains(t, fileOf(copied), "Bo's Card")
}

func TestAPersonKeepsOnlySoManyDecksAndDeletedOnesForAWeek(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	var last keptDeck
	for range decks.MaxDecks {
		last = testkit.Must[keptDeck](ann, http.MethodPost, "/decks", `{"game":"trashlords"}`)
	}
	expect := func(want int, call, body, words string) {
		t.Helper()
		if status, answer := ann.Call(http.MethodPost, call, body); status != want || !strings.Contains(answer, words) {
			t.Errorf("%s: %d %.200s", call, status, answer)
		}
	}
	expect(422, "/decks", `{"game":"trashlords"}`, "which is the limit")
	expect(422, "/decks/"+last.ID+"/rename", `{"name":"my deck 2"}`, "another deck called")
	expect(200, "/decks/"+last.ID+"/delete", "", "My deck 20")
	expect(413, "/decks", `{"game":"trashlords","file":`+asJSON(defaultDeck+strings.Repeat("Note\n", 2000))+`}`, "2000 rows")
	expect(422, "/decks", `{"game":"trashed"}`, "no decks")
	expect(201, "/decks", `{"game":"trashlords"}`, "My deck 20")
	expect(422, "/decks/"+last.ID+"/bring-back", "", "which is the limit")

	for _, want := range []int{200, 404} {
		w.pass(decks.KeptDays*24*time.Hour - time.Hour)
		w.must(w.service.Load().Jobs.Tidy(t.Context()))
		if status, _ := ann.Call(http.MethodGet, "/decks/"+last.ID, ""); status != want {
			t.Errorf("the deleted deck gives %d, want %d", status, want)
		}
	}
}

func TestTheLargestDeckHasSmallPages(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var more strings.Builder
	for i := range 936 {
		fmt.Fprintf(&more, "%060d,scrap,1,,,,drawn,pass 5 all random then steal_stash 5,hp -5,%s\n", i, strings.Repeat("é", 300))
	}
	deck := w.bringDeck(w.signIn("ann"), defaultDeck+more.String()).Expect(200, "1000 cards")
	far := deck.Follow("20").Expect(200)
	t.Logf("a full page has %d bytes", len(far.Body))
	if len(far.Body) >= 100_000 {
		t.Errorf("a page has %d bytes", len(far.Body))
	}
	far.Follow(fmt.Sprintf("%060d", 900)).Press("Save", "name", "Far Away").Expect(200, "Saved", "Far Away")
	deck.Follow("Add a card").Press("Save").Expect(200, "past the limit of 1000 cards")
}

func TestAGuestsDecksFollowThemIntoTheirAccount(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	_, gus, _ := w.guestTable()
	w.mail()
	w.startDeck(w.signIn("gus"))
	w.startDeck(gus).Press("Rename", "name", "From my guest days")
	w.addAddress(gus, gus, "gus")
	w.signIn("gus").Open(w.url+"/my-decks").Expect(200, "From my guest days", "My deck")
}

func TestAClubTakesACopyOfAKeptDeck(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c, ann := w.club(3), w.signIn("ann")
	deck := w.startDeck(ann).Follow("Holy Zoomies").Press("Save", "name", "House Card")
	house := w.url + "/clubs/" + c.id + "/house?game=trashlords"
	ann.Open(house).Expect(200, "My deck").Press("Save the house", "cards", path.Base(deck.URL.Path)).Expect(200, "The club's own deck")
	deck.Press("Delete this deck")
	ann.Open(house).Press("Save the house").Expect(200, "The club's own deck")
	contains(t, w.dump("house_rules"), "House Card")
}
