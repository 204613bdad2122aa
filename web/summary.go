package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/archive"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

const maxOpponents = 100

// faceUp is the table with all cards shown, for a door that may see that.
func (s *site) faceUp(d door) (projections.Table, error) {
	switch {
	case d.seat == games.Spectator:
		return projections.Table{}, refusal.New(refusal.NotFound, "That shows every card, so it is for the players. Ask one of them to share the game once it is over.")
	case !d.game.Status.Over():
		return projections.Table{}, refusal.New(refusal.WrongMoment, "That would give away the cards. Come back once the game is over.")
	case !d.game.Dealt():
		return projections.Table{}, refusal.New(refusal.WrongMoment, "This game was called off before the deal, so there is nothing to look back on.")
	}
	return s.roster.Table(d.game, games.AllSeeing)
}

func (s *site) summaryPage(c echo.Context, d door) error {
	t, err := s.faceUp(d)
	if err != nil {
		return err
	}
	summary, err := d.game.Summary(t.Names)
	if err != nil {
		return err
	}
	page := templates.SummaryPage{
		Summary: summary, Table: t, Door: d.path, Shared: d.shared,
		MayShare: d.game.Seat(d.seat).Joined, Reach: s.reach(), HasReview: d.game.CanReview(),
	}
	if page.SharedURL, err = s.sharedURL(d); err != nil {
		return err
	}
	frame := s.seatFrame(c, d)
	if d.shared {
		frame.Preview = page.Preview(s.BaseURL.String() + d.path)
	}
	return render(c, http.StatusOK, templates.Summary(frame, page))
}

func download(c echo.Context, name, contentType string) {
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	c.Response().Header().Set("Content-Type", contentType)
}

func (s *site) export(c echo.Context, d door) error {
	t, err := s.faceUp(d)
	if err != nil {
		return err
	}
	file, err := d.game.Export(t.Names)
	if errors.Is(err, projections.ErrRunning) {
		return refusal.New(refusal.WrongMoment, "Only a game that was played to its end can be exported. This one has a transcript.")
	} else if err != nil {
		return err
	}
	download(c, t.Info.ID+"-"+t.ID+".json", "application/json")
	return archive.Write(c.Response(), file)
}

func (s *site) transcript(c echo.Context, d door) error {
	t, err := s.faceUp(d)
	if err != nil {
		return err
	}
	download(c, t.Info.ID+"-"+t.ID+".txt", "text/plain; charset=utf-8")
	return c.String(http.StatusOK, templates.Transcript(t, d.game.Story(games.AllSeeing, t.Names, 0, t.Step)))
}

func (s *site) profilePage(c echo.Context, account accounts.Account) error {
	byGame, err := projections.TallyByGame(s.store, account.ID)
	if err != nil {
		return err
	}
	byOpponent, err := projections.TallyByOpponent(s.store, account.ID, maxOpponents)
	if err != nil {
		return err
	}
	ids := make([]int64, len(byOpponent))
	for i, tally := range byOpponent {
		ids[i] = tally.Opponent
	}
	opponents, err := accounts.Several(s.store, ids)
	if err != nil {
		return err
	}
	page := templates.ProfilePage{Name: account.Name}
	for _, tally := range byGame {
		if game, err := s.games.Catalog.Find(tally.Game); err == nil {
			page.Games = append(page.Games, templates.Record{Name: game.Info().Title, Tally: tally})
		}
	}
	var friends []referee.Friend
	for i, tally := range byOpponent {
		if opponents[i].ID != 0 {
			friends = append(friends, referee.Friend{ID: tally.Opponent, Name: cmp.Or(opponents[i].Name, "A friend")})
		}
	}
	referee.NumberNamesakes(friends)
	for _, tally := range byOpponent {
		if tally.Opponent == 0 {
			page.Opponents = append(page.Opponents, templates.Record{Name: "The bots", Tally: tally})
		} else if friend, stillHere := (referee.Circle{Friends: friends}).Find(tally.Opponent); stillHere {
			page.Opponents = append(page.Opponents, templates.Record{Name: friend.Name, Tally: tally})
		}
	}
	return render(c, http.StatusOK, templates.ProfileOf(s.frame(c), page))
}
