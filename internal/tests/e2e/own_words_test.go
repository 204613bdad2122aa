package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/templates/board"
)

var (
	advisedTurn = regexp.MustCompile(`(?m)^A\. ([^:]+):`)
	hinted      = regexp.MustCompile(`Hint: “([^”]+)”, because \w`)
	// sentences put a move's label as a person might.
	sentences = [][2]string{
		{`^Draw a card`, "I'll have a new card from the deck, please."},
		{`^Take the (.+)`, "Oh good. I'll pick up that $1, thank you!"},
		{`^Put the Wild in slot (\d+)`, "Could you pop it in space $1 for me?"},
		{`^Steal (\w+)'s (\d+).*`, "Sorry $1, but I'm pinching your $2."},
		{`^Be (.+)`, "I would like to play as $1."},
		{`^Skitch to (.+)`, "Let's head over to $1."},
		{`^Dig.*`, "I think I'll have a rummage in the dumpster."},
		{`^Stash (.+)`, "Please put my $1 in the stash."},
		{`^Sacrifice (.+)`, "I'll offer up the $1."},
		{`^Panhandle.*`, "I'm going to beg for a bit of change."},
		{`^Play (.+)`, "Time to use my $1!"},
		{`^End your turn`, "That's all for this turn, thanks."},
		{`^Summon.*`, "At last! I summon the Trash Lord."},
		{`^(.+)`, "My choice is: $1."},
	}
)

func inASentence(label string) string {
	i := slices.IndexFunc(sentences, func(s [2]string) bool { return regexp.MustCompile(s[0]).MatchString(label) })
	return regexp.MustCompile(sentences[i][0]).ReplaceAllString(label, sentences[i][1])
}

