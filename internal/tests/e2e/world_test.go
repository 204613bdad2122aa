package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/archive"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/notify"
)

var start = time.Date(2027, time.January, 4, 12, 0, 0, 0, time.UTC)

// world is one service. Its jobs and its mail run only when the test says so.
type world struct {
	*testing.T
	dir     string
	url     string
	config  service.Config
	inbox   *testkit.Inbox
	data    service.Data
	service atomic.Pointer[service.Service]
	elapsed atomic.Int64
	seeds   atomic.Int32
	log     lockedBuffer
}

func newWorld(t *testing.T, adjust ...func(*world)) *world {
	t.Helper()
	w := &world{T: t, dir: t.TempDir(), inbox: testkit.NewInbox(t, "smtp+insecure")}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.service.Load().Handler.ServeHTTP(rw, r)
	}))
	w.url = server.URL
	base, _ := url.Parse(server.URL)
	w.config = service.Config{Catalog: catalog.All(), BaseURL: base, ReviewPlayouts: 1, TrialGames: 1, Log: slog.New(slog.NewTextHandler(&w.log, nil))}
	w.relayTo(w.inbox, w.inbox.URL)
	for _, f := range adjust {
		f(w)
	}
	w.open()
	t.Cleanup(func() {
		server.Close()
		w.keepNewKinds()
		w.must(w.data.Store.Close())
		if t.Failed() {
			t.Log(w.log.String())
		}
	})
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) relayTo(inbox *testkit.Inbox, address string) {
	relay, err := notify.ParseRelay(address)
	w.must(err)
	relay.RootCAs = inbox.Roots
	w.inbox, w.config.Relay = inbox, relay
}

func (w *world) now() time.Time { return start.Add(time.Duration(w.elapsed.Load())) }

func (w *world) open() {
	w.Helper()
	var err error
	w.data, err = service.OpenData(w.dir, w.now)
	w.must(err)
	s, err := service.New(w.Context(), w.data, w.config)
	w.must(err)
	s.Referee.NewSeed = func() games.Seed { return games.Seed{byte(w.seeds.Add(1))} }
	w.service.Store(s)
}

func (w *world) restart() {
	w.Helper()
	w.must(w.data.Store.Close())
	w.open()
}

// pass moves the clock on, and sweeps twice, since a doubled run must be harmless.
func (w *world) pass(d time.Duration) {
	w.Helper()
	w.elapsed.Add(int64(d))
	w.must(w.service.Load().Jobs.Sweep(w.Context()))
	w.must(w.service.Load().Jobs.Sweep(w.Context()))
}

func (w *world) flush() error { return w.service.Load().Sender.Flush(w.Context()) }

// mail sends what is due, and returns it.
func (w *world) mail() []testkit.Mail {
	w.Helper()
	w.must(w.flush())
	return w.inbox.Take()
}

// mailAfterPutOff waits out a player who is at the table, for one mail.
func (w *world) mailAfterPutOff() testkit.Mail {
	w.Helper()
	w.pass(2 * time.Minute)
	mail := w.mail()
	if len(mail) != 1 {
		w.Fatalf("%d mails", len(mail))
	}
	return mail[0]
}

// expectMail demands exactly this mail, each written as "turn ann".
func (w *world) expectMail(want ...string) []testkit.Mail {
	w.Helper()
	mail := w.mail()
	var got []string
	for _, m := range mail {
		got = append(got, m.Kind()+" "+strings.TrimSuffix(m.To, "@example.org"))
	}
	if !slices.Equal(got, want) {
		w.Fatalf("mail: got %q, want %q", got, want)
	}
	return mail
}

// player makes an account called Ann for "ann", with an API token.
func (w *world) player(name string) testkit.Client {
	w.Helper()
	client := testkit.Client{T: w.T, BaseURL: w.url}
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error {
		account, err := accounts.Ensure(tx, name+"@example.org")
		if err != nil {
			return err
		}
		if client.Token, err = accounts.APIToken.Issue(tx, account.ID); err != nil {
			return err
		}
		return accounts.SetProfile(tx, account.ID, accounts.Profile{Name: strings.ToUpper(name[:1]) + name[1:]})
	}))
	return client
}

// signIn gives a browser that is signed in as a player.
func (w *world) signIn(name string) *testkit.Browser {
	w.Helper()
	w.player(name)
	browser := testkit.NewBrowser(w.T)
	browser.Open(w.url+"/sign-in").Press("Mail me", "email", name+"@example.org")
	browser.Open(w.expectMail("sign-in " + name)[0].Link()).Press("Sign in").Expect(200, "Your games")
	return browser
}

// duel is a game of Trashed between Ann and Bo, in which Ann has the first turn.
type duel struct {
	id      string
	ann, bo testkit.Client
	// first is Ann's first turn mail.
	first testkit.Mail
}

func (w *world) duel() duel {
	w.Helper()
	d := duel{ann: w.player("ann"), bo: w.player("bo")}
	w.seeds.Store(annStarts - 1)
	d.id = d.ann.Create(`{"game":"trashed","players":[{"email":"bo@example.org"}]}`).ID
	w.expectMail("invitation bo")
	d.bo.Join(d.id)
	d.first = w.expectMail("turn ann")[0]
	return d
}

// annStarts is a seed with which seat 1 of two starts, and its first draw ends the turn.
const annStarts = 4

// dump is every row of some tables, as text.
func (w *world) dump(tables ...string) string {
	w.Helper()
	if len(tables) == 0 {
		var err error
		tables, err = events.All(w.data.Store, events.Column[string], `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`)
		w.must(err)
	}
	var text strings.Builder
	for _, table := range tables {
		columns, err := events.All(w.data.Store, events.Column[string], `SELECT 'quote("' || name || '")' FROM pragma_table_info(?)`, table)
		w.must(err)
		rows, err := events.All(w.data.Store, events.Column[string], "SELECT concat_ws(' ', "+strings.Join(columns, ", ")+") FROM "+table)
		w.must(err)
		fmt.Fprintf(&text, "%s\n%s\n", table, strings.Join(rows, "\n"))
	}
	return text.String()
}

// unchanged fails if f stores anything at all.
func (w *world) unchanged(f func()) {
	w.Helper()
	before := w.dump()
	f()
	if after := w.dump(); after != before {
		w.Errorf("something was stored:\n%s", firstDifference(before, after))
	}
}

func (w *world) exec(statement string) {
	w.Helper()
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error { return tx.Exec(statement) }))
}

// audit fails the test unless every stored game is sound and its projections match.
func (w *world) audit() {
	w.Helper()
	db, err := events.Inspect(filepath.Join(w.dir, service.DatabaseFile))
	w.must(err)
	done, err := archive.Audit(w.Context(), db, w.config.Catalog, func(int) {})
	w.must(errors.Join(err, db.Close(), errors.Join(done.Problems...)))
	if done.Games == 0 || done.Outdated {
		w.Fatalf("%+v", done)
	}
}

func asJSON[T any](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func lacks(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%q should not be in:\n%s", phrase, text)
		}
	}
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
