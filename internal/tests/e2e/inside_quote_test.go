package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/tests/testkit"
	"github.com/turnpost/turnpost/notify"
)

const outlookFields = "________________________________\nFrom: Turnpost <play@example.org>\nSent: Monday, January 4, 2027 12:00 PM\nTo: Ann\nSubject: Your turn\n\n"

// inOutlook is a reply with some words above an unmarked quote, and others inside it, over the first numbered move.
func inOutlook(m testkit.Mail, above, inside string) incoming {
	in := replyTo(m, "")
	in.body = above + "\n\n" + outlookFields + strings.Replace(m.Text, "\n1. ", "\n"+inside+"\n1. ", 1)
	return in
}

// A quote is a mail of ours as a mail program gives it back, cut at each place where a line can be typed.
type quote struct {
	pieces []string
	isHTML bool
	// isMarked is false of Outlook's.
	isMarked bool
}

var checksum = regexp.MustCompile(`Ref\. \w+\. Sent`)

// reworded is a mail that a program has changed in quoting it, so that each of its lines has to be weighed.
func reworded(m testkit.Mail) testkit.Mail {
	m.Envelope = new(*m.Envelope)
	m.Text, m.HTML = checksum.ReplaceAllString(m.Text, "Sent"), checksum.ReplaceAllString(m.HTML, "Sent")
	return m
}

func everyQuote(m testkit.Mail) map[string]quote {
	quotes := unmarkedQuotes(m)
	for form, q := range unmarkedQuotes(m) {
		for i, piece := range q.pieces {
			if !q.isHTML {
				q.pieces[i] = "> " + piece
			}
		}
		q.isMarked = true
		quotes["marked "+form] = q
	}
	return quotes
}

func unmarkedQuotes(m testkit.Mail) map[string]quote {
	_, inner, _ := strings.Cut(m.HTML, "</head>")
	text := strings.ReplaceAll(m.Text, "\r", "")
	return map[string]quote{
		"plain":   {pieces: strings.SplitAfter(text, "\n")},
		"wrapped": {pieces: strings.SplitAfter(wrapAt(76, text), "\n")},
		"narrow":  {pieces: strings.SplitAfter(wrapAt(40, text), "\n")},
		"HTML":    {pieces: strings.Split(strings.NewReplacer("</p>", "</p>\f", "</h2>", "</h2>\f", "</div>", "</div>\f", "<br>", "<br>\f", "</table>", "</table>\f").Replace(inner), "\f"), isHTML: true},
	}
}

func wrapAt(width int, text string) string {
	full := regexp.MustCompile(fmt.Sprintf(`(?m)(.{1,%d}|\S+)(?: |$)\n?`, width))
	return full.ReplaceAllString(text, "$1\n")
}

// with is a reply that has a line typed before one of the pieces.
func (q quote) with(m testkit.Mail, typed string, before int) incoming {
	if typed += "\n"; q.isHTML {
		typed = "<p>" + typed + "</p>"
	}
	q.pieces = slices.Insert(slices.Clone(q.pieces), before, typed)
	return q.under(m, "")
}

// under is a reply that has some words on top of the quote.
func (q quote) under(m testkit.Mail, typed string) incoming {
	in, top := replyTo(m, ""), typed+"\n\n"+outlookFields
	if q.isMarked {
		top = typed + "\n\nOn Mon, 4 Jan 2027 at 12:00, Turnpost wrote:\n"
	}
	if q.isHTML {
		in.contentType, top = "text/html", strings.NewReplacer("<", "&lt;", "\n", "<br>").Replace(top)
	}
	if q.isHTML && q.isMarked {
		top += "<blockquote>"
	}
	in.body = top + strings.Join(q.pieces, "")
	return in
}

