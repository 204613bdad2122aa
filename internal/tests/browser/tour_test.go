package browser

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/internal/service"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// look is handed each page of a tour, with words that show it to be the page meant.
type look func(name, words string)

// tours pass through every page in every state. A new page belongs in one of them.
var tours = map[string]func(*tab, look){
	"account": tourAccount, "club": tourClub, "lobby": tourLobby, "seat": tourSeat, "clock": tourClock, "absence": tourAbsence,
	"trashed": tourTrashed, "lords": tourLords, "fights": tourFights, "maps": tourMaps, "mailbox": tourMailbox, "host": tourHost,
	"review": tourReview, "workshop": tourWorkshop, "trial": tourTrial,
}

func onEveryPage(t *testing.T, examine func(b *tab, name string)) {
	for name, tour := range tours {
		t.Run(name, func(t *testing.T) {
			b := newWorld(t, func(c *service.Config) {
				if name == "mailbox" {
					c.Relay = nil
				}
			}).tab(phone)
			tour(b, func(page, words string) {
				t.Helper()
				examine(b.sees("body", words), name+"-"+page)
			})
		})
	}
}

var fiveNames = []string{"Ann", "Bartholomew Featherstonehaugh", "Cy", "Dolores", "Ezekiel"}

func tourAccount(b *tab, look look) {
	b.open("/")
	look("home", "Card games by mail")
	b.open("/rules/trashed")
	look("rules-trashed", "How to play Trashed")
	b.open("/rules/trashlords")
	look("rules-lords", "How to play Trash Lords")
	b.open("/nowhere")
	look("not-found", "Nothing here")
	people := b.players("Ann", "Bo", "Cy")
	ann := people[0]
	b.open("/sign-in")
	look("sign-in", "There is no password")
	b.fill("#email", ann.email).press("Mail me")
	look("check-mail", "six-digit code")
	b.open(b.mailed("sign-in", ann.email))
	look("confirm-sign-in", "Sign in on this device")
	b.press("Sign in")
	look("no-games", "no games yet")

	b.find(setup{game: "trashed", people: people[:2]}, myTurn)
	b.find(setup{game: "trashlords", people: people}, theirTurn)
	b.find(setup{game: "trashed", people: people[:1], bots: 1, options: map[string]string{"rounds": "1"}}, over)
	b.invite(setup{game: "trashlords", people: []player{people[1], ann, people[2]}})
	b.open("/")
	look("dashboard", "You are invited")
	b.open("/settings").press("Make a token")
	look("settings", "Revoke")
	b.open("/settings/push")
	look("notifications", "Turn on notifications")
}

func tourMailbox(b *tab, look look) {
	b.open(b.service.SetupURL)
	look("host-setup", "You will be the host")
	b.deal(setup{game: "trashed", people: b.players("Ann", "Bo")})
	b.must(b.service.Sender.Flush(b.Context()))
	b.open(b.service.MailboxURL)
	look("list", "@example.org")
}

func tourLobby(b *tab, look look) {
	people := b.players("Ann", "Bo")
	b.as(people[0]).open("/games/new")
	look("new-trashed", "A new game of Trashed")
	b.press("Trash Lords")
	look("new-lords", "A new game of Trash Lords")
	b.press("Start the game")
	look("new-refused", "The long alley")

	g := b.invite(setup{game: "trashlords", people: people, bots: 1, open: 1})
	join := b.open(g.path).value("#join")
	look("room", "Waiting for players")
	b.as(player{}).open(b.mailed("invitation", people[1].email))
	look("invitation", "Ann invites you")
	b.open(join)
	look("join-link", "You join as a guest")
	b.fill("#name", "Gus").press("Join the game")
	look("room-as-guest", "Give up your seat")
	b.open("/settings").fill("#email", "gus@example.org").press("confirm it").open(b.mailed("sign-in", "gus@example.org"))
	look("confirm-address", "Confirm your address")
	b.as(people[0]).open(g.path).click(labelled("Call it off")).until(labelled("Cancel this game") + ".checkVisibility()").press("Cancel this game")
	look("cancelled", "No cards were dealt")
}

func tourSeat(b *tab, look look) {
	people := b.players("Ann", "Bo", "Cy")
	g := b.find(setup{game: "trashlords", people: people}, myTurn)
	link := b.mailed("turn", people[0].email)
	g.playTo(offers("skitch")).say(people[1], "Whoever took my Snax: I know where you squat.")
	for page, words := range map[string]string{"orders": "Save my orders", "chat": "my Snax", "me": "Your time zone", "leave": "Leave the game", "replay": "Trash Lords"} {
		b.open(link + "/" + page)
		look(page, words)
	}
	g.playTo(theirTurn).playTo(offers("skitch"))
	b.open(link)
	look("old-link", "earlier turn")
	b.press("link")
	look("link-sent", "on its way")
}

func tourClock(b *tab, look look) {
	people := b.players(fiveNames[:3]...)
	g := b.find(setup{game: "trashlords", people: people}, offers("skitch")).playTo(theirTurn)
	b.as(people[0]).open(g.path).press("Give 24 hours more")
	look("more-time", "another player gave more time")
	b.click(labelled("Plan your next turn")).until(first("#plan")+".checkVisibility()").fill("#plan", "trash dope Cy, dig, end").press("Save the plan")
	look("planned", "Your next turn is planned")
	b.press("Going away")
	look("away", "First day away")
	b.script(first("#first") + `.value = "2027-01-11";` + first("#last") + `.value = "2027-02-15"`).press("Save my dates")
	look("away-refused", "That is 36 days")
	b.script(first("#last") + `.value = "2027-01-15"`).press("Save my dates").press("Going away")
	look("away-saved", "Cancel these dates")

	pause := func(p player) { testkit.Must[struct{}](p.Client, http.MethodPost, g.path+"/pause", "") }
	pause(people[1])
	b.open(g.path)
	look("pause-asked", "would like a pause")
	b.open(g.playTo(inLords(func(v trashlords.View, _ trashlords.Player) bool { return v.Question == nil })).path)
	look("plan-stopped", "Your plan")
	pause(people[2])
	b.open(g.path).press("Agree to pause")
	look("paused", "End the pause")
}

