package e2e

import (
	"fmt"
	"testing"
	"time"
)

func TestQuietHoursHoldNoDeadlineAndNoReminder(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	// Noon in UTC is 23:00 on Lord Howe, whose night is from 11:00 to 21:00 UTC.
	setMe(w.player("ann"), `"time_zone":"Australia/Lord_Howe"`)
	d := w.duel()
	deadlineIs(d.bo, d.id, january(6, 22))
	contains(t, d.first.Text, "Thu 7 Jan, 09:00 UTC+11", "quiet hours")
	w.visit(d.first).Expect(200, "A turn has 48 hours", "quiet hours")
	command(d.bo, d.id, "nudge", `{"seat":1}`, 200)
	w.expectHourByHour(january(6, 22), "reminder ann Mon 21:00, reminder ann Tue 21:00, reminder ann Wed 10:00, timeout ann Wed 22:00, turn bo Wed 22:00")
	// Bo's zone is not known.
	deadlineIs(d.bo, d.id, january(8, 22))
}

func TestQuietHoursHoldFromALimitOfTwelveHours(t *testing.T) {
	t.Parallel()
	for limit, want := range map[string]time.Time{"11h": january(4, 23), "12h": january(5, 9)} {
		w := newWorld(t)
		setMe(w.player("ann"), `"time_zone":"UTC"`)
		d := w.duelOn(`"turn_limit":"` + limit + `"`)
		deadlineIs(d.ann, d.id, want)
	}
}

func TestNewQuietHoursMoveADeadlineOnceAndNeverEarlier(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	setMe(w.player("ann"), `"time_zone":"UTC"`)
	d := w.duelOn(`"turn_limit":"12h"`)
	setMe(d.ann, `"quiet_from":0,"quiet_to":0`)
	deadlineIs(d.ann, d.id, january(5, 9))
	setMe(d.ann, `"quiet_from":2,"quiet_to":11`)
	deadlineIs(d.ann, d.id, january(5, 12))
	w.visit(d.first).Expect(200, "quiet hours changed")
	setMe(d.ann, `"quiet_from":11,"quiet_to":20`)
	deadlineIs(d.ann, d.id, january(5, 12))
}

func TestWeekendsOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.passUntil(january(8, 12))
	d := w.duelOn(`"weekends_off":true`)
	contains(t, d.first.Text, "Tue 12 Jan, 12:00 UTC", "weekends do not count")
	w.visit(d.first).Expect(200, "weekends do not count")
	w.expectHourByHour(january(12, 12), "reminder ann Mon 12:00, reminder ann Tue 10:00, timeout ann Tue 12:00, turn bo Tue 12:00")
}

func TestDaysAwayStopTheClockWhereTheTableCanSee(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	away := w.visit(d.first).Follow("Going away").Expect(200, "21 of this game's 21 days")
	away.Press("Save my dates", "first", "2027-01-05", "last", "2027-01-26").Expect(422, "That is 22 days")
	away.Press("Save my dates", "first", "2027-01-07", "last", "2027-01-05").Expect(422, "not before the first")
	away.Press("Save my dates", "first", "soon", "last", "").Expect(422, "first and last day")
	for range 2 {
		away.Press("Save my dates", "first", "2027-01-05", "last", "2027-01-07").Expect(200, "Your days away are saved")
	}
	deadlineIs(d.bo, d.id, january(9, 12))
	w.tableOf("bo", d.id).Expect(200, "Ann is away from Tue 5 Jan to Thu 7 Jan", "days away do not count")
	w.expectHourByHour(january(6, 12), "")

	// The day that has not begun comes back, and counts again.
	w.visit(d.first).Follow("Going away").Press("I am back").Follow("Going away").Expect(200, "19 of this game's")
	deadlineIs(d.bo, d.id, january(8, 0))
	w.expectHourByHour(january(8, 0), "reminder ann Thu 00:00, reminder ann Thu 22:00, timeout ann Fri 00:00, turn bo Fri 00:00")
	contains(t, command(d.ann, d.id, "away", `{"first":"2027-02-01","last":"2027-02-20"}`, 422), "you have 19")
	w.audit()
}

func TestDaysAwayThatNeverBeganAreGivenBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	command(d.ann, d.id, "away", `{"first":"2027-02-01","last":"2027-02-21"}`, 200)
	command(d.ann, d.id, "away", `{"first":"2027-03-01","last":"2027-03-21"}`, 200)
	w.visit(d.first).Follow("Going away").Expect(200, "0 of this game's").Press("Cancel these dates").Follow("Going away").Expect(200, "21 of this game's")
	deadlineIs(d.ann, d.id, january(6, 12))
}

func TestLeavingSoonerThanPlannedMovesTheDeadline(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	setMe(w.player("ann"), `"time_zone":"UTC"`)
	d := w.duelOn(`"turn_limit":"12h"`)
	command(d.ann, d.id, "away", `{"first":"2027-01-07","last":"2027-01-08"}`, 200)
	deadlineIs(d.ann, d.id, january(5, 9))
	command(d.ann, d.id, "away", `{"first":"2027-01-04","last":"2027-01-08"}`, 200)
	deadlineIs(d.ann, d.id, january(9, 12))
}

func TestMoreTimeAfterTheLastCallEarnsAnother(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	w.hourByHour(january(6, 11))
	command(d.bo, d.id, "more-time", `{"seat":1}`, 200)
	w.expectHourByHour(january(7, 12), "reminder ann Thu 10:00, timeout ann Thu 12:00, turn bo Thu 12:00")
}

