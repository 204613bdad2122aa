package web

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	fastjson "github.com/goccy/go-json"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

const apiPage = 50

type meJSON struct {
	Email      string         `json:"email"`
	Name       string         `json:"name"`
	Zone       string         `json:"time_zone"`
	Mail       accounts.Often `json:"mail"`
	DigestHour int            `json:"digest_hour"`
	QuietFrom  int            `json:"quiet_from"`
	QuietTo    int            `json:"quiet_to"`
}

func newMeJSON(a accounts.Account) meJSON {
	return meJSON{a.Email, a.Name, a.Zone, a.Often, a.DigestHour, a.QuietFrom, a.QuietTo}
}

func (s *site) apiMe(c echo.Context, account accounts.Account) error {
	return c.JSON(http.StatusOK, newMeJSON(account))
}

// apiSaveMe keeps whatever the body leaves out.
func (s *site) apiSaveMe(c echo.Context, account accounts.Account) error {
	body, err := readJSONOver(c, newMeJSON(account))
	if err != nil {
		return err
	}
	if body.Email != account.Email {
		return refusal.New(refusal.Invalid, "The address cannot be changed here.")
	}
	profile, err := accounts.ParseProfile(body.Name, body.Zone)
	if err != nil && (body.Name != "" || account.Name != "" || body.Zone != account.Zone) {
		return err
	}
	mailing := accounts.Mailing{Often: body.Mail, DigestHour: body.DigestHour, QuietFrom: body.QuietFrom, QuietTo: body.QuietTo}
	if err := s.Referee.SaveSettings(c.Request().Context(), account.ID, profile, mailing); err != nil {
		return err
	}
	if account, err = accounts.Get(s.store, account.ID); err != nil {
		return err
	}
	return s.apiMe(c, account)
}

type opponentJSON struct {
	Email  string `json:"email"`
	Bot    string `json:"bot"`
	Open   bool   `json:"open"`
	Friend int64  `json:"friend"`
}

func (o opponentJSON) parse() (referee.Opponent, error) {
	switch {
	case o == opponentJSON{Open: true}:
		return referee.Opponent{Open: true}, nil
	case o.Friend != 0 && o == opponentJSON{Friend: o.Friend}:
		return referee.Opponent{Friend: o.Friend}, nil
	case o.Open || o.Friend != 0:
	case o.Email != "" && o.Bot == "":
		email, err := accounts.ParseAddress(o.Email)
		return referee.Opponent{Email: email}, err
	case o.Email == "" && o.Bot != "":
		level, err := parseLevel(o.Bot)
		return referee.Opponent{Level: level}, err
	}
	return referee.Opponent{}, refusal.New(refusal.Invalid, `Each player is {"email":"…"}, {"friend":ID}, {"bot":"normal"} or {"open":true}.`)
}

func (s *site) apiCreate(c echo.Context, account accounts.Account) error {
	body, err := readJSON[struct {
		Game        string         `json:"game"`
		Players     []opponentJSON `json:"players"`
		TurnLimit   string         `json:"turn_limit"`
		WeekendsOff bool           `json:"weekends_off"`
		Options     settingsJSON   `json:"options"`
		Deck        string         `json:"deck"`
		Listed      bool           `json:"listed"`
	}](c)
	if err != nil {
		return err
	}
	n := referee.NewGame{Creator: account, Game: body.Game, Options: games.Settings(body.Options), Deck: body.Deck, WeekendsOff: body.WeekendsOff, Listed: body.Listed}
	for _, player := range body.Players {
		other, err := player.parse()
		if err != nil {
			return err
		}
		n.Others = append(n.Others, other)
		n.LimitYields = n.LimitYields || (other.Open || other.Friend != 0) && body.TurnLimit == ""
	}
	g, err := s.create(c, body.TurnLimit, n)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/api/v1/games/"+g.ID)
	return s.answerGame(c, http.StatusCreated, g, account, deckWarnings(g.Rules, &body.Deck)...)
}

func (s *site) apiList(c echo.Context, account accounts.Account) error {
	var after projections.Listed
	if cursor := c.QueryParam("cursor"); cursor != "" {
		at, id, _ := strings.Cut(cursor, "-")
		var err error
		if after.At, err = strconv.ParseInt(at, 10, 64); err != nil || id == "" {
			return refusal.New(refusal.Malformed, `The cursor must be the "next" of an earlier page.`)
		}
		after.ID = id
	}
	listed, err := projections.Newest(s.store, account.ID, after, apiPage+1)
	if err != nil {
		return err
	}
	page := struct {
		Games []gameJSON `json:"games"`
		Next  string     `json:"next"`
	}{Games: []gameJSON{}}
	if len(listed) > apiPage {
		listed = listed[:apiPage]
		page.Next = fmt.Sprint(listed[apiPage-1].At, "-", listed[apiPage-1].ID)
	}
	ids := make([]string, len(listed))
	for i, game := range listed {
		ids[i] = game.ID
	}
	tables, err := s.tablesFor(ids, account.ID)
	if err != nil {
		return err
	}
	for _, t := range tables {
		page.Games = append(page.Games, newGameJSON(t))
	}
	return c.JSON(http.StatusOK, page)
}

func (s *site) apiGame(c echo.Context, d door) error {
	return s.answerGame(c, http.StatusOK, d.game, d.holder)
}

func (s *site) answerGame(c echo.Context, status int, g *projections.Game, account accounts.Account, warnings ...string) error {
	people, err := s.people(c)
	if err != nil {
		return err
	}
	names, err := people.Names(g.Accounts())
	if err != nil {
		return err
	}
	table := g.Table(viewer(g, account.ID), g.Names(names))
	if err := s.roster.AddInvitedAs(g, table); err != nil {
		return err
	}
	answer := newGameJSON(table)
	answer.JoinURL = s.joinURL(g)
	byHand, err := s.linksByHand(door{game: g, seat: answer.Seat})
	if err != nil {
		return err
	}
	for _, link := range byHand {
		answer.Players[link.Seat-1].InvitationURL = link.URL
	}
	answer.Warnings = warnings
	return sendGame(c, status, &answer)
}

// sendGame states the answer's length, or it would be sent in chunks, which cost both ends more.
func sendGame(c echo.Context, status int, answer *gameJSON) error {
	body := borrowBuffer()
	defer returnBuffer(body)
	if err := fastjson.NewEncoder(body).Encode(answer); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Length", strconv.Itoa(body.Len()))
	return c.JSONBlob(status, body.Bytes())
}
