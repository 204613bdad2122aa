package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
)

const (
	liveSuffix = "/live"
	// heartbeat keeps proxies from hanging up, and finds what another process wrote.
	heartbeat = 25 * time.Second
	// streamLife has the browser prove again that its door still opens.
	streamLife = 30 * time.Minute
)

// live streams the game's revision, and nothing else, whenever it grows.
//
// The stream runs once this request's handlers have returned. Waiting inside
// them would hold the game in memory, and count as one very slow request.
func (s *site) live(c echo.Context, d door) error {
	id, company := d.game.ID, company{holder: d.holder.ID, players: d.game.Accounts()}
	atFirst, err := s.standingOf(company)
	if err != nil {
		return err
	}
	isUnchanged := func() bool {
		now, err := s.standingOf(company)
		return err == nil && now == atFirst
	}
	watcher, err := s.Referee.Live.Watch(id, d.holder.ID)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Type", "text/event-stream")
	c.Response().Header().Set("X-Accel-Buffering", "no")
	if c.Request().Method == http.MethodHead {
		s.Referee.Live.Leave(watcher)
		return c.NoContent(http.StatusOK)
	}
	c.Response().Writer.(*streamWriter).stream = func(ctx context.Context, send func(string) error) {
		defer s.Referee.Live.Leave(watcher)
		s.stream(ctx, send, id, isUnchanged, watcher.Woken)
	}
	return nil
}

// stream ends on any trouble, or once the accounts behind it have changed. The browser then asks for the page, and connects again.
func (s *site) stream(ctx context.Context, send func(string) error, id string, isUnchanged func() bool, woken <-chan struct{}) {
	ctx, cancel := context.WithTimeout(ctx, streamLife)
	defer cancel()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for seen, open := (progress{}), true; open; {
		now, err := s.progressSince(id, seen)
		message := ":\n\n"
		if now.revision != seen.revision {
			message = "data: " + strconv.Itoa(now.revision) + "\n\n"
		}
		if seen = now; err != nil || send(message) != nil {
			return
		}
		select {
		case _, open = <-woken:
		case <-beat.C:
		case <-ctx.Done():
			return
		}
		if !isUnchanged() {
			return
		}
	}
}

// company is whose table a stream is for, and who sits at it.
type company struct {
	holder  int64
	players []int64
}

// standing is what a table depends on outside its game's log: the holder's links and the players' names.
type standing struct {
	holder accounts.Account
	names  string
}

func (s *site) standingOf(c company) (standing, error) {
	people, err := s.Referee.People()
	if err != nil {
		return standing{}, err
	}
	holder, missing := people.Lookup(c.holder)
	names, err := people.Names(c.players)
	return standing{holder, strings.Join(names, "\n")}, errors.Join(missing, err)
}

// progress is how far a game has got: version in secret, and revision in public.
type progress struct{ version, revision int }

// progressSince loads only a game that has changed, so that idle tables need not stay in memory.
func (s *site) progressSince(id string, seen progress) (progress, error) {
	version, err := events.Latest(s.store, id)
	if err != nil || version == seen.version {
		return seen, err
	}
	g, err := s.games.Load(id)
	if err != nil {
		return seen, err
	}
	return progress{version, g.Revision()}, nil
}
