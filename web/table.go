package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// recentTalk is how much of the chat the table shows. Its own page has the rest.
const recentTalk = 20

func (s *site) tablePage(c echo.Context, d door) error {
	if d.seat > 0 && !d.game.Seat(d.seat).Joined {
		return s.showInvitation(c, d, d.path+"/join")
	}
	page, err := s.table(c, d)
	if err != nil {
		return err
	}
	page.Drafts = s.carriedDrafts(c, d)
	frame := s.seatFrame(c, d)
	if move := games.CleanMove(c.QueryParam("move")); move != "" {
		page.Confirm, frame.Flash = askedMove(d, page.Table.Prompt, move, c.QueryParam("prompt"))
	} else if letter := c.QueryParam("purpose"); letter != "" {
		page.ConfirmPurpose, frame.Flash = askedPurpose(d, page.Table.Prompt, letter, c.QueryParam("prompt"))
	} else if c.QueryParam("suggest") != "" && page.Table.Prompt != nil {
		choice, _ := page.Table.Prompt.Find(page.Advised)
		page.Confirm, page.Suggested, page.WhyAdvised = &choice, true, d.game.WhyAdvised(d.seat, page.Advised)
	}
	return render(c, http.StatusOK, templates.Table(frame, page))
}

// askedMove returns the move that a link asks for, or else why it is not offered.
func askedMove(d door, open *projections.Prompt, move games.Move, prompt string) (*games.Choice, string) {
	// A link that names no prompt was mailed for the turn's first.
	if referee.Repeats(d.game, d.seat, cmp.Or(prompt, d.game.Seat(d.seat).FirstPrompt), move) == nil {
		return nil, "You have already played that move."
	}
	if open != nil && cmp.Or(prompt, open.ID) == open.ID {
		if choice, legal := open.Find(move); legal {
			return &choice, ""
		}
	}
	return nil, "That move cannot be played now. This is the table as it stands."
}

// askedPurpose is askedMove for a whole turn, whose letter holds for one prompt only.
func askedPurpose(d door, open *projections.Prompt, letter, prompt string) (*games.Purpose, string) {
	if open != nil && cmp.Or(prompt, d.game.Seat(d.seat).FirstPrompt) == open.ID {
		if purpose, offered := open.Purposes().Find(letter); offered {
			return &purpose, ""
		}
	}
	return nil, "The game has moved on since that was offered. This is the table as it stands."
}

// table gathers all that a door's main page shows.
func (s *site) table(c echo.Context, d door) (page templates.TablePage, err error) {
	g := d.game
	if page.Table, err = s.roster.Table(g, d.seat); err != nil {
		return page, err
	}
	page.Door, page.News = d.path, g.News(d.seat, page.Table.Names)
	if d.seat < 1 {
		return page, nil
	}
	s.givePass(c, d)
	page.Befell, page.Recaps = g.Befell(d.seat, page.Table.Names, page.News), g.Recaps(d.seat, page.Table.Names, page.News)
	page.Blows, page.Losses = g.Blows(d.seat, page.Table.Names, page.News), g.Losses(d.seat, page.Table.Names, page.News)
	if page.Table.Prompt != nil {
		page.Advised = g.Hint(d.seat, referee.Whim(g))
	}
	page.Links = templates.TableLinks{
		Reach: s.reach(), Table: s.BaseURL.String() + "/games/" + g.ID, Join: s.joinURL(g), Watch: s.BaseURL.String() + s.watchPath(g),
	}
	page.Guest, page.MoreTalk = d.holder.IsGuest(), g.Remarks() > recentTalk
	page.Rematch, page.InRematch = g.Rematch != "", s.inRematch(d)
	if !g.Dealt() {
		page.Post = s.post()
	}
	page.Helps, page.PauseVotes = g.Helps(d.seat, s.store.Now()), g.PauseVotesAt(s.store.Now())
	var failed [4]error
	page.Talk, failed[0] = s.roster.Talk(g, page.Table, g.Talk(g.Remarks(), recentTalk))
	page.Notes, failed[1] = accounts.Notes(s.store, d.holder.ID, g.ID)
	page.Links.ByHand, failed[2] = s.linksByHand(d)
	page.NextGame, failed[3] = s.nextGame(c, d)
	return page, errors.Join(failed[:]...)
}

// nextGame is the most pressing other game of a player who is signed in. A
// link alone opens one seat, and tells of no other.
func (s *site) nextGame(c echo.Context, d door) (string, error) {
	account, _, err := s.session(c)
	if err != nil || account.ID != d.holder.ID {
		return "", err
	}
	waiting, err := projections.Awaiting(s.store, account.ID, 2)
	for _, id := range waiting {
		if id != d.game.ID {
			return "/games/" + id, err
		}
	}
	return "", err
}
