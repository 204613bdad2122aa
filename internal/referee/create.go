package referee

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// NewGame is a table as its creator asks for it.
type NewGame struct {
	Creator accounts.Account
	Game    string
	// Others take the seats from 2 on.
	Others []Opponent
	// TurnLimit is from [ParseTurnLimit].
	TurnLimit time.Duration
	// LimitYields drops the limit if someone sits down who cannot be mailed.
	LimitYields bool
	WeekendsOff bool
	Options     games.Settings
	Deck        string
	// DeckSource is the id of the kept deck that Deck is the file of, or "".
	DeckSource string
	// Listed shows the table to anyone, while it has an open seat.
	Listed bool
	// ByReply means that the answer shows the creator the table, so the mail for their first turn is put off.
	ByReply bool
	// Once, if set, is a secret of the form that was sent. The same table asked
	// for again with it, as by a double tap, is the game that was made the first time.
	Once string

	rematch bool
	// club is the one in which the table was asked for, if any.
	club *clubs.Club
}

// Opponent is a person to invite, by a parsed address or as a friend, or an open seat, or else a bot.
type Opponent struct {
	Email string
	// Friend is an id from the creator's [Circle].
	Friend int64
	Open   bool
	// Level is a bot's. The default is normal.
	Level games.Level

	account int64
}

// Create sets up a table and invites its people. With only bots and members of
// the creator's club to wait for, the game starts at once.
func (r *Referee) Create(ctx context.Context, n NewGame) (g *projections.Game, _ error) {
	rules, setup, err := r.prepare(r.Store, &n)
	if err != nil {
		return nil, err
	}
	err = r.Store.Write(ctx, func(tx *events.Tx) (err error) {
		if setup.Deck != "" {
			if err := accounts.RememberDeck(tx, n.Creator.ID, rules.Info().ID, accounts.LastDeck{Source: n.DeckSource, Clean: setup.Deck}); err != nil {
				return err
			}
		}
		g, err = r.create(tx, n, rules, setup)
		return err
	})
	return g, err
}

// CreateIn is [Referee.Create] as a part of the caller's transaction. It remembers no deck.
func (r *Referee) CreateIn(tx *events.Tx, n NewGame) (*projections.Game, error) {
	rules, setup, err := r.prepare(tx, &n)
	if err != nil {
		return nil, err
	}
	return r.create(tx, n, rules, setup)
}

// prepare checks all that was asked for, and counts it against the creator's limits.
func (r *Referee) prepare(reader events.Reader, n *NewGame) (rules games.Game, setup games.Setup, err error) {
	if rules, err = r.Games.Catalog.Find(n.Game); err != nil {
		return nil, setup, refusal.From(refusal.Invalid, err)
	}
	if setup, err = rules.Prepare(games.Setup{Players: 1 + len(n.Others), Options: n.Options, Deck: n.Deck}); err != nil {
		return nil, setup, RefuseSetup(err)
	}
	if n.Listed && !slices.ContainsFunc(n.Others, func(o Opponent) bool { return o.Open }) {
		return nil, setup, refusal.New(refusal.Invalid, "A listed table needs an open seat, for someone to take.")
	}
	if err := n.checkAddresses(); err != nil {
		return nil, setup, err
	}
	if err := r.seatFriends(reader, n); err != nil {
		return nil, setup, err
	}
	return rules, setup, r.countAgainstLimits(*n)
}

func (r *Referee) countAgainstLimits(n NewGame) error {
	err := r.Limits.NewGame.Take(n.Creator.ID)
	for _, other := range n.Others {
		if err == nil && (other.Email != "" || other.Friend != 0) {
			err = r.Limits.Invite.Take(n.Creator.ID)
		}
	}
	return err
}

func (r *Referee) create(tx *events.Tx, n NewGame, rules games.Game, setup games.Setup) (*projections.Game, error) {
	id := newID(n.Once, n.Creator.ID, n.Game, n.Others, n.TurnLimit, n.WeekendsOff, n.Options, n.Deck, n.Listed)
	switch made, err := r.Games.LoadIn(tx, id); {
	case errors.Is(err, projections.ErrNoGame):
	case err != nil || !made.Status.Over():
		return made, err
	default:
		id = newID("") // a page that was kept open has been sent again
	}
	return r.changeCopy(tx, &projections.Game{ID: id}, func(c *change) error {
		if n.ByReply {
			c.present = 1
		}
		created := projections.Created{
			Game: rules.Info().ID, Setup: setup, TurnLimit: int64(n.TurnLimit / time.Second), LimitYields: n.LimitYields,
			WeekendsOff: n.WeekendsOff, Accounts: []int64{n.Creator.ID}, Rematch: n.rematch, Listed: n.Listed, Seed: r.seed(),
		}
		for i, other := range n.Others {
			switch {
			case other.Open:
				created.Open = append(created.Open, games.Seat(i+2))
			case other.Friend != 0:
				created.Friends = append(created.Friends, games.Seat(i+2))
			case other.Email != "":
				account, err := accounts.Ensure(tx, other.Email)
				if err == nil {
					err = accounts.NoteInvitation(tx, c.game.ID, n.Creator.ID, account)
				}
				if err != nil {
					return err
				}
				other.account = account.ID
			}
			created.Accounts = append(created.Accounts, other.account)
		}
		var err error
		if created.Origin, err = clubOrigin(tx, created, n.club); err != nil {
			return err
		}
		if err := c.record(created); err != nil {
			return err
		}
		for seat, s := range c.game.Seats {
			if s.Joined {
				continue
			}
			if err := c.tellInvited(seat); err != nil {
				return err
			}
		}
		return errors.Join(c.setLevels(n.Others), c.yieldLimit(n.Creator))
	})
}

// newID is random, or else follows from a form's secret and all that it asked for.
func newID(once string, asked ...any) string {
	if once == "" {
		return accounts.NewSecret()[:accounts.GameIDLength]
	}
	sum := sha256.Sum256(fmt.Appendln([]byte(once), asked...))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))[:accounts.GameIDLength]
}

// yieldLimit takes off a clock that nobody chose, if this person could not be told of it.
func (c *change) yieldLimit(person accounts.Account) error {
	if c.game.LimitYields && c.game.Status == projections.Waiting && (person.IsGuest() || c.referee.NoRelay) {
		return c.record(projections.LimitDropped{})
	}
	return nil
}

// RefuseSetup makes a refusal of a game's objection to a setup or a deck.
func RefuseSetup(err error) error {
	if errors.Is(err, games.ErrDeckTooLarge) {
		return refusal.From(refusal.TooLarge, err)
	}
	return refusal.From(refusal.Invalid, err)
}

func (n NewGame) checkAddresses() error {
	for i, other := range n.Others {
		switch {
		case other.Email == "":
		case n.Creator.IsGuest():
			return errGuestInvites
		case other.Email == n.Creator.Email:
			return refusal.New(refusal.Invalid, "%s is your own address, and you already have a seat. Name only the others.", other.Email)
		case slices.Contains(n.Others[:i], other):
			return refusal.New(refusal.Invalid, "%s is named twice. Each friend needs an address of their own.", other.Email)
		}
	}
	return nil
}

var errGuestInvites = refusal.New(refusal.Invalid,
	"Add your own address in Settings before you invite by mail. Or leave a seat open, and pass on the join link.")

func (c *change) startIfFull() error {
	if _, missing := c.game.FindSeat(func(s projections.Seat) bool { return !s.Joined }); missing || c.game.Status != projections.Waiting {
		return nil
	}
	position, hidden := c.game.Secrets()
	outcome, err := position.Start(c.game.Setup, hidden)
	if err != nil {
		return err
	}
	if err := c.recordPlay(outcome, func(facts []games.Fact) projections.Event { return projections.Started{Facts: facts} }); err != nil {
		return err
	}
	return c.bringAbsences()
}
