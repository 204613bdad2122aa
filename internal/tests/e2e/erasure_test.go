package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// impersonalTables hold ids, seats, cards and the site's own state, and nothing that a person gave or did.
var impersonalTables = []string{"events", "games", "seats", "results", "relinks", "reviews", "club_games", "seasons", "house_rules", "outages", "directory", "settings", "goose_db_version", "sqlite_sequence"}

// personalTables has, for every other table, the condition that finds Quill's rows, with ?1 for
// their account, and what their download must then show. [world.quill] has to put a row in each.
var personalTables = map[string]struct{ theirs, downloaded string }{
	"accounts":           {"id = ?1", "quill@example.org"},
	"sign_ins":           {"account = ?1 OR email LIKE 'quill%'", "quill@new.example.org"},
	"tokens":             {"account = ?1", "Quill's laptop"},
	"browser_seats":      {"account = ?1", "browser_at_seat"},
	"decks":              {"account = ?1", "Quill's Own Card"},
	"kept_decks":         {"account = ?1", "Quill's deck"},
	"trials":             {"deck IN (SELECT id FROM kept_decks WHERE account = ?1)", `"trial"`},
	"chat":               {"account = ?1", "Quill says hello"},
	"notes":              {"account = ?1", "Quill's notes"},
	"webhooks":           {"account = ?1", "hooks.example.org/quill"},
	"push_subscriptions": {"account = ?1", "/push/quill"},
	"absences":           {"account = ?1", "away_until"},
	"aliases":            {"account = ?1", "quill@work.example.org"},
	"invitations":        {"account = ?1 OR inviter = ?1", "invited_to"},
	"received":           {"account = ?1", "reply_received"},
	"proposals":          {"account = ?1", "asked_to_confirm"},
	"clubs":              {"id IN (SELECT club FROM club_members WHERE account = ?1)", "Quill's Club"},
	"club_members":       {"account = ?1", "club_organiser"},
	"mandates":           {"account = ?1", "mail_that_takes_requests"},
	"shares":             {"account = ?1", "game_shared"},
	"outbox":             {"account = ?1", "mail_sent"},
	"mailbox":            {"?1 AND recipient LIKE 'quill%'", "A mail for Quill"},
}

// quill is someone who has left a trace in every table that they can.
func (w *world) quill() *testkit.Browser {
	browser, quill, ann := w.signIn("quill"), w.player("quill"), w.player("ann")
	id := ann.Create(`{"game":"trashed","players":[{"email":"quill@example.org"}]}`).ID
	quill.Join(id)
	ann.PlayOn(id)
	called := lastTo(w.T, w.mail(), "turn", "quill")
	testkit.NewBrowser(w.T).Open(called.Link()).Press("Send", "text", "Quill says hello").Expect(http.StatusOK)
	w.writeBack(called, "leave")
	w.must(w.data.Store.Write(w.Context(), func(tx *events.Tx) error {
		person, _, err := accounts.Find(tx, called.To)
		return errors.Join(err, accounts.Mandate{}.Grant(tx, person.ID, "serial"))
	}))
	called.To = "quill@work.example.org"
	w.writeBack(called, "status")
	deck := trashlords.Game.Info().Deck + "Quill's Own Card,keeper,1,0,0,0,tithe,cancel,,\n"
	quill.Create(`{"game":"trashlords","players":[{"bot":"normal"},{"bot":"normal"}],"deck":` + asJSON(deck) + `}`)
	w.share(quill, playedAgainstABot(quill).ID)
	phone := testkit.NewDevice(w.T, "")
	for path, form := range map[string]url.Values{
		"/settings/push":          {"endpoint": {phone.Endpoint + "/push/quill"}, "p256dh": {phone.P256dh}, "auth": {phone.Auth}},
		"/games/" + id + "/notes": {"notes": {"Quill's notes"}},
		"/away":                   {"first": {"2027-02-01"}, "last": {"2027-02-02"}},
		"/my-decks":               {"game": {"trashlords"}, "from": {"default"}, "name": {"Quill's deck"}},
		"/clubs":                  {"name": {"Quill's Club"}},
		"/settings/tokens":        {"label": {"Quill's laptop"}},
		"/settings/webhook":       {"url": {"https://hooks.example.org/quill"}, "format": {"json"}},
		"/settings/address":       {"email": {"quill@new.example.org"}},
	} {
		browser.Send(http.MethodPost, w.url+path, form, nil).Expect(http.StatusOK)
	}
	browser.Open(w.url+"/my-decks").Follow("Quill's deck").Follow("Lid Slam").Press("Save", "name", "Quill's Lid").Press("Try it").Expect(http.StatusOK)
	w.exec(`INSERT INTO mailbox (at, recipient, subject, text, html) VALUES (1, 'quill@example.org', 'A mail for Quill', '', '')`)
	return browser
}