func TestAMoveTypedInsideAnUnmarkedQuote(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ above, inside, played, told string }{
		{"", "draw", "draw", ""},
		{"", "Draw.", "draw", ""},
		{"", "1", "draw", ""},
		{"", "pick one up from the deck", "draw", ""},
		{"See below.\n\nAnn", "[Ann] Draw a card", "draw", ""},
		{"Varoitus: viesti tuli muualta\n_____\ndraw", "", "draw", ""},
		{"", "I'll draw, thanks", "", "Did you mean “Draw a card”?"},
		{"", "draw one, and had no luck.", "", "Did you mean “Draw a card”?"},
		{"", "leave", "", "Not done: “leave”"},
		{"", "say hello", "", "Not done: “say hello”"},
		{"", "draw\ntake", "", "Not done: “draw”, “take”"},
		{"status", "draw", "", "Not done: “draw”"},
		{"", "1 please, love Gran", "draw", ""},
		{"", "this one please", "", "“this one please”"},
		{"", "draw\nno wait, not yet", "", "Did you mean “Draw a card”?"},
		{"", "draw\nSorry, ignore that", "", "Did you mean “Draw a card”?"},
		{"", "I do not want to\ndraw", "", "Did you mean “Draw a card”?"},
		{"", "draw\nonly if Bo has no 7", "", "Did you mean “Draw a card”?"},
		{"Don't play anything yet, I am still thinking", "1", "", "Did you mean “Draw a card”?"},
		{"draw", "no wait, 2", "", "Not done: “no wait, 2”"},
		{"draw", "Actually take it.", "", "Not done: “Actually take it.”"},
		{"draw", "Sorry, I meant 2.", "", "Did you mean “Draw a card”?"},
		{"draw", "2 instead please", "", "Did you mean “Draw a card”?"},
		{"draw", "Better not, too risky", "", "Did you mean “Draw a card”?"},
		{"draw", "no wait", "", "Not done: “no wait”"},
		{"draw", "Don't play that, I changed my mind", "", "Did you mean “Draw a card”?"},
		{"", "draw\nHave a nice day\nand a good week\nChanged my mind dear, hold on.", "", "Did you mean “Draw a card”?"},
		{"draw", "Oh dear, I had better have the other one instead.", "", "Did you mean “Draw a card”?"},
		{"", "No wait", "", "Not done: “No wait”"},
		{"", "What does the Wild do?", "", "Wild: "},
		{"", "what should I do?", "", "Not done: “what should I do?”"},
	} {
		t.Run(c.inside, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			d := o.duel()
			log := o.dump("events")
			answer := o.exchange(inOutlook(d.first, c.above, c.inside))
			contains(t, answer.Text, c.told)
			lacks(t, answer.Text, "no new text")
			if o.expectPlayed(d.ann, d.id, c.played); c.played == "" && o.dump("events") != log {
				t.Error("a command was run from the quote")
			}
			if strings.Contains(answer.Text, "Reply yes") {
				quoted := unmarkedQuotes(answer)["plain"]
				question := slices.IndexFunc(quoted.pieces, func(piece string) bool { return strings.Contains(piece, "Reply yes") })
				o.exchange(quoted.with(answer, "Yes", question+1))
				o.expectPlayed(d.ann, d.id, "draw")
			}
		})
	}
}

func TestAMoveIsFoundUnderAnyLineOfTheQuote(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	for _, form := range []string{"plain", "wrapped", "HTML"} {
		quoted := unmarkedQuotes(m)[form]
		for at := range quoted.pieces {
			above, below := strings.Join(quoted.pieces[:at], ""), strings.Join(quoted.pieces[at:], "")
			if !strings.Contains(above, "[Turnpost]") || !strings.Contains(below, "Sent by Turnpost") {
				continue
			}
			for _, typed := range []string{"B", "2", "go to the bakery", "Go to the bakery."} {
				read, err := mailread.Read(quoted.with(m, typed, at).raw(), notify.Marks)
				if o.must(err); !slices.ContainsFunc(read.Misplaced, func(line mailread.Misplaced) bool { return line.Text == typed }) {
					t.Errorf("%s: %q is missed under %q", form, typed, above[max(0, len(above)-100):])
				}
			}
		}
	}
}

func TestWordsForAMoveTypedUnderItsRisk(t *testing.T) {
	t.Parallel()
	for typed, told := range map[string]string{
		"B": "What you played", "b please": "What you played", "go to the bakery": "What you played",
		"Go to the bakery.": "Did you mean “Skitch to the Bakery”", "go to the altar": "2 steps from", "Look for smokes": "What you played",
	} {
		for _, form := range []string{"plain", "HTML"} {
			t.Run(typed+" in "+form, func(t *testing.T) {
				t.Parallel()
				o, _, m := atSquat(t)
				quoted := unmarkedQuotes(m)[form]
				risk := slices.IndexFunc(quoted.pieces, func(piece string) bool { return strings.Contains(piece, "Risk: ") })
				contains(t, o.exchange(quoted.with(m, typed, risk+1)).Text, told)
			})
		}
	}
}

