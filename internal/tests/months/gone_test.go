package months

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// sideTable is a waiting room that is in a backup, and that its players lose in the lost time, each
// in another way. Its people play nothing else, so the other games go as they would without it.
type sideTable struct {
	id                                        string
	organiser, erased, blocked, removed, left *person
}

// gonePrefix starts the address of everyone who is to lose such a seat.
const gonePrefix = "gone"

func (s sideTable) players() []*person { return []*person{s.erased, s.blocked, s.removed, s.left} }

func (w *world) setSideTable() (s sideTable) {
	named := func(name string) *person { return w.newPerson(fmt.Sprint(name, w.tally["restores"]), "") }
	s.organiser = named("Organiser")
	s.erased, s.blocked, s.removed, s.left = named("GoneErased"), named("GoneBlocked"), named("GoneRemoved"), named("GoneLeft")
	var invited []string
	for _, p := range s.players() {
		invited = append(invited, fmt.Sprintf(`{"email":%q}`, p.email))
	}
	// The seeds of the other tables are not disturbed, and the restore sets this back.
	w.service.Referee.NewSeed = func() games.Seed { return games.Seed{} }
	var created testkit.Game
	answer := w.succeed(s.organiser, "/api/v1/games", `{"game":"trashlords","players":[`+strings.Join(invited, ",")+`]}`)
	w.must(json.Unmarshal([]byte(answer), &created))
	s.id = created.ID
	// One never accepts, so the table goes on waiting.
	for _, p := range []*person{s.erased, s.blocked, s.removed} {
		w.succeed(p, "/api/v1/games/"+s.id+"/join", "")
	}
	return s
}

func (w *world) succeed(p *person, path, body string) (answer string) {
	status, answer := w.request(p, http.MethodPost, path, body)
	if status >= http.StatusMultipleChoices {
		w.must(fmt.Errorf("%s gave %d %s", path, status, answer))
	}
	return answer
}

func (w *world) emptySideTable(s sideTable) {
	w.must(w.service.Referee.Erase(w.Context(), s.erased.account))
	w.must(w.service.Referee.Block(w.Context(), s.blocked.account, true))
	w.succeed(s.organiser, "/api/v1/games/"+s.id+"/withdraw", `{"seat":4}`)
	w.succeed(s.left, "/api/v1/games/"+s.id+"/leave", "")
}

// checkStillGone follows the restore, and then calls the table off.
func (w *world) checkStillGone(s sideTable) {
	g, err := w.service.Referee.Games.Load(s.id)
	w.must(err)
	for _, p := range s.players() {
		person, err := accounts.Lookup(w.data.Store, p.account)
		w.must(err)
		exists := person.ID != 0
		if _, seated := g.SeatOf(p.account); seated || exists == (p == s.erased) || person.Blocked != (p == s.blocked) {
			w.must(fmt.Errorf("after a restore %s is seated: %t, has an account: %t, is blocked: %t", p.email, seated, exists, person.Blocked))
		}
		w.tally["losses that outlived a restore"]++
	}
	w.must(w.service.Referee.End(w.Context(), s.id))
}

// checkNoneToTheGone is for all mail but that of a lost time.
func (w *world) checkNoneToTheGone(mail []testkit.Mail) {
	if i := slices.IndexFunc(mail, func(m testkit.Mail) bool { return strings.HasPrefix(m.To, gonePrefix) }); i >= 0 {
		w.must(fmt.Errorf("%s had gone, and got a %s mail", mail[i].To, mail[i].Kind()))
	}
}
