package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// inOrder fails unless each phrase comes after the one before.
func inOrder(t *testing.T, text string, phrases ...string) {
	t.Helper()
	rest := text
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("%q is missing or out of place in:\n%s", phrase, text)
		}
	}
}

func chat(c testkit.Client, id, text string) {
	c.T.Helper()
	testkit.Must[struct{}](c, http.MethodPost, "/games/"+id+"/chat", `{"text":`+asJSON(text)+`}`)
}

func TestATurnMailLeadsWithWhatHappenedToItsReader(t *testing.T) {
	t.Parallel()
	o := newOffice(t, loaded{bakery: []string{"Booze", "Snax"}}.install)
	g := o.gang()
	const howTo = "just reply with a letter"
	contains(t, o.expectMail("turn ann")[0].Text, howTo, "Bakery: best for snax and booze", "Discount Clinic: best for dope")
	play(g.ann, g.id, "be dave, skitch bakery, dig, dig, skitch squat, end")
	play(g.bo, g.id, "be sue, end")
	g.bo.Orders(g.id, `{"ask_attacked":"off","back_out":"5"}`)
	play(g.cy, g.id, "be lint, skitch bakery, skitch bowling, end")
	play(g.ann, g.id, "trash booze p2, fight until 0, stash snax, end")
	m := o.expectMail("turn bo")[0]
	for _, part := range []string{m.Text, m.HTML} {
		inOrder(t, part, "Ann picked a fight with you.", "You are at", "A. ", "B. ",
			"Cy went to the Bowling Alley.", "Ann attacked you and stashed 1 thing.", "1. ", "2. ", "3. ", "4. ")
		lacks(t, part, howTo)
	}
	if !regexp.MustCompile(`(?m)^A\. .+\r?\nRisk: .+\r?\nhttp.+\?purpose=A\r?$`).MatchString(m.Text) {
		t.Errorf("A should start a line, with its risk and its link below:\n%s", m.Text)
	}
}

func TestSubjectsTellTwoGamesWithTheSamePeopleApart(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	first, second := w.duel().first.GetHeader("Subject"), w.duel().first.GetHeader("Subject")
	if first == second {
		t.Errorf("both are %q", first)
	}
}

// finishedDuel is a game of one round, played out. It returns Ann's result mail.
func (w *world) finishedDuel() (duel, testkit.Mail) {
	w.Helper()
	d := duel{ann: w.player("ann"), bo: w.player("bo")}
	d.id = d.ann.Create(`{"game":"trashed","options":{"rounds":"1"},"players":[{"email":"bo@example.org"}]}`).ID
	for g := d.bo.Join(d.id); g.Status != "finished"; g = d.bo.PlayOn(d.id) {
		d.ann.PlayOn(d.id)
	}
	return d, w.expectMail("result ann", "result bo")[0]
}

func TestTheResultHasTheKeyMomentsAndTheTally(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var wins [2]int
	for played := range 3 {
		d, result := w.finishedDuel()
		wins[d.ann.Game(d.id).Winners[0]-1]++
		inOrder(t, result.Text, "Key moments", "filled every slot and won the game", fmt.Sprintf("You %d, Bo %d, in %d game", wins[0], wins[1], played+1))
	}
}

func TestGoodGameArrivesAtOnceAndTheRestTogether(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d, _ := w.finishedDuel()
	chat(d.ann, d.id, "Good game!")
	contains(t, w.expectMail("news bo")[0].Text, "Ann: “Good game!”")
	for i := range 18 {
		chat(d.ann, d.id, fmt.Sprint("Afterthought ", i, "."))
		w.pass(time.Minute)
		w.expectMail()
	}
	w.pass(12 * time.Minute)
	rest := w.expectMail("news bo")[0].Text
	contains(t, rest, "Afterthought 0.", "Afterthought 17.")
	lacks(t, rest, "Good game")
	w.pass(time.Hour)
	w.expectMail()
}

func TestChatRidesWithTheNextMailOrElseGetsItsOwn(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	chat(d.bo, d.id, "Take your time")
	chat(d.ann, d.id, "Here goes")
	contains(t, o.write(d.first, "draw").Text, "Bo: “Take your time”")
	contains(t, o.latest("turn", "bo").Text, "Ann: “Here goes”")
	o.pass(time.Hour)
	o.expectMail()

	chat(d.ann, d.id, "Still there?")
	o.expectMail()
	o.pass(30 * time.Minute)
	m := o.expectMail("news bo")[0]
	inOrder(t, m.Text, "Ann wrote", "Still there?", "A. ")
	o.write(m, "draw", "What you played")
}

// Against bots, the answer to a reply is the only turn mail that there is.
func TestAnAnswerLeadsWithATheftThatFollowedTheMove(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	ann := o.player("ann")
	id := ann.Create(`{"game":"trashed","players":[{"bot":"normal"},{"bot":"normal"}]}`).ID
	for m := o.mailAfterPutOff(); len(m.MoveLinks()) > 0; {
		if m = o.write(m, ann.Hint(id)); strings.Contains(m.Text, "stole your") {
			inOrder(t, m.Text, "and left Trash in its place.", "What you played")
			return
		}
	}
	t.Error("Ann was never robbed")
}
