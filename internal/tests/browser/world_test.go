package browser

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/notify"
)

var start = time.Date(2027, time.January, 4, 12, 0, 0, 0, time.UTC)

// world is one service, whose clock and mail move only when the test says so.
type world struct {
	*testing.T
	url      string
	chromium context.Context
	service  *service.Service
	store    *events.Store
	inbox    *testkit.Inbox
	elapsed  atomic.Int64
	// seed is the last game's. The next game takes the one after.
	seed atomic.Int32
}

// newWorld also makes the test parallel, and skips it if there is no browser.
func newWorld(t *testing.T, adjust ...func(*service.Config)) *world {
	t.Helper()
	t.Parallel()
	chromium := needChromium(t)
	w := newSite(t, adjust...)
	w.chromium = chromium
	return w
}

// newSite is a world with no Chromium.
func newSite(t *testing.T, adjust ...func(*service.Config)) *world {
	t.Helper()
	w := &world{T: t, inbox: testkit.NewInbox(t, "smtp+insecure")}
	server := httptest.NewUnstartedServer(nil)
	base := &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
	relay, err := notify.ParseRelay(w.inbox.URL)
	w.must(err)
	config := service.Config{Catalog: catalog.All(), BaseURL: base, Relay: relay, ReviewPlayouts: 2000, TrialGames: 200, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	for _, f := range adjust {
		f(&config)
	}
	data, err := service.OpenData(t.TempDir(), func() time.Time { return start.Add(time.Duration(w.elapsed.Load())) })
	w.must(err)
	w.service, err = service.New(t.Context(), data, config)
	w.must(err)
	w.service.Referee.NewSeed = func() games.Seed { return games.Seed{byte(w.seed.Add(1))} }
	w.url, w.store, server.Config.Handler = base.String(), data.Store, w.service.Handler
	server.Start()
	t.Cleanup(func() {
		w.service.Referee.Live.Close()
		server.Close()
		w.must(w.store.Close())
	})
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// pass moves the clock on, and does what falls due.
func (w *world) pass(d time.Duration) {
	w.Helper()
	w.elapsed.Add(int64(d))
	w.must(w.service.Jobs.Sweep(w.Context()))
}

// mailed sends what is due, and returns the link in the last mail of a kind to an address.
func (w *world) mailed(kind, email string) string {
	w.Helper()
	w.must(w.service.Sender.Flush(w.Context()))
	for _, mail := range slices.Backward(w.inbox.Take()) {
		if mail.Kind() == kind && mail.To == email {
			return mail.Link()
		}
	}
	w.Fatalf("no %s mail to %s", kind, email)
	return ""
}

// player has an API client, and a session for [tab.as].
type player struct {
	testkit.Client
	email, session string
}

// player makes the account called name, at handle@example.org.
func (w *world) player(handle, name string) player {
	w.Helper()
	p := player{Client: testkit.Client{T: w.T, BaseURL: w.url}, email: handle + "@example.org"}
	w.must(w.store.Write(w.Context(), func(tx *events.Tx) error {
		account, err := accounts.Ensure(tx, p.email)
		if err != nil {
			return err
		}
		if p.Token, err = accounts.APIToken.Issue(tx, account.ID); err != nil {
			return err
		}
		if p.session, err = accounts.Session.Issue(tx, account.ID); err != nil {
			return err
		}
		return accounts.SetProfile(tx, account.ID, accounts.Profile{Name: name, Zone: "UTC"})
	}))
	return p
}

// players makes accounts by name, each with its first word for a handle.
func (w *world) players(names ...string) (all []player) {
	w.Helper()
	for _, name := range names {
		all = append(all, w.player(strings.ToLower(strings.Fields(name)[0]), name))
	}
	return all
}

func quoted(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
