package notify

import (
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/templates"
)

// linksLostLetter stands in for the turn mail of someone who is awaited.
func (d *draft) linksLostLetter() (templates.Letter, error) {
	if d.seat.Clock.Running() {
		d.kind = notices[Turn].public
		var err error
		if d.seat, err = d.makeUpFor(d.seat, d.row.QueuedAt); err != nil {
			return templates.Letter{}, err
		}
	}
	letter := templates.SeatMail.Restored
	switch accounts.Loss(d.row.About) {
	case accounts.KeyReplaced:
		letter = templates.SeatMail.KeyReplaced
	case accounts.RestoredAlone:
		letter = templates.SeatMail.RestoredAlone
	case accounts.Restored:
	}
	return d.aboutSeat(func(m templates.SeatMail) templates.Letter {
		return m.AskToPassOn(letter(m), d.seat.game.LinksToPassOn(d.seat.number))
	})
}
