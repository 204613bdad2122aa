package referee

import "github.com/turnpost/turnpost/games"

// WithReason adds to a sentence the game's reason against a move, if it gives one.
func (s *Sitting) WithReason(sentence string, move games.Move) string {
	position, _ := s.game.Secrets()
	names, _ := s.Names() // without them, the reason speaks of seats
	if why := position.WhyNot(s.Seat, move, names); why != "" {
		return sentence + " " + why
	}
	return sentence
}
