package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

var bothExtraVenues = map[string]string{"vacant_lot": "on", "street_corner": "on"}

var inAFight = inLords(func(v trashlords.View, _ trashlords.Player) bool {
	return v.Fight != nil && !v.Fight.Over && v.Fight.Round > 0
})

// handOfFive is an ordinary turn with five cards in hand, no two alike.
var handOfFive = inLords(func(v trashlords.View, me trashlords.Player) bool {
	names := map[string]bool{}
	for _, card := range me.Hand {
		names[card.Name] = true
	}
	return len(names) == 5 && v.Question == nil && v.Actions > 0
})

// longChain is the first player's turn at Trashed, with six cards or more in the latest chain.
func longChain(g testkit.Game) bool {
	var v trashed.View
	if err := json.Unmarshal(g.View, &v); err != nil {
		panic(err)
	}
	return g.Prompt != nil && len(v.Chain.Links) >= 6
}

// inPhoneFont uses a phone's own font, where this machine has it.
func (b *tab) inPhoneFont() *tab {
	b.Helper()
	return b.script(`document.body.style.fontFamily = "Roboto, system-ui"`)
}

// TestPicturesOfTheTable draws the first view of both games, with the fewest players and the most.
func TestPicturesOfTheTable(t *testing.T) {
	folder := folderFrom(t, "TURNPOST_TEST_PAGE_PICTURES")
	moments := map[string]map[string]moment{
		"trashed":    {"start": myTurn, "wild": offers("wild"), "chain": longChain, "end": over},
		"trashlords": {"start": offers("skitch"), "fight": inAFight, "five": handOfFive, "end": over},
	}
	for _, table := range []struct {
		game    string
		players int
		options map[string]string
	}{{"trashed", 2, nil}, {"trashed", 4, map[string]string{"rounds": "2"}}, {"trashlords", 3, nil}, {"trashlords", 5, bothExtraVenues}} {
		t.Run(fmt.Sprint(table.game, table.players), func(t *testing.T) {
			w := newWorld(t)
			people := w.players(fiveNames[:2]...)
			b := w.tab(phone).as(people[0])
			for name, wanted := range moments[table.game] {
				w.seed.Store(0)
				b.open(w.find(setup{game: table.game, people: people, bots: table.players - 2, options: table.options}, wanted).path).inPhoneFont()
				for _, s := range []screen{desktop, smallPhone, phone} {
					for _, theme := range []string{"dark", "light"} {
						picture := run(b.resize(s).prefer("color-scheme", theme), chromedp.CaptureScreenshot())
						file := fmt.Sprintf("table-%s%d-%s-%s-%s.png", table.game, table.players, name, s.name, theme)
						w.must(os.WriteFile(filepath.Join(folder, file), picture, 0o644))
					}
				}
			}
		})
	}
}
