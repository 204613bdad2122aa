package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// The players take the bot's advice, and write it by turns as a number, a move and a label.
func TestAWholeGameByReplyAlone(t *testing.T) {
	t.Parallel()
	for game, options := range map[string]string{"trashed": `{"rounds":"1"}`, "trashlords": `{}`} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			clients := map[string]testkit.Client{"ann@example.org": o.player("ann"), "bo@example.org": o.player("bo"), "cy@example.org": o.player("cy")}
			ann := clients["ann@example.org"]
			id := ann.Create(`{"game":"` + game + `","options":` + options + `,"players":[{"email":"bo@example.org"},{"email":"cy@example.org"}]}`).ID
			o.besides = o.mail()
			results, written := 0, 0
			for len(o.besides) > 0 {
				m := o.besides[0]
				switch o.besides = o.besides[1:]; m.Kind() {
				case "invitation":
					m = o.write(m, "Join", "You have joined")
				case "result":
					results++
				}
				for ; len(m.MoveLinks()) > 0; written++ {
					move := clients[m.To].Hint(id)
					number, label := printedMove(m, move)
					typed := []string{number, move, label + "."}[written%3]
					if m = o.write(m, typed); !strings.Contains(m.Text, "What you played") || strings.Contains(strings.ToLower(m.Text), "not played") {
						t.Fatalf("%q for %q was answered:\n%s", typed, move, m.Text)
					}
				}
			}
			byMail := len(slices.DeleteFunc(ann.History(id), func(s testkit.Step) bool { return s.Source != "mail" }))
			if results != 3 || byMail != written || ann.Game(id).Status != "finished" {
				t.Errorf("%d results, and %d moves from %d replies", results, byMail, written)
			}
			t.Log(written, "replies")
			o.audit()
		})
	}
}

func TestWhatAReplyPlays(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ typed, played, told string }{
		{"  “SKITCH to the   Bakery!” ", "skitch bakery", "What you played"},
		{"sk bak", "skitch bakery", "Dig"},
		{"Hi all,\n\nskitch bakery, dig\ndig\n\nThanks,\nAnn\n2, High Street\nSent from my phone", "skitch bakery, dig, dig", "Snax"},
		{"skitch bakery then dig", "skitch bakery, dig", "Booze"},
		{"skitch bakery, summon, dig", "skitch bakery", "Not played: “dig”. Moves stop at the first that fails."},
		{"skitch bakery\ndgi\nend", "skitch bakery, dig, end", "What you played"},
		{"skitch bakery\nflurb\nend", "skitch bakery", "Not played: “end”. Moves stop at the first that is not understood."},
		{"skitch bakery, end, dig", "skitch bakery, end", "Not played: “dig”. Your turn had ended"},
		{"skitch", "", "could mean any of"},
		{"dig if it is safe", "", "has a condition"},
		{"If it is safe,\ndig", "", "“If it is safe, dig” has a condition"},
		{"if it is safe\ndig", "", "has a condition"},
		{"Should I\ndig", "", ""},
		{"dig\nno wait, not yet", "", "seemed to take it back"},
		{"What does B do?", "", "The risk: "},
		{"do not skitch to the Bakery", "", "nothing was played"},
		{"don't end", "", "nothing was played"},
		{"99", "", "“99” is not a legal move now"},
		{"What a lovely day", "", "“What a lovely day” was not understood"},
	} {
		t.Run(c.typed, func(t *testing.T) {
			t.Parallel()
			o, g, m := atSquat(t)
			got := o.write(m, c.typed, c.told)
			o.expectPlayed(g.ann, g.id, c.played)
			if prompt := g.ann.Game(g.id).Prompt; prompt != nil && len(got.MoveLinks()) != len(prompt.Moves) {
				t.Errorf("the answer does not list the legal moves:\n%s", got.Text)
			}
		})
	}
}

func TestANumberMeansTheMoveThatWasPrinted(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	bakery, _ := printedMove(m, "skitch bakery")
	end, _ := printedMove(m, "end")
	m = o.write(m, bakery+", dig, "+bakery+", "+end, "(Skitch to the Bakery)” is not a legal move now")
	o.expectPlayed(g.ann, g.id, "skitch bakery, dig")
	dig, _ := printedMove(m, "dig")
	end, _ = printedMove(m, "end")
	o.write(m, dig+"\n"+end)
	o.expectPlayed(g.ann, g.id, "skitch bakery, dig, dig, end")
}

