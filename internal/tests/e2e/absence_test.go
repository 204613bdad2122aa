package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// annVanishes has Ann miss two turns of a duel, and returns the mail that tells her so.
func (w *world) annVanishes(d duel) testkit.Mail {
	w.Helper()
	w.pass(48 * time.Hour)
	if d.bo.PlayOn(d.id); hasCaretaker(d.bo, d.id, 1) {
		w.Fatal("one missed turn brought a caretaker")
	}
	w.mail()
	w.pass(48 * time.Hour)
	return w.expectMail("timeout ann", "turn bo")[0]
}

// boPlaysFor keeps Bo present for some days.
func (w *world) boPlaysFor(d duel, days int) {
	w.Helper()
	for range days {
		w.pass(wholeDay)
		d.bo.Move(d.bo.Game(d.id), d.bo.Hint(d.id))
	}
	w.mail()
}

func TestACaretakerPlaysAtOnceUntilTheSeatIsTakenBack(t *testing.T) {
	t.Parallel()
	for name, comeBack := range map[string]func(*world, duel, testkit.Mail){
		"link": func(w *world, _ duel, m testkit.Mail) {
			w.visit(m).Press("Take my seat back").Expect(200, "Welcome back")
		},
		"site":  func(w *world, d duel, _ testkit.Mail) { w.tableOf("ann", d.id).Press("Take my seat back").Expect(200) },
		"reply": func(w *world, _ duel, m testkit.Mail) { w.writeBack(m, "back") },
		"api":   func(_ *world, d duel, _ testkit.Mail) { command(d.ann, d.id, "back", "", 200) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, takingReplies)
			d := w.duel()
			told := w.annVanishes(d)
			contains(t, told.Text, "A caretaker has your seat", "Take my seat back", "“back”")
			w.boPlaysFor(d, 5)
			if !slices.ContainsFunc(d.bo.History(d.id), func(s testkit.Step) bool { return s.Seat == 1 && s.Source == "bot" }) {
				t.Fatal("the caretaker has not played")
			}
			w.unchanged(func() { w.visit(told).Expect(200, "A caretaker has your seat") })

			comeBack(w, d, told)
			d.bo.PlayOn(d.id)
			deadlineIs(d.ann, d.id, w.now().Add(48*time.Hour))
			lastTo(t, w.mail(), "turn", "ann")
			if w.pass(48 * time.Hour); hasCaretaker(d.bo, d.id, 1) {
				t.Error("the count of missed turns should start again")
			}
			w.audit()
		})
	}
}

func TestMissedTurnsCountOnlyInARow(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	for range 2 {
		w.pass(48 * time.Hour)
		if d.bo.PlayOn(d.id); hasCaretaker(d.bo, d.id, 1) {
			t.Fatal("Ann has a caretaker")
		}
		d.ann.PlayOn(d.id)
		d.bo.PlayOn(d.id)
	}
}