func tourAbsence(b *tab, look look) {
	const week = 7 * 24 * time.Hour
	people := b.players(fiveNames[:2]...)
	g := b.find(setup{game: "trashed", people: people, limit: "none"}, theirTurn)
	b.pass(week)
	b.as(people[0]).open(g.path)
	look("vote", "Vote for a caretaker")
	b.press("Vote for a caretaker").as(people[1]).open(g.path)
	look("caretaker", "Take my seat back")
	b.pass(week)
	b.as(people[0]).open(g.path).click(labelled("to someone new"))
	look("offer", "old links stop working")
	b.press("Offer the seat")
	look("offered", "Pass this link")
	link := b.value("#by-hand-p2")
	b.as(player{}).open(link)
	look("seat-invitation", "Trashed")
	b.pass(5 * week)
	b.as(people[0]).open(g.path)
	look("deserted", "The bots have stopped")
	b.pass(5 * week)
	b.open(g.path)
	look("abandoned", "The game was abandoned")
}

func tourTrashed(b *tab, look look) {
	people := b.players(fiveNames[:4]...)
	g := b.find(setup{game: "trashed", people: people[:1], bots: 1, options: map[string]string{"rounds": "1"}}, offers("wild"))
	b.as(people[0]).open(g.path)
	look("wild", "Tap one of your open slots")
	b.press("Suggest a move")
	look("suggested", "Not played yet")
	b.open(g.playTo(over).path)
	look("over", "Rematch")

	g = b.find(setup{game: "trashed", people: people}, func(g testkit.Game) bool { return g.Step > 20 && offers("steal")(g) })
	g.say(people[0], "Nobody move.")
	g.say(people[1], "Not my seven. Anything but my seven.")
	b.open(g.path)
	look("steal", "Tap the card that you want")
	b.open(g.playTo(theirTurn).path)
	look("waiting", "Waiting for")
	b.open(g.playTo(offers("draw")).path)
	look("draw", "Your turn")
	b.open(b.value("#watch"))
	look("spectator", "Waiting for Ann")
}

// lateGame has the Lord awake, and the first player with something to show for it.
var lateGame = inLords(func(v trashlords.View, me trashlords.Player) bool {
	return v.Lord != 0 && v.Question == nil && v.Actions >= 3 && me.StashSize >= 2 && len(me.Hand) >= 3
})

func tourLords(b *tab, look look) {
	people := b.players(fiveNames...)
	// The fullest first view: many names, much news, a line of chat, and no move but on the board.
	g := b.find(setup{game: "trashlords", people: people}, func(g testkit.Game) bool { return g.Step > 10 && offers("be")(g) })
	g.say(people[1], "Leave me the Duchess.")
	b.as(people[0]).open(g.path)
	look("crusty", "Tap one")
	g = b.deal(setup{game: "trashlords", people: people[:1], bots: 2})
	b.open(g.playTo(inLords(func(v trashlords.View, me trashlords.Player) bool { return len(me.Hand) == 1 && v.Question == nil })).path)
	look("one-card", "To win")
	b.open(g.playTo(over).path)
	look("over", "Rematch")

	g = b.find(setup{game: "trashlords", people: people, options: bothExtraVenues}, lateGame)
	g.say(people[3], "Somebody stop Ann before she gets to the Altar.")
	b.open(g.path)
	look("five-late", "The Lord points at")
	b.open(b.value("#watch"))
	look("spectator", "Waiting for Ann")
}

func tourFights(b *tab, look look) {
	table := setup{game: "trashlords", people: b.players("Ann"), bots: 3, options: map[string]string{"vacant_lot": "on"}}
	b.as(table.people[0]).open(b.find(table, inAFight).path)
	look("under-way", "Fight! Round")
	b.open(b.find(table, inLords(func(v trashlords.View, _ trashlords.Player) bool {
		return v.Fight != nil && v.Fight.Over && v.Fight.Round > 0 && v.Question == nil
	})).path)
	look("over", "The Lord")
	table.deck = deck.Default + "Windfall,scrap,1,1,1,0,drawn,draw 5,,\n"
	b.open(b.find(table, inLords(func(v trashlords.View, me trashlords.Player) bool {
		return len(me.Hand) >= 7 && v.Question == nil
	})).path)
	look("full-hand", "To win")
}

func tourMaps(b *tab, look look) {
	people := b.players("Ann")
	b.as(people[0])
	for _, layout := range []string{"circle", "line", "star"} {
		for _, on := range [][]string{nil, {"vacant_lot"}, {"vacant_lot", "street_corner"}} {
			options := map[string]string{"layout": layout}
			for _, option := range on {
				options[option] = "on"
			}
			b.open(b.find(setup{game: "trashlords", people: people, bots: 4, options: options}, offers("skitch")).path)
			look(fmt.Sprint(layout, 5+len(on)), "Tap a venue")
		}
	}
}
