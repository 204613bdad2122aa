package e2e

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/projections"
)

func (w *world) rebuild() projections.Rebuilt {
	w.Helper()
	done, err := projections.Rebuild(w.Context(), w.data.Store, w.config.Catalog, func(int) {})
	w.must(err)
	return done
}

func TestRebuildEqualsLive(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	over, timedOut := w.duel(), w.duel()
	ann := over.ann
	over.ann.Orders(over.id, automatic)
	over.bo.Orders(over.id, automatic)
	w.pass(49 * time.Hour)
	ann.Create(inviteBo)
	ann.Create(`{"game":"trashed","players":[{"bot":"normal"}],"turn_limit":"none"}`)
	w.pass(25 * time.Hour) // past one reminder
	timedOut.bo.Orders(timedOut.id, `{"wild":"lowest"}`)

	state := func() string {
		_, list := ann.Call("GET", "/games", "")
		return w.dump("games", "seats", "results", "events", "accounts", "outbox", "tokens") + list
	}
	live := state()
	contains(t, live, "'finished'", "'waiting'", "'playing'", "'reminded'", `"timeout"`)
	for _, damage := range []string{
		`SELECT 1`,
		`UPDATE games SET due_at = 1, status = 'lost'; DELETE FROM seats WHERE seat = 2`,
		`INSERT INTO games VALUES ('ghost', 'trashed', 'playing', 0, 0, '', 0); INSERT INTO seats VALUES ('ghost', 1, 1, 0, 0, 0)`,
		`UPDATE results SET result = 'drew'; INSERT INTO results VALUES ('ghost', 1, 1, 'won')`,
		`DROP TABLE seats`,
	} {
		w.exec(damage)
		if done := w.rebuild(); done.Games != 4 || len(done.Unreadable) > 0 {
			t.Fatalf("%+v", done)
		}
		if w.restart(); state() != live {
			t.Fatalf("after %s:\n%s\nlive:\n%s", damage, state(), live)
		}
	}
	w.exec(`DROP TABLE games`)
	if w.restart(); state() != live {
		t.Error("start-up did not rebuild a missing table")
	}
}

func TestAMoveByAnotherProcessIsSeen(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	prompt := d.ann.Game(d.id).Prompt.ID
	data, err := service.OpenData(w.dir, w.now)
	w.must(err)
	other := referee.Referee{Store: data.Store, Games: projections.NewCache(data.Store, w.config.Catalog)}
	_, err = other.Sit(t.Context(), referee.Actor{Game: d.id, Account: 1, Source: projections.FromAPI}, func(at *referee.Sitting) error { return at.Move(prompt, "draw") })
	w.must(errors.Join(err, data.Store.Close()))
	if g := d.bo.Game(d.id); g.Step != 1 || g.Prompt == nil {
		t.Errorf("the cache is stale: %+v", g)
	}
	w.expectMail("turn bo")
}

func TestAnUnreadableGameHarmsNoOther(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	broken, sound := w.duel(), w.duel()
	w.behindItsBack(fmt.Sprintf(`INSERT INTO events SELECT NULL, game, max(version) + 1, 0, 0, 'teleported', '{}' FROM events WHERE game = '%s'`, broken.id))
	if status, _ := broken.ann.Call("GET", "/games/"+broken.id, ""); status != 500 {
		t.Errorf("an unknown event was skipped: %d", status)
	}
	if list := testkit.Must[struct{ Games []testkit.Game }](sound.ann, "GET", "/games", ""); len(list.Games) != 1 {
		t.Errorf("%d games are listed", len(list.Games))
	}
	if done := w.rebuild(); done.Games != 1 || len(done.Unreadable) != 1 {
		t.Errorf("%+v", done)
	}
	w.elapsed.Add(int64(48 * time.Hour))
	contains(t, fmt.Sprint(w.service.Load().Jobs.Sweep(t.Context())), `"teleported" is unknown`)
	w.expectMail("timeout ann", "turn bo")
}

// faulty is Trashed with a bug that shows after a move has been applied.
type faulty struct {
	games.Game
	check *func() error
}

type faultyPosition struct {
	games.Position
	check *func() error
}

func (f faulty) Empty() games.Position         { return faultyPosition{f.Game.Empty(), f.check} }
func (p faultyPosition) Clone() games.Position { return faultyPosition{p.Position.Clone(), p.check} }
func (p faultyPosition) Check() error          { return (*p.check)() }

func TestABugInTheRulesUndoesThatMoveAlone(t *testing.T) {
	t.Parallel()
	sound := func() error { return nil }
	check := sound
	w := newWorld(t, func(w *world) { w.playBy(faulty{trashed.Game, &check}) })
	d := w.duel()
	g := d.ann.Game(d.id)
	for _, check = range []func() error{func() error { return errors.New("a card is lost") }, func() error { panic("a bug") }} {
		w.unchanged(func() {
			if status, _ := d.ann.Call("POST", "/games/"+d.id+"/moves", g.MoveBody("draw")); status != 500 {
				t.Errorf("got %d", status)
			}
		})
	}
	check = sound
	if g = d.ann.Move(g, "draw"); g.Step != 1 {
		t.Errorf("%+v", g)
	}
}
