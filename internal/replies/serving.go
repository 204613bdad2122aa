package replies

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// resultLife is how long after its end a game's mail can start another.
const resultLife = 14 * 24 * time.Hour

// serving is one mail's requests being carried out.
type serving struct {
	Desk
	tx     *events.Tx
	person accounts.Account
	// game is the one whose mail is answered, as the reply found it, or nil.
	game   *projections.Game
	answer notify.Answer
	// mayChange lets the mail change the account, and mayStart start a game.
	mayChange, mayStart bool
	// unconfirmed are the requests that wait for a "yes".
	unconfirmed []phrase.Request
	// started is the id of the last game that was started or joined.
	started string
}

// serve acts on a reply that has requests, or that answers mail about no one game.
func (d Desk) serve(ctx context.Context, from origin, m incoming, asked asks) error {
	if err := d.Referee.Limits.Change.Take(from.person.ID); err != nil {
		return err
	}
	return d.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		idle, first, err := receiveOwn(tx, from, m)
		if !first || err != nil {
			return err
		}
		s := &serving{Desk: d, tx: tx, person: from.person, answer: answerTo(m)}
		mandate, err := s.weigh(from)
		if err != nil {
			return err
		}
		if s.game == nil {
			return s.serveOutsideGames(from, m, asked, mandate, idle)
		}
		// Moves come first, since they answer the table as the mail showed it.
		requests, err := s.playRest(from, m, asked)
		if err := errors.Join(err, s.doAll(requests)); err != nil {
			return err
		}
		if s.answer.FirstStep > 0 {
			idle, err = accounts.Idle{}, accounts.Played(tx, from.person.ID)
		}
		return errors.Join(err, s.queue(idle))
	})
}

// weigh decides what the mail that is answered may do. One that shows a running
// game's present turn is as good as that seat's link, which can change settings too.
func (s *serving) weigh(from origin) (mandate accounts.Mandate, err error) {
	if mandate, s.mayChange, err = accounts.MandateOf(s.tx, s.person.ID, from.serial); err != nil || from.slip.token == "" {
		s.mayStart = s.mayChange
		return mandate, err
	}
	if s.game, err = s.Referee.Games.LoadIn(s.tx, from.slip.Game); err != nil {
		return mandate, err
	}
	seat, _ := s.game.SeatOf(s.person.ID)
	s.mayChange = s.mayChange || referee.MaySaveSettings(s.game, seat) == nil && s.game.Seat(seat).Turn == from.slip.Turn
	s.mayStart = s.mayChange || s.game.Status.Over() && s.game.Seat(seat).Joined && s.tx.Now.Sub(s.game.EndedAt) < resultLife
	return mandate, nil
}

// playRest hands the game what is left of the text, and returns the requests that are still to be
// served: a name is taken up by joining. Beside a request, small talk needs no answer.
func (s *serving) playRest(from origin, m incoming, asked asks) (requests []phrase.Request, _ error) {
	if asked.rest == "" {
		return asked.requests, nil
	}
	m.Typed, m.Misplaced = asked.rest, nil
	r := reading{slip: from.slip, mail: m.Mail, answer: s.answer}
	r.wentAway = slices.ContainsFunc(asked.requests, func(request phrase.Request) bool { return request.Wish == phrase.Away })
	naming := slices.IndexFunc(asked.requests, func(request phrase.Request) bool { return request.Wish == phrase.SetName })
	if naming >= 0 {
		r.calledName = asked.requests[naming].Rest
	}
	actor := referee.Actor{Game: s.game.ID, Account: s.person.ID, Source: projections.FromMail}
	_, err := s.Referee.SitIn(s.tx, actor, func(sitting *referee.Sitting) error {
		r.Sitting = sitting
		err := r.prepare()
		if err == nil && (len(r.stepsOf(asked.rest)) > 0 || r.isAfterTheGame()) {
			err = r.carryOut()
		}
		return err
	})
	s.answer = r.answer
	if naming >= 0 && r.calledName == "" {
		return slices.Delete(asked.requests, naming, naming+1), err
	}
	return asked.requests, err
}

