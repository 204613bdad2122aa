package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

// The visitors. The owner is Ann, whose turn it is in seat 1. The host has no seat.
const (
	stranger    visitor = "stranger"
	spectator   visitor = "spectator"
	otherPlayer visitor = "other player"
	turnLink    visitor = "turn link"
	oldLink     visitor = "old link"
	clubLink    visitor = "club link"
	owner       visitor = "owner"
	host        visitor = "host"
)

var everyone = []visitor{stranger, spectator, otherPlayer, turnLink, oldLink, clubLink, owner, host}

// commands have the same path below a seat's door and below a game in the API.
var commands = []string{
	"POST /undo", "POST /chat", "POST /away", "POST /back", "POST /pause", "POST /resume", "POST /nudge", "POST /more-time", "POST /caretaker",
	"POST /join", "POST /leave", "POST /offer", "POST /relink", "POST /rematch", "POST /fork", "POST /share", "POST /unshare",
	"POST /invite", "POST /resend", "POST /withdraw", "POST /seat-bot", "POST /add-seat", "POST /change-join-link", "POST /start", "POST /cancel",
}

// seatRoutes are below each door to a seat.
var seatRoutes = slices.Concat(commands, []string{
	"GET ", "GET /live", "GET /rules", "GET /deck.csv", "GET /replay", "GET /summary", "GET /review", "GET /export", "GET /transcript",
	"POST ", "POST /plan", "GET /away", "GET /orders", "POST /orders", "GET /chat", "POST /notes", "GET /me", "POST /me", "GET /push", "POST /push", "GET /leave",
})

// clubRoutes are below each door to a club, and clubCommands below those of someone who has proved who they are.
var (
	clubRoutes   = []string{"GET ", "GET /seasons/:season", "GET /seasons/:season/standings.csv", "POST /join", "POST /leave"}
	clubCommands = []string{
		"POST /invite", "POST /remove", "POST /appoint", "POST /rename", "GET /house", "POST /house", "POST /games", "POST /seasons",
		"POST /seasons/:season/enter", "POST /seasons/:season/sit-out", "POST /seasons/:season/replace", "POST /seasons/:season/end-table", "POST /seasons/:season/end",
	}
)

// deckRoutes are below a deck, on the site and in the API.
var deckRoutes = []string{"GET ", "POST /rename", "POST /share", "POST /unshare", "POST /delete", "POST /bring-back"}

// access says who gets in at each route. Everyone else must be turned away.
var access = []struct {
	admits []visitor
	below  string
	routes []string
}{
	{everyone, "", []string{
		"GET /", "GET /healthz", "GET /manifest.webmanifest", "GET /worker.js", "GET /rules/:game", "GET /decks/:file", "GET /api/v1/openapi.yaml",
		"GET /sign-in", "POST /sign-in", "POST /sign-in/code", "POST /sign-out", "POST /decoy",
	}},
	{[]visitor{otherPlayer, owner, host}, "", []string{
		"POST /try", "GET /profile", "GET /games/new", "GET /games/new/length", "POST /games",
		"GET /my-decks", "POST /my-decks", "GET /api/v1/decks", "POST /api/v1/decks",
		"GET /clubs", "POST /clubs", "GET /api/v1/clubs", "POST /api/v1/clubs",
		"GET /api/v1/me", "PUT /api/v1/me", "GET /api/v1/games", "POST /api/v1/games",
		"GET /away", "POST /away", "POST /back", "POST /api/v1/me/away", "POST /api/v1/me/back", "GET /api/v1/friends", "GET /api/v1/tables",
	}},
	{[]visitor{otherPlayer, owner, host}, "/settings", []string{
		"GET ", "POST ", "POST /address", "POST /aliases/forget", "POST /webhook", "GET /push", "POST /push", "POST /tokens", "POST /tokens/revoke",
		"POST /sign-out", "GET /data", "GET /delete", "POST /delete",
	}},
	{[]visitor{host}, "/admin", []string{"GET ", "POST /mail/retry", "GET /players", "POST /players/block", "GET /games", "POST /games/end"}},
	// Here the other player reaches their own seat.
	{[]visitor{otherPlayer, owner}, "/games/:id", seatRoutes},
	{[]visitor{otherPlayer, owner}, "/api/v1/games/:id", slices.Concat(commands, []string{
		"GET ", "POST /moves", "PUT /plan", "GET /chat", "GET /orders", "PUT /orders", "GET /hint", "GET /history", "GET /export", "GET /share", "GET /review",
	})},
	{[]visitor{otherPlayer, owner}, "/clubs/:club", slices.Concat(clubRoutes, clubCommands, []string{"GET /games/new", "GET /seasons/new", "GET /members"})},
	{[]visitor{otherPlayer, owner}, "/clubs/:club/tables/:table", []string{"GET ", "GET /live", "GET /rules", "GET /replay"}},
	{[]visitor{otherPlayer, owner}, "/api/v1/clubs/:club", slices.Concat(clubRoutes, clubCommands, []string{"GET /tables/:table"})},
	{[]visitor{owner}, "/my-decks/:deck", slices.Concat(deckRoutes, []string{
		"GET /deck.csv", "GET /trial", "POST /trial", "POST /accept", "GET /card", "GET /cards", "GET /cards/:card", "POST /cards/:card", "POST /cards/:card/remove", "POST /cards/:card/put-back",
	})},
	{[]visitor{owner}, "/api/v1/decks/:deck", deckRoutes},
	{[]visitor{clubLink}, "/c/:token", clubRoutes},
	{[]visitor{owner}, "/games/:id/seat/:seat", seatRoutes},
	{[]visitor{turnLink}, "/t/:token", seatRoutes},
	{[]visitor{turnLink}, "/i/:token", []string{"GET ", "POST "}},
	{[]visitor{turnLink, oldLink}, "", []string{"POST /t/:token/fresh"}},
	{[]visitor{spectator}, "/watch/:watch", []string{"GET ", "GET /live", "GET /rules", "GET /deck.csv", "GET /replay"}},
	// These show every card, so a spectator's link never opens them.
	{nil, "/watch/:watch", []string{"GET /summary", "GET /review", "GET /export", "GET /transcript"}},
	// Each of these has a secret of its own, for which no other key may stand in.
	{nil, "", []string{
		"GET /s/:token", "POST /s/:token", "GET /j/:join", "POST /j/:join", "GET /u/:stamp", "POST /u/:stamp", "GET /a/:alias", "POST /a/:alias",
		"POST /api/v1/tables/:id/join", "POST /inbound", "GET /mailbox/:secret", "GET /mailbox/:secret/:mail",
		"GET /given/:given", "GET /given/:given/deck.csv", "GET /shared/:shared", "GET /shared/:shared/replay", "GET /shared/:shared/review",
	}},
}

