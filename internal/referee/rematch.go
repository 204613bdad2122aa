package referee

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// Rematch sets up the same table again, or joins the one that another player
// has set up.
func (s *Sitting) Rematch() (*projections.Game, error) {
	switch {
	case !s.game.Status.Over():
		return nil, refusal.New(refusal.WrongMoment, "Finish this game first.")
	case !s.own().Joined:
		return nil, errOver
	}
	if err := s.referee.Limits.NewGame.Take(s.actor.Account); err != nil {
		return nil, err
	}
	next, err := s.joinRematch()
	if next == nil && err == nil {
		next, err = s.openRematch()
	}
	if err != nil {
		return nil, err
	}
	return next, s.letInto(next)
}

// letInto gives the player a way into a game that they have started from this one.
// A link opens one seat of one game, so unless the browser kept the old seat
// while it was being played, the new seat's link goes by mail.
func (s *Sitting) letInto(next *projections.Game) error {
	kept, err := s.actor.Browser.Kept(s.tx, s.game.ID)
	switch {
	case err != nil:
		return err
	case slices.Contains(kept, s.actor.Account):
		return s.actor.Browser.Keep(s.tx, next.ID, s.actor.Account)
	case s.actor.Link != nil:
		return notify.Queue(s.tx, events.Notice{Kind: notify.FreshLink, Game: next.ID, Account: s.actor.Account})
	}
	return nil
}

// joinRematch returns nil if there is none to join.
func (s *Sitting) joinRematch() (*projections.Game, error) {
	if s.game.Rematch == "" {
		return nil, nil
	}
	next, err := s.referee.Games.LoadIn(s.tx, s.game.Rematch)
	if err != nil || next.Status.Over() {
		return nil, err
	}
	next, err = s.referee.SitIn(s.tx, Actor{Game: next.ID, Account: s.actor.Account}, func(there *Sitting) error { return there.Join(nil) })
	if errors.Is(err, ErrNotYours) {
		return nil, refusal.New(refusal.WrongMoment, "The rematch has no seat for you any more. Start a new game from your games.")
	}
	return next, err
}

func (s *Sitting) openRematch() (*projections.Game, error) {
	creator, err := accounts.Get(s.tx, s.own().Account)
	if err != nil {
		return nil, err
	}
	n := NewGame{Creator: creator, TurnLimit: s.game.TurnLimit, WeekendsOff: s.game.WeekendsOff, ByReply: s.actor.Source == projections.FromMail, rematch: true}
	// Someone who played two seats is dealt one.
	seated := []int64{creator.Person()}
	for i := 1; i < s.game.Setup.Players; i++ {
		other := s.game.Seat((s.Seat-1+games.Seat(i))%games.Seat(s.game.Setup.Players) + 1)
		player, err := accounts.Lookup(s.tx, other.Account)
		if err != nil {
			return nil, err
		}
		if other.IsPerson() && other.Joined && !player.Blocked && !slices.Contains(seated, player.Person()) {
			seated = append(seated, player.Person())
			n.Others = append(n.Others, Opponent{account: player.Person()})
		} else {
			n.Others = append(n.Others, Opponent{Open: !other.IsBot(), Level: other.Level})
		}
	}
	setup, err := s.game.Rules.Prepare(s.game.Setup)
	if err != nil {
		return nil, RefuseSetup(err)
	}
	next, err := s.referee.create(s.tx, n, s.game.Rules, setup)
	if err != nil {
		return nil, err
	}
	return next, s.record(projections.Rematched{Seat: s.Seat, Game: next.ID})
}
