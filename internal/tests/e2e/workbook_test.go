package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestTheFormsTakeAWorkbookAndNameWhatWasLeftOut(t *testing.T) {
	t.Parallel()
	const leftOut = `Row 11 has no copies in any deck, so "Spare Sock" was left out.`
	file, err := os.ReadFile("../../workbook/testdata/family.xlsx")
	w := newWorld(t)
	w.must(err)
	c, ann := w.club(2), w.signIn("ann")

	form := ann.Open(w.url + "/games/new?game=trashlords")
	form.Attach("deck", string(file[:2000])).Press("Start", "bots", "2").Expect(422, "damaged or incomplete")
	form.Attach("deck", string(file)).Press("Start", "bots", "1").Expect(422, "3 to 5 players", leftOut)
	form.Attach("deck", string(file)).Press("Start", "bots", "2").Expect(200, "your own deck", leftOut, "33 cards")
	contains(t, w.dump("events"), "Stale, very stale")

	house := w.url + "/clubs/" + c.id + "/house?game=trashlords"
	ann.Open(house).Attach("deck", string(file)).Press("Save").Expect(200, "The club's own deck", leftOut)
	lacks(t, ann.Open(house).Press("Save").Body, "Spare Sock")
}

func TestADecksWarningsReachWhoeverSentIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c, ann := w.club(2), w.signIn("ann")
	own := deck.Default + "Sock,keeper\nSkitch,blessing,,,,9,,,,Skitch to any venue\n"
	for path, more := range map[string]string{
		"/games":                      `"players":[{"bot":"normal"},{"bot":"normal"}],`,
		"/clubs/" + c.id + "/games":   `"members":[2],"bots":1,`,
		"/clubs/" + c.id + "/house":   "",
		"/clubs/" + c.id + "/seasons": `"table_size":3,"rounds":1,`,
	} {
		_, answer := c.ann.Call(http.MethodPost, path, `{"game":"trashlords",`+more+`"deck":`+asJSON(own)+`}`)
		contains(t, answer, "Row 35 has no copies", "Row 36: Skitch does nothing")
	}

	form := ann.Open(w.url + "/games/new?game=trashlords")
	form.Attach("deck", own).Press("Start", "bots", "2").Expect(200, "Row 35 has no copies", "Row 36: Skitch does nothing")
	form.Attach("deck", "Aardvark,keeper,1\n"+deck.Default+"Sock,keper,1").Press("Start", "bots", "2").Expect(422, "keper", "Row 1 is above the header")
	long := deck.Default + strings.Repeat(strings.Repeat("🐀", 60)+"x,keeper\n", 20)
	form.Attach("deck", long).Press("Start", "bots", "2").Expect(200, "Row 35 has no copies", "more warnings")
}
