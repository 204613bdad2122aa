package deck

import (
	"cmp"
	"fmt"
	"slices"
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

// Describe is what players read on the card. A text changes no rule, so one that
// may say something else follows what the card does, and never stands in its place.
func (c Card) Describe() string {
	switch {
	case !c.HasOwnWords():
		return cmp.Or(c.Text, c.Does())
	case c.Trigger != Never:
		return c.Does() + ". “" + c.Text + "”"
	case admitsUselessness(c.Text):
		return c.Text
	}
	return "Does nothing. Its text has no effect: “" + c.Text + "”"
}

// HasOwnWords is false for a text that is known to say just what the card does, as those of the default deck do.
func (c Card) HasOwnWords() bool {
	isUsual := func(known Card) bool { return known.Text == c.Text && known.actsLike(c) }
	return c.Text != "" && !slices.ContainsFunc(Standard, isUsual) && squash(c.Text) != squash(c.Does())
}

// UsualWords is the default deck's text for one of its cards that still does the same, or "".
func (c Card) UsualWords() string {
	for _, known := range Standard {
		if known.Name == c.Name && known.actsLike(c) {
			return known.Text
		}
	}
	return ""
}

func (c Card) actsLike(other Card) bool {
	return c.Trigger == other.Trigger && slices.Equal(c.Effects, other.Effects)
}

// Does is the card's effects in words.
func (c Card) Does() string {
	switch {
	case c.Ruling != "":
		return c.Ruling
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
	return capitalised(strings.Join(clauses, ", then "))
}

func capitalised(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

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
