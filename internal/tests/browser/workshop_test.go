package browser

import (
	"testing"

	"github.com/turnpost/turnpost/games/trashlords"
)

// choose picks from a list as a person does, with the events that follow.
func (b *tab) choose(selector, value string) *tab {
	b.Helper()
	return b.script(`{ const list = ` + first(selector) + `; list.focus(); list.value = ` + quoted(value) + `; list.dispatchEvent(new Event("input", { bubbles: true })) }`)
}

// retype replaces what a field has.
func (b *tab) retype(selector, text string) *tab {
	b.Helper()
	return b.click(first(selector)).script(first(selector) + ".select()").keys(text)
}

// tapCard presses the middle of a card, and not the words of its link.
func (b *tab) tapCard(name string) *tab {
	b.Helper()
	return b.submit(b.pointAt(`[...document.querySelectorAll(".card")].find((card) => card.innerText.includes(` + quoted(name) + `))`))
}

func tourWorkshop(b *tab, look look) {
	people := b.players("Ann", "Bo")
	b.as(people[0]).open("/my-decks")
	look("none", "Start from Turnpost's cards")
	b.press("Start from Turnpost's cards")
	look("deck", "Tap a card")
	b.tapCard("Lid Slam")
	look("card", "With Gutter Scum")
	b.retype("#name", "Snax").retype("#copies-dumpster1", "two").press("Save the card")
	look("card-mistakes", "Another card")
	link := b.press("Remove this card").press("Make a link").value("#shared")
	b.press("Play with this deck")
	look("new-game", "Play with")

	b.open("/my-decks").script(first("details") + ".open = true; " + first("#text") + ".value = " +
		quoted(trashlords.Game.Info().Deck+"Sock,keper,1\nHat,keeper,1,,,,free,jump,,Boing\nSpare,keeper")).press("Bring it in")
	look("draft", "2 mistakes")
	b.press("Make a copy").press("Delete this deck")
	look("list", "Bring back")
	b.as(people[1]).open(link)
	look("given", "Keep my own copy")
}

func TestANewcomerOnAPhoneGetsToAGameWithAChangedCard(t *testing.T) {
	for name, scripts := range map[string]bool{"with script": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			b := w.tab(phone).scripts(scripts).as(w.players("Ann")[0]).open("/").press("My decks").press("Start from Turnpost's cards")
			b.tapCard("Gas-Station Espresso").retype("#name", "Triple Espresso").choose("#effects_1_amount", "3")
			if !scripts {
				b.press("Preview")
			}
			b.sees("#card-preview", "Triple Espresso").sees("#card-preview", "Take 3 more actions this turn").press("Save the card")
			b.until(`[".card:has(:target)", ".deck-bar"].every((part) => {
				const { top, bottom } = document.querySelector(part).getBoundingClientRect();
				return top >= 0 && bottom <= innerHeight + 1;
			})`).sees(".card:has(:target)", "Saved")
			b.press("Play with this deck").press("Start the game").sees(".flash", "your own deck")
			b.open(eval[string](b, "location.pathname")+"/rules").sees(".cards", "Triple Espresso").sees(".cards", "Take 3 more actions this turn")
		})
	}
}

func TestTheListsFollowAChoiceAndKeepWhatWasTyped(t *testing.T) {
	w := newWorld(t)
	b := w.tab(phone).as(w.players("Ann")[0]).open("/my-decks").press("Start from Turnpost's cards")
	var weight int
	for _, size := range eval[[]int](b, `performance.getEntries().filter((e) => "encodedBodySize" in e).map((e) => e.encodedBodySize)`) {
		weight += size
	}
	if t.Logf("a deck's page weighs %d bytes", weight); weight == 0 || weight >= 100_000 {
		t.Errorf("a deck's page weighs %d bytes", weight)
	}
	b.press("Add a card").retype("#name", "Lucky Sock").choose("#effects_2", "move any").until(first("#effects_3"))
	b.choose("#trigger", "cops").sees("#card-preview", "The cops ignore you").check(`document.activeElement.id === "trigger"`)
	b.choose("#kind", "blessing").until(first("#copies-altar")+`?.value === "1"`).choose("#trigger", "free").sees("#card-preview", "Gain 1 HP, then skitch to any venue")
	b.choose("#effects_1", "").until(first("#effects_1") + `.value === "move any" && ` + first("#effects_2") + `.value === ""`)
	b.press("Save the card").sees(".card:has(:target)", "Lucky Sock").sees(".card:has(:target)", "Skitch to any venue").sees(".card:has(:target)", "Altar 1")
}
