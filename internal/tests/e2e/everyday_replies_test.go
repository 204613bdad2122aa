package e2e

import (
	"strings"
	"testing"
)

func TestAMoveThatIsNotAllowedGetsItsReason(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	m = o.write(m, "dig", "The Squat has no dumpster")
	m = o.write(m, "stash my snacks", "You have no snax in your hand")
	m = o.write(m, "summon the lord", "Your stash still lacks")
	m = o.write(m, "bakery, then bowling, then go home", "“go home” is not a legal move now", "The Squat is 2 steps from the Bowling Alley: go to the Bakery first.")
	o.expectPlayed(g.ann, g.id, "skitch bakery, skitch bowling")
	lacks(t, o.write(m, "flurb", "was not understood").Text, "legal move")
}

func TestWordsForAnotherPlayerGoInTheChatAfterAYes(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	const words = "Tell Bo he is a cheeky monkey, and to take the 7"
	asked := o.write(d.first, words+".", "everyone at the table reads it", "Reply yes")
	lacks(t, o.write(asked, "no", "nothing was done").Text, "cheeky")
	contains(t, o.write(asked, "Yes please", "Your line is in the chat").Text, "Ann: “"+words+"”")
	o.expectPlayed(d.ann, d.id, "")
}

func TestAMoveBesideWordsForAnotherPlayerIsPlayed(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	asked := o.write(d.first, "Please tell Bo I miss him. I'll draw.", "What you played", "everyone at the table reads it")
	o.expectPlayed(d.ann, d.id, "draw")
	o.write(asked, "yes", "Your line is in the chat")
}

func TestALateReplyIsQuotedWhole(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	o.write(m, "end")
	o.write(m, "bakery n dig twice", "Not played: “bakery n dig twice”")
}

func TestANameBesideAYesIsTheNameToJoinBy(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.player("ann").Create(`{"game":"trashed","options":{"rounds":"1"},"players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`)
	invitations := o.expectMail("invitation bo", "invitation cy")
	lacks(t, o.write(invitations[0], "I would love to. Call me Gran", "You have joined as Gran").Text, "Not done yet", "digest")

	asked := o.write(invitations[1], "Count me in. My time zone is London.", "Reply yes")
	inOrder(t, asked.Text, "You have joined", "Not done yet")
	lacks(t, strings.ToLower(asked.Text), "digest")
	o.write(asked, "yes", "Your time zone is now Europe/London")
}

func TestNothingIsPlayedAfterAStepThatWasNotUnderstood(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	m = o.write(m, "Bakery. I'll nip next door for a bun. Then dig.", "“I'll nip next door for a bun” was not understood", "Not played: “dig”")
	lacks(t, m.Text, "Did you mean")
	o.write(m, "dig at the church", "Did you mean “Dig” at the Bakery? Reply yes.")
	o.expectPlayed(g.ann, g.id, "skitch bakery")
}

func TestAQuestionOutlastsAReplyThatDoesNotAnswerIt(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	m = o.write(m, "perhaps the clinic", "Did you mean")
	m = o.write(m, "flurb", "was not understood", "The question is still open. Did you mean “Skitch to the Discount Clinic”? Reply yes.")
	m = o.write(m, "Yes, we had a lovely Christmas", "The question is still open.")
	lacks(t, m.Text, "skitch clinic")
	o.write(m, "Yes, that's the one, you clever thing.", "What you played")
	o.expectPlayed(g.ann, g.id, "skitch clinic")
}

func TestWhatAReplyLeftUndoneIsSaid(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	m = o.write(m, "bakery or clinic", "Nothing was played, because your words left the choice open", "Hint: ")
	o.write(m, "I'm away at Doreen's until Monday, by the way. Bakery please.", "“I'm away at Doreen's until Monday” did not stop your clock", "What you played")
	lacks(t, o.write(m, "a", "earlier decision").Text, "not understood")
	lacks(t, o.write(m, "oh dear no meant altar. undo", "Nothing was undone").Text, "Reply yes")
	o.expectPlayed(g.ann, g.id, "skitch bakery")
}

func TestAMoveUnderAConditionIsNamedBesideThoseThatWerePlayed(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	o.write(m, "Go to the bakery. If I get snax, come home", "What you played", "Not played: “come home”")
}
