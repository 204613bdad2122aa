package replies

import (
	"context"
	"errors"
	"fmt"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

const (
	// Mail that played nothing is answered only this often, so that no loop can last.
	answersAnHour = 10
	answersADay   = 30
	// maxCalledFor is how many turn mails a reply to a digest brings.
	maxCalledFor = 10
)

// reply acts on what a person wrote. Every answer goes to the address on file.
func (d Desk) reply(ctx context.Context, from origin, m incoming) error {
	own, unread := accounts.WritesFrom(d.Referee.Store, from.person, m.From)
	club, err := d.clubAwaitingAnswer(from, m)
	switch err := errors.Join(unread, err); {
	case err != nil || from.person.Blocked:
		return err
	case !own && (from.slip.state == linksEnded || from.slip.state == seatGone):
		return nil // whoever the token has leaked to must not be able to pester its holder
	case !own:
		return d.askAboutSender(ctx, from, m)
	case m.unreadable != "":
		return d.refuse(ctx, from, m, m.unreadable)
	case from.slip.state == linksEnded: // refused below, whatever the mail was about
	case club != "":
		return d.answerClub(ctx, from, m, club)
	case from.slip.token == "":
		return d.serve(ctx, from, m, d.asksIn(from, m))
	}
	switch from.slip.state {
	case opensSeat:
		if err := d.sit(ctx, from, m); !errors.Is(err, referee.ErrNotYours) {
			return err
		}
	case linksEnded:
		return d.refuse(ctx, from, m, "Nothing was done, because your links were ended after that mail was sent. Answer this one instead.")
	case seatGone:
		from.slip.Game = "" // there is no table to show
		return d.refuse(ctx, from, m, "That seat is no longer yours, so nothing was done.")
	case seatLeft:
	}
	return d.refuse(ctx, from, m, "You have left that game, so nothing was done.")
}

// sit carries out a reply in its game.
func (d Desk) sit(ctx context.Context, from origin, m incoming) error {
	if d.requestReader().MayBeIn(m.Typed) {
		if asked := d.asksIn(from, m); len(asked.requests) > 0 {
			return d.serve(ctx, from, m, asked)
		}
	}
	actor := referee.Actor{Game: from.slip.Game, Account: from.person.ID, Source: projections.FromMail}
	_, err := d.Referee.Sit(ctx, actor, func(sitting *referee.Sitting) error {
		tx := sitting.Tx()
		// Nearly every reply plays a move, so this one is counted as idle only if it turns out not to.
		hash, first, err := receiveOwnUncounted(tx, from, m)
		if !first || err != nil {
			return err
		}
		r := reading{Sitting: sitting, slip: from.slip, mail: m.Mail, answer: answerTo(m), stock: d.Stock}
		if err := r.carryOut(); err != nil {
			return err
		}
		// No loop of machines can join twice, and a newcomer has the most to ask.
		if hasJoined := r.answered.Invitation && r.Game().Seat(r.Seat).Joined; hasJoined || r.answer.FirstStep > 0 {
			return errors.Join(accounts.Played(tx, from.person.ID), queueAnswer(tx, from, r.answer, accounts.Idle{}))
		}
		idle, err := accounts.CountAsIdle(tx, hash, from.person.ID)
		return errors.Join(err, queueAnswer(tx, from, r.answer, idle))
	})
	return err
}

// receiveOwn notes a mail that is really the player's, and reports whether it is new.
func receiveOwn(tx *events.Tx, from origin, m incoming) (idle accounts.Idle, first bool, err error) {
	hash, first, err := receiveOwnUncounted(tx, from, m)
	if first && err == nil {
		idle, err = accounts.CountAsIdle(tx, hash, from.person.ID)
	}
	return idle, first, err
}

// receiveOwnUncounted is [receiveOwn] that leaves [accounts.CountAsIdle] to its caller.
func receiveOwnUncounted(tx *events.Tx, from origin, m incoming) (hash []byte, first bool, err error) {
	hash = m.hash(from.name())
	if first, err = accounts.ReceiveUncounted(tx, hash, from.person.ID); first && err == nil {
		err = accounts.Reached(tx, from.person)
	}
	return hash, first, err
}

// refuse tells a player why their reply did nothing.
func (d Desk) refuse(ctx context.Context, from origin, m incoming, why string) error {
	return d.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		idle, first, err := receiveOwn(tx, from, m)
		if !first || err != nil {
			return err
		}
		return queueAnswer(tx, from, answerTo(m, why), idle)
	})
}

// askAboutSender asks the address on file about each reply that comes from another.
func (d Desk) askAboutSender(ctx context.Context, from origin, m incoming) error {
	return d.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		// Its own hash, since the very same mail plays once the address is approved.
		idle, first, err := accounts.Receive(tx, m.hash("alias "+m.From+" "+from.name()), from.person.ID)
		if !first || err != nil || tooOften(idle) {
			return err
		}
		alias, malformed := accounts.ParseAddress(m.From)
		if malformed == nil && !isLastAnswer(idle) {
			if asked, err := notify.AskAlias(tx, from.person.ID, from.slip.Game, alias); asked || err != nil {
				return err
			}
		}
		// The subject may be a stranger's, so it is not repeated.
		why := "A reply to your game mail came from an address that is not yours in Settings, so nothing was played. " +
			"If it was from you, send it again from this address."
		return queueAnswer(tx, from, notify.Answer{Refused: []string{why}}, idle)
	})
}

// apologise tells a player, once, that a fault of ours has held up their reply.
// It loads no game, since that may be what fails.
func (d Desk) apologise(ctx context.Context, m incoming) error {
	people, err := d.Referee.People()
	if err != nil {
		return err
	}
	from, err := d.findAddressee(people, m.Mail)
	person := from.person
	for _, token := range d.seatTokens(m.Mail) {
		if person.ID == 0 && err == nil {
			var s slip
			s, err = d.checkForWriter(token, m.From)
			person = s.holder
		}
	}
	if person.ID == 0 || m.Kind != mailread.Personal || err != nil {
		return err
	}
	return d.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		if own, err := accounts.WritesFrom(tx, person, m.From); !own {
			return err
		}
		idle, first, err := accounts.Receive(tx, m.hash("fault"), person.ID)
		if !first || err != nil {
			return err
		}
		const why = "A fault at our end has held up your reply, so nothing has been played yet. " +
			"You get another mail if it goes through later. Meanwhile, try the links in the mail that you answered."
		return queueAnswer(tx, origin{person: person}, answerTo(m, why), idle)
	})
}

func answerTo(m incoming, refused ...string) notify.Answer {
	return notify.Answer{Subject: m.Subject, MessageID: m.MessageID, Refused: refused}
}

// queueAnswer keeps to the limit on answers. The last before it says so.
func queueAnswer(tx *events.Tx, from origin, answer notify.Answer, idle accounts.Idle) error {
	if tooOften(idle) {
		return nil
	}
	return withLastWarning(answer, idle).Queue(tx, from.person.ID, from.slip.Game)
}

func withLastWarning(answer notify.Answer, idle accounts.Idle) notify.Answer {
	if isLastAnswer(idle) {
		answer.Refused = append(answer.Refused, fmt.Sprintf("This is the last answer for a while: mail that plays no move is answered "+
			"%d times an hour and %d times a day at most. Commands still work, and a move is always answered.", answersAnHour, answersADay))
	}
	return answer
}

func isLastAnswer(idle accounts.Idle) bool {
	return idle.Hour == answersAnHour || idle.Day == answersADay
}

func tooOften(idle accounts.Idle) bool { return idle.Hour > answersAnHour || idle.Day > answersADay }