func TestALetterTypedRightUnderAQuotedLink(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ above, inside, told string }{
		{"", "B", "What you played"}, {"", "Go to the bakery", "What you played"}, {"C", "B", "Did you mean"},
	} {
		t.Run(c.above+c.inside, func(t *testing.T) {
			t.Parallel()
			o, _, m := atSquat(t)
			quoted := "> " + strings.ReplaceAll(strings.ReplaceAll(m.Text, "\r", ""), "\n", "\n> ")
			in := replyTo(m, "")
			in.body = c.above + "\n\nOn Mon, 4 Jan 2027 at 12:00, Turnpost wrote:\n" + regexp.MustCompile(`purpose=B.*\n`).ReplaceAllString(quoted, "${0}"+c.inside+"\n")
			contains(t, o.exchange(in).Text, c.told)
		})
	}
}

// Whatever a mail holds, and whatever the players are called, none of its own lines may pass for a move typed into it.
func TestNoLineOfOurOwnPassesForAMove(t *testing.T) {
	t.Parallel()
	for _, table := range []struct{ game, second, third string }{
		{"trashed", "bo", "cy"}, {"trashed", "end", "draw"}, {"trashlords", "bo", "cy"}, {"trashlords", "end", "dig"},
	} {
		t.Run(table.game+" with "+table.third, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			clients := map[string]testkit.Client{}
			for _, name := range []string{"ann", table.second, table.third} {
				clients[name+"@example.org"] = o.player(name)
			}
			second, third := table.second+"@example.org", table.third+"@example.org"
			id := clients["ann@example.org"].Create(fmt.Sprintf(`{"game":%q,"players":[{"email":%q},{"email":%q}]}`, table.game, second, third)).ID
			clients[second].Join(id)
			clients[third].Join(id)
			o.besides = o.mail()
			moves := 0
			for ; len(o.besides) > 0 && moves < 40; o.besides = o.besides[1:] {
				for m := o.besides[0]; len(m.MoveLinks()) > 0 && moves < 40; moves++ {
					m = o.playOverOwnLines(m, clients[m.To].Hint(id), moves)
				}
			}
			if moves < 20 {
				t.Errorf("only %d mails were tried", moves)
			}
		})
	}
}

var linkRunsOn = regexp.MustCompile(`://\S*(?: |\r?\n)\S.*`)

// playOverOwnLines answers a mail with its quote alone, in every form, and then with a move on top of one.
func (o *office) playOverOwnLines(m testkit.Mail, move string, count int) testkit.Mail {
	o.Helper()
	if count%10 == 5 {
		m = o.write(m, "help\nrules\norders\nhint")
	}
	if runOn := linkRunsOn.FindString(m.Text); runOn != "" {
		o.Errorf("a link does not end its paragraph, so %q would pass for typed", runOn)
	}
	for form, quoted := range everyQuote(m) {
		read, err := mailread.Read(quoted.under(m, move).raw(), notify.Marks)
		if o.must(err); read.Typed != move || len(read.Endings) > 0 {
			o.Errorf("%s: an untouched quote was searched, under %q: %v", form, read.Typed, read.Endings)
		}
	}
	quotes := everyQuote(reworded(m))
	for form, quoted := range quotes {
		if answer := o.exchange(quoted.under(m, "")); !strings.Contains(answer.Text, "found no new text") {
			o.Errorf("%s: %.200q", form, answer.Text)
		}
	}
	quoted := quotes[slices.Sorted(maps.Keys(quotes))[count%len(quotes)]]
	answer := o.exchange(quoted.under(m, move))
	contains(o.T, answer.Text, "What you played")
	lacks(o.T, answer.Text, "Not done")
	return answer
}

// Answers have more kinds of sentence than a turn mail, and some sound like second thoughts.
func TestNoLineOfAnAnswerHoldsUpTheNextMove(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		"", "no wait", "dig if it is safe", "go to the altar", "bakery or clinic", "hint", "undo", "leave", "pause", "orders", "games", "card Decoy Sandwich",
		"what does B do?", "plan dig", "I am away next week", "Tell Bo he is cheeky", "say no wait, actually B. dig” end", "wibble. wobble", "go to the bakery, no wait",
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			o, _, m := atSquat(t)
			m = o.write(m, typed)
			for form, quoted := range everyQuote(reworded(m)) {
				if answer := o.exchange(quoted.under(m, "hint")); strings.Contains(answer.Text, "Not done") {
					t.Errorf("%s: %.200q", form, answer.Text)
				}
			}
		})
	}
}

func TestTheAnswerToALateReplyHoldsUpNoMove(t *testing.T) {
	t.Parallel()
	for _, form := range []string{"plain", "wrapped", "HTML", "marked wrapped"} {
		o, _, m := atSquat(t)
		o.write(m, "go to the bakery")
		o.write(o.write(m, "status"), "undo")
		late := o.write(m, "B")
		contains(t, o.exchange(everyQuote(reworded(late))[form].under(late, "go to the clinic")).Text, "What you played")
	}
}
