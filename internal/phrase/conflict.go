package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// A letter or a number that disagrees with what stands beside it is asked about.

// startsOtherwise knows the "go to the Clinic" beside a letter whose whole turn first goes somewhere else, and the "draw" beside one that takes.
func (s *Script) startsOtherwise(in instruction, letter string) bool {
	purpose, _ := s.purposes().Find(letter)
	isNoPartOfIt := in.has(in.verb()) && s.printed(in.firstMove()) && !slices.Contains(plainWords(purpose.Does), in.verb())
	return in.mood == ordering && (in.verb() == string(purpose.First.Verb()) || isNoPartOfIt) && !in.couldBe(purpose.First)
}

// doubtMisnumbered finds the "1. End your turn" that is no list of steps, where the mail's 1 is another move.
func (d *draft) doubtMisnumbered() {
	if moves := keep(d.wanted, instruction.isMove); len(moves) != 1 {
		return
	}
	if in := d.lastMove(); in.bullet > 0 && in.bullet <= len(d.mail.Printed) && !in.couldBe(d.mail.Printed[in.bullet-1].Move) {
		in.doubted = true
	}
}

func (in instruction) couldBe(move games.Move) bool {
	return slices.ContainsFunc(cleanFits(in.fits), func(f fit) bool { return f.Move == move })
}
