package trashed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/turnpost/turnpost/games"
)

func (rules) WhyNot(v View, m games.Move, names games.Names) string {
	verb, words := m.Words()
	switch move := games.Move(verb); {
	case (move == Draw || move == Take) && v.Held != Unseen:
		return "You hold " + v.Held.a() + ", which comes first."
	case move == Take:
		return v.whyNotTake(words)
	case move == "wild" && v.Held != Wild:
		return "You hold no Wild."
	case move == "wild":
		return v.whyNotSlot(numberIn(words))
	case move == "steal" && v.Held != Trash:
		return "Only a Trash card can steal, and you hold none."
	case move == "steal":
		return v.whyNotSteal(words, names)
	case move == Swap:
		return "A swap needs a number in your hand whose slot has a Wild."
	case move == Discard && v.Held == Unseen:
		return "You hold no card yet."
	case move == Discard && v.MustPlay:
		return "A card from the discard pile must be played."
	case move == Discard && v.Held == Wild:
		return "A Wild must go into a slot."
	}
	return ""
}

// numberIn is 0 if no word is a number.
func numberIn(words []string) (n int) {
	for _, word := range words {
		number, _ := strconv.Atoi(word)
		n = cmp.Or(n, number)
	}
	return n
}

func (v View) whyNotTake(words []string) string {
	switch {
	case v.Discard == Unseen:
		return "The discard pile is empty."
	case len(words) > 0 && words[0] != faceWords[v.Discard]:
		return "The top of the discard pile is " + v.Discard.a() + "."
	case !v.canTake():
		return "Only a card that you can play may be taken, and you have no use for " + v.Discard.a() + "."
	}
	return ""
}

func (v View) whyNotSlot(slot int) string {
	switch {
	case slot > len(v.mine()):
		return fmt.Sprintf("Your last slot is %d.", len(v.mine()))
	case slot > 0 && !slices.Contains(v.mine().Open(), slot):
		return fmt.Sprintf("Slot %d is filled already.", slot)
	}
	return ""
}

func (v View) whyNotSteal(words []string, names games.Names) string {
	number := numberIn(words)
	if number < 1 || number > fullLayout {
		return "Only another player's face-up number can be stolen."
	}
	victim, isNamed := games.SeatFromWord(words[0])
	switch {
	case isNamed && victim == v.Seat:
		return "You cannot steal from yourself."
	case isNamed && int(victim) <= len(v.Players) && !slices.Contains(v.targets(), target{victim, Face(number)}):
		return fmt.Sprintf("%s has no %d face up.", names.Of(victim), number)
	case !slices.ContainsFunc(v.targets(), func(t target) bool { return int(t.number) == number }):
		return fmt.Sprintf("Nobody else has %s face up.", Face(number).a())
	}
	return ""
}
