package trashlords

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/templates/board"
)

//go:embed workshop.css
var workshopStyles string

var _ board.Workshop = look{}

func (look) NewCard(like games.DeckRow, others []games.DeckRow) games.DeckRow {
	row := deck.Row{Name: "New card", Kind: string(deck.Keeper), Copies: [4]string{"1"}, Trigger: string(deck.Free), Effects: firstStep.String()}
	if like != nil {
		row = deck.RowOf(like)
	}
	row.Name = games.FreeName(row.Name, deck.MaxName, func(name string) bool { return isTaken(name, others) })
	return row.Cells()
}

func isTaken(name string, others []games.DeckRow) bool {
	return slices.ContainsFunc(others, func(cells games.DeckRow) bool {
		other := deck.RowOf(cells)
		return other.HasCopies() && deck.SameName(other.Name, name)
	})
}

// drawn is as much of a card as can be read, ready to be drawn.
type drawn struct {
	trashlords.Listed
	// gutter is what it does under Gutter Scum.
	gutter  string
	leftOut bool
}

func draw(cells games.DeckRow) drawn {
	row := deck.RowOf(cells)
	card, mistakes := row.Card()
	card.Name, card.Text = cmp.Or(fmt.Sprintf("%.*s", deck.MaxName, card.Name), "No name"), fmt.Sprintf("%.*s", deck.MaxText, card.Text)
	if slices.ContainsFunc(mistakes, func(m games.DeckMistake) bool { return slices.Contains(ruleColumns, m.Column) }) {
		// Words made from half of its rules would mislead.
		face := trashlords.Face{Name: card.Name, Kind: card.Kind}
		if card.Text != "" {
			face.Text = "“" + card.Text + "”"
		}
		return drawn{Listed: trashlords.Listed{Face: face}, leftOut: !row.HasCopies()}
	}
	d := drawn{Listed: trashlords.ListCard(card), leftOut: !row.HasCopies()}
	if card.Gutter != nil {
		card.Effects = card.Gutter
		d.gutter = card.Does()
	}
	return d
}

// ruleColumns say what a card does.
var ruleColumns = []string{"kind", "trigger", "effects", "gutter_effects"}

// columnLabel names a column as the form does.
func columnLabel(column string) string {
	if pile := slices.Index(copiesColumns[:], column); pile >= 0 {
		return trashlords.DeckVenues()[pile].Name()
	}
	return map[string]string{
		"name": "Name", "kind": "Kind", "trigger": "When", "effects": "What it does", "gutter_effects": "Gutter Scum", "text": "Wording",
	}[column]
}
