package months

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// club is all of a world's people. The first of them organises, and plays too.
type club struct {
	id        string
	organiser *person
	// luck is the club's own, as a table's is.
	luck *rand.Rand
	// members has each account's number.
	members map[int64]int
	seasons int
	// read is the last row of the log that was looked at for new tables.
	read int64
	// subjects are those of the club's mail to its organiser.
	subjects []string
}

var seasonTerms = []string{
	`"game":"trashed","options":{"rounds":"1"},"table_size":3,"rounds":4,"turn_limit":"24h"`,
	`"game":"trashlords","options":{"max_turns":"24"},"table_size":3,"rounds":2,"turn_limit":"12h","weekends_off":true`,
	`"game":"trashed","options":{"rounds":"1"},"table_size":2,"rounds":2,"turn_limit":"none","members":[1,2,3,4,5]`,
	`"game":"trashed","options":{"rounds":"1"},"table_size":4,"rounds":9,"turn_limit":"48h"`,
}

func TestMonthsOfSeasons(t *testing.T) {
	t.Parallel()
	total := tally{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		if !t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { newWorld(t, seed, total).runSeasons() }) {
			t.Fatalf("repeat it with: go test ./internal/tests/months -run Seasons -seed %d", seed)
		}
	}
	t.Log(total)
	if *firstSeed == 1 {
		total.expect(t, "restores", "restarts", "outages", "relay faults", "mailbox faults", "caretakers", "steps by mail", "steps by timeout",
			"late members", "members erased", "members blocked", "members who vanished", "club calls to leave", "club calls to replace",
			"club calls to end-table", "club calls to end", "outcomes won", "outcomes lost", "outcomes forfeited", "outcomes drew")
	}
}

func (w *world) runSeasons() {
	w.addPerson("PlayerI", "Europe/London")
	w.club = &club{organiser: w.people[0], luck: rand.New(rand.NewPCG(w.seed, 1<<32)), members: map[int64]int{w.people[0].account: 1}}
	w.club.id = ask[testkit.Club](w, w.club.organiser, http.MethodPost, "", `{"name":"The months"}`).ID
	for _, p := range w.people[1:] {
		w.admit(p)
	}
	w.scheduleSeasons()
	for w.club.seasons < len(seasonTerms) || len(w.unfinished()) > 0 || w.anySeasonGoesOn() {
		if w.now().Sub(start) > lifetime {
			w.must(fmt.Errorf("a season never ended: %+v", w.seasons()))
		}
		if w.hour(); w.now().Hour() == 0 {
			w.checkStandings()
		}
	}
	for w.hour(); !w.deliver(); {
		w.hour()
	}
	before := w.seasons()
	w.restart()
	if after := w.seasons(); fmt.Sprint(before) != fmt.Sprint(after) {
		w.must(fmt.Errorf("a rebuild turned %+v into %+v", before, after))
	}
	w.checkStandings()
	w.checkClubMail()
	w.checkOutbox()
	w.tally["days"] += int(w.now().Sub(start) / day)
}

// scheduleSeasons has the seasons overlap, and each mishap come once while they run.
func (w *world) scheduleSeasons() {
	c := w.club
	for i, terms := range seasonTerms {
		w.after(time.Duration(i)*day, func() {
			c.seasons = ask[testkit.Season](w, c.organiser, http.MethodPost, "/"+c.id+"/seasons", "{"+terms+"}").Number
		})
	}
	victim := func() *person { return pick(c.luck, w.people[1:]...) }
	for _, mishap := range []func(){
		func() {
			w.addPerson("PlayerJ", "")
			w.admit(w.people[len(w.people)-1])
			w.tally["late members"]++
		},
		func() {
			w.must(w.service.Referee.Erase(w.Context(), w.lose(victim())))
			w.tally["members erased"]++
		},
		func() {
			w.must(w.service.Referee.Block(w.Context(), w.lose(victim()), true))
			w.tally["members blocked"]++
		},
		func() {
			victim().vanished = true
			w.tally["members who vanished"]++
		},
		func() { w.clubCall(victim(), "leave", "") },
		func() { w.clubCall(victim(), "seasons/1/sit-out", "{}") },
		func() {
			t := pick(c.luck, w.unfinished()...)
			for _, p := range w.people {
				if _, seated := w.game(t).SeatOf(p.account); seated {
					w.call(t, p, http.MethodPost, "leave", "")
					return
				}
			}
		},
		func() {
			t := pick(c.luck, w.unfinished()...)
			w.clubCall(c.organiser, fmt.Sprint("seasons/", w.game(t).Origin.Season, "/end-table"), fmt.Sprintf(`{"game":%q}`, t.id))
		},
	} {
		w.after(between(c.luck, 4*day, 12*day), mishap)
	}
	w.after(3*day+12*time.Hour, func() {
		w.clubCall(c.organiser, "seasons/3/replace", `{"member":2,"substitute":6}`)
		for _, t := range w.unfinished() {
			w.observe(t)
		}
	})
	w.after(between(c.luck, 20*day, 30*day), func() { w.clubCall(c.organiser, "seasons/4/end", "") })
}