func TestMovesStopWhenTheTurnIsInterrupted(t *testing.T) {
	t.Parallel()
	o := newOffice(t, loaded{bakery: []string{"Booze", "Snax"}}.install)
	g := o.gang()
	play(g.ann, g.id, "be dave, skitch bakery, dig, dig, skitch squat, end")
	play(g.bo, g.id, "be sue, end")
	play(g.cy, g.id, "be lint, end")
	o.write(o.expectMail("turn ann")[0], "Trash booze at Bo, fight, end", "Not played: “end”", "interrupted")
	o.expectPlayed(g.ann, g.id, "trash booze p2, fight")
	o.write(o.latest("turn", "bo"), "1", "What you played")
}

// "accept" is also a way to answer an invitation.
func TestAcceptIsAMoveWhereItIsOne(t *testing.T) {
	t.Parallel()
	o := newOffice(t, loaded{bakery: []string{"Booze", "Snax"}, attackerHits: true}.install)
	g := o.ambush()
	g.bo.Orders(g.id, `{"ask_attacked":"off","ask_damage":"on","back_out":"0"}`)
	play(g.ann, g.id, "fight")
	o.write(o.expectMail("turn bo")[0], "Accept")
	o.expectPlayed(g.bo, g.id, "accept")
}

func TestAnEmptyReplyPlaysNothingHoweverItQuotes(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	o.write(d.first, "draw")
	for _, chat := range []string{
		"Sent by Turnpost. draw", "Sent by Turn post. , draw, 1", "Sent by Turn\u200bpost. draw", "Sent\u00adby Turn\ufeffpost. draw",
		"[Turnpost] Sent by Turnpost.</p></blockquote> draw", "Sent by >Turnpost. draw", "> On Monday Ann wrote: leave",
	} {
		testkit.Must[struct{}](d.bo, "POST", "/games/"+d.id+"/chat", `{"text":`+asJSON(chat)+`}`)
	}
	d.bo.PlayOn(d.id)
	m := o.expectMail("turn ann")[0]
	contains(t, m.Text, "Ann wrote: leave")
	const fields = "From: Turnpost <play@example.org>\nSent: Monday, January 4, 2027 12:00 PM\nTo: Ann\nSubject: Your turn\n\n"
	_, inner, _ := strings.Cut(m.HTML, "</head>")
	for name, quote := range map[string]string{
		"marked":           quoteMarked(m.Text),
		"bare":             m.Text,
		"Outlook":          "________________________________\n" + fields + m.Text,
		"unknown language": "Mánudaginn skrifaði Turnpost\n\n" + m.Text,
		"indented":         "    " + strings.ReplaceAll(m.Text, "\n", "\n    "),
		"wrapped":          strings.ReplaceAll(m.Text, " ", "\n"),
		"HTML bare":        inner,
		"HTML Gmail":       `<div class="gmail_quote"><div>On Monday, Turnpost wrote:</div><blockquote>` + inner + `</blockquote></div>`,
		"HTML Outlook":     `<hr><div id="divRplyFwdMsg">` + strings.ReplaceAll(strings.ReplaceAll(fields, "<", "&lt;"), "\n", "<br>") + `</div><div>` + inner + `</div>`,
		"HTML whole":       m.HTML,
	} {
		for typed, want := range map[string]string{"": "found no new text", "help": "What you can write"} {
			in := replyTo(m, "")
			if in.body = typed + "\n\n" + quote; strings.HasPrefix(name, "HTML") {
				in.contentType, in.body = "text/html", "<div>"+typed+"<br></div>"+quote
			}
			o.elapsed.Add(int64(time.Hour)) // to stay under the cap on answers
			got := o.exchange(in).Text
			// A line above our mail that is in no known form may be the player's own.
			if !strings.Contains(got, want) && name != "unknown language" || strings.Contains(got, "What you played") || strings.Contains(got, "Not played") {
				t.Fatalf("%s, %q:\n%s", name, typed, got)
			}
		}
	}
	o.expectPlayed(d.ann, d.id, "draw")
}

