package months

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/robfig/cron/v3"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

var start = time.Date(2027, time.February, 20, 12, 0, 0, 0, time.UTC)

// world is one service, and all that goes on around it.
type world struct {
	*testing.T
	seed    uint64
	luck    *rand.Rand
	tally   tally
	elapsed atomic.Int64

	dir     string
	config  service.Config
	data    service.Data
	service *service.Service
	inbox   *testkit.Inbox
	faults

	people []*person
	tables []*table
	// club is nil in a world of single games.
	club *club
	// seedsDrawn counts those that the service has drawn for its own tables.
	seedsDrawn byte
	agenda     []appointment
	// mailbox holds the replies that the service has yet to collect.
	mailbox []reply
}

type person struct {
	account      int64
	email, token string
	zone         *time.Location
	// vanished means that they read no mail, of any game, ever again.
	vanished bool
}

type appointment struct {
	at time.Time
	do func()
}

func newWorld(t *testing.T, seed uint64, total tally) *world {
	w := &world{T: t, seed: seed, luck: rand.New(rand.NewPCG(seed, 0)), tally: total, dir: t.TempDir(), inbox: testkit.NewInbox(t, "smtp+insecure")}
	relay, badRelay := notify.ParseRelay(w.inbox.URL)
	address, badAddress := mailid.ParseAddress("play@example.org")
	w.must(errors.Join(badRelay, badAddress))
	w.config = service.Config{
		Catalog: catalog.All(), BaseURL: &url.URL{Scheme: "http", Host: "127.0.0.1"}, Relay: relay, ReplyAddress: address,
		Sweep: cron.Every(time.Hour), Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
	}
	w.open()
	t.Cleanup(func() { w.must(w.data.Store.Close()) })
	for i, zone := range []string{"Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "America/Santiago", "UTC", "", ""} {
		w.addPerson(fmt.Sprint("Player", string(rune('A'+i))), zone)
	}
	return w
}

func (w *world) addPerson(name, zone string) { w.people = append(w.people, w.newPerson(name, zone)) }

func (w *world) newPerson(name, zone string) *person {
	p := &person{email: strings.ToLower(name) + "@example.org"}
	var err error
	if zone != "" {
		p.zone, err = time.LoadLocation(zone)
		w.must(err)
	}
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error {
		account, err := accounts.Ensure(tx, p.email)
		if err != nil {
			return err
		}
		p.account = account.ID
		p.token, err = accounts.APIToken.Issue(tx, account.ID)
		return errors.Join(err, accounts.SetProfile(tx, account.ID, accounts.Profile{Name: name, Zone: zone}))
	}))
	return p
}

func (w *world) person(is func(*person) bool) *person {
	return w.people[slices.IndexFunc(w.people, is)]
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatalf("seed %d, %v: %v", w.seed, w.now(), err)
	}
}

func (w *world) fail(t *table, format string, args ...any) {
	w.Helper()
	w.must(fmt.Errorf("game %d (%s): %s", t.number, t.terms, fmt.Sprintf(format, args...)))
}

func (w *world) now() time.Time          { return start.Add(time.Duration(w.elapsed.Load())) }
func (w *world) advance(d time.Duration) { w.elapsed.Add(int64(d)) }

func (w *world) open() {
	var err error
	w.data, err = service.OpenData(w.dir, w.now)
	w.must(err)
	w.service, err = service.New(w.Context(), w.data, w.config)
	w.must(err)
	w.service.Jobs.Collect = w.collect
	w.service.Referee.NewSeed = func() games.Seed {
		w.seedsDrawn++
		return games.Seed{w.seedsDrawn, byte(w.seed), byte(w.seed >> 8)}
	}
}

// game is the live state, which the checks read and the players consult for their seats.
func (w *world) game(t *table) *projections.Game {
	g, err := w.service.Referee.Games.Load(t.id)
	w.must(err)
	return g
}

func (w *world) after(d time.Duration, do func()) {
	w.agenda = append(w.agenda, appointment{w.now().Add(d), do})
}

func (w *world) act() {
	agenda := w.agenda
	w.agenda = nil
	for _, a := range agenda {
		if a.at.After(w.now()) {
			w.agenda = append(w.agenda, a)
		} else {
			a.do()
		}
	}
}

// request goes to the real handler, as a person. A path below /api takes JSON, and any other a form.
func (w *world) request(p *person, method, path, body string) (status int, answer string) {
	r := httptest.NewRequestWithContext(w.Context(), method, path, strings.NewReader(body))
	if strings.HasPrefix(path, "/api") {
		r.Header.Set("Authorization", "Bearer "+p.token)
	} else {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	recorder := httptest.NewRecorder()
	if w.service.Handler.ServeHTTP(recorder, r); recorder.Code >= 500 {
		w.Errorf("seed %d: %s %s gave %d", w.seed, method, path, recorder.Code)
	}
	return recorder.Code, recorder.Body.String()
}

func between(r *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(r.Int64N(int64(most-least)))
}

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }
