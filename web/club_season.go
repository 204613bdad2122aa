package web

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/templates"
)

// usualTable and usualRounds are what the form starts with.
const usualTable, usualRounds = 3, 4

func (s *site) newSeasonPage(c echo.Context, d clubDoor) error {
	form, err := s.clubForm(c, d)
	if err != nil {
		return err
	}
	if form.Season, err = d.club.NextSeason(s.store); err != nil {
		return err
	}
	form.Chosen, form.OpenToAll, form.TableSize, form.Rounds, form.MaxRounds = numbersOf(d.club.Joined()), true, usualTable, usualRounds, referee.MaxRounds
	return render(c, http.StatusOK, templates.NewSeason(s.clubFrame(c, d), form))
}

type seasonInput struct {
	termsInput
	TableSize int `json:"table_size" form:"table_size"`
	Rounds    int `json:"rounds" form:"rounds"`
	// Players are addresses, and Members numbers.
	Players   []string `json:"players"`
	Members   []int    `json:"members" form:"members"`
	OpenToAll *bool    `json:"open_to_all" form:"open_to_all"`
	Number    int      `json:"-" form:"number"`
}

func (s *site) newSeason(c echo.Context, club clubs.Club, in seasonInput) (n referee.NewSeason, err error) {
	n = referee.NewSeason{Variation: in.variation(c), TableSize: in.TableSize, Rounds: in.Rounds, Number: in.Number}
	everyone := isAPI(c) && in.Players == nil && in.Members == nil
	if n.OpenToAll = *cmp.Or(in.OpenToAll, &everyone); everyone {
		in.Members = numbersOf(club.Joined())
	}
	n.Players, err = s.chosenPlayers(club, in.Members, in.Players)
	return n, err
}

func (s *site) startSeason(c echo.Context, d clubDoor) error {
	in, err := read[seasonInput](c)
	var n referee.NewSeason
	if err == nil {
		n, err = s.newSeason(c, d.club, in)
	}
	var number int
	if err == nil {
		err = s.visit(c, &d, func(v *referee.Visit) (err error) {
			number, err = v.StartSeason(n)
			return err
		})
	}
	if err != nil {
		return s.clubFormAgain(c, d, err, func(f templates.Frame, form templates.ClubForm) templ.Component {
			form.Chosen, form.OpenToAll, form.TableSize, form.Rounds, form.MaxRounds, form.Season = in.Members, n.OpenToAll, in.TableSize, in.Rounds, referee.MaxRounds, in.Number
			return templates.NewSeason(f, form)
		})
	}
	path := fmt.Sprint(d.path, "/seasons/", number)
	if !isAPI(c) {
		return seeOther(c, path)
	}
	game, err := s.games.Catalog.Find(n.Game)
	if err != nil {
		return err
	}
	return s.answerSeason(c, created(c, path), d, number, deckWarnings(game, n.Deck)...)
}

func (s *site) seasonPage(c echo.Context, d clubDoor) (page templates.SeasonPage, err error) {
	if page.Season, err = d.club.Season(s.store, seasonNumber(c)); err != nil {
		return page, err
	}
	if err := page.Season.LoadDeck(s.store); err != nil {
		return page, err
	}
	page.ClubView, err = s.clubViewOf(d, page.Season.Games)
	return page, err
}

func (s *site) showSeason(c echo.Context, d clubDoor) error {
	if isAPI(c) {
		return s.answerSeason(c, http.StatusOK, d, seasonNumber(c))
	}
	page, err := s.seasonPage(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Season(s.clubFrame(c, d), page))
}

func (s *site) downloadStandings(c echo.Context, d clubDoor) error {
	season, err := d.club.Season(s.store, seasonNumber(c))
	if err != nil {
		return err
	}
	download(c, fmt.Sprintf("season-%d-standings.csv", season.Number), "text/csv; charset=utf-8")
	return clubs.WriteCSV(c.Response(), d.club.Standings(season))
}

// changeSeason runs a command. The API is answered with the season, and a page is shown it with any refusal.
func (s *site) changeSeason(c echo.Context, d clubDoor, done flash, command func(v *referee.Visit, season int) error) error {
	number := seasonNumber(c)
	refused := s.visit(c, &d, func(v *referee.Visit) error { return command(v, number) })
	switch {
	case refused == nil && isAPI(c):
		return s.answerSeason(c, http.StatusOK, d, number)
	case refused == nil:
		return seeOther(c, done.on(fmt.Sprint(d.path, "/seasons/", number)))
	case isAPI(c):
		return refused
	}
	page, err := s.seasonPage(c, d)
	return again(c, cmp.Or(err, refused), s.clubFrame(c, d), func(f templates.Frame) templ.Component { return templates.Season(f, page) })
}

func (s *site) enterSeason(c echo.Context, d clubDoor) error {
	in, err := read[aboutMember](c)
	if err != nil {
		return err
	}
	return s.changeSeason(c, d, entered, func(v *referee.Visit, season int) error { return v.Enter(season, cmp.Or(in.Member, d.member().Number)) })
}

func (s *site) sitOut(c echo.Context, d clubDoor) error {
	in, err := read[aboutMember](c)
	if err != nil {
		return err
	}
	return s.changeSeason(c, d, satOut, func(v *referee.Visit, season int) error {
		return v.SitOut(season, cmp.Or(in.Member, d.member().Number))
	})
}

func (s *site) replacePlayer(c echo.Context, d clubDoor) error {
	in, err := read[struct {
		Member     int `json:"member" form:"member"`
		Substitute int `json:"substitute" form:"substitute"`
	}](c)
	if err != nil {
		return err
	}
	return s.changeSeason(c, d, replaced, func(v *referee.Visit, season int) error { return v.Replace(season, in.Member, in.Substitute) })
}

func (s *site) endTable(c echo.Context, d clubDoor) error {
	in, err := read[struct {
		Game string `json:"game" form:"game"`
	}](c)
	if err != nil {
		return err
	}
	return s.changeSeason(c, d, tableEnded, func(v *referee.Visit, season int) error { return v.EndTable(season, in.Game) })
}

func (s *site) endSeason(c echo.Context, d clubDoor) error {
	return s.changeSeason(c, d, seasonEnded, (*referee.Visit).EndSeason)
}
