package trashlords

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (v *View) wording(names games.Names) string {
	me := v.me()
	if v.Question == nil {
		if v.Actions == 0 && len(v.options()) == 1 {
			return "You have no actions left."
		} else if v.Actions == 0 {
			return "You have no actions left. Anything free, before you end your turn?"
		}
		return fmt.Sprintf("You are at %s with %s left.", me.At.the(), count(v.Actions, "action"))
	}
	q := v.Question
	switch q.About {
	case chooseCrusty:
		return "Which crusty are you? They differ only in smell."
	case choosePile:
		return "Which discard pile does " + q.Cards[0].Name + " go on?"
	case chooseVenue:
		return "Where do you skitch to?"
	case chooseVictim:
		return "The Vacant Lot is not big enough for all of you. Who do you fight?"
	case robHand:
		return "Whose hand do you rob?"
	case robStash:
		return "Whose stash do you rob?"
	case discardCards:
		return "Which card do you discard?"
	case passCards:
		return "Which card do you pass to your left?"
	case faceCops:
		return "The cops are here for your hand. What do you do?"
	case payTithe:
		return "The Lord wants a tithe from you. How do you pay?"
	case beRobbed:
		return names.Of(q.Other) + " is reaching into your stash. What do you do?"
	case openAttack:
		return fmt.Sprintf("You square up to %s, who has %d HP to your %d. How will you fight?", names.Of(q.Other), v.Players[q.Other-1].HP, me.HP)
	case openDefence:
		return fmt.Sprintf("%s attacks you, with %d HP to your %d. How will you fight?", names.Of(q.Other), v.Players[q.Other-1].HP, me.HP)
	case faceDeath:
		return fmt.Sprintf("You are about to lose %d HP, and die of it. What do you do?", q.N)
	case takeDamage:
		return fmt.Sprintf("%s is about to hit you for %d, and you have %d HP. What do you do?", names.Of(q.Other), q.N, me.HP)
	}
	return fmt.Sprintf("You have %d HP and %s has %d. Another round, or back out?", me.HP, names.Of(q.Other), v.Players[q.Other-1].HP)
}

// count is "1 card" or "2 cards".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// list is "Snax, Dope and Booze".
func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func (s *state) titles(cards []games.Card) string {
	titles := make([]string, len(cards))
	for i, c := range cards {
		titles[i] = s.cards[c].title()
	}
	return list(titles)
}

// orderNotes tells someone who gets cards what their orders will do with them.
func (s *state) orderNotes(cards ...games.Card) (notes string) {
	for f := range distinct(s.faces(cards...)) {
		unless := "you hold it in your standing orders"
		if f.Trigger == deck.Attacked || f.Trigger == deck.FightStart { // by default, fighters are asked
			unless = "you choose for yourself how to fight, or hold it in your standing orders"
		}
		if when := f.PlaysItself(); when != "" {
			notes += fmt.Sprintf(" %s plays itself %s, unless %s.", f.Name, when, unless)
		}
	}
	return notes
}

func diceText(dice []int) string { return strings.Trim(fmt.Sprint(dice), "[]") }

// sentence ends text with a full stop, unless it has its own mark.
func sentence(text string) string {
	if end := strings.TrimSuffix(text, "”"); strings.TrimRight(end, ".!?") != end {
		return text
	}
	return text + "."
}

// their is "your" for the reader and otherwise "their".
func their(to games.Reader, seat games.Seat) string {
	if to.Seat == seat {
		return "your"
	}
	return "their"
}
