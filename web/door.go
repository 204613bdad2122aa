package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

var (
	errBadLink = refusal.New(refusal.NotFound,
		"This link is incomplete, or has been withdrawn. Copy the whole link from your newest mail, or sign in.")
	errSeatMoved = refusal.New(refusal.Expired, "This seat is now in its player's own account. If that is you, it is among your games.")
)

// door is one seat, and how it was opened: by a link, a cookie or an API
// token. A spectator's has no seat and no holder.
type door struct {
	game   *projections.Game
	seat   games.Seat
	holder accounts.Account
	// link is nil for a cookie or a token.
	link *accounts.Link
	path string
	// shared marks the link that shows a finished game to anyone.
	shared bool
}

// doorHandler answers a request that a door has let through.
type doorHandler func(echo.Context, door) error

// in is the same door to a later version of its game.
func (d door) in(g *projections.Game) door {
	d.game = g
	d.seat, _ = g.SeatOf(d.holder.ID)
	return d
}

func (d door) isOld() bool { return d.link != nil && d.link.Turn != d.game.Seat(d.seat).Turn }

// atDoor lets a request through only to a seat that it may play.
func (s *site) atDoor(next doorHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		open := s.doorByCookie
		switch {
		case c.Param("token") != "":
			open = s.doorByLink
		case c.Param("watch") != "":
			open = s.doorToWatch
		case c.Param("shared") != "":
			open = s.doorToShared
		}
		d, err := open(c)
		if err != nil {
			return err
		}
		return s.withPlayersBody(c, func() error {
			s.carryDrafts(c, d)
			if d.isOld() {
				return s.turnAway(c, d, next)
			}
			// The link can also grow old between here and the referee.
			if err := next(c, d); !errors.Is(err, referee.ErrOldLink) {
				return err
			}
			if d, err = open(c); err != nil {
				return err
			}
			return s.turnAway(c, d, next)
		})
	}
}

// atSeat is atDoor for what only a player can do.
func (s *site) atSeat(next doorHandler) echo.HandlerFunc {
	return s.atDoor(func(c echo.Context, d door) error {
		if d.seat < 1 {
			return referee.ErrNotYours
		}
		return next(c, d)
	})
}

// onlooker is how someone with no seat sees a game. An imported one has no secrets.
func onlooker(g *projections.Game) games.Seat {
	if g.Imported {
		return games.AllSeeing
	}
	return games.Spectator
}

// doorByLink checks that a link is ours, but not that it is the newest.
func (s *site) doorByLink(c echo.Context) (door, error) {
	token := c.Param("token")
	link, ok := accounts.ParseLink(token)
	if !ok {
		return door{}, errBadLink
	}
	g, err := s.load(link.Game, errBadLink)
	if err != nil {
		return door{}, err
	}
	seat, held := g.FindSeat(func(s projections.Seat) bool { return s.IsPerson() && s.Ticket == link.Ticket })
	if !held {
		return door{}, s.whyLinkIsShut(g, link, token)
	}
	holder, err := accounts.Lookup(s.store, g.Seat(seat).Account)
	if err != nil {
		return door{}, err
	}
	d := door{game: g, seat: seat, link: &link, holder: holder}
	if d.holder.ID == 0 {
		return door{}, errBadLink
	}
	if !s.Key.Signed(token, d.holder) {
		return door{}, s.whyUnsigned(token, d.holder)
	}
	s.browser(c)
	d.path = "/t/" + s.Key.LinkToken(link, d.holder)
	return s.carriedOn(c, d, c.Request().Header.Get(passHeader)), nil
}

// whyUnsigned tells a link whose seat has moved to another account from one that was never good.
func (s *site) whyUnsigned(token string, holder accounts.Account) error {
	ids, noIDs := accounts.FormerSelves(s.store, holder.ID)
	selves, noSelves := accounts.Several(s.store, ids)
	if slices.ContainsFunc(selves, func(self accounts.Account) bool { return s.Key.Signed(token, self) }) {
		return errSeatMoved
	}
	return cmp.Or(noIDs, noSelves, errBadLink)
}

// load answers with missing for a game that is not there.
func (s *site) load(id string, missing error) (*projections.Game, error) {
	g, err := s.games.Load(id)
	if errors.Is(err, projections.ErrNoGame) {
		return nil, missing
	}
	return g, err
}