func TestTheTokenIsFoundWhateverServersDoToIt(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*incoming){
		"upper case":   func(in *incoming) { in.to, in.from, in.answers = strings.ToUpper(in.to), "Ann <ANN@Example.org>", "" },
		"no plus part": func(in *incoming) { in.to = "play@example.org" },
		"References alone": func(in *incoming) {
			in.to, in.header, in.answers = "play@example.org", "References: "+in.answers+"\n", ""
		},
		"Latin-1 in quoted-printable": func(in *incoming) {
			in.header = "Content-Transfer-Encoding: quoted-printable\n"
			in.contentType, in.body = "text/plain; charset=iso-8859-1; x=y", "=ABDraw=BB=A0!\n\nLe 4 janv. 2027, Turnpost a =E9crit :\n> 2. Take\n"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			d := o.duel()
			in := replyTo(d.first, "1")
			change(&in)
			o.exchange(in)
			o.expectPlayed(d.ann, d.id, "draw")
		})
	}
}

func TestAReplyWithNoGoodTokenIsIgnored(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	in := replyTo(d.first, "draw")
	for _, to := range []string{"play@example.org", strings.Replace(in.to, "@", "a@", 1), strings.Replace(in.to, d.id+"1x", d.id+"2x", 1), "play+" + d.id + "@example.org"} {
		forged := in
		forged.to, forged.answers = to, "<tp.a.1b."+d.id+"@example.org>"
		o.unchanged(func() {
			if o.hand(forged) == nil {
				t.Errorf("mail to %s was taken as ours", to)
			}
		})
	}
}

func TestABlockedAccountCannotPlayByReply(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	o.exec(`UPDATE accounts SET blocked = 1 WHERE email = 'ann@example.org'`)
	o.unchanged(func() { o.must(o.hand(replyTo(d.first, "draw"))) })
}

func TestAnotherAddressCountsOnlyOnceApproved(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	in := replyTo(d.first, "draw")
	in.from = "Ann <ann@work.example>"
	o.must(o.hand(in))
	o.must(o.hand(in))
	question := o.expectMail("answer ann")[0]
	contains(t, question.Text, "ann@work.example", "nothing was played")
	contains(t, question.GetHeader("Reply-To"), "play+"+d.id)
	o.expectPlayed(d.ann, d.id, "")

	var page testkit.Page
	o.unchanged(func() { page = testkit.NewScanner(t).Open(question.Link()).Expect(200, "ann@work.example") })
	testkit.NewScanner(t).Open(question.Link() + "a").Expect(404)
	page.Press("Yes").Expect(200, "now count as yours")
	got := o.exchange(in)
	if got.To != "ann@example.org" {
		t.Errorf("the answer went to %s", got.To)
	}
	o.expectPlayed(d.ann, d.id, "draw")

	o.signIn("ann").Open(o.url+"/settings").Expect(200, "ann@work.example").Press("Remove ann@work").Expect(200)
	in = replyTo(got, "status")
	in.from = "ann@work.example"
	contains(t, o.exchange(in).Text, "Was that reply from you?")
}

func TestALeakedTokenCausesLittleMail(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	in := replyTo(d.first, "draw")
	for i := range 15 {
		in.from = fmt.Sprintf("other%d@example.net", i)
		o.must(o.hand(in))
	}
	o.expectMail(slices.Repeat([]string{"answer ann"}, 10)...)
	o.expectPlayed(d.ann, d.id, "")
}

func TestAReplyToAnEarlierDecisionIsExplained(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	d := o.duel()
	o.write(d.first, "draw")
	o.write(d.first, "draw", "Not played: “draw”", "already made. The move was “draw”")
	d.bo.PlayOn(d.id)
	o.write(d.first, "1", "earlier decision", "1. Draw a card")
	fresh := o.write(d.first, "leave", "was not done")
	o.expectPlayed(d.ann, d.id, "draw")

	o.pass(49 * time.Hour)
	o.write(fresh, "draw", "Your time ran out")
	o.expectPlayed(d.ann, d.id, "draw")
}

