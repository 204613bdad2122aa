package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// clubDoor is the way by which someone has come to a club: signed in, by API token, or by a mailed link.
type clubDoor struct {
	club   clubs.Club
	holder accounts.Account
	path   string
	byLink bool
}

func (d clubDoor) member() clubs.Member { return d.club.MemberOf(d.holder.ID) }

type clubHandler func(echo.Context, clubDoor) error

// routeClubs has the pages, and the API's calls beside them.
func (s *site) routeClubs(e *echo.Echo) {
	const page, link, api = "/clubs/:club", "/c/:token", "/api/v1/clubs/:club"
	signedIn := func(h clubHandler) echo.HandlerFunc { return s.signedIn(s.atClub(h)) }
	withToken := func(h clubHandler) echo.HandlerFunc { return s.withToken(s.atClub(h)) }
	get(e, "/clubs", s.signedIn(s.clubsPage))
	e.POST("/clubs", s.signedIn(s.foundClub))
	get(e, "/api/v1/clubs", s.withToken(s.apiClubs))
	e.POST("/api/v1/clubs", s.withToken(s.foundClub))

	// This is all that a mailed link opens.
	for door, through := range map[string]func(clubHandler) echo.HandlerFunc{page: signedIn, api: withToken, link: s.atClubLink} {
		get(e, door, through(s.showClub))
		get(e, door+"/seasons/:season", through(asMember(s.showSeason)))
		get(e, door+"/seasons/:season/standings.csv", through(asMember(s.downloadStandings)))
		e.POST(door+"/join", through(s.joinClub))
		e.POST(door+"/leave", through(s.leaveClub))
	}
	for path, command := range map[string]clubHandler{
		"/invite": s.inviteToClub, "/remove": s.removeMember, "/appoint": s.appoint, "/rename": s.renameClub,
		"/house": s.setHouseRules, "/games": s.startClubGame, "/seasons": s.startSeason,
		"/seasons/:season/enter": s.enterSeason, "/seasons/:season/sit-out": s.sitOut, "/seasons/:season/replace": s.replacePlayer,
		"/seasons/:season/end-table": s.endTable, "/seasons/:season/end": s.endSeason,
	} {
		e.POST(page+path, signedIn(asMember(command)))
		e.POST(api+path, withToken(asMember(command)))
	}
	s.routeClubTables(e)
	get(e, page+"/games/new", signedIn(asMember(s.newClubGamePage)))
	get(e, page+"/seasons/new", signedIn(asOrganiser(s.newSeasonPage)))
	get(e, page+"/members", signedIn(asOrganiser(s.membersPage)))
	get(e, page+"/house", signedIn(asOrganiser(s.housePage)))
	get(e, api+"/house", withToken(asMember(s.apiHouseRules)))
}

// atClub lets in members, and those who are invited.
func (s *site) atClub(next clubHandler) func(echo.Context, accounts.Account) error {
	return func(c echo.Context, account accounts.Account) error {
		club, err := clubs.Load(s.store, c.Param("club"))
		if err != nil {
			return err
		}
		if !club.MemberOf(account.ID).MayVisit(s.store.Now()) {
			return clubs.ErrNotYours
		}
		return next(c, clubDoor{club: club, holder: account, path: "/clubs/" + club.ID})
	}
}

// atClubLink sets no cookie that opens anything. A browser that is signed in as the link's holder has their usual door.
func (s *site) atClubLink(next clubHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		club, holder, err := clubs.Open(s.store, s.Key, c.Param("token"), s.store.Now())
		if err != nil {
			return err
		}
		reader, _, unread := s.session(c)
		if err := errors.Join(unread, s.pace(c, holder)); err != nil {
			return err
		}
		d := clubDoor{club: club, holder: holder, path: "/clubs/" + club.ID}
		if reader.ID != holder.ID {
			d.path, d.byLink = club.Link(s.Key, holder), true
		}
		return s.withPlayersBody(c, func() error { return next(c, d) })
	}
}

// asMember keeps the club from someone who is only invited, as from a stranger.
func asMember(next clubHandler) clubHandler {
	return func(c echo.Context, d clubDoor) error {
		if d.member().State != clubs.Joined {
			return clubs.ErrNotYours
		}
		return next(c, d)
	}
}

// asOrganiser is for pages. The referee guards the commands themselves.
func asOrganiser(next clubHandler) clubHandler {
	return asMember(func(c echo.Context, d clubDoor) error {
		if !d.member().Organiser {
			return referee.ErrNotClubOrganiser
		}
		return next(c, d)
	})
}

// visit runs a command, and leaves the door with the club as it then is.
func (s *site) visit(c echo.Context, d *clubDoor, command func(*referee.Visit) error) error {
	if err := s.Referee.Visit(c.Request().Context(), d.club.ID, d.holder.ID, command); err != nil {
		return err
	}
	var err error
	d.club, err = clubs.Load(s.store, d.club.ID)
	return err
}

func (s *site) clubFrame(c echo.Context, d clubDoor) templates.Frame {
	f := s.frame(c)
	f.Zone = d.holder.Location()
	return f
}

func (s *site) clubView(d clubDoor) templates.ClubView {
	return templates.ClubView{Club: d.club, Reader: d.member(), Door: d.path, ByLink: d.byLink, Catalog: s.games.Catalog}
}

// clubViewOf adds what is known of some games. A member who is signed in can open their own
// tables and watch the others, but a link leads to none. A game that cannot be read is only listed.
func (s *site) clubViewOf(d clubDoor, listed []projections.ClubGame) (templates.ClubView, error) {
	view := s.clubView(d)
	view.Tables, view.Paths = map[string]projections.Table{}, map[string]string{}
	own, err := projections.All(s.store, d.holder.ID)
	for _, game := range listed {
		switch {
		case d.byLink:
		case slices.Contains(own, game.ID):
			view.Paths[game.ID] = "/games/" + game.ID
		default:
			view.Paths[game.ID] = d.tablePath(game.ID)
		}
		if game.Status.Over() {
			continue
		}
		if g, unreadable := s.games.Load(game.ID); unreadable == nil {
			table, unread := s.roster.Table(g, games.Spectator)
			// A table tells two of one name apart by their seats, and a club by their numbers.
			for i, player := range table.Players {
				if member := g.MemberAt(player.Seat); member != 0 {
					table.Players[i].Name = d.club.Member(member).Name
				}
			}
			view.Tables[game.ID], err = table, errors.Join(err, unread)
		}
	}
	return view, err
}

// seasonNumber is 0, which no season has, if the path holds no number.
func seasonNumber(c echo.Context) int {
	number, _ := strconv.Atoi(c.Param("season"))
	return number
}

// addressesIn reads a list that a form has in one box, and the API as an array.
func addressesIn(c echo.Context, typed []string) (emails []string, _ error) {
	if !isAPI(c) {
		return accounts.ParseAddresses(strings.Join(typed, "\n"))
	}
	for _, one := range typed {
		email, err := accounts.ParseAddress(one)
		if err != nil {
			return nil, err
		}
		emails = append(emails, email)
	}
	return emails, nil
}

func created(c echo.Context, path string) int {
	c.Response().Header().Set("Location", "/api/v1"+path)
	return http.StatusCreated
}
