package months

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/projections"
)

// mailDelay outlasts the time for which a turn mail may be put off.
const mailDelay = 2 * time.Minute

// table is one game, its people's habits, and what they know of it.
type table struct {
	number    int
	id, terms string
	// luck is the table's own, so that the order of random game ids changes nothing.
	luck   *rand.Rand
	habits map[*person]habit
	record
}

// habit is how a person treats one game. From gone until back they read no mail.
type habit struct {
	late       bool
	gone, back time.Time
}

func (w *world) habit(t *table, p *person) habit {
	h, known := t.habits[p]
	if !known {
		if h.late = oneIn(t.luck, 3); oneIn(t.luck, 3) {
			h.gone = w.now().Add(between(t.luck, -day, 10*day))
			h.back = h.gone.Add(pick(t.luck, 12*day, 25*day, lifetime, lifetime))
		}
		t.habits[p] = h
	}
	return h
}

func (w *world) around(t *table, p *person) bool {
	h := w.habit(t, p)
	return !p.vanished && (w.now().Before(h.gone) || !w.now().Before(h.back))
}

func (w *world) newTable(number int) *table {
	return &table{number: number, luck: rand.New(rand.NewPCG(w.seed, uint64(number+1))), habits: map[*person]habit{}, record: newRecord()}
}

func (w *world) startGame(number int) {
	if number%6 == 4 {
		w.startWithGuest(number)
		return
	}
	t := w.newTable(number)
	kind, seats := `"trashed","options":{"rounds":"1"}`, 2+t.luck.IntN(3)
	if number%2 == 1 {
		kind, seats = `"trashlords"`, 3+t.luck.IntN(2)
	}
	order := t.luck.Perm(len(w.people))
	var others []string
	for _, i := range order[1:seats] {
		email := fmt.Sprintf(`{"email":%q}`, w.people[i].email)
		others = append(others, pick(t.luck, email, email, email, `{"bot":"normal"}`))
	}
	t.terms = fmt.Sprintf(`{"game":%s,"players":[%s],"turn_limit":%q,"weekends_off":%t}`,
		kind, strings.Join(others, ","), pick(t.luck, "6h", "12h", "24h", "48h", "none"), oneIn(t.luck, 3))
	w.create(t, w.people[order[0]])
}

// create sets up a table on its terms.
func (w *world) create(t *table, creator *person) testkit.Game {
	w.service.Referee.NewSeed = func() games.Seed { return games.Seed{byte(t.number), byte(w.seed), byte(w.seed >> 8)} }
	status, answer := w.request(creator, http.MethodPost, "/api/v1/games", t.terms)
	var created testkit.Game
	if err := json.Unmarshal([]byte(answer), &created); err != nil || status != http.StatusCreated {
		w.fail(t, "%d %s", status, answer)
	}
	t.id, w.tables = created.ID, append(w.tables, t)
	return created
}

func (w *world) unfinished() []*table {
	return slices.DeleteFunc(slices.Clone(w.tables), func(t *table) bool { return t.over })
}

// call makes a game's API call, and counts it if it is taken.
func (w *world) call(t *table, p *person, method, call, body string) {
	if status, _ := w.request(p, method, "/api/v1/games/"+t.id+"/"+call, body); status < http.StatusMultipleChoices {
		w.tally["calls to "+call]++
	}
}

// deliver has people read the mail that gets through, and reports whether all of it could.
func (w *world) deliver() (healthy bool) {
	if !w.now().Before(w.relayBack) {
		w.inbox.Refuse(nil)
	}
	healthy = w.now().Sub(w.relayBack) > time.Hour
	if err := w.service.Sender.Flush(w.Context()); healthy {
		w.must(err)
	}
	mail := w.inbox.Take()
	slices.SortStableFunc(mail, func(a, b testkit.Mail) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Kind(), b.Kind())) })
	w.checkNoneToTheGone(mail)
	w.readClubMail(mail)
	for _, t := range w.tables {
		for _, m := range mail {
			if m.GetHeader("X-Turnpost-Game") == t.id {
				w.tally[m.Kind()+" mails"]++
				w.read(t, w.person(func(p *person) bool { return p.email == m.To }), m)
			}
		}
	}
	return healthy
}

func (w *world) read(t *table, p *person, m testkit.Mail) {
	g, h := w.game(t), w.habit(t, p)
	seat, _ := g.SeatOf(p.account)
	w.checkMail(t, p, seat, m)
	w.intercept(t, p, m)
	delay := between(t.luck, 0, 3*time.Hour)
	if h.late && m.Kind() != "answer" {
		delay = between(t.luck, 0, 3*cmp.Or(g.TurnLimit, 6*day)/2)
	}
	switch s := g.Seat(seat); {
	case m.Kind() == "invitation" && w.around(t, p):
		w.after(delay, func() { w.call(t, p, http.MethodPost, "join", "") })
	case m.Kind() == "timeout" && s.Caretaker && !p.vanished:
		w.after(max(delay, h.back.Sub(w.now())), func() { w.call(t, p, http.MethodPost, "back", "") })
	case s.Clock.Running() && w.around(t, p) && (m.Kind() != "reminder" || !h.late):
		w.after(delay, func() { w.takeTurn(t, p, m, seat, s) })
	}
}

