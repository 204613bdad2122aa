package trashlords

import (
	"io"
	"net/url"
	"slices"
	"testing"

	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/templates/board"
)

// FuzzCardForm checks that any form can be drawn again, and that a card which
// it would save is one that the reader takes and that opens as it was saved.
func FuzzCardForm(f *testing.F) {
	f.Add("name=Sock&kind=keeper&trigger=free&dumpster1=2&effects_1=hp+-N&effects_1_amount=3&effects_2=move+any&text=-x;=y")
	f.Add("name=Sock&kind=blessing&shown_kind=scrap&trigger=drawn&dumpster3=1&effects_1=end_turn")
	f.Add("name=Sock&kind=keper&trigger=summon&answer_1=jump&altar=two")
	f.Add("name=Summon&kind=blessing&shown_kind=blessing&trigger=summon&altar=1")
	f.Fuzz(func(t *testing.T, body string) {
		sent, _ := url.ParseQuery(body)
		form := look{}.ReadCard(sent, nil)
		row := form.Row()
		reopened := look{}.OpenCard(row, nil)
		for _, form := range []board.CardForm{form, reopened} {
			if err := form.Fields().Render(t.Context(), io.Discard); err != nil {
				t.Fatal(err)
			}
		}
		if err := (look{}).DeckCards([]board.DeckCard{{Row: row}}).Render(t.Context(), io.Discard); err != nil {
			t.Fatal(err)
		}
		if form.HasMistakes() {
			return
		}
		if _, mistakes := deck.RowOf(row).Card(); len(mistakes) > 0 {
			t.Fatalf("%q would be saved with %v", row, mistakes)
		}
		// The last cell is the text, which is made afresh unless it is the player's own.
		if again := reopened.Row(); !slices.Equal(again[:len(again)-1], row[:len(row)-1]) {
			t.Fatalf("%q opens as %q", row, again)
		}
	})
}