func TestTheSameMessageTwicePlaysOnce(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	in := replyTo(m, "skitch bakery, dig\nsay mine")
	o.exchange(in)
	o.restart()
	o.elapsed.Add(int64(time.Minute))
	in.header = "Received: by another.example.org\n"
	o.unchanged(func() { o.must(o.hand(in)) })
	o.expectPlayed(g.ann, g.id, "skitch bakery, dig")
}

func TestAReplyCannotWriteOurHeaders(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	in := replyTo(o.duel().first, "status")
	in.subject = "=?utf-8?q?Hi=0D=0ABcc:_other@example.net?="
	if got := o.exchange(in); got.GetHeader("Bcc") != "" || !strings.HasPrefix(got.GetHeader("Subject"), "Re: Hi") {
		t.Errorf("%v", got.Root.Header)
	}
}

func TestAFirstReplyNeedNotChooseACrusty(t *testing.T) {
	t.Parallel()
	for typed, played := range map[string]string{
		"go to the bakery and dig, please": "be dave, skitch bakery, dig",
		"Be Lint, and go to the bakery":    "be lint, skitch bakery",
		"Go to the bakery. I'll be Lint":   "be lint, skitch bakery",
		"A, but I want to be Captain Lint": "be lint, skitch bakery, dig, skitch bowling, dig, end",
		"Go to the bakery. I'll be Zorro":  "",
		"A. I will be Captain Lint":        "be lint, skitch bakery, dig, skitch bowling, dig, end",
		"A. Be Captain Lint":               "be lint, skitch bakery, dig, skitch bowling, dig, end",
		"A - Captain Lint":                 "be lint, skitch bakery, dig, skitch bowling, dig, end",
		"Should I go to the bakery?":       "",
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t, loaded{bakery: []string{"Booze", "Snax", "Snax"}}.install)
			g := o.gang()
			o.write(o.expectMail("turn ann")[0], typed)
			o.expectPlayed(g.ann, g.id, played)
		})
	}
}

func TestAWholeTurnPastedWithoutItsTitle(t *testing.T) {
	t.Parallel()
	o, g, m := atSquat(t)
	_, does, _ := strings.Cut(m.Text, "A. Look for snax: ")
	does, _, _ = strings.Cut(does, "\n")
	o.write(m, does)
	o.expectPlayed(g.ann, g.id, "skitch bakery, dig, skitch bowling, dig, end")
}

func TestALateReplyIsToldOfTheUndoThatCameBetween(t *testing.T) {
	t.Parallel()
	o, _, m := atSquat(t)
	moved := o.write(m, "go to the bakery", "What you played")
	o.write(moved, "undo")
	for _, earlier := range []testkit.Mail{m, moved} {
		lacks(t, o.write(earlier, "dig", "before you took a move back").Text, "The move was")
	}
}

func TestAPastedTurnThatIsDoubtedIsNotPlayed(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		"Not this one:\n%s", "Not this one: %s", "I don't want this one\n%s", "%s\nToo risky for me", "I don't understand this:\n%s",
		"What does this mean?\n%s", "%s\nWhat does this mean?", "%s\nBut only dig once", "%s\nBut not the Bakery",
		"%s\nBut only if it is safe.", "Can you explain\n%s", "Should Bo be at the Squat then\n%s",
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			o, _, m := atSquat(t)
			_, turn, _ := strings.Cut(m.Text, "\nA. ")
			turn, _, _ = strings.Cut(strings.ReplaceAll(turn, "\r", ""), "\n")
			lacks(t, o.write(m, fmt.Sprintf(typed, "A. "+turn)).Text, "What you played")
			contains(t, o.write(m, "This one:\nA. "+turn).Text, "What you played")
		})
	}
}

func TestALetterThatIsTheWritersInitial(t *testing.T) {
	t.Parallel()
	for typed, told := range map[string]string{
		"A": "What you played", "Sorry I'm late.\nA\nWill ring later.": "Did you mean “A.", "I will play tomorrow.\nA": "so nothing was played",
		"End\n\nActually B": "Skitched to the Bowling Alley",
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			o, _, m := atSquat(t)
			contains(t, o.write(m, typed).Text, told)
		})
	}
}
