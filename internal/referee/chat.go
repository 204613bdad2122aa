package referee

import (
	"time"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

const (
	// maxRemarks keeps a game's log to a size that loads quickly.
	maxRemarks = 5000
	// doubleClick is how soon the same line again is taken for a slip.
	doubleClick = 10 * time.Second
)

// Say adds a line to the chat.
func (s *Sitting) Say(typed string) error {
	text, err := accounts.ParseChat(typed)
	switch {
	case err != nil:
		return err
	case !s.own().Joined:
		return ErrNotJoined
	case s.game.Remarks() >= maxRemarks:
		return refusal.New(refusal.TooLarge, "This table's chat is full, at %d lines. The game goes on.", maxRemarks)
	}
	if said, err := s.justSaid(text); said || err != nil {
		return err
	}
	if err := s.referee.Limits.Chat.Take(s.actor.Account); err != nil {
		return err
	}
	if err := s.record(projections.Said{Seat: s.Seat}); err != nil {
		return err
	}
	if err := accounts.SaveChat(s.tx, s.game.ID, s.game.Remarks(), s.actor.Account, text); err != nil {
		return err
	}
	return s.passOnChat()
}

// passOnChat makes sure that the latest line reaches the others.
func (s *Sitting) passOnChat() error {
	for seat, other := range s.game.Seats {
		if seat != s.Seat && other.IsPerson() && other.Joined {
			if err := notify.QueueChat(s.tx, s.game, other.Account); err != nil {
				return err
			}
		}
	}
	// Whoever types into the page's chat has the earlier lines in front of them.
	if s.actor.Source == projections.FromWeb || s.actor.Source == projections.FromLink {
		return notify.ChatSeen(s.tx, s.game.ID, s.actor.Account)
	}
	return nil
}

// justSaid finds the second half of a double click.
func (s *Sitting) justSaid(text string) (bool, error) {
	last := s.game.Talk(s.game.Remarks(), 1)
	if len(last) == 0 || last[0].Who != s.actor.Account || s.tx.Now.Sub(last[0].At) >= doubleClick {
		return false, nil
	}
	said, err := accounts.Chat(s.tx, s.game.ID, last[0].Number, last[0].Number)
	return len(said) == 1 && said[0].Text == text, err
}

// Notes returns a player's private notes.
func (s *Sitting) Notes() (string, error) { return accounts.Notes(s.tx, s.actor.Account, s.game.ID) }

// SaveNotes replaces a player's private notes. The log does not hear of it.
func (s *Sitting) SaveNotes(typed string) error {
	return accounts.SaveNotes(s.tx, s.actor.Account, s.game.ID, typed)
}
