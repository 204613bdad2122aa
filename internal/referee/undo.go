package referee

import (
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// Undo takes back the seat's latest move. It names the open prompt, so that a
// double click takes back one move and not two.
func (s *Sitting) Undo(prompt string) error {
	if !Asks(s.game, s.Seat, prompt) {
		return Repeats(s.game, s.Seat, prompt, projections.Undo)
	}
	if err := s.MayUndo(); err != nil {
		return err
	}
	return s.record(projections.Undone{Seat: s.Seat, Source: s.actor.Source})
}

// MayUndo returns the refusal for a seat that has no move to take back.
func (s *Sitting) MayUndo() error {
	if !s.game.CanUndo(s.Seat) {
		return refusal.New(refusal.WrongMoment, "There is nothing to undo. A roll, a draw, a reveal or another player's move cannot be taken back.")
	}
	return nil
}
