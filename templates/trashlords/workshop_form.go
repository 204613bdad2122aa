package trashlords

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/templates/board"
)

var (
	copiesColumns = [4]string{"dumpster1", "dumpster2", "dumpster3", "altar"}
	firstStep     = deck.Step{Pattern: "hp N", Amount: "1"}
)

// cardForm is one card in the workshop's lists. It holds on to choices that
// its kind or trigger has no use for, so that trying another loses nothing.
type cardForm struct {
	name, text string
	kind       deck.Kind
	copies     [4]string
	trigger    deck.Trigger
	// steps are for a trigger that takes general effects, and answer is for one that takes a single effect of its own.
	steps, gutter []deck.Step
	answer        deck.Step

	// mistakes are by column.
	mistakes map[string]string
	// mended are the stored card's mistakes that saving this form puts right.
	mended   []games.DeckMistake
	newLists bool
}

func (look) OpenCard(cells games.DeckRow, others []games.DeckRow) board.CardForm {
	_, mistakes := deck.RowOf(cells).Card()
	row := deck.RowOf(cells).AsMeant()
	card, _ := row.Card()
	f := cardForm{
		name: row.Name, text: row.Text, copies: row.Copies, steps: deck.StepsOf(row.Effects), gutter: deck.StepsOf(row.Gutter),
		kind: cmp.Or(card.Kind, deck.Kind(row.Kind)), trigger: deck.Trigger(row.Trigger),
	}
	for pile, copies := range f.copies {
		if copies == "0" {
			f.copies[pile] = "" // or a typed 2 would make 20
		}
	}
	if !card.HasOwnWords() {
		f.text = "" // it must not outlive a change of the effects
	}
	f.spellTrigger()
	if f.takesAnswer() {
		if f.answer = (deck.Step{Pattern: row.Effects}); len(f.steps) == 1 {
			f.answer = f.steps[0]
		}
		f.steps = nil
	}
	f.check(others)
	f.mended = slices.DeleteFunc(mistakes, func(m games.DeckMistake) bool { return f.mistakes[m.Column] != "" })
	return f
}

func (look) ReadCard(sent url.Values, others []games.DeckRow) board.CardForm {
	f := cardForm{
		name: sent.Get("name"), text: sent.Get("text"), kind: deck.Kind(sent.Get("kind")), trigger: deck.Trigger(sent.Get("trigger")),
		steps: sentSteps(sent, "effects"), gutter: sentSteps(sent, "gutter_effects"),
	}
	if answers := sentSteps(sent, "answer"); len(answers) > 0 {
		f.answer = answers[0]
	}
	for pile, column := range copiesColumns {
		f.copies[pile] = sent.Get(column)
	}
	shown := cardForm{kind: deck.Kind(sent.Get("shown_kind")), trigger: deck.Trigger(sent.Get("shown_trigger"))}
	if f.kind != shown.kind {
		f.followKind(shown)
	}
	if f.lists() != shown.lists() {
		f.followTrigger()
		f.newLists = f.takesSteps() || f.takesAnswer() || f.isBlessing() != shown.isBlessing()
	}
	f.check(others)
	return f
}

// sentSteps reads the rows of lists that [stepFields] drew. One more than a card may have is enough to refuse it.
func sentSteps(sent url.Values, name string) (steps []deck.Step) {
	for i := range deck.MaxEffects + 1 {
		if pattern := sent.Get(stepField(name, i)); pattern != "" {
			steps = append(steps, deck.Step{Pattern: pattern, Amount: cmp.Or(sent.Get(stepField(name, i)+"_amount"), "1")})
		}
	}
	return steps
}

func stepField(name string, i int) string { return fmt.Sprint(name, "_", i+1) }

func (f cardForm) isBlessing() bool { return f.kind == deck.Blessing }
func (f cardForm) isBuiltIn() bool  { return f.kind.IsThing() || f.kind == deck.Trashling }

func (f cardForm) takesAnswer() bool {
	return !f.isBuiltIn() && f.kind != deck.Scrap && (f.trigger.IsReaction() || f.trigger == deck.Summon)
}

func (f cardForm) takesSteps() bool {
	return !f.isBuiltIn() && !f.takesAnswer() && (f.trigger != deck.Never || f.kind == deck.Scrap)
}

// lists differs between two forms that offer different lists.
func (f cardForm) lists() string {
	if f.isBuiltIn() {
		return "none"
	}
	return fmt.Sprint(f.kind, " ", f.trigger)
}