// takeTurn answers a mail that found the seat as it was then.
func (w *world) takeTurn(t *table, p *person, m testkit.Mail, seat games.Seat, then projections.Seat) {
	if w.predatesRestore(m) {
		return
	}
	door := pick(t.luck, "api", "link", "mail")
	for {
		g := w.game(t)
		s := g.Seat(seat)
		if s.Account != p.account || s.Turn != then.Turn || !referee.Asks(g, seat, s.Prompt) {
			break
		}
		next := move{p.account, seat, s.Prompt, g.Hint(seat, referee.Whim(g))}
		if door == "mail" && s.Prompt == then.Prompt && len(m.MoveLinks()) > 0 {
			w.sendReply(t, m, next)
			return
		}
		path, body, ok := "/api/v1/games/"+t.id+"/moves", fmt.Sprintf(`{"prompt":%q,"move":%q}`, next.prompt, next.text), http.StatusOK
		if door == "link" {
			path, body, ok = m.Link(), url.Values{"prompt": {next.prompt}, "move": {string(next.text)}}.Encode(), http.StatusSeeOther
		}
		if statuses := w.post(t, p, path, body); !slices.Contains(statuses, ok) || door != "link" && slices.Max(statuses) != ok {
			w.fail(t, "%+v by %s gave %v", next, door, statuses)
		}
		t.acknowledged[next] = true
	}
	if oneIn(t.luck, 4) {
		plan := pick(t.luck, "skitch bakery, dig, dig, end", "dig, dig", "panhandle, end")
		if t.number%2 == 0 {
			plan = "draw"
		}
		w.call(t, p, http.MethodPut, "plan", fmt.Sprintf(`{"plan":%q}`, plan))
	}
}

// post sometimes sends a request twice at once.
func (w *world) post(t *table, p *person, path, body string) []int {
	statuses := make([]int, pick(t.luck, 1, 1, 1, 2))
	w.tally["doubled requests"] += len(statuses) - 1
	var clicks sync.WaitGroup
	for i := range statuses {
		clicks.Go(func() { statuses[i], _ = w.request(p, http.MethodPost, path, body) })
	}
	clicks.Wait()
	return statuses
}

func (w *world) sendReply(t *table, m testkit.Mail, next move) {
	r := reply{t, next, fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: Re: the game\r\nMessage-ID: <re.%s\r\n\r\n%s\r\n",
		m.To, m.GetHeader("Reply-To"), m.GetHeader("Message-ID")[1:], next.text), m}
	w.mailbox = append(w.mailbox, r)
	if oneIn(t.luck, 4) {
		w.tally["doubled replies"]++
		w.after(between(t.luck, 0, day), func() {
			if _, source, _ := w.game(t).Answer(r.seat, r.prompt); source != projections.FromTimeout {
				w.mailbox = append(w.mailbox, r)
			}
		})
	}
}

// meddle has someone who is around do something about the clock, about twice a day.
func (w *world) meddle(t *table) {
	g := w.game(t)
	if g.Status.Over() || !g.Dealt() || !oneIn(t.luck, 12) {
		return
	}
	var present []*person
	for _, s := range g.Seats {
		if s.IsPresent() {
			if p := w.person(func(p *person) bool { return p.account == s.Account }); w.around(t, p) {
				present = append(present, p)
			}
		}
	}
	if len(present) == 0 {
		return
	}
	p, awaited := pick(t.luck, present...), fmt.Sprintf(`{"seat":%d}`, g.Play.Waits[0].Seat)
	switch whim := t.luck.IntN(16); {
	case g.Status == projections.Paused:
		w.call(t, p, http.MethodPost, "resume", "")
	case whim == 0:
		for _, p := range present {
			w.call(t, p, http.MethodPost, "pause", "")
		}
	case whim == 1:
		first := w.now().AddDate(0, 0, t.luck.IntN(4))
		w.changeDates(t, p, "away", fmt.Sprintf(`{"first":%q,"last":%q}`, first.Format(time.DateOnly), first.AddDate(0, 0, t.luck.IntN(4)).Format(time.DateOnly)))
	case whim == 2:
		w.changeDates(t, p, "back", "")
	case whim < 5:
		w.call(t, p, http.MethodPost, "more-time", awaited)
	case whim < 8:
		w.call(t, p, http.MethodPost, "nudge", awaited)
	default:
		w.call(t, p, http.MethodPost, "caretaker", awaited)
		w.offer(t, p)
	}
}

// changeDates may bring the player's own deadline forward, which the answer tells them.
// It never costs a day that has yet to begin and is not among the new dates.
func (w *world) changeDates(t *table, p *person, command, body string) {
	seat, _ := w.game(t).SeatOf(p.account)
	before := w.game(t).Seat(seat)
	w.call(t, p, http.MethodPost, command, body)
	after := w.game(t).Seat(seat)
	if told := t.told[seat]; told.isFor(after) && after.Clock.Deadline.Before(before.Clock.Deadline) {
		told.deadline, told.owed = after.Clock.Deadline.Truncate(time.Minute), time.Time{}
		t.told[seat] = told
	}
	if command == "back" && before.Away.From.After(w.now()) {
		w.tally["dates cancelled"]++
		if cancelled := int(before.Away.Until.Sub(before.Away.From).Round(day) / day); after.Away.Days != before.Away.Days-cancelled {
			w.fail(t, "seat %d cancelled %d days, and went from %d used to %d", seat, cancelled, before.Away.Days, after.Away.Days)
		}
	}
}

func (w *world) offer(t *table, p *person) {
	g := w.game(t)
	by, _ := g.SeatOf(p.account)
	for _, help := range g.Helps(by, w.now()) {
		if s := g.Seat(help.Seat); help.Offer && s.Joined {
			actor, place := referee.Actor{Game: t.id, Account: p.account}, referee.Place{Seat: help.Seat, Ticket: s.Holder()}
			// The newcomer may turn out to have a seat here already.
			email := pick(t.luck, w.people...).email
			if _, err := w.service.Referee.Sit(w.Context(), actor, func(at *referee.Sitting) error { return at.Offer(place, email) }); !refusal.Is(err, refusal.Invalid) {
				w.must(err)
				w.tally["seats offered"]++
			}
		}
	}
}