// serveOutsideGames answers a reply to a digest, or to an answer that showed no table.
func (s *serving) serveOutsideGames(from origin, m incoming, asked asks, mandate accounts.Mandate, idle accounts.Idle) error {
	var proposed []phrase.Request
	if mandate.Asked != "" {
		if err := json.Unmarshal([]byte(mandate.Asked), &proposed); err != nil {
			return err
		}
	}
	// The reader finds a yes only to a proposal, so a command that needs a firm one stands in for ours.
	const standIn = "leave"
	step, assent := scriptOf(s.person, m, nil).Next(phrase.Now{}), scriptOf(s.person, m, []string{standIn}).Next(phrase.Now{})
	var err error
	switch {
	case len(asked.requests) > 0:
		err = s.doAll(asked.requests)
	case step.Kind == phrase.Run && step.Word == "unsubscribe" && from.serial != "":
		err = s.attempt(func() error {
			return s.setOften(accounts.Never, "You get no more mail about your games. Your tables are told, and their clocks still run.")
		})
	case step.Kind == phrase.Run && step.Word == "help":
		s.answer.Topics = []notify.Topic{notify.GamesTopic}
	case proposed != nil && assent.Kind == phrase.Run && assent.Word == standIn && step.Word != standIn:
		err = errors.Join(accounts.SettleMandate(s.tx, s.person.ID, from.serial), s.doAll(proposed))
	case proposed != nil && assent.Kind == phrase.Refused:
		s.done("Then nothing was done.")
	case proposed != nil:
		s.unconfirmed = proposed
	default:
		return s.callFor(idle)
	}
	return errors.Join(err, s.queue(idle))
}

// callFor brings a mail for each game that is waiting.
func (s *serving) callFor(idle accounts.Idle) error {
	if tooOften(idle) {
		return nil
	}
	waiting, err := projections.Awaiting(s.tx, s.person.ID, maxCalledFor)
	for _, game := range waiting {
		err = errors.Join(err, notify.Queue(s.tx, events.Notice{Kind: notify.FreshLink, Game: game, Account: s.person.ID}))
	}
	if len(waiting) == 0 {
		s.answer.Refused = append(s.answer.Refused, "Nothing was played: that mail takes no moves, and no game is waiting for you.")
	} else if !isLastAnswer(idle) {
		return err
	}
	return errors.Join(err, s.queue(idle))
}

func (s *serving) doAll(requests []phrase.Request) error {
	for _, request := range requests {
		w := wishes[request.Wish]
		if request.Wish == phrase.Rematch && request.Rest == "" && s.game != nil {
			request.Rest = s.game.ID // so that a "yes" is still about this game
		}
		if !w.allowed(s, request) {
			s.unconfirmed = append(s.unconfirmed, request)
		} else if err := s.attempt(func() error { return w.do(s, request.Rest) }); err != nil {
			return err
		}
	}
	return nil
}

// attempt puts a refusal into the answer, and undoes what was refused.
func (s *serving) attempt(do func() error) (err error) {
	if s.person, err = accounts.Get(s.tx, s.person.ID); err != nil {
		return err
	}
	err = s.tx.Attempt(do)
	if refused, theirs := errors.AsType[*refusal.Error](err); theirs {
		s.answer.Refused = append(s.answer.Refused, refused.Message)
		return nil
	}
	return err
}

func (s *serving) done(format string, args ...any) {
	s.answer.Done = append(s.answer.Done, fmt.Sprintf(format, args...))
}

// queue sends one answer. It shows the table that matters most, or else carries a mandate.
func (s *serving) queue(idle accounts.Idle) error {
	game := s.started
	switch {
	case len(s.unconfirmed) > 0:
		game = ""
	case s.game != nil && (s.answer.FirstStep > 0 || s.answer.Proposal != "" || game == "" && !s.game.Status.Over()):
		game = s.game.ID
	}
	if tooOften(idle) {
		return nil
	}
	s.answer = withLastWarning(s.answer, idle)
	if game == "" {
		return s.queueWithMandate(accounts.Mandate{})
	}
	return s.answer.Queue(s.tx, s.person.ID, game)
}

// queueWithMandate asks about what is unconfirmed, in a mail whose reply may do it.
func (s *serving) queueWithMandate(mandate accounts.Mandate) error {
	if len(s.unconfirmed) > 0 {
		asked, _ := json.Marshal(s.unconfirmed) // strings always encode
		mandate.Asked = string(asked)
		var words []string
		for _, request := range s.unconfirmed {
			words = append(words, wishes[request.Wish].words(request.Rest))
		}
		question := "Not done yet, to be sure that it is you who asks: " + strings.Join(words, "; ") + ". Reply yes to go ahead."
		s.answer.Asks = true
		if len(s.answer.Done) > 0 && !mandate.Fresh {
			s.done("%s", question) // after what was done, which it would otherwise seem to deny
		} else {
			s.answer.Refused = slices.Insert(s.answer.Refused, 0, question)
		}
	}
	return s.answer.QueueWithMandate(s.tx, s.person.ID, mandate)
}
