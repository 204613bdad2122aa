package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

const adminRows = 50

// asHost shows everyone else no sign of the page.
func (s *site) asHost(next echo.HandlerFunc) echo.HandlerFunc {
	return s.signedIn(func(c echo.Context, account accounts.Account) error {
		if !account.Host {
			return echo.ErrNotFound
		}
		return next(c)
	})
}

// SiteHeader is on the answer of /healthz, and tells one Turnpost's data from another's.
const SiteHeader = "Turnpost-Site"

func (s *site) health(c echo.Context) error {
	c.Response().Header().Set(SiteHeader, s.Key.Fingerprint())
	if err := s.Monitor.Health(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, err.Error()+"\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s *site) adminPage(c echo.Context) error {
	report, err := s.Monitor.Report()
	if err != nil {
		return err
	}
	page := templates.AdminPage{
		Games: report.Games, Accounts: report.Accounts, OpenTables: report.OpenTables, NoRelay: s.roster.NoRelay,
		Backlog: report.Backlog, BacklogSince: report.BacklogSince, RelayTrouble: report.RelayTrouble,
	}
	if err := s.Monitor.Health(c.Request().Context()); err != nil {
		page.Unwell = err.Error()
	}
	for _, run := range report.Runs {
		page.Jobs = append(page.Jobs, templates.JobRun(run))
	}
	if report.Backup != nil {
		page.Backup, page.BackupAt = report.Backup.Name(), report.Backup.ModTime()
	}
	if page.Troubles, err = s.troubles(); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Admin(s.frame(c), page))
}

func (s *site) troubles() (all []templates.MailTrouble, _ error) {
	troubles, err := events.Troubles(s.store, adminRows)
	for _, t := range troubles {
		to, err := notify.Addressee(s.store, t.Notice)
		if err != nil {
			return nil, err
		}
		all = append(all, templates.MailTrouble{
			ID: t.ID, Kind: string(t.Kind), Channel: string(t.Channel), To: to, Problem: t.Problem, QueuedAt: t.QueuedAt,
			GivenUp: t.State == events.Failed, Retriable: notify.Retriable(t),
		})
	}
	return all, err
}

func adminPaging(c echo.Context) templates.Paging {
	from, _ := strconv.Atoi(c.QueryParam("from"))
	return templates.Paging{From: max(from, 0), Size: adminRows, Query: c.QueryParam("q")}
}

func (s *site) adminPlayers(c echo.Context) error {
	paging := adminPaging(c)
	found, err := accounts.Search(s.store, paging.Query, paging.From, adminRows)
	if err != nil {
		return err
	}
	players := make([]templates.AdminPlayer, len(found))
	for i, a := range found {
		players[i] = templates.AdminPlayer{ID: a.ID, Name: a.Name, Email: a.Email, Host: a.Host, Blocked: a.Blocked, Accepted: a.Accepted, Silence: s.roster.Silence(a)}
	}
	return render(c, http.StatusOK, templates.AdminPlayers(s.frame(c), players, paging))
}

// adminGames looks at each game as a spectator, and offers no way into it.
func (s *site) adminGames(c echo.Context) error {
	paging := adminPaging(c)
	ids, err := projections.Latest(s.store, paging.Query, paging.From, adminRows)
	if err != nil {
		return err
	}
	rows := make([]templates.AdminGame, len(ids))
	for i, id := range ids {
		rows[i].ID = id
		g, err := s.games.Load(id)
		if _, unreadable := errors.AsType[*projections.UnreadableError](err); unreadable {
			continue
		} else if err != nil {
			return err
		}
		if rows[i].Table, err = s.roster.Table(g, games.Spectator); err != nil {
			return err
		}
		rows[i].CreatedAt = g.CreatedAt
	}
	return render(c, http.StatusOK, templates.AdminGames(s.frame(c), rows, paging))
}

func (s *site) retryMail(c echo.Context) error {
	if err := s.write(c, func(tx *events.Tx) error { return notify.SendAgain(tx, int64(postedInt(c, "mail"))) }); err != nil {
		return err
	}
	return seeOther(c, retried.on("/admin"))
}

func (s *site) block(c echo.Context) error {
	if err := s.Referee.Block(c.Request().Context(), int64(postedInt(c, "account")), posted(c, "do") == "block"); err != nil {
		return err
	}
	return seeOther(c, saved.on("/admin/players"))
}

func (s *site) endGame(c echo.Context) error {
	if err := s.Referee.End(c.Request().Context(), posted(c, "game")); err != nil {
		return err
	}
	return seeOther(c, saved.on("/admin/games"))
}