func admitted() map[string][]visitor {
	admits := map[string][]visitor{}
	for _, group := range access {
		for _, route := range group.routes {
			admits[strings.Replace(route, " ", " "+group.below, 1)] = group.admits
		}
	}
	return admits
}

func (g *gate) expect(who visitor, route string, belongs bool) {
	got := g.visit(who, route, nil)
	if got.turnedAway == belongs || got.status >= http.StatusInternalServerError {
		g.Errorf("%s: the %s got %d: %.200s", route, who, got.status, got.body)
	}
	if got.stored && (!belongs || onlyReads(route)) {
		g.Errorf("%s: the %s changed something", route, who)
	}
	if mayKnow := belongs && (who == owner || who == turnLink); !mayKnow && strings.Contains(got.body, annsNotes) {
		g.Errorf("%s shows Ann's notes to the %s", route, who)
	}
	if mayKnow := belongs && (who == owner || who == host); !mayKnow && strings.Contains(got.body, annsDomain) {
		g.Errorf("%s shows Ann's address to the %s", route, who)
	}
	if !strings.HasPrefix(got.header.Get("Content-Security-Policy"), "default-src 'none'") || got.header.Get("X-Content-Type-Options") != "nosniff" {
		g.Errorf("%s: the %s got these headers: %v", route, who, got.header)
	}
}

func onlyReads(route string) bool {
	return strings.HasPrefix(route, "GET") || strings.HasPrefix(route, "HEAD")
}

func TestEveryRouteAdmitsOnlyThoseWhoBelong(t *testing.T) {
	t.Parallel()
	g, unseen := newGate(t), admitted()
	for _, route := range g.routes() {
		listedAs := strings.Replace(route, "HEAD", "GET", 1)
		admits, listed := admitted()[listedAs]
		if delete(unseen, listedAs); strings.Contains(route, " /assets/") {
			admits = everyone
		} else if !listed {
			t.Errorf("%s is missing from the table", route)
		}
		for _, who := range everyone {
			g.expect(who, route, slices.Contains(admits, who))
		}
	}
	for route := range unseen {
		t.Errorf("%s is in the table, but is not served", route)
	}
	contains(t, g.visit(owner, "GET /games/:id", nil).body, annsNotes)
	contains(t, g.visit(owner, "GET /settings", nil).body, annsDomain)
}

func TestEveryRouteRefusesAnotherSite(t *testing.T) {
	t.Parallel()
	g := newGate(t)
	for _, route := range g.routes() {
		if onlyReads(route) || route == "POST /u/:stamp" {
			continue
		}
		who := slices.Concat(admitted()[route], []visitor{owner})[0]
		for _, header := range []http.Header{{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"https://other.example"}}} {
			if got := g.visit(who, route, header); got.status != http.StatusForbidden || got.stored || !strings.Contains(got.body, "another site") {
				t.Errorf("%s with %v: %d", route, header, got.status)
			}
		}
	}
}