// The players see nothing but their mail. By turns they take the advised turn by
// its letter or its purpose, or ask what to do and say that in their own words.
func TestAWholeGameInOrdinarySentences(t *testing.T) {
	t.Parallel()
	for game, options := range map[string]string{"trashed": `{"rounds":"1"}`, "trashlords": `{}`} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			o.player("bo")
			o.player("cy")
			ann := o.player("ann")
			id := ann.Create(`{"game":"` + game + `","options":` + options + `,"players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
			var results []testkit.Mail
			written := 0
			for o.besides = o.mail(); len(o.besides) > 0; {
				m := o.besides[0]
				switch o.besides = o.besides[1:]; m.Kind() {
				case "invitation":
					m = o.write(m, "What a nice idea. I'd love to play!", "You have joined")
				case "result":
					results = append(results, m)
				}
				for ; len(m.MoveLinks()) > 0; written++ {
					m = o.playInWords(m, written)
				}
			}
			if len(results) != 3 || ann.Game(id).Status != "finished" {
				t.Fatalf("%d results after %d replies", len(results), written)
			}
			o.write(results[0], "Good game, everyone!\n\nLove,\nGran", "Your line is in the chat", "To play again, reply “rematch”.")
			contains(t, o.dump("chat"), "Good game, everyone!")
			lacks(t, o.dump("chat"), "Gran")
			t.Log(written, "replies played")
			o.audit()
		})
	}
}

func (o *office) playInWords(m testkit.Mail, written int) testkit.Mail {
	o.Helper()
	typed := "I'll go with A, please."
	switch written % 4 {
	case 1:
		typed = "Let's " + strings.ToLower(advisedTurn.FindStringSubmatch(m.Text)[1]) + "."
	case 2, 3:
		m = o.write(m, "I'm not sure. What should I do?", "Hint: ")
		typed = inASentence(hinted.FindStringSubmatch(m.Text)[1])
	}
	m = o.write(m, "Hello all,\n\n"+typed+"\n\nBest wishes,\nGran")
	if lower := strings.ToLower(m.Text); !strings.Contains(m.Text, "What you played") || strings.Contains(lower, "not played") {
		o.Fatalf("%q was answered:\n%s", typed, m.Text)
	}
	return m
}

func TestYesConfirmsWhatItsOwnMailProposed(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	bakery := o.write(m, "Maybe the Bakery and then dig", "Did you mean “Skitch to the Bakery”, then “dig”? Reply yes.")
	clinic := o.write(m, "perhaps the clinic", "Did you mean “Skitch to the Discount Clinic”? Reply yes.")
	o.write(m, "yes", "nothing was played")
	o.write(clinic, "No thanks", "Then nothing was done")
	o.expectPlayed(g.ann, g.id, "")

	o.restart()
	o.write(bakery, "Yes please!", "What you played")
	o.write(clinic, "yes", "earlier decision")
	o.write(bakery, "yes", "earlier decision")
	o.expectPlayed(g.ann, g.id, "skitch bakery, dig")
}

func TestSeveralReadingsAreListedByTheirNumbers(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	number, label := printedMove(m, "skitch clinic")
	asked := o.write(m, "I'd like to skitch", "could mean any of", "“"+number+". "+label+"”")
	lacks(t, asked.Text, ". End your turn”")
	o.write(asked, number)
	o.expectPlayed(g.ann, g.id, "skitch clinic")
}

func TestLeavingNeedsAYesToThatVeryQuestion(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	asked := o.write(m, "I want to leave the game", "You have not left yet")
	o.write(m, "yes", "nothing was played")
	o.write(asked, "ok", "You have not left yet")
	o.write(asked, "Yes. No, wait.", "nothing was done")
	if g.bo.Game(g.id).Players[0].Bot {
		t.Fatal("the seat is lost")
	}
	o.write(asked, "Yes, I'm sure.", "You have left the game")
}

func TestQuestionsGetTheirAnswersAndPlayNothing(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	before := o.dump("events")
	o.write(m, "What does Decoy Sandwich do?", "Decoy Sandwich: Skip your tithe; the Lord still rotates. It is played when you owe a tithe.")
	o.write(m, "card possum", "Play Possum: ")
	o.write(m, "card Excalibur", "no card called “Excalibur”")
	o.write(m, "hint", "Hint: “Skitch to the ", "because you still need snax")
	if o.dump("events") != before {
		t.Error("a question changed the game")
	}
}

func TestEachGamesExamplePlanPlaysOnAFirstTurn(t *testing.T) {
	t.Parallel()
	for _, game := range catalog.All() {
		t.Run(game.Info().ID, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, stocked.install)
			clients := []testkit.Client{w.player("ann"), w.player("bo"), w.player("cy")}
			id := clients[0].Create(`{"game":"` + game.Info().ID + `","players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
			clients[1].Join(id)
			clients[2].Join(id)
			first := clients[0].Game(id).WaitingOn[0]
			next := clients[first%3]
			plan(next, id, board.Of(game).Board.ExamplePlan(), 200)
			clients[first-1].PlayOn(id)

			ran := w.dump("events")
			contains(t, ran, "plan_ran")
			lacks(t, ran, `"stop":`)
		})
	}
}

func TestAPlanStoresNoWordOfAName(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stocked.install)
	g, _ := w.secondRound()
	testkit.Must[struct{}](g.ann, "PUT", "/me", `{"name":"Ann Quillfeather","time_zone":"UTC"}`)
	testkit.Must[struct{}](g.cy, "PUT", "/me", `{"name":"Cy Quillfeather","time_zone":"UTC"}`)
	plan(g.bo, g.id, "fight Quillfeather, then rob Cy Quillfeather's stash", 200)
	plan(g.bo, g.id, "trash booze Edna", 422)
	contains(t, w.dump("events"), "rob p3")
	lacks(t, strings.ToLower(w.dump("events")), "quillfeather", "edna")
}

func TestAnUnsureAnswerToAnInvitationIsConfirmed(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.player("ann").Create(`{"game":"trashed","players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`)
	invitations := o.expectMail("invitation bo", "invitation cy")
	o.write(o.write(invitations[0], "Count Grandma in!", "Did you mean to join"), "yes", "You have joined")
	o.write(o.write(invitations[1], "I'd love to, but I am in Spain", "turn the invitation down?"), "yes", "You have declined")
}
