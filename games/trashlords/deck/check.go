package deck

import (
	"errors"
	"fmt"
	"slices"
)

// The published game's figures.
const (
	usualCards   = 64
	usualSummons = 3
	minPlayers   = 3
	maxPlayers   = 5
)

func (c *Card) setTrigger(cell string) (err error) {
	switch {
	case c.Kind.IsThing() || c.Kind == Trashling:
		if cell != "" {
			return c.builtInError()
		}
		return nil
	case cell == "" && c.Kind == Scrap:
		c.Trigger = Drawn
	case cell == "":
		c.Trigger = Never
	default:
		c.Trigger, err = oneOf(cell, triggers)
	}
	switch s, isSlip := errors.AsType[slip](err); {
	case isSlip:
		return seemsToMean(err, cell, s.meant, Trigger(s.meant).label())
	case err != nil:
		return plainly(err, "“%.40s” is not a moment at which a card can be played. Choose one from the list", cell)
	case c.Kind == Scrap && c.Trigger != Drawn:
		return plainly(errors.New(`scrap resolves at once, so its trigger is "drawn"`), "scrap always acts as soon as it is drawn")
	case c.Kind != Scrap && c.Trigger == Drawn:
		return plainly(errors.New(`only scrap has the trigger "drawn". Did you mean "free"?`), "only scrap acts as soon as it is drawn. Choose another kind, or another moment")
	case c.Kind != Blessing && c.Trigger == Summon:
		return errors.New("a Summon must be a blessing")
	}
	return nil
}

func (c *Card) builtInError() error {
	return plainly(fmt.Errorf("what %s does is built in: leave this empty", c.Kind), "what %s does is built in", c.Kind)
}

// misfit is the editor's words for an effect that a card cannot have.
const misfit = "“%s” does not go with this kind of card, played at this moment"

func (c *Card) checkEffects(effects Effects) error {
	allowed, most := answers[c.Trigger], 1
	switch c.Trigger {
	case "", Never:
		if len(effects) == 0 {
			return nil
		}
		if c.Trigger == Never {
			return plainly(fmt.Errorf("a card with effects needs a trigger, such as %q", c.triggersFor(effects[0].Verb)[0]), "choose when the card is played")
		}
		return c.builtInError()
	case Drawn, Free:
		allowed, most = general, maxEffects
	}
	for _, e := range effects {
		if !slices.Contains(allowed, e.Verb) {
			return plainly(c.wrongTrigger(e.Verb), misfit, e.step().Label())
		}
		if e.Verb.isForScrap() && c.Kind != Scrap {
			return plainly(fmt.Errorf("only scrap can have %q", e.Verb), misfit, e.step().Label())
		}
	}
	switch {
	case len(effects) == 0:
		err := fmt.Errorf(`the trigger %q needs an effect, such as %q. A card that does nothing is a keeper with the trigger "never"`,
			c.Trigger, Effect{Verb: allowed[0], N: 1})
		return plainly(err, "choose what the card does")
	case len(effects) > most:
		err := fmt.Errorf("that is %d effects, and the trigger %q takes %d at most", len(effects), c.Trigger, most)
		return plainly(err, "that is %d effects, and this card can have %d at most", len(effects), most)
	}
	return nil
}

// wrongTrigger suggests another verb only where both ward something off. Otherwise either cell may be the wrong one.
func (c *Card) wrongTrigger(verb Verb) error {
	problem := fmt.Sprintf("%q does not go with the trigger %q", verb, c.Trigger)
	allowed, wards := answers[c.Trigger], []Verb{Cancel, AvoidFight, Reroll}
	switch {
	case len(allowed) == 0:
	case slices.Contains(wards, verb) && slices.Contains(wards, allowed[0]):
		return fmt.Errorf("%s. Did you mean %q?", problem, allowed[0])
	default:
		problem += ", which takes " + list(allowed)
	}
	return fmt.Errorf("%s. It goes with: %s", problem, list(c.triggersFor(verb)))
}

// triggersFor lists the triggers that take a verb.
func (c *Card) triggersFor(verb Verb) []Trigger {
	switch {
	case !slices.Contains(general, verb):
		return slices.DeleteFunc(slices.Clone(triggers), func(t Trigger) bool { return !slices.Contains(answers[t], verb) })
	case c.Kind == Scrap || verb.isForScrap():
		return []Trigger{Drawn}
	}
	return []Trigger{Free}
}

// Serves refuses a deck with which not everyone could complete a stash.
func (d Deck) Serves(players int) error {
	for _, thing := range Required(players) {
		if n := d.Count(func(c Card) bool { return c.Kind == thing }); n < players {
			return fmt.Errorf("%d players need at least %d %s, and the deck has %d", players, players, thing, n)
		}
	}
	return nil
}

func (d Deck) check() (warnings []string, _ error) {
	if len(d) == 0 {
		return nil, plainly(errors.New("the deck has no cards: each needs a row below the header, with a count in at least one deck"), "the deck has no card with any copies")
	}
	summons := d.Count(func(c Card) bool { return c.Trigger == Summon })
	if summons == 0 {
		const noSummon = "the deck has no Summon, so nobody could win: add a blessing"
		return nil, plainly(errors.New(noSummon+` with the trigger "summon" and the effect "win"`), noSummon+" that is played “%s”", Summon.label())
	}
	for players := minPlayers; players <= maxPlayers; players++ {
		if err := d.Serves(players); err != nil {
			warnings = append(warnings, err.Error()+".")
		}
	}
	if len(warnings) > maxPlayers-minPlayers {
		return nil, d.Serves(minPlayers)
	}
	if cards := d.Count(func(Card) bool { return true }); cards != usualCards {
		warnings = append(warnings, fmt.Sprintf("The deck has %d cards, where the boxed game has %d.", cards, usualCards))
	}
	if summons != usualSummons {
		warnings = append(warnings, fmt.Sprintf("The number of Summons is %d, where the boxed game has %d.", summons, usualSummons))
	}
	for _, c := range d {
		if slices.ContainsFunc(slices.Concat(c.Effects, c.Gutter), func(e Effect) bool { return e.Verb == Pass && e.All && !e.Random }) {
			warnings = append(warnings, fmt.Sprintf(`%s makes the game wait for every player's choice. "random" would not.`, c.Name))
		}
	}
	return warnings, nil
}