func TestEveryTableIsErasedAndDownloaded(t *testing.T) {
	t.Parallel()
	w := newWorld(t, takingReplies)
	browser := w.quill()
	account, _, err := events.One(w.data.Store, events.Column[int64], `SELECT id FROM accounts WHERE email = 'quill@example.org'`)
	w.must(err)
	rowsIn := func(table string) int {
		n, _, err := events.One(w.data.Store, events.Column[int], fmt.Sprintf(`SELECT count(*) FROM %s WHERE %s`, table, personalTables[table].theirs), account)
		w.must(err)
		return n
	}
	tables, err := events.All(w.data.Store, events.Column[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	w.must(err)
	download := browser.Open(w.url + "/settings/data").Expect(http.StatusOK).Body
	for _, table := range tables {
		entry, personal := personalTables[table]
		switch {
		case slices.Contains(impersonalTables, table):
			lacks(t, strings.ToLower(w.dump(table)), "quill@", "quill says", "quill's notes")
		case !personal:
			t.Errorf("the table %s is in neither personalTables nor impersonalTables", table)
		case rowsIn(table) == 0:
			t.Errorf("Quill has no row in %s", table)
		case !strings.Contains(download, entry.downloaded):
			t.Errorf("the download lacks %q, from %s", entry.downloaded, table)
		}
	}

	browser.Open(w.url+"/settings/delete").Press("Delete", "confirm", "delete").Expect(http.StatusOK)

	for table := range personalTables {
		if left := rowsIn(table); left > 0 || strings.Contains(strings.ToLower(w.dump(table)), "quill") {
			t.Errorf("%s keeps %d rows of Quill's, or their name", table, left)
		}
	}
	w.audit()
}

// relink gives the guest's seat a new link, and returns it.
func relink(organiser *testkit.Browser, table string) string {
	return field(organiser.Open(table).Press("Make a new link").Expect(http.StatusOK), "by-hand-p2")
}

func (w *world) deleteAccount(browser *testkit.Browser) {
	w.Helper()
	browser.Open(w.url+"/settings/delete").Press("Delete", "confirm", "delete").Expect(http.StatusOK, "deleted")
}

func TestErasingAGuestReachesEveryAccountThatTheirSeatHad(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus, table := w.guestTable()
	for range 2 {
		gus.Open(table).Press("Save my notes", "notes", "Gus's notes").Press("Send", "text", "Gus here").Expect(http.StatusOK)
		gus = testkit.NewBrowser(t)
		gus.Open(relink(ann, table)).Press("Join").Expect(http.StatusOK)
	}
	w.rebuild() // as for a seat that an earlier version gave its new link

	w.deleteAccount(gus)

	lacks(t, w.dump("accounts", "chat", "notes"), "Gus")
	w.audit()
}

func TestErasingAGuestFromTheirOldBrowserTakesTheNameOffAnUnusedLink(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus, table := w.guestTable()
	relink(ann, table)

	w.deleteAccount(gus)

	lacks(t, w.dump("accounts"), "Gus")
}

func TestWhoeverOpensANewLinkCannotEraseTheGuestsOtherGames(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, gus, table := w.guestTable()
	other := ann.Open(w.url+"/games/new").Press("Start", "open", "1")
	gus.Open(field(other, "join")).Press("Join", "name", "Gus").Press("Send", "text", "At the other table").Expect(http.StatusOK)
	gus.Open(table).Press("Send", "text", "At this table").Expect(http.StatusOK)
	gus.Send(http.MethodPost, table+"/pause", nil, nil).Expect(http.StatusOK)
	stranger := testkit.NewBrowser(t)
	stranger.Open(relink(ann, table)).Press("Join").Expect(http.StatusOK)

	w.deleteAccount(stranger)

	lacks(t, ann.Open(table+"/chat").Expect(http.StatusOK).Words(), "Gus", "At this table")
	gus.Open(other.URL.String()+"/chat").Expect(http.StatusOK, "Gus", "At the other table")
}