// ask makes a call below /clubs that has to succeed.
func ask[T any](w *world, p *person, method, path, body string) (answer T) {
	w.Helper()
	status, text := w.request(p, method, "/api/v1/clubs"+path, body)
	if status >= http.StatusMultipleChoices {
		w.must(fmt.Errorf("%s %s %s: %d %s", method, path, body, status, text))
	}
	w.must(json.Unmarshal([]byte(text), &answer))
	return answer
}

func (w *world) admit(p *person) {
	c := w.club
	ask[testkit.Club](w, c.organiser, http.MethodPost, "/"+c.id+"/invite", fmt.Sprintf(`{"members":[%q]}`, p.email))
	c.members[p.account] = ask[testkit.Club](w, p, http.MethodPost, "/"+c.id+"/join", "").Member
}

// lose takes someone out of the world, and returns their account.
func (w *world) lose(p *person) int64 {
	w.people = slices.DeleteFunc(w.people, func(other *person) bool { return other == p })
	return p.account
}

// clubCall counts a call if it is taken. It may come too late.
func (w *world) clubCall(p *person, call, body string) {
	if status, _ := w.request(p, http.MethodPost, "/api/v1/clubs/"+w.club.id+"/"+call, body); status < http.StatusMultipleChoices {
		w.tally["club calls to "+call[strings.LastIndex(call, "/")+1:]]++
	}
}

func (w *world) seasons() (all []testkit.Season) {
	for number := 1; number <= w.club.seasons; number++ {
		all = append(all, ask[testkit.Season](w, w.club.organiser, http.MethodGet, fmt.Sprint("/", w.club.id, "/seasons/", number), ""))
	}
	return all
}

func (w *world) anySeasonGoesOn() bool {
	return slices.ContainsFunc(w.seasons(), func(s testkit.Season) bool { return s.Status != "finished" })
}

// findNewTables looks in the log for the games that seasons have dealt.
func (w *world) findNewTables() {
	if w.club == nil {
		return
	}
	type row struct {
		id         int64
		game, data string
	}
	rows, err := events.All(w.data.Store, func(r *row) []any { return []any{&r.id, &r.game, &r.data} },
		`SELECT id, game, data ->> 'origin' FROM events WHERE id > ? AND kind = 'created' AND data ->> 'origin' IS NOT NULL ORDER BY id`, w.club.read)
	w.must(err)
	for _, r := range rows {
		t := w.newTable(len(w.tables))
		t.id, t.terms, w.club.read = r.game, r.data, r.id
		w.tables = append(w.tables, t)
	}
}

func (w *world) readClubMail(mail []testkit.Mail) {
	for _, m := range mail {
		if w.club != nil && m.To == w.club.organiser.email && m.GetHeader("X-Turnpost-Game") == "" && m.Kind() == "news" {
			w.club.subjects = append(w.club.subjects, m.GetHeader("Subject"))
		}
	}
}

// checkClubMail demands one mail for each round, unless an organiser ended the season first, and one for each season's end.
func (w *world) checkClubMail() {
	for _, season := range w.seasons() {
		rounds, ends := map[int]int{}, 0
		for _, subject := range w.club.subjects {
			var round int
			if !strings.HasSuffix(subject, fmt.Sprint("season ", season.Number)) {
				continue
			} else if _, err := fmt.Sscanf(subject, "Round %d of", &round); err == nil {
				rounds[round]++
			} else {
				ends++
			}
		}
		for round := 1; round <= season.Round; round++ {
			if rounds[round] > 1 || rounds[round] == 0 && !season.CutShort || ends != 1 {
				w.must(fmt.Errorf("season %d had %d rounds, and its mail was %q", season.Number, season.Round, w.club.subjects))
			}
		}
		w.tally["seasons ended"]++
		w.tally["rounds"] += season.Round
		for _, game := range season.Games {
			for _, p := range game.Players {
				w.tally["outcomes "+cmp.Or(p.Outcome, "none")]++
			}
		}
	}
}
