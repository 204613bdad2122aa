package e2e

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// addedTo is a mail with some words after the first match of a pattern.
func addedTo(t *testing.T, m testkit.Mail, end, words string) testkit.Mail {
	t.Helper()
	add := func(text, words string) string {
		at := regexp.MustCompile(end).FindStringIndex(text)
		if at == nil {
			t.Fatalf("the mail has no %s", end)
		}
		return text[:at[1]] + " " + words + text[at[1]:]
	}
	m.Envelope = new(*m.Envelope)
	m.Text, m.HTML = add(m.Text, words), add(m.HTML, html.EscapeString(words))
	return m
}

func TestWordsAddedToAQuotedLine(t *testing.T) {
	t.Parallel()
	const turnB, riskOfA, clinic, hand = `B\. Look for smokes:[^.]*\.`, `Risk: [^.]*\.`, `\d\. Skitch to the Discount Clinic(?:</b>)?(?:[^\n.]*?\))?`, `0 of 4 stashed`
	for _, c := range []struct{ above, end, words, told string }{
		{"", turnB, "<-- this one", "Did you mean “B."},
		{"", turnB, "Yes please.", "Did you mean “B."},
		{"", riskOfA, "yes", "Did you mean “A."},
		{"", riskOfA, "B", "Did you mean “B."},
		{"", clinic, "this one please", "Did you mean “Skitch to the Discount Clinic”"},
		{"", clinic, "X", "Did you mean “Skitch to the Discount Clinic”"},
		{"", `A turn has 48 hours\.`, "go to the bakery", "Did you mean “Skitch to the Bakery”"},
		{"A", `one move at a time:?`, "Sorry, I meant 2", "Did you mean “A."},
		{"", turnB, "what does B do?", "Your turn\r\n\r\nB. Look for smokes"},
		{"", turnB, "not this one", "Not done: “not this one”"},
		{"A", turnB, "actually B", "Not done: “actually B”"},
		{"A", turnB, "Actually B.", "Not done: “Actually B.”"},
		{"A", turnB, "<-- this one", "Did you mean “A."},
		{"A", riskOfA, "Too risky. Thanks.", "Did you mean “A."},
		{"A", clinic, "me!", "Did you mean “A."},
		{"A", riskOfA, "Ooh I need dope, so C instead.", "Did you mean “A."},
		{"A", clinic, "No wait, this one", "Did you mean “A."},
		{"A", hand, "hang on, don't play yet", "Did you mean “A."},
	} {
		t.Run(c.above+" "+c.words, func(t *testing.T) {
			t.Parallel()
			o, _, m := atSquat(t)
			for _, form := range []string{"plain", "wrapped", "HTML", "marked plain", "marked wrapped", "marked HTML"} {
				answer := o.exchange(everyQuote(addedTo(t, m, c.end, c.words))[form].under(m, c.above))
				if !strings.Contains(answer.Text, c.told) || strings.Contains(answer.Text, "no new text") {
					t.Errorf("%s: %.300q", form, answer.Text)
				}
			}
		})
	}
}

func TestARemarkAddedToAQuotedLineHoldsNothingUp(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	contains(t, o.exchange(everyQuote(addedTo(t, m, `Risk: [^.]*\.`, "ha ha"))["marked plain"].under(m, "A")).Text, "What you played")
}

// Gmail and Apple Mail mark a line that is typed into the quote as if it were ours.
func TestALineTypedIntoAnyQuote(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ above, typed, told string }{
		{"", "<-- this one", "Did you mean “B."},
		{"A", "this one please", "Did you mean “A."},
		{"A", "Sorry love, I have changed my mind, and I would like to go to the clinic instead please", "Did you mean “A."},
		{"A", "B", "Did you mean “A."},
		{"A", "Go to the clinic", "Did you mean “A."},
		{"A", "What does B do?", "Not done: “What does B do?”"},
		{"See below", "Clinic please", "Did you mean “Skitch to the Discount Clinic”"},
	} {
		for _, form := range []string{"plain", "marked plain", "marked wrapped"} {
			t.Run(c.above+" "+c.typed+" in "+form, func(t *testing.T) {
				t.Parallel()
				o, _, m := atSquat(t)
				m.Envelope = new(*m.Envelope)
				m.Text = regexp.MustCompile(`purpose=B\S*`).ReplaceAllString(m.Text, "${0}\n"+c.typed)
				contains(t, o.exchange(everyQuote(m)[form].under(m, c.above)).Text, c.told)
			})
		}
	}
}

func TestANameTypedInsideAnUnmarkedQuote(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"Sue", "Mildew Sue please"} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t, loaded{}.install)
			o.gang()
			m := o.expectMail("turn ann")[0]
			contains(t, o.exchange(inOutlook(m, "", typed)).Text, "Did you mean “Be Mildew Sue”")
			contains(t, o.exchange(unmarkedQuotes(addedTo(t, m, `in smell\.`, typed))["plain"].under(m, "")).Text, "Did you mean “Be Mildew Sue”")
		})
	}
}
