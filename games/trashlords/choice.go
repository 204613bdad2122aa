package trashlords

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// move is a verb with the words that follow it.
func (v verb) move(words ...string) games.Move {
	return games.Move(strings.Join(append([]string{string(v)}, words...), " "))
}

// move is the option's text.
func (o *option) move() games.Move {
	switch {
	case o.venue != "":
		return o.verb.move(string(o.venue))
	case o.crusty != "":
		return o.verb.move(string(o.crusty))
	case o.things != nil:
		return o.verb.move(thingWords(o.things)...)
	case o.idle:
		return o.verb.move(o.card.Word, "for", "nothing")
	case o.card != nil && o.seat != 0:
		return o.verb.move(o.card.Word, o.seat.Word())
	case o.card != nil:
		return o.verb.move(o.card.Word)
	case o.seat != 0:
		return o.verb.move(o.seat.Word())
	case o.until != nil && *o.until == oneRound:
		return o.verb.move("once")
	case o.until != nil:
		return o.verb.move("until", strconv.Itoa(*o.until))
	}
	return games.Move(o.verb)
}

func thingWords(things []deck.Kind) []string {
	words := make([]string, len(things))
	for i, thing := range things {
		words[i] = string(thing)
	}
	return words
}

// choice puts an option into words. Bots have no need of them.
func (v *View) choice(o *option, names games.Names) (c games.Choice) {
	switch o.verb {
	case skitch:
		c.Label = "Skitch to " + o.venue.the()
		if o.fights {
			c.Note = "starts a fight"
		}
	case dig:
		c.Label, c.Note = "Dig", v.copsNote(o.risk)
		if v.place(v.me().At).Digs > 0 {
			c.Label = "Dig again"
		}
	case stash:
		c = games.Choice{Label: "Stash " + list(thingWords(o.things)), Secret: true, Minor: len(o.things) < len(v.stashable())}
		if o.card != nil {
			c.Label = "Stash " + o.card.title()
		}
	case trash:
		c = v.trashChoice(o, names)
	case sacrifice:
		c.Label = "Sacrifice " + o.card.title()
	case panhandle:
		c.Label, c.Note = "Panhandle", "+1 HP free, "+v.copsNote(o.risk)
		if v.me().HP == MaxHP {
			c = games.Choice{Label: "Panhandle, though you have all your HP", Note: v.copsNote(o.risk), Minor: true}
		}
	case summon:
		c.Label = "Summon the Trash Lord and win"
	case playCard:
		c.Label, c.Note = "Play "+o.card.title(), o.card.Text
	case endTurn:
		c.Label = "End your turn"
	case become:
		c.Label = "Be " + o.crusty.Name()
	case pileOn:
		c.Label = "On the pile at " + o.venue.the()
	case attack:
		c.Label = "Fight " + names.Of(o.seat)
	case rob:
		them := v.Players[o.seat-1]
		c.Label = "Rob " + names.Of(o.seat) + "'s hand of " + count(them.HandSize, "card")
		if v.Question.About == robStash {
			c.Label = "Rob " + names.Of(o.seat) + "'s stash of " + count(them.StashSize, "thing")
		}
	case discard:
		c.Label = "Discard " + o.card.title()
	case pass:
		c.Label, c.Secret = "Pass "+o.card.title(), true
	case tithe:
		c.Label = "Give up your stashed " + o.card.title()
	case accept:
		c = v.acceptChoice()
	case fightOn, stay:
		c = v.fightChoice(o)
	case flee:
		c.Label, c.Note = "Back out to "+o.venue.the(), "you "+v.backOutCost()
	}
	// Which word was used would tell the others of a second card in the hand.
	c.Secret = c.Secret || o.card != nil && o.card.OwnWord != ""
	c.Move = o.move()
	return c
}

// copsNote is the odds of cops and what they would cost, or "" if there is no risk.
func (v *View) copsNote(risk int) string {
	if risk == 0 {
		return ""
	}
	loss := "the rest of your turn"
	if cards := v.me().HandSize; cards > 0 {
		loss = count(cards, "card") + " and " + loss
	}
	return fmt.Sprintf("%d%% cops: you would lose %s%s", risk, loss, v.copsCard())
}

func (v *View) trashChoice(o *option, names games.Names) games.Choice {
	c := games.Choice{Label: "Trash " + o.card.Word}
	if o.card.OwnWord != "" {
		c.Label = "Trash " + o.card.title()
	}
	whom := games.Reader{Seat: v.Seat, Names: names}.Whom(o.seat)
	switch {
	case o.idle:
		c.Label, c.Minor = c.Label+" for nothing", true
	case o.card.Kind == deck.Snax:
		c.Label, c.Minor = c.Label+": point the Lord at "+whom, o.seat == v.Seat || o.seat == v.Lord
	case o.card.Kind == deck.Booze:
		c.Label += ": fight " + whom
		if freeFights(len(v.Players)) {
			c.Note = "costs no action"
		}
	case o.card.Kind == deck.Dope:
		c.Label += ": rob " + whom + "'s stash"
	case o.card.Kind == deck.Smokes:
		c.Label += ": gain 1 HP"
	}
	return c
}

func (v *View) acceptChoice() games.Choice {
	switch about, hp := v.Question.About, v.me().HP; {
	case about == faceCops:
		return games.Choice{Label: "Go quietly", Note: "you lose your whole hand, and are hauled to the Squat"}
	case about == payTithe && hp == 1:
		return games.Choice{Label: "Pay with 1 HP", Note: "that is your last, so you die"}
	case about == payTithe:
		return games.Choice{Label: "Pay with 1 HP", Note: fmt.Sprintf("you have %d", hp)}
	case about == faceDeath:
		return games.Choice{Label: "Die", Note: "you are out of the game"}
	case about == takeDamage:
		return games.Choice{Label: "Take the damage"}
	}
	return games.Choice{Label: "Let it happen"}
}

func (v *View) fightChoice(o *option) games.Choice {
	switch {
	case o.until != nil:
		return v.resolveChoice(o)
	case o.verb == stay:
		c, dice := games.Choice{Label: "Fight another round"}, v.fightDice()
		if odds := deathOdds(v.me().HP, dice[0], dice[1]); odds > 0 {
			c.Note = fmt.Sprintf("%d%% that it kills you", odds)
		}
		return c
	case v.Question.About == openDefence:
		return games.Choice{Label: "Fight by your standing orders", Note: "you may die, or lose your hand"}
	}
	return games.Choice{Label: "Fight, and decide after each round"}
}

func (v *View) resolveChoice(o *option) games.Choice {
	c := games.Choice{Label: "Fight", Secret: true}
	if o.verb == stay {
		c.Label, c.Minor = "Fight on", true
	}
	switch *o.until {
	case oneRound:
		c.Label, c.Note = "Fight one round, then back out", "you then "+v.backOutCost()
	case 0:
		c.Label += " to the death"
		c.Note = "you never back out, and may die"
	default:
		c.Label += fmt.Sprintf(" until you are down to %d HP", *o.until)
		c.Note = "then you back out, and hand over your whole hand"
	}
	return c
}
