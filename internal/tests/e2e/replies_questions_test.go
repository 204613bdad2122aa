package e2e

import (
	"strings"
	"testing"
)

func TestAQuestionByMailIsAnsweredOrSaidNotToBe(t *testing.T) {
	o, _, m := atSquat(t)
	for _, typed := range []string{"Is it my go?", "whos winning"} {
		if m = o.write(m, typed, "Your turn"); strings.Contains(m.Text, "nothing was played") {
			t.Errorf("%q was not understood:\n%s", typed, m.Text)
		}
	}
	m = o.write(m, "I do not understand what I am meant to do, dear.", "Hint: ")
	m = o.write(m, "Do I have to pay anything?", "has no answer to “Do I have to pay anything?”")
	m = o.write(m, "nvm undo", "the words around it could mean something else")
	o.write(m, "I will go to the bakery. Are you coming on Sunday?", "to the Bakery", "The others have not seen “Are you coming on Sunday?”")
}

func TestALateYesIsQuotedAsItWasTyped(t *testing.T) {
	o, _, m := atSquat(t)
	asking := o.write(m, "the bakery?", "Did you mean")
	o.write(asking, "skitch clinic", "Discount Clinic")
	o.write(asking, "Yes please", "Not played: “Yes please”", "earlier decision")
}

func TestTwoWholeTurnsInOneReplyAreAskedAbout(t *testing.T) {
	o, _, m := atSquat(t)
	o.write(m, "A\nB", "“A” was not played. Did you mean", "reply “B”")
}

func TestAReplyIsToldWhatDidNothingWhereItStood(t *testing.T) {
	o, _, m := atSquat(t)
	m = o.write(m, "say Happy new year!\nHope the kids are well.\nSee you Sunday.", "have not seen “Hope the kids are well.”, “See you Sunday.”")
	o.write(m, "go to the bakery\nThanks!\naway 5 days", "to the Bakery", "Not done: “away 5 days”")
}
