package e2e

import "testing"

func TestWordsLikeAMoveAreChatAfterTheGame(t *testing.T) {
	t.Parallel()
	o, _, result := afterAGame(t, "bo")
	o.write(result, "gg! lets play trash lords next, you me and a bot", "Your line is in the chat")
	contains(t, o.dump("chat"), "you me and a bot")
}

func TestAnInvitationIsAnsweredInPlainWords(t *testing.T) {
	t.Parallel()
	o, _, result := afterAGame(t, "bo")
	o.write(result, "Shall we have another go?", "The rematch is set up")
	invitation := o.latest("invitation", "bo")
	o.write(invitation, "can we do trash lords with ann and a bot", "start a new game")
	asked := o.write(invitation, "Go on then, but you will have to explain it to me", "Did you mean to join")
	for range 6 {
		o.write(invitation, "help")
	}
	joined := o.write(asked, "Yes I did", "You have joined")
	// Joining counts the answers afresh, as a move does.
	lacks(t, o.write(joined, "help").Text, "last answer")
	o.write(joined, "Everyone calls me Nan.", "Nan")
}

func TestAskingToTakeAMoveBackOffersAnUndo(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	const regret = "Oh no, I did not mean that one. Can I take it back?"
	m = o.write(o.write(m, "bakery"), regret, "Did you mean “undo”?")
	lacks(t, o.write(o.write(m, "dig"), regret, "There is nothing to undo").Text, "Reply yes")
}
