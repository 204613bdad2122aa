package deck

import (
	"fmt"
	"strings"
)

var builtIn = map[Kind]string{
	Snax:      "Stash it, or trash it to point the Lord at anyone",
	Smokes:    "Stash it, or trash it to gain 1 HP",
	Dope:      "Stash it, or trash it to steal from a stash",
	Booze:     "Stash it, or trash it to start a fight",
	Trashling: "Whoever the Lord points at pays a tithe",
}

var cancels = map[Trigger]string{
	FightDamage: "take no damage this round",
	Cops:        "the cops ignore you",
	Tithe:       "skip your tithe",
	StashTheft:  "stop a theft from your stash",
	WouldDie:    "stay at 1 HP instead of dying",
}

// Describe is the card's own text or, where it has none, its effects in words.
// A card that does nothing says so first, whatever its text.
func (c Card) Describe() string {
	switch {
	case c.Trigger == Never && c.Text != "" && !admitsUselessness(c.Text):
		return "Does nothing. Its text has no effect: “" + c.Text + "”"
	case c.Text != "":
		return c.Text
	case builtIn[c.Kind] != "":
		return builtIn[c.Kind]
	case len(c.Effects) == 0:
		return "Useless"
	}
	clauses := make([]string, len(c.Effects))
	for i, e := range c.Effects {
		if clauses[i] = e.describe(); e.Verb == Cancel {
			clauses[i] = cancels[c.Trigger]
		}
	}
	text := strings.Join(clauses, ", then ")
	return strings.ToUpper(text[:1]) + text[1:]
}

func (e Effect) describe() string {
	plural := func(one, many string) string {
		if e.N == 1 {
			return "1 " + one
		}
		return fmt.Sprint(e.N, " ", many)
	}
	cards, dice := plural("card", "cards"), plural("die", "dice")
	picked := cards + " of your choice"
	if e.Random {
		picked = cards + " at random"
	}
	switch {
	case e.Verb == HP && e.N < 0:
		return fmt.Sprintf("lose %d HP", -e.N)
	case e.Verb == Pass && e.All:
		return "everyone passes left " + strings.Replace(picked, "your", "their", 1)
	case e.Verb == Move && e.Anywhere:
		return "skitch to any venue"
	}
	return map[Verb]string{
		HP:         fmt.Sprintf("gain %d HP", e.N),
		Discard:    "discard " + picked,
		Pass:       "pass left " + picked,
		StealHand:  "take " + cards + " at random from any hand",
		StealStash: "take " + cards + " at random from any stash",
		Draw:       "draw " + cards + " from the dumpster you are at",
		Move:       "go to the Squat",
		PointLord:  "the Lord, if awake, points at you",
		CopRoll:    "roll " + dice + " for cops",
		Actions:    "take " + plural("more action", "more actions") + " this turn",
		EndTurn:    "your turn ends",
		AvoidFight: "call off a fight in which you are attacked",
		FightDice:  "roll " + plural("more die", "more dice") + " for this whole fight",
		Reroll:     "roll again for cops",
		Win:        "summon the Lord and win",
	}[e.Verb]
}

// When says at what moment a card with this trigger is played.
func (t Trigger) When() string {
	return map[Trigger]string{
		Attacked:    "when you are attacked",
		FightStart:  "when your fight starts",
		FightDamage: "when a round of a fight would hurt you",
		Cops:        "when the cops come for your hand",
		Tithe:       "when you owe a tithe",
		StashTheft:  "when someone robs your stash",
		WouldDie:    "when you would die",
	}[t]
}