func TestGoingAwayByReplyBeforeTheTurnComes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, takingReplies)
	d := w.duel()
	w.writeBack(d.first, "draw\r\naway until Friday")
	contains(t, lastTo(t, w.mail(), "answer", "ann").Text, "You are away from Mon 4 Jan to Fri 8 Jan", "16 days away left")
	d.bo.PlayOn(d.id)
	contains(t, w.expectMail("turn ann")[0].Text, "Mon 11 Jan, 00:00 UTC", "days away do not count")
}

func TestAPauseNeedsAllEndsByAnyAndRefillsNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, takingReplies)
	d := w.duel()
	w.pass(10 * time.Hour)
	w.visit(d.first).Follow("Going away").Press("Ask for a pause").Expect(200, "It begins when everyone agrees")
	statusIs(d.ann, d.id, "playing")
	w.visit(w.expectMail("news bo")[0]).Press("Play on").Expect(200, "Bo would rather play on")

	command(d.ann, d.id, "pause", "", 200)
	move := d.ann.Game(d.id).MoveBody("draw")
	w.writeBack(w.expectMail("news bo")[0], "pause")
	paused := lastTo(t, w.mail(), "news", "ann")
	statusIs(d.ann, d.id, "paused")
	contains(t, command(d.ann, d.id, "moves", move, 409), "The game is paused")
	w.pass(20 * wholeDay)
	w.expectMail()

	w.visit(paused).Expect(200, "The game is paused").Press("End the pause").Expect(200, "Your turn", "the clock stood still")
	deadlineIs(d.ann, d.id, w.now().Add(38*time.Hour))
	contains(t, w.mailAfterPutOff().Text, "the clock stood still")
	w.audit()
}

func TestAPauseEndsByItselfAndAnOldVoteLapses(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duelOn(`"turn_limit":"30d"`)
	command(d.ann, d.id, "pause", "", 200)
	w.pass(8 * wholeDay)
	command(d.bo, d.id, "pause", "", 200)
	statusIs(d.ann, d.id, "playing")
	command(d.ann, d.id, "pause", "", 200)
	w.pass(30*wholeDay - time.Second)
	w.mail()
	statusIs(d.ann, d.id, "paused")
	w.pass(time.Second)
	contains(t, w.expectMail("turn ann")[0].Text, "The pause has run out")
	deadlineIs(d.ann, d.id, w.now().Add(22*wholeDay))
}

func TestAPauseBeginsWhenTheLastWhoHadNotAgreedIsGone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	g := w.gang()
	command(g.ann, g.id, "pause", "", 200)
	command(g.bo, g.id, "pause", "", 200)
	w.mail()
	w.tableOf("cy", g.id).Follow("Leave").Press("Leave the game")
	statusIs(g.ann, g.id, "paused")
	w.expectMail("news ann", "news bo")
}

func TestOthersMayGiveTimeAndNudgeOnceATurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := w.duel()
	table := w.tableOf("bo", d.id)
	for range 2 { // a double click gives once
		table.Press("Give 24 hours more").Expect(200, "Bo gave Ann more time", "another player gave more time")
	}
	deadlineIs(d.ann, d.id, january(7, 12))
	for range 2 {
		command(d.bo, d.id, "more-time", fmt.Sprintf(`{"seat":1,"deadline":%s}`, asJSON(january(7, 12))), 200)
	}
	deadlineIs(d.ann, d.id, january(8, 12))
	w.unchanged(func() {
		command(d.ann, d.id, "more-time", `{"seat":1}`, 403)
		for _, seat := range []int{2, 0, -1, 99} {
			command(d.ann, d.id, "more-time", fmt.Sprintf(`{"seat":%d}`, seat), 409)
			command(d.ann, d.id, "nudge", fmt.Sprintf(`{"seat":%d}`, seat), 409)
		}
	})

	lacks(t, table.Press("Nudge Ann").Expect(200).Words(), "Nudge Ann")
	table.Press("Nudge Ann").Expect(200, "Your nudge is in the chat") // a second tap
	command(d.bo, d.id, "nudge", `{"seat":1}`, 409)
	nudge := w.expectMail("reminder ann")[0]
	contains(t, nudge.Text, "Bo gives you a nudge", "Fri 8 Jan, 12:00 UTC", "another player gave more time")
	w.expectHourByHour(january(8, 12), "reminder ann Thu 12:00, reminder ann Fri 10:00, timeout ann Fri 12:00, turn bo Fri 12:00")
	d.bo.PlayOn(d.id)
	command(d.bo, d.id, "nudge", `{"seat":1}`, 200)
}

func TestAWaitOutOfTurnLeavesTheAttackerTimeToReadTheMail(t *testing.T) {
	t.Parallel()
	w := newWorld(t, loaded{bakery: []string{"Booze", "Snax"}}.install)
	g := w.ambush()
	w.pass(36*time.Hour - time.Minute)
	play(g.ann, g.id, "fight")
	contains(t, w.expectMail("turn bo")[0].Text, "An answer out of turn has 24 hours")
	w.pass(5 * time.Hour)
	w.expectMail()
	g.bo.PlayOn(g.id)
	contains(t, w.expectMail("turn ann")[0].Text, "the clock stood still")
	deadlineIs(g.ann, g.id, w.now().Add(12*time.Hour))
}