func TestTheOthersVoteACaretakerInAfterAWeeksSilence(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{}.install)
	ann, bo, cy := w.player("ann"), w.player("bo"), w.player("cy")
	id := ann.Create(`{"game":"trashlords","turn_limit":"none","players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
	bo.Join(id)
	cy.Join(id)
	w.pass(7*wholeDay - time.Second)
	contains(t, command(bo, id, "caretaker", `{"seat":1}`, 409), "a week's silence")
	w.pass(time.Second)
	for range 2 {
		command(bo, id, "caretaker", `{"seat":1}`, 200)
	}
	if w.mail(); hasCaretaker(bo, id, 1) {
		t.Fatal("one of two is no majority")
	}
	w.tableOf("cy", id).Expect(200, "Bo voted for a caretaker").Press("Vote for a caretaker").Expect(200, "A caretaker plays for Ann")
	contains(t, w.expectMail("timeout ann", "turn bo")[0].Text, "Take my seat back")
}

func TestNoCaretakerComesWhileAPlayerIsAway(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duelOn(`"turn_limit":"none"`)
	w.passUntil(january(24, 12))
	command(d.ann, d.id, "away", `{"first":"2027-01-24","last":"2027-02-10"}`, 200)
	command(d.bo, d.id, "caretaker", `{"seat":1}`, 409)
	if w.passUntil(january(31+17, 23)); hasCaretaker(d.bo, d.id, 1) {
		t.Fatal("Ann should have a week after her days away")
	}
	if w.pass(time.Hour); !hasCaretaker(d.bo, d.id, 1) {
		t.Error("that week is over")
	}
}

func TestASeatIsOfferedAfterAWeekAndItsOldLinksDie(t *testing.T) {
	t.Parallel()
	w := newWorld(t, takingReplies)
	d := w.duel()
	anns := w.signIn("ann")
	told := w.annVanishes(d)
	w.boPlaysFor(d, 6)
	lacks(t, w.tableOf("bo", d.id).Words(), "Offer")
	w.boPlaysFor(d, 1)

	// Ann made the table, so Bo has her powers now.
	table := w.tableOf("bo", d.id).Expect(200, "Offer Ann's seat")
	table.Press("Offer the seat", "email", "not an address").Expect(422)
	table.Press("Offer the seat", "email", "bo@example.org").Expect(422, "already has a seat")
	table.Press("Offer the seat", "email", "cy@example.org").Expect(200, "Bo offered Ann's seat")
	table.Press("Offer the seat", "email", "di@example.org").Expect(409, "That seat has changed")
	offered := w.expectMail("news ann", "invitation cy")
	contains(t, offered[0].Text, "your seat was offered to someone new")
	invitation := offered[1]
	contains(t, invitation.Text, "you would take over a seat")

	w.unchanged(func() {
		w.visit(told).Expect(410, "offered to someone new")
		anns.Open(w.url+"/games/"+d.id).Expect(410, "offered to someone new")
		command(d.ann, d.id, "back", "", 404)
	})
	w.must(w.tryWritingBack(told, "back"))
	contains(t, w.expectMail("answer ann")[0].Text, "That seat is no longer yours")
	w.visit(invitation).Press("Join", "name", "Cy").Expect(200, "Cy took over a seat")
	d.bo.PlayOn(d.id)
	if turn := w.visit(w.expectMail("turn cy")[0]); len(turn.Moves()) == 0 {
		t.Errorf("Cy cannot play: %s", turn.Words())
	}
	w.audit()
}

func TestAnOfferedSeatShowsNoSecretUntilItIsTaken(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Possum"}}.install)
	g := w.gang()
	play(g.ann, g.id, "be dave, end")
	play(g.bo, g.id, "be sue, skitch bakery, dig, end")
	g.bo.Orders(g.id, `{"tithe":"dope"}`)
	contains(t, plan(g.bo, g.id, "sacrifice half-a-toupee", 200), "half-a-toupee")
	w.mail()
	w.tableOf("bo", g.id).Follow("Leave").Press("Leave the game")
	lacks(t, w.tableOf("cy", g.id).Words(), "Offer")
	di, dis := w.player("di"), w.signIn("di")
	w.tableOf("ann", g.id).Press("Offer the seat", "email", "di@example.org").Expect(200)
	invitation := w.expectMail("invitation di")[0]

	shown := func() string {
		all := []string{invitation.Text, invitation.HTML, w.visit(invitation).Body}
		for _, path := range []string{"", "/history", "/hint", "/export"} {
			_, answer := di.Call(http.MethodGet, "/games/"+g.id+path, "")
			all = append(all, answer)
		}
		for _, path := range []string{"", "/replay", "/replay?seat=2", "/replay?seat=all", "/summary", "/transcript", "/chat", "/away"} {
			all = append(all, dis.Open(w.url+"/games/"+g.id+path).Body)
		}
		return strings.Join(all, "")
	}
	lacks(t, shown(), "Possum", "half-a-toupee", "bo@example.org")
	for _, call := range []string{"back", "pause", "resume"} {
		command(di, g.id, call, "", 409)
	}
	di.Join(g.id)
	contains(t, shown(), "Possum")
	lacks(t, shown(), "half-a-toupee")
	_, orders := di.Call(http.MethodGet, "/games/"+g.id+"/orders", "")
	contains(t, orders, `"tithe":"spare"`)
}

func TestASeatIsPassedOnByHandOrItsOfferExpires(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duelOn(`"turn_limit":"none"`)
	w.visit(d.first).Follow("Leave").Press("Leave the game")
	w.mail()
	offer := func() string {
		w.mail()
		return field(w.tableOf("bo", d.id).Press("Offer the seat").Expect(200, "Pass this link"), "by-hand-p1")
	}
	expired := offer()
	w.pass(14 * wholeDay)
	if page := testkit.NewBrowser(t).Open(expired); page.Status != http.StatusGone {
		t.Errorf("an expired offer gave %d: %s", page.Status, page.Words())
	}
	link := offer()
	testkit.NewBrowser(t).Open(link).Press("Join", "name", "Gus").Expect(200, "Gus took over a seat")
	testkit.NewBrowser(t).Open(link).Expect(410)
}

func TestPowersPassOnFromACreatorWhoIsOutOfTheGame(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Booze", "Booze"}, attackerHits: true}.install)
	g := w.gang()
	play(g.ann, g.id, "be dave, end")
	play(g.bo, g.id, "be sue, skitch bakery, dig, dig, skitch squat, end")
	play(g.cy, g.id, "be lint, end")
	play(g.ann, g.id, "end")
	play(g.bo, g.id, "trash booze p1, fight")
	play(g.ann, g.id, "fight")
	contains(t, lastTo(t, w.mail(), "news", "ann").Text, "You are out")
	// Ann has no more turns to miss, so nothing would show that she has gone.
	w.tableOf("cy", g.id).Follow("Leave").Press("Leave the game")
	w.tableOf("bo", g.id).Expect(200, "Offer Cy's seat")
}

func TestAWaitingRoomOutlivesItsCreator(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	bo := w.player("bo")
	id := w.player("ann").Create(`{"game":"trashed","players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
	bo.Join(id)
	w.mail()
	w.pass(7*wholeDay - time.Second)
	lacks(t, w.tableOf("bo", id).Words(), "Start")
	w.pass(time.Second)
	w.visit(w.expectMail("news bo")[0]).Press("Start").Expect(200)
	statusIs(bo, id, "playing")
}

func TestAnInvitationExpiresAndThenItsTable(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	id := ann.Create(`{"game":"trashed","players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
	invitation := w.expectMail("invitation bo", "invitation cy")[0]
	w.pass(14*wholeDay - time.Second)
	w.visit(invitation).Expect(200, "Ann invites you")
	w.pass(time.Second)
	contains(t, w.expectMail("news ann")[0].Text, "went unanswered for 14 days")
	w.visit(invitation).Expect(410, "run out")
	w.pass(16 * wholeDay)
	contains(t, w.expectMail("result ann")[0].Text, "The table never filled")
	statusIs(ann, id, "abandoned")
}

func TestADesertedGameWaitsThirtyDaysAndKeepsItsHistory(t *testing.T) {
	t.Parallel()
	for name, returns := range map[string]bool{"someone returns": true, "nobody does": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			d := w.duel()
			for range 4 {
				w.pass(48 * time.Hour)
			}
			told, history := lastTo(t, w.mail(), "timeout", "bo"), d.bo.History(d.id)
			w.pass(30*wholeDay - time.Second)
			w.expectMail()
			page := w.visit(told).Expect(200, "The bots have stopped", "abandoned on Thu 11 Feb, 12:00 UTC")
			if returns {
				page.Press("Take my seat back").Expect(200, "Your turn")
				w.pass(wholeDay)
				statusIs(d.bo, d.id, "playing")
				return
			}
			w.pass(time.Second)
			result := w.expectMail("result ann", "result bo")[0]
			w.visit(result).Expect(200, "The game was abandoned").Follow("Replay from the first deal").Expect(200, "The deal")
			command(d.bo, d.id, "back", "", 409)
			if after := d.bo.History(d.id); len(after) != len(history) || slices.ContainsFunc(after, func(s testkit.Step) bool { return s.Source == "bot" }) {
				t.Errorf("the bots played on: %+v", after)
			}
			w.audit()
		})
	}
}
