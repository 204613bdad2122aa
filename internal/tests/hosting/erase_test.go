//go:build unix

package hosting

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// crowd adds accounts whose addresses sort all around the leavers', and names
// them afterwards, so that rows grow and move between pages.
func (h host) crowd(size int) {
	data, err := service.OpenData(h.dir, time.Now)
	h.must(err)
	h.must(errors.Join(data.Store.Write(h.Context(), func(tx *events.Tx) error {
		for range size {
			if _, err := accounts.Ensure(tx, fmt.Sprintf("%c%d@crowd.example.org", 'a'+rand.IntN(26), rand.Int64())); err != nil {
				return err
			}
		}
		return tx.Exec(`UPDATE accounts SET name = hex(randomblob(15)) WHERE email LIKE '%@crowd.%' AND name = ''`)
	}), data.Store.Close()))
}

// stored is every byte of the database, its write-ahead log, their index and the record of revocations.
func (h host) stored() (bytes string) {
	files, _ := filepath.Glob(h.database() + "*")
	revocations, _ := filepath.Glob(filepath.Join(h.dir, accounts.RevocationsFolder, "*"))
	for _, file := range append(files, revocations...) {
		bytes += h.read(file)
	}
	return strings.ToLower(bytes)
}

// leaver has left a trace in every place that they can. All of it has their mark.
type leaver struct {
	mark              string
	client            testkit.Client
	browser           *testkit.Browser
	finished, running string
}

func (s *server) newLeaver(mark string, ann testkit.Client, hook string) leaver {
	l := leaver{mark: mark, client: s.player(mark), browser: s.signIn(mark)}
	table := func() string {
		id := ann.Create(strings.Replace(againstBo, "bo@", mark+"@", 1)).ID
		l.client.Join(id)
		return id
	}
	testkit.Must[struct{}](l.client, http.MethodPut, "/me", `{"name":"Once `+mark+`","mail":"none"}`)
	l.finished = table()
	for ann.PlayOn(l.finished).Status != "finished" {
		l.client.PlayOn(l.finished)
	}
	s.awaitEmptyOutbox()
	testkit.Must[struct{}](l.client, http.MethodPut, "/me", `{"name":"Now `+mark+`","mail":"turn"}`)
	l.running = table()
	l.client.Create(strings.Replace(againstBo, "bo@", "ann@", 1))
	testkit.Must[struct{}](l.client, http.MethodPost, "/games/"+l.running+"/chat", `{"text":"I am `+mark+`"}`)
	for path, form := range map[string]map[string][]string{
		"/games/" + l.running + "/notes": {"notes": {strings.Repeat("notes of "+mark+" ", 200)}},
		"/settings/tokens":               {"label": {mark + "'s laptop"}},
		"/settings/webhook":              {"url": {hook + "/" + mark}, "format": {"json"}},
		"/settings/address":              {"email": {mark + "@work.example.org"}},
		"/sign-in":                       {"email": {mark + "@example.org"}},
	} {
		l.browser.Send(http.MethodPost, s.url+path, form, nil).Expect(http.StatusOK)
	}
	return l
}

func TestErasureLeavesNoByteAndGamesStillReplay(t *testing.T) {
	t.Parallel()
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer hook.Close()
	// With no relay, the mail itself is in the database too.
	s := newHost(t).serve("--rate-limits", "off", "--private-webhooks")
	ann, browser := s.player("ann"), s.signIn("ann")
	var leavers []leaver
	for _, mark := range []string{"quillfeather", "marrowgate"} {
		s.crowd(300)
		leavers = append(leavers, s.newLeaver(mark, ann, hook.URL))
	}
	s.crowd(1500)

	for i, l := range leavers {
		s.awaitEmptyOutbox()
		s.contains(s.stored(), l.mark+"@example.org", "now "+l.mark)
		if i == 0 {
			s.contains(s.run("erase", strings.ToUpper(l.mark)+"@example.org"), "erased", "Backups")
		} else {
			page := l.browser.Open(s.url+"/settings").Follow("Delete my account").Press("Delete", "confirm", "no").Expect(422, "Nothing was deleted")
			page.Press("Delete", "confirm", "delete").Expect(http.StatusOK, "Your account is deleted")
		}
		s.lacks(s.stored(), l.mark)

		if status, _ := l.client.Call(http.MethodGet, "/me", ""); status != http.StatusUnauthorized {
			t.Errorf("their token got %d", status)
		}
		if g := ann.PlayOn(l.running); g.Status != "finished" {
			t.Errorf("with a bot in their seat, the game is %s", g.Status)
		}
		for _, id := range []string{l.finished, l.running} {
			s.lacks(browser.Open(s.url+"/games/"+id+"/replay?step=3").Expect(http.StatusOK, "Former player").Body, l.mark)
			exported := s.run("export", id)
			s.lacks(exported, l.mark)
			s.run("verify", s.write(exported))
		}
		s.awaitEmptyOutbox()
		s.lacks(s.stored()+s.log(), l.mark)
	}
	s.refused("no account has", "erase", leavers[0].mark+"@example.org")
	s.run("verify")
	s.run("rebuild")
	s.run("verify")
}

func TestErasingTheHostLetsTheNextStartChooseAnother(t *testing.T) {
	t.Parallel()
	s := newHost(t).serve()
	s.player("ann")
	s.signIn("ann").Open(s.url+"/settings/delete").Expect(http.StatusOK, "turnpost erase")
	s.run("erase", "ann@example.org")
	s.kill()
	s.contains(s.serve().greeting(), "Set up your account")
}

func TestAnErasureThatAReaderHoldsUpIsFinishedAtTheNextStart(t *testing.T) {
	t.Parallel()
	s := newHost(t).serve()
	ann := s.player("ann")
	s.player("quillfeather")
	reader, err := events.Inspect(s.database())
	s.must(err)
	s.must(reader.Steady(func() error {
		_, err := accounts.Count(reader)
		said, failed := s.command("erase", "quillfeather@example.org").CombinedOutput()
		s.must(failed)
		s.contains(string(said), "not gone yet", "Litestream")
		ann.Create(againstBot)
		return err
	}))
	s.must(reader.Close())
	s.kill()
	s.contains(s.stored(), "quillfeather")
	s.lacks(s.serve().stored(), "quillfeather")
}
