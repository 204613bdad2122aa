package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/refusal"
)

var errNoClubTable = refusal.New(refusal.NotFound, "The club has no such table. Its page lists them all.")

// routeClubTables lets members watch each other's games. A link for spectators would do
// too much: it could be passed on, and would outlast its holder's place in the club.
func (s *site) routeClubTables(e *echo.Echo) {
	for path, page := range map[string]doorHandler{"": s.tablePage, liveSuffix: s.live, "/rules": s.tableRules, "/replay": s.replayPage} {
		get(e, "/clubs/:club/tables/:table"+path, s.signedIn(s.atClub(asMember(s.atClubTable(page)))))
	}
	get(e, "/api/v1/clubs/:club/tables/:table", s.withToken(s.atClub(asMember(s.atClubTable(s.apiClubTable)))))
}

func (s *site) apiClubTable(c echo.Context, d door) error {
	table, err := s.roster.Table(d.game, d.seat)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, newGameJSON(table))
}

func (s *site) atClubTable(next doorHandler) clubHandler {
	return func(c echo.Context, d clubDoor) error {
		g, err := s.load(c.Param("table"), errNoClubTable)
		if err != nil {
			return err
		}
		if g.Origin.Club != d.club.ID {
			return errNoClubTable
		}
		return next(c, door{game: g, seat: games.Spectator, path: d.tablePath(g.ID)})
	}
}

func (d clubDoor) tablePath(game string) string { return d.path + "/tables/" + game }
