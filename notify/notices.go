package notify

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/templates"
)

// The kinds of notice, and what [events.Notice.About] holds for each. Both are stored.
const (
	Invitation events.NoticeKind = "invitation" // nothing
	Turn       events.NoticeKind = "turn"       // the id of the clock that started
	Reminder   events.NoticeKind = "reminder"   // [AboutClock], with which reminder
	Nudge      events.NoticeKind = "nudge"      // [AboutClock], with the seat that nudged
	Timeout    events.NoticeKind = "timeout"    // the first step that was played for them
	Out        events.NoticeKind = "news"       // the step that put the player out of the game
	PlanRan    events.NoticeKind = "plan"       // nothing
	Remark     events.NoticeKind = "remark"     // the number of the remark that is news
	Result     events.NoticeKind = "result"     // nothing
	Shared     events.NoticeKind = "shared"     // the number of the remark
	LinksLost  events.NoticeKind = "links_lost" // why: an [accounts.Loss]
	Unseated   events.NoticeKind = "unseated"   // why, such as [Removed]
	FreshLink  events.NoticeKind = "link"       // nothing

	AddressChanged  events.NoticeKind = "address-changed"  // the old address
	SettingsChanged events.NoticeKind = "settings-changed" // nothing

	chat   events.NoticeKind = "chat"    // the number of the remark
	signIn events.NoticeKind = "sign-in" // the sign-in's id
	digest events.NoticeKind = "digest"  // when it was first due, in Unix milliseconds
	alias  events.NoticeKind = "alias"   // the alias's id
	answer events.NoticeKind = "answer"  // an [Answer] as JSON

	// The About of each of these is a [clubNews].
	clubInvitation events.NoticeKind = "club-invitation"
	clubAnswer     events.NoticeKind = "club-answer"
	clubParting    events.NoticeKind = "club-parting"
	clubOrganiser  events.NoticeKind = "club-organiser"
	standings      events.NoticeKind = "standings"

	webhookOff events.NoticeKind = "webhook-off" // nothing
)

// notice is all that differs from one kind to the next.
type notice struct {
	// public is the mail's X-Turnpost-Kind. Mail filters know only a few.
	public   string
	channels []events.Channel
	// stillTrue reports whether the news has not been overtaken. It is nil
	// for a kind that is not about one seat.
	stillTrue func(seated, events.Notice) bool
	// wanted is the rule by which a person's wishes let it through.
	wanted rule
	letter func(*draft) (templates.Letter, error)
}

var (
	mailOnly    = []events.Channel{events.ByMail}
	withWebhook = []events.Channel{events.ByMail, events.ByWebhook}
	everywhere  = []events.Channel{events.ByMail, events.ByWebhook, events.ByPush}
)

var notices map[events.NoticeKind]notice

// The table is filled in here because a digest's letter looks other kinds up in it.
func init() {
	notices = map[events.NoticeKind]notice{
		Invitation: {"invitation", mailOnly, seated.stillInvited, asInvitation, seatLetter(templates.SeatMail.Invitation)},
		Turn:       {"turn", everywhere, seated.yetToMove, asTurn, (*draft).turnLetter},
		Reminder:   {"reminder", everywhere, seated.latestReminder, asReminder, (*draft).reminderLetter},
		Nudge:      {"reminder", everywhere, seated.stillAwaited, asNews, (*draft).nudgeLetter},
		Timeout:    {"timeout", withWebhook, seated.stillJoined, asNews, (*draft).timeoutLetter},
		Out:        {"news", mailOnly, seated.gameGoesOn, asNews, (*draft).outLetter},
		PlanRan:    {"news", mailOnly, seated.planIsLatest, asNews, seatLetter(templates.SeatMail.PlanRan)},
		Remark:     {"news", mailOnly, seated.gameGoesOn, asNews, (*draft).remarkLetter},
		chat:       {"news", mailOnly, seated.stillJoined, asNews, (*draft).chatLetter},
		Result:     {"result", withWebhook, seated.stillJoined, asNews, seatLetter(templates.SeatMail.Result)},
		Shared:     {"news", mailOnly, seated.stillShared, unlessMailIsOff, (*draft).remarkLetter},
		LinksLost:  {"news", mailOnly, seated.gameGoesOn, unlessMailIsOff, (*draft).linksLostLetter},
		Unseated:   {"news", mailOnly, nil, unlessMailIsOff, (*draft).unseatedLetter},
		FreshLink:  {"reminder", mailOnly, seated.stillSeated, askedFor, (*draft).freshLinkLetter},

		AddressChanged:  {"news", mailOnly, nil, always, (*draft).addressChangedLetter},
		SettingsChanged: {"news", mailOnly, nil, askedFor, (*draft).settingsChangedLetter},

		signIn: {"sign-in", mailOnly, nil, always, (*draft).signInLetter},
		digest: {"digest", mailOnly, nil, unlessMailIsOff, (*draft).digestLetter},
		alias:  {"answer", mailOnly, nil, unlessBouncing, (*draft).aliasLetter},
		answer: {"answer", mailOnly, nil, askedFor, (*draft).answerLetter},

		clubInvitation: {"invitation", mailOnly, nil, asInvitation, (*draft).clubInvitationLetter},
		clubAnswer:     {"answer", mailOnly, nil, askedFor, (*draft).clubAnswerLetter},
		clubParting:    {"news", mailOnly, nil, unlessMailIsOff, (*draft).clubPartingLetter},
		clubOrganiser:  {"news", mailOnly, nil, unlessMailIsOff, (*draft).clubOrganiserLetter},
		standings:      {"news", mailOnly, nil, asNews, (*draft).standingsLetter},

		// Someone who has turned mail off is told too: the webhook was their one way to hear.
		webhookOff: {"news", mailOnly, nil, unlessBouncing, (*draft).webhookOffLetter},
	}
}

func noticeOf(kind events.NoticeKind) (notice, error) {
	entry, known := notices[kind]
	if !known {
		return entry, fmt.Errorf("the notice %q is unknown to this version of Turnpost", kind)
	}
	return entry, nil
}

// Queue puts a notice in the outbox, for each of its kind's channels. It is
// sent if and only if the transaction commits.
func Queue(tx *events.Tx, n events.Notice) error {
	entry, err := noticeOf(n.Kind)
	if err != nil {
		return err
	}
	return tx.Queue(n, entry.channels...)
}

// AboutClock is the About of a notice that holds a clock's id and a number.
func AboutClock(clock string, number int) string { return clock + " " + strconv.Itoa(number) }

func clockAndNumber(n events.Notice) (clock string, number int) {
	clock, digits, _ := strings.Cut(n.About, " ")
	number, _ = strconv.Atoi(digits)
	return clock, number
}

func numberOf(n events.Notice) int {
	number, _ := strconv.Atoi(n.About)
	return number
}
