package deck

import (
	"fmt"
	"slices"
	"strings"
)

// overlooked names what looks like a part of the deck, and is not read as one.
func (s sheet) overlooked() (warnings []string) {
	for _, r := range s.titles {
		if _, isCard := among(s.cell(r, kindColumn), kinds); isCard {
			warnings = append(warnings, fmt.Sprintf("Row %d is above the header, so %.60q was left out.", r.number, s.cell(r, nameColumn)))
		}
	}
	for _, i := range s.extraColumns() {
		heading := tidy(s.header.cells[i])
		isUsed := func(r row) bool { return i < len(r.cells) && isFilled(r.cells[i]) }
		if s.soundsLikeAColumn(squash(heading)) && slices.ContainsFunc(s.rows, isUsed) {
			warnings = append(warnings, fmt.Sprintf("Column %s, %.40q, is not one of the deck's, so it was left out.", letter(i), heading))
		}
	}
	return warnings
}

// soundsLikeAColumn tells "Effect 2" and "Dumpster 4" from "Notes".
func (s sheet) soundsLikeAColumn(heading string) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(heading, word) })
	}
	_, isVenue := venueColumn(heading)
	return isVenue || has("dumpster", "trigger", "effect", "gutter") || heading == "d4" ||
		s.places[textColumn] < 0 && has("text", "rule", "wording")
}

// isReordered reports whether a second header puts a column in another place.
func (s sheet) isReordered(header row) bool {
	places, _ := findColumns(header.cells)
	for c, place := range places {
		if place >= 0 && place != s.places[c] {
			return true
		}
	}
	return false
}

// admitsUselessness reports whether a text begins by saying that its card does nothing.
func admitsUselessness(text string) bool {
	if end := strings.IndexAny(text, ".!:;"); end >= 0 {
		text = text[:end]
	}
	return slices.Contains([]string{"useless", "doesnothing", "itdoesnothing", "noeffect", "nothing", "worthless"}, squash(text))
}

// trashedFor is what the things do that an effect could do too.
var trashedFor = map[Kind]string{Smokes: "hp 1", Dope: "steal_stash 1"}

// misleads says how a card would play otherwise than it reads, or is "".
func (c Card) misleads(known Deck) string {
	if c.Trigger == Never && (admitsUselessness(c.Text) || c.Text == "" && c.Kind == Keeper) {
		return ""
	}
	promised := promisedBy(c.Text, known)
	fulfils := func(p promise) bool {
		return p.effects.String() == trashedFor[c.Kind] || slices.Equal(p.effects, c.Effects) && (p.trigger == "" || p.trigger == c.Trigger)
	}
	switch {
	case c.Trigger == Never && len(promised) == 1:
		return fmt.Sprintf("%s does nothing, since it has no effect. Did you mean %s?", c.Name, c.offer(promised[0]))
	case c.Trigger == Never:
		return c.Name + " does nothing, since it has no effect. A text changes no rule."
	case len(promised) == 0 || slices.ContainsFunc(promised, fulfils):
		return ""
	}
	return fmt.Sprintf("%s says %.60q, but what it does is %q. A text changes no rule.", c.Name, c.Text, c.Does())
}

// promisedBy is what a text would lead a player to expect, where that is plain.
func promisedBy(text string, known Deck) []promise {
	// A card that is changed often keeps its old text.
	for _, c := range known {
		if text != "" && len(c.Effects) > 0 && strings.EqualFold(c.Text, text) {
			if c.Effects.Has(Cancel) {
				return []promise{{c.Effects, c.Trigger}}
			}
			return []promise{{effects: c.Effects}}
		}
	}
	return meantEffects(text)
}
