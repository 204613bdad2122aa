// Package web is Turnpost over HTTP: its pages, links and JSON API. Errors
// become statuses here, and no other package sees echo.
//
// GET and HEAD change no stored data, because scanners open links in mail.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/monitor"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/review"
	"github.com/turnpost/turnpost/internal/roster"
	"github.com/turnpost/turnpost/internal/trials"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

// Config is what the site runs on.
type Config struct {
	Referee *referee.Referee
	Reviews *review.Queue
	Trials  *trials.Queue
	Key     accounts.Key
	BaseURL *url.URL
	// Mailbox is nil unless the built-in mailbox is on.
	Mailbox *notify.Mailbox
	// Inbound takes the mail that is posted with InboundSecret, unless that is "".
	Inbound       intake.Accept
	InboundSecret string
	// OpenSignUp lets anyone make an account, and not only the invited.
	OpenSignUp     bool
	TrustedProxies []netip.Prefix
	Monitor        monitor.Monitor
	Log            *slog.Logger
}

type site struct {
	Config
	store    *events.Store
	games    *projections.Cache
	roster   roster.Roster
	bodies   bodyBudgets
	scanners scanners
	taps     taps
	drafts   draftShelf
}

// Handler is the whole site.
type Handler struct {
	http.Handler
	// Routes are such as "GET /games/:id".
	Routes []string
}

// New returns the site.
func New(config Config) Handler {
	s := &site{Config: config, store: config.Referee.Store, games: config.Referee.Games}
	s.roster = roster.Roster{Store: s.store, NoRelay: config.Referee.NoRelay}
	s.bodies = newBodyBudgets()
	e := echo.New()
	e.IPExtractor = clientFinder(config.TrustedProxies)
	e.HTTPErrorHandler = s.answerError
	e.Pre(middleware.RemoveTrailingSlash())
	e.Use(s.observe, s.guard())
	s.routePages(e)
	s.routeAPI(e)
	h := Handler{Handler: compress(e)}
	for _, route := range e.Routes() {
		h.Routes = append(h.Routes, route.Method+" "+route.Path)
	}
	return h
}

// observe counts and logs a request by its route's pattern, since its path may hold a token.
func (s *site) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		if err := next(c); err != nil {
			s.answerError(err, c)
		}
		s.Monitor.Metrics.Observe(c.Path(), c.Response().Status, time.Since(began))
		s.Log.LogAttrs(c.Request().Context(), slog.LevelDebug, "request", slog.String("method", c.Request().Method),
			slog.String("route", c.Path()), slog.Int("status", c.Response().Status), slog.Duration("took", time.Since(began)))
		return nil
	}
}

func serveAsset(asset board.Asset) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		return c.Blob(http.StatusOK, asset.ContentType, asset.Body)
	}
}
