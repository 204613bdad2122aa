package web

import (
	_ "embed" // for the OpenAPI file
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
)

//go:embed openapi.yaml
var openAPI []byte

func (s *site) routeAPI(e *echo.Echo) {
	const v1 = "/api/v1"
	get(e, v1+"/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", openAPI) })
	get(e, v1+"/me", s.withToken(s.apiMe))
	e.PUT(v1+"/me", s.withToken(s.apiSaveMe))
	e.POST(v1+"/me/away", s.withToken(s.goAwayFromAll))
	e.POST(v1+"/me/back", s.withToken(s.comeBackToAll))
	get(e, v1+"/friends", s.withToken(s.apiFriends))
	get(e, v1+"/tables", s.withToken(s.apiListedTables))
	e.POST(v1+"/tables/:id/join", s.withToken(s.apiSitAtListed))
	get(e, v1+"/games", s.withToken(s.apiList))
	e.POST(v1+"/games", s.withToken(s.apiCreate))
	get(e, v1+"/games/:id", s.withSeat(s.apiGame))
	get(e, v1+"/games/:id/chat", s.withSeat(s.apiChat))
	get(e, v1+"/games/:id/orders", s.withSeat(s.apiOrders))
	get(e, v1+"/games/:id/hint", s.withSeat(s.apiHint))
	get(e, v1+"/games/:id/history", s.withSeat(s.apiHistory))
	get(e, v1+"/games/:id/export", s.withSeat(s.export))
	get(e, v1+"/games/:id/review", s.withSeat(s.apiReview))
	get(e, v1+"/games/:id/share", s.withSeat(s.apiSharing))
	for _, command := range s.commands() {
		method, path, _ := strings.Cut(command.call, " ")
		e.Add(method, v1+"/games/:id"+path, s.withSeat(command.handle))
	}
}

// people is the directory as it stood when the request began.
func (s *site) people(c echo.Context) (*accounts.Edition, error) {
	const key = "people"
	if people, found := c.Get(key).(*accounts.Edition); found {
		return people, nil
	}
	people, err := s.Referee.People()
	if err == nil {
		c.Set(key, people)
	}
	return people, err
}

// caller is whose API token the request has.
func (s *site) caller(c echo.Context) (accounts.Account, error) {
	people, err := s.people(c)
	if err != nil {
		return accounts.Account{}, err
	}
	account, valid, err := people.Owner(bearer(c))
	if err == nil && !valid {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		err = refusal.New(refusal.Unauthorized, `Send the header "Authorization: Bearer TOKEN". Make a token in Settings, or with "turnpost token EMAIL".`)
	}
	return account, err
}

func (s *site) withToken(next func(echo.Context, accounts.Account) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		account, err := s.caller(c)
		if err == nil {
			err = s.pace(c, account)
		}
		if err != nil {
			return err
		}
		return s.withPlayersBody(c, func() error { return next(c, account) })
	}
}

// withSeat opens the door to the caller's own seat.
func (s *site) withSeat(next doorHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		d, err := s.doorByToken(c)
		if err != nil {
			return err
		}
		return s.withPlayersBody(c, func() error { return next(c, d) })
	}
}

func (s *site) doorByToken(c echo.Context) (door, error) {
	account, err := s.caller(c)
	if err != nil {
		return door{}, err
	}
	// The referee checks a command against the log, so a seat that is in memory spares it a read.
	if !onlyReads(c) {
		if g, err := s.games.Recall(c.Param("id")); err == nil {
			if seat, seated := g.SeatOf(account.ID); seated {
				return door{game: g, seat: seat, holder: account}, nil
			}
		}
	}
	g, err := s.load(c.Param("id"), referee.ErrNotYours)
	if err != nil {
		return door{}, err
	}
	seat, seated := g.SeatOf(account.ID)
	if g.Imported && onlyReads(c) {
		seat = games.AllSeeing
	} else if !seated {
		return door{}, referee.ErrNotYours
	}
	return door{game: g, seat: seat, holder: account}, nil
}