// triggerChoices are a keeper's while the kind is a mistake.
func (f cardForm) triggerChoices() []games.Value {
	if !offers(deck.KindChoices(), string(f.kind)) {
		return deck.TriggerChoices(deck.Keeper)
	}
	return deck.TriggerChoices(f.kind)
}

// effectChoices are those of a free card while the trigger is a mistake.
func (f cardForm) effectChoices() []games.Value {
	if f.takesAnswer() {
		return deck.EffectChoices(f.kind, f.trigger)
	}
	return deck.EffectChoices(f.kind, deck.Free)
}

func offers(choices []games.Value, value string) bool {
	return slices.ContainsFunc(choices, func(choice games.Value) bool { return choice.Value == value })
}

// spellTrigger gives a trigger from a file its place in the list. One that is
// missing beside effects stays so, since nobody knows which was meant.
func (f *cardForm) spellTrigger() {
	if f.trigger == "" && len(f.steps) > 0 && f.kind != deck.Scrap {
		return
	}
	card, _ := deck.Row{Kind: string(deck.Keeper), Trigger: string(f.trigger)}.Card()
	if f.trigger = cmp.Or(card.Trigger, f.trigger); f.kind == deck.Scrap {
		f.trigger = deck.Drawn
	}
}

// followKind moves the copies to where the new kind is found, and gives it a trigger that it can have.
func (f *cardForm) followKind(shown cardForm) {
	card, mistakes := deck.Row{Kind: string(shown.kind), Copies: f.copies}.Card()
	countable := card.Kind != "" && !slices.ContainsFunc(mistakes, func(m games.DeckMistake) bool { return slices.Contains(copiesColumns[:], m.Column) })
	if countable && f.isBlessing() != shown.isBlessing() {
		all := fmt.Sprint(card.Count())
		if f.copies = [4]string{all}; f.isBlessing() {
			f.copies = [4]string{deck.Altar: all}
		}
	}
	switch {
	case f.isBuiltIn():
	case f.kind == deck.Scrap:
		f.trigger = deck.Drawn
	case f.trigger == deck.Drawn, f.trigger == deck.Summon && !f.isBlessing(), shown.isBuiltIn() && f.trigger == deck.Never:
		f.trigger = deck.Free
	}
}

// followTrigger starts new lists off with an effect that they offer.
func (f *cardForm) followTrigger() {
	if f.takesAnswer() && len(f.steps) == 1 && offers(f.effectChoices(), f.steps[0].Pattern) {
		f.answer, f.steps = f.steps[0], nil // the trigger was a mistake, and its effect was right
	}
	if choices := f.effectChoices(); f.takesAnswer() && !offers(choices, f.answer.Pattern) {
		f.answer = deck.Step{Pattern: choices[0].Value, Amount: "1"}
	}
	if f.takesSteps() && len(f.steps) == 0 {
		f.steps = []deck.Step{firstStep}
	}
}

func joinSteps(steps []deck.Step) string {
	words := make([]string, len(steps))
	for i, step := range steps {
		words[i] = step.String()
	}
	return strings.Join(words, " then ")
}

// typed is the row that the lists on show stand for.
func (f cardForm) typed() deck.Row {
	row := deck.Row{Name: f.name, Kind: string(f.kind), Copies: f.copies, Text: f.text}
	if !f.isBuiltIn() {
		row.Trigger = string(f.trigger)
	}
	if f.takesSteps() {
		row.Effects = joinSteps(f.steps)
	}
	if f.takesAnswer() {
		row.Effects = f.answer.String()
	}
	if f.kind == deck.Scrap {
		row.Gutter = joinSteps(f.gutter)
	}
	return row
}

func (f cardForm) Row() games.DeckRow {
	card, mistakes := f.typed().Card()
	if len(mistakes) > 0 {
		return f.typed().Cells()
	}
	card.Text = cmp.Or(card.Text, card.UsualWords())
	return card.Row().Cells()
}

func (f cardForm) HasMistakes() bool { return len(f.mistakes) > 0 }
func (f cardForm) HasNewLists() bool { return f.newLists }

// check asks the reader, and adds what only the form knows.
func (f *cardForm) check(others []games.DeckRow) {
	row := f.typed()
	_, mistakes := row.Card()
	f.mistakes = map[string]string{}
	for _, m := range mistakes {
		f.mistakes[m.Column] = board.Sentence(m.Plain)
	}
	if row.HasCopies() && isTaken(f.name, others) {
		f.mistakes["name"] = "Another card in this deck has that name. Choose a different one."
	}
	if f.takesSteps() && f.trigger == "" {
		f.mistakes["trigger"] = "Choose when the card is played."
		delete(f.mistakes, "effects")
	}
}
