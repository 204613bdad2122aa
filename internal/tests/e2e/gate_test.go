package e2e

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

const (
	annsNotes  = "Bo always bluffs"
	annsDomain = "@anns-house.example"
)

type visitor string

// keys are what a visitor holds. They try them wherever a secret is asked for.
type keys struct{ link, session, token string }

// gate is a service with every route on, and one table for visitors to try.
type gate struct {
	*world
	watcher   *events.Inspector
	tables    int
	game      testkit.Game
	club      string
	clubTable string
	deck      string
	ann       int64
	holds     map[visitor]keys
}

func newGate(t *testing.T) *gate {
	t.Helper()
	g := &gate{world: newOffice(t, func(w *world) { w.config.Relay = nil }).world}
	var err error
	g.watcher, err = events.Inspect(filepath.Join(g.dir, service.DatabaseFile))
	g.must(err)
	t.Cleanup(func() { g.must(g.watcher.Close()) })
	g.setTable()
	return g
}

func (g *gate) routes() []string {
	return slices.Sorted(slices.Values(g.service.Load().Handler.Routes))
}

// enrol makes the first person the host.
func (g *gate) enrol(email string) (account accounts.Account, k keys) {
	g.must(g.data.Store.Write(g.Context(), func(tx *events.Tx) error {
		var failed [3]error
		account, failed[0] = accounts.EnsureFromCommandLine(tx, email)
		k.session, failed[1] = accounts.Session.Issue(tx, account.ID)
		k.token, failed[2] = accounts.APIToken.Issue(tx, account.ID)
		k.link = k.token
		return errors.Join(errors.Join(failed[:]...), accounts.SetProfile(tx, account.ID, accounts.Profile{Name: email[:2]}))
	}))
	return account, k
}

// setTable starts afresh, since the last visitor may have left the game or deleted their account.
func (g *gate) setTable() {
	g.tables++
	_, hosts := g.enrol("host@example.org")
	ann, anns := g.enrol(fmt.Sprint("ann", g.tables, annsDomain))
	bo, bos := g.enrol(fmt.Sprint("bo", g.tables, "@example.org"))
	g.seeds.Store(annStarts - 1)
	client := testkit.Client{T: g.T, BaseURL: g.url, Token: anns.token}
	id := client.Create(fmt.Sprintf(`{"game":"trashed","players":[{"email":%q}]}`, bo.Email)).ID
	judge := g.service.Load().Referee
	_, err := judge.Sit(g.Context(), referee.Actor{Game: id, Account: bo.ID}, func(at *referee.Sitting) error { return at.Join(nil) })
	g.must(err)
	table, err := judge.Sit(g.Context(), referee.Actor{Game: id, Account: ann.ID}, func(at *referee.Sitting) error { return at.SaveNotes(annsNotes) })
	g.must(err)
	g.game, g.ann = client.Game(id), ann.ID

	club := g.setClub(client, bo)
	g.club = club.ID
	g.deck = testkit.Must[keptDeck](client, http.MethodPost, "/decks", `{"game":"trashlords"}`).ID

	only := func(secret string) keys { return keys{secret, secret, secret} }
	link := accounts.Link{Game: id, Ticket: table.Seat(1).Ticket, Turn: table.Seat(1).Turn}
	earlier := accounts.Link{Game: id, Ticket: link.Ticket, Turn: link.Turn - 1}
	bos.link = g.data.Key.LinkToken(link, bo) // Ann's link, with Bo's signature
	g.holds = map[visitor]keys{
		stranger: only(accounts.NewSecret()), spectator: only(g.data.Key.TableToken(accounts.WatchLink, id)),
		turnLink: only(g.data.Key.LinkToken(link, ann)), oldLink: only(g.data.Key.LinkToken(earlier, ann)),
		clubLink: only(strings.TrimPrefix(club.Link(g.data.Key, ann), "/c/")), otherPlayer: bos, owner: anns, host: hosts,
	}
}

// setClub has Ann organise a club, in which she plays a season with Bo.
func (g *gate) setClub(ann testkit.Client, bo accounts.Account) clubs.Club {
	id := ann.Found("The gate's club", bo.Email).ID
	g.must(g.service.Load().Referee.Visit(g.Context(), id, bo.ID, func(v *referee.Visit) error { return v.Join(bo.Profile) }))
	g.clubTable = ann.StartSeason(id, `{"game":"trashed","table_size":2,"rounds":2}`).Games[0].ID
	club, err := clubs.Load(g.data.Store, id)
	g.must(err)
	return club
}

func (g *gate) dataVersion() int {
	version, _, err := events.One(g.watcher, events.Column[int], `PRAGMA data_version`)
	g.must(err)
	return version
}

// reception is how a visit went.
type reception struct {
	status             int
	header             http.Header
	body               string
	turnedAway, stored bool
}

// visit sends a form that would do harm at any route that let it in.
func (g *gate) visit(who visitor, route string, header http.Header) reception {
	k := g.holds[who]
	method, path, _ := strings.Cut(route, " ")
	path = strings.NewReplacer(":id", g.game.ID, ":club", g.club, ":table", g.clubTable, ":deck", g.deck,
		":card", "1", ":given", k.link, ":season", "1", ":seat", "1", ":game", "trashed", ":file", "trashlords.csv", ":mail", "1",
		":token", k.link, ":watch", k.link, ":shared", k.link, ":join", k.link, ":stamp", k.link, ":alias", k.link, ":secret", k.link).Replace(path)
	game := "trashed"
	if strings.HasPrefix(path, "/admin") {
		game = g.game.ID
	}
	body := url.Values{
		"prompt": {g.game.Prompt.ID}, "move": {"draw"}, "text": {"Hello"}, "notes": {"Gone"}, "name": {"Eve"}, "confirm": {"delete"},
		"game": {game}, "account": {fmt.Sprint(g.ann)}, "do": {"block"},
	}.Encode()
	if strings.HasPrefix(path, "/api/") {
		body = g.game.MoveBody("draw")
	}
	if method == http.MethodGet || method == http.MethodHead {
		body = ""
	}
	request, err := http.NewRequestWithContext(g.Context(), method, g.url+path+"?game=trashed&name=Snax", strings.NewReader(body))
	g.must(err)
	maps.Copy(request.Header, header)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+k.token)
	request.AddCookie(&http.Cookie{Name: "turnpost_session", Value: k.session})
	request.AddCookie(&http.Cookie{Name: "turnpost_browser", Value: k.link})

	before := g.dataVersion()
	answer, err := http.DefaultTransport.RoundTrip(request) // which follows no redirect
	g.must(err)
	defer answer.Body.Close()
	var text []byte
	if answer.Header.Get("Content-Type") != "text/event-stream" {
		text, err = io.ReadAll(answer.Body)
		g.must(err)
	}
	got := reception{status: answer.StatusCode, header: answer.Header, body: string(text), stored: g.dataVersion() != before}
	got.turnedAway = slices.Contains([]int{http.StatusUnauthorized, http.StatusNotFound, http.StatusGone}, got.status) ||
		strings.HasPrefix(got.header.Get("Location"), "/sign-in") || strings.Contains(got.body, `/fresh"`)
	if got.stored {
		g.setTable()
	}
	return got
}