func (s *site) doorToWatch(c echo.Context) (door, error) {
	incomplete := refusal.New(refusal.NotFound, "This link is incomplete or out of date. Ask whoever sent it for the whole of their newest.")
	id, signed := s.Key.TableOf(accounts.WatchLink, c.Param("watch"))
	if !signed {
		return door{}, incomplete
	}
	g, err := s.load(id, incomplete)
	if err != nil {
		return door{}, err
	}
	return door{game: g, seat: onlooker(g), path: s.watchPath(g)}, nil
}

func (s *site) watchPath(g *projections.Game) string {
	return "/watch/" + s.Key.TableToken(accounts.WatchLink, g.ID)
}

func (s *site) doorByCookie(c echo.Context) (door, error) {
	g, err := s.load(c.Param("id"), referee.ErrNotYours)
	if err != nil {
		return door{}, err
	}
	if _, signedIn, _ := s.session(c); signedIn && g.Imported {
		return door{game: g, seat: games.AllSeeing, path: "/games/" + g.ID}, nil
	}
	doors, err := s.cookieDoors(c, g)
	for _, d := range doors {
		if asked := c.Param("seat"); asked == "" || asked == strconv.Itoa(int(d.seat)) {
			return d, nil
		}
	}
	if err != nil {
		return door{}, err
	}
	if account, signedIn, _ := s.session(c); signedIn && len(doors) == 0 {
		return door{}, whyNoSeat(g, account.ID)
	}
	return door{}, referee.ErrNotYours
}

// cookieDoors lists the seats that this browser opens with no link: that of
// its account, those it has played, and those of its other selves. Several
// are rare, but a household may share a tablet, and a host may try out every seat.
func (s *site) cookieDoors(c echo.Context, g *projections.Game) ([]door, error) {
	var holders []int64
	account, signedIn, err := s.session(c)
	if err != nil {
		return nil, err
	}
	if signedIn {
		holders = append(holders, account.ID)
	}
	kept, noKept := s.knownBrowser(c).Kept(s.store, g.ID)
	selves, noSelves := s.knownBrowser(c).Selves(s.store, account.ID)
	if err := errors.Join(noKept, noSelves); err != nil {
		return nil, err
	}
	holders = slices.Concat(holders, kept, selves)
	var doors []door
	for i, id := range holders {
		seat, seated := g.SeatOf(id)
		if !seated || slices.Contains(holders[:i], id) {
			continue
		}
		d := door{game: g, seat: seat, holder: account, path: "/games/" + g.ID}
		if id != account.ID {
			if d.holder, err = accounts.Get(s.store, id); err != nil {
				return nil, err
			}
		}
		if len(doors) > 0 {
			d.path += fmt.Sprint("/seat/", seat)
		}
		doors = append(doors, d)
	}
	return doors, nil
}

func (s *site) actor(c echo.Context, d door) referee.Actor {
	a := referee.Actor{Game: d.game.ID, Account: d.holder.ID, Source: projections.FromWeb}
	if isAPI(c) {
		a.Source = projections.FromAPI
	} else if d.link != nil {
		a.Source, a.Link, a.Browser = projections.FromLink, d.link, s.browser(c)
	}
	return a
}

// pathAfter is the door's path once a command has run. If that began the
// seat's next turn, it is the next link, so that play needs no cookie.
func (s *site) pathAfter(d door, g *projections.Game) string {
	if d.link == nil {
		return d.path
	}
	seat, _ := g.FindSeat(func(s projections.Seat) bool { return s.Ticket == d.link.Ticket })
	return "/t/" + s.linkToken(g, seat, d.holder)
}

func (s *site) linkToken(g *projections.Game, seat games.Seat, holder accounts.Account) string {
	return s.Key.LinkToken(accounts.Link{Game: g.ID, Ticket: g.Seat(seat).Ticket, Turn: g.Seat(seat).Turn}, holder)
}

// seatFrame tells times in the zone of the seat's holder.
func (s *site) seatFrame(c echo.Context, d door) templates.Frame {
	f := s.frame(c)
	if d.seat > 0 {
		f.Zone, f.Pass = d.holder.Location(), s.passFor(c, d)
	}
	return f
}
