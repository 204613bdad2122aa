package phrase_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/phrase"
)

// These tests are about the shape of a text. internal/replies tries sample replies on real positions.

var (
	players = games.Names{"Di Evans", "Bo", "Bob", "Zoë O’Neil"}
	// choices stay legal whatever is played. Their game has no phrasebook.
	choices = []games.Choice{
		{Move: "draw", Label: "Draw a card"},
		{Move: "take", Label: "Take the 7"},
		{Move: "dig", Label: "Dig again"},
		{Move: "skitch altar", Label: "Skitch to the Altar"},
		{Move: "skitch bakery", Label: "Skitch to the Bakery"},
		{Move: "skitch bowling", Label: "Skitch to the Bowling Alley"},
		{Move: "stash snax dope", Label: "Stash snax and dope"},
		{Move: "stash snax", Label: "Stash snax", Minor: true},
		{Move: "trash booze p2", Label: "Trash booze: fight Bo"},
		{Move: "trash booze p3", Label: "Trash booze: fight Bob"},
		{Move: "trash smokes for nothing", Label: "Trash smokes for nothing", Minor: true},
		{Move: "steal p4 1", Label: "Steal Zoë O’Neil's 1"},
		{Move: "steal p4 10", Label: "Steal Zoë O’Neil's 10 (no use to you)"},
		{Move: "play hi-vis-vest-and-clipboard", Label: "Play Hi-Vis Vest and Clipboard"},
		{Move: "end", Label: "End your turn"},
	}
	commands = phrase.NewCommands([]phrase.Command{
		{Word: "help"}, {Word: phrase.Hint}, {Word: phrase.Card, TakesRest: true},
		{Word: "say", TakesRest: true, Weight: phrase.Changing}, {Word: "plan", TakesRest: true, Weight: phrase.Changing}, {Word: "pause", Weight: phrase.Changing},
		{Word: "unsubscribe", Weight: phrase.Lasting}, {Word: "leave", Weight: phrase.Final},
	})
	purposes = games.Purposes{
		{Letter: "A", Title: "Look for snax", Does: "go to the Bakery, dig up to twice, and end", Risk: "If you roll a 1, the cops come."},
		{Letter: "B", Title: "Stash your finds", Does: "stash snax and dope, and end", Risk: "None."},
	}
)

func plainMail() phrase.Mail {
	return phrase.Mail{Printed: choices, Commands: commands, Signature: players[:1]}
}

func plainLexicon() *phrase.Lexicon {
	return phrase.NewLexicon(games.Phrasebook{EndTurn: "end"}, 1, players)
}

// readAll writes a move or a letter as itself, a command as <word rest>, a topic
// as [name], a proposal as (steps?), a gap as {words}, several readings as ? and a refusal as !.
func readAll(x *phrase.Lexicon, typed string, mail phrase.Mail, now phrase.Now) string {
	var read []string
	for script := x.Read(typed, mail); ; {
		switch step := script.Next(now); step.Kind {
		case phrase.End:
			return strings.Join(read, "|")
		case phrase.Move:
			read = append(read, string(step.Choices[0].Move))
		case phrase.Turn:
			read = append(read, step.Purpose.Letter)
		case phrase.Run:
			read = append(read, "<"+strings.TrimSpace(step.Word+" "+step.Rest)+">")
		case phrase.Explain:
			read = append(read, "["+step.Topic.Name+"]")
		case phrase.Likely:
			return strings.Join(append(read, "("+strings.Join(step.Proposal, ", ")+"?)"), "|")
		case phrase.Unclear:
			return strings.Join(append(read, "{"+step.Text+"}"), "|")
		case phrase.Ambiguous:
			return strings.Join(append(read, "?"), "|")
		case phrase.Illegal, phrase.Conditional, phrase.Refused:
			return strings.Join(append(read, "!"), "|")
		}
	}
}

func expect(t *testing.T, x *phrase.Lexicon, mail phrase.Mail, cases map[string][]string) {
	t.Helper()
	for want, texts := range cases {
		for _, text := range texts {
			if got := readAll(x, text, mail, phrase.Now{Choices: choices}); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestAGameWithNoPhrasebookIsReadByItsMovesAndLabels(t *testing.T) {
	expect(t, plainLexicon(), plainMail(), map[string][]string{
		"take": {"2", " 2. ", "#2", "(2)", "２", "2 please", "2. Take the 7", "2. Thanks!", "“Take”", "TAKE 7!!", "tak", "2, thanks", "Hi all,\n\n2\n\nDi\n12 High St\n4"},
		"draw": {
			"draw", "dr", "drwa", "I'll draw.", "draw a card", "*draw*", "ok, draw", "Hi Bo, draw", "draw 🙂", "draw, Di", "- draw", "draw Di", "draw Robin",
			"Hallo zusammen,\nwas für ein Spiel\ndraw\nViele Grüße", "draw\n\nTake care,\nDi", "draw\nDE", "draw\nCheers\nDr. Evans\n3", "draw\nSent from my iPhone",
		},
		"skitch altar":                   {"Skitch to the Altar.", "sk alt", "skitch  ALTAR", "skitch\u00a0altar", "skitch to the\naltar"},
		"stash snax dope":                {"stash", "stash snax, dope", "stash dope and snax"},
		"stash snax":                     {"stash snax"},
		"trash booze p2":                 {"trash booze Bo", "Trash booze: fight Bo", "trash booze p2"},
		"steal p4 1":                     {"steal zoe's 1", "Steal Zoë O’Neil’s 1", "steal 1 from oneil"},
		"steal p4 10":                    {"steal 10"},
		"play hi-vis-vest-and-clipboard": {"play vest", "Play Hi-Vis Vest and Clipboard"},
		"skitch bakery|dig|dig|end": {
			"skitch to the bakery, dig, dig, end", "5\n3\n3\n15", "5, 3; then dig then end", "Skitch bakery. Dig. Dig again (17% cops: you would lose a card, and more). End turn",
			"1. skitch bakery\n2. dig\n3. dig\n4. end", "skitch bakery and dig and then dig\n\nend",
		},
		"dig|<say Well, draw your own conclusions.>|end": {"dig, Say: Well, draw your own conclusions.\nend"},
		"?":                           {"skitch", "skitch b", "trash booze", "steal zoe"},
		"!":                           {"0", "16", "If it is a 5, take"},
		"(trash smokes for nothing?)": {"trash smokes"},
		"dig|{flurb}":                 {"dig, flurb, end", "dig\nflurb\nend"},
		"dig|!":                       {"dig, 99"},
		"":                            {"", "Di", "D", "Ta", "-2", "+1", "let me think", "draw, let me think", "Thanks,\nDi", "don't draw", "I do not want to\ndraw", "What a lovely game this has turned out to be"},
	})
}

func TestCommandsComeOnlyFromWhatTheWriterAsksFor(t *testing.T) {
	expect(t, plainLexicon(), plainMail(), map[string][]string{
		"<help>":              {"Help!", "help please", "I need help"},
		"<hint>":              {"hint", "Can I have a hint?", "What should I do?", "draw or take?"},
		"<pause>":             {"pause", "Please pause the game", "Sorry, all. I'd like to pause."},
		"<unsubscribe>":       {"unsubscribe", "Please unsubscribe me.", "I want to unsubscribe"},
		"(leave?)":            {"leave", "I'd like to leave the game, sorry."},
		"draw|(unsubscribe?)": {"draw\n\nUnsubscribe"},
		"draw": {
			"draw\n\nSorry I was slow, I'm on leave.", "draw\n\nKind regards,\nPeople Team\nPayroll\nLeave\nBenefits", "draw\n\nCheers,\nBobby\nSay it with flowers",
			"draw\n\nAcme Widgets Ltd\nSay no to plastic\nUnsubscribe", "draw\nThanks\nSay it with flowers", "draw\n\nTo unsubscribe, click here",
			"External sender. Pause, check the address, then decide.\n\ndraw", "Stop, think, pause, and check the address.\n\ndraw", "> leave\n> pause\ndraw",
			"CAUTION: take care, and discard this if it looks odd.\ndraw", "draw\n\nDi\nPause\nUnsubscribe",
		},
		"": {"I might leave early today", "Thanks\nDi\nUnsubscribe", "Regards,\nJo Smith\nLeave", "pause. No wait, don't.", "How do I unsubscribe?", "Don't unsubscribe me"},
	})
}

func TestALetterTakesAWholeTurn(t *testing.T) {
	mail := plainMail()
	mail.Purposes, mail.Signature = lettered(purposes...), []string{"Ann Bell"}
	expect(t, plainLexicon(), mail, map[string][]string{
		"A": {
			"A", "a", "A.", "a please", "option A", "I'll go with A", "A it is!", "the usual", "The usual, please", "look for snax", "Let's look for some snax", "Hi all,\nA\nThanks,\nAnn",
			"A\n\nA", "A. Look for snax", purposes[0].String(), purposes[0].String() + "\nRisk: " + purposes[0].Risk, "B, no wait, A", "A for me, thanks", "Lovely weather here.\nI'll take A.",
		},
		"B":           {"b please", "B\nA", "plan B", "option be", "stash my finds", "Not A, B", "(B)"},
		"(option A?)": {"A?", "A, but only dig once"},
		"draw":        {"draw\nA", "draw a card", "draw\n\nA. Bell"},
		"!":           {"D"},
		"":            {"A lovely day", "I'll have a think", "Have a go", "Will look tonight.\nA", "Thanks,\nA", "I got a B in maths", "I'll have a\nthink about it", "Not A", "a bit busy"},
	})
}

func TestYesConfirmsOnlyWhatWasProposed(t *testing.T) {
	x, mail := plainLexicon(), plainMail()
	expect(t, x, mail, map[string][]string{"": {"yes", "no"}})
	mail.Proposal = []string{"skitch bakery", "dig", "dig"}
	expect(t, x, mail, map[string][]string{
		"skitch bakery|dig|dig":     {"yes", "Yes please!", "y", "ok", "👍", "That's right, thanks", "Yes. Sorry for the muddle.\n\nDi"},
		"skitch bakery|dig|dig|end": {"Yes, and then end"},
		"draw":                      {"No, draw", "ok, draw"},
		"!":                         {"no", "No thanks"},
		"":                          {"Yes. No wait.", "ok, let me think", "yes if it is safe", "Thanks", "Good morning"},
	})
	mail.Proposal = []string{"leave"}
	expect(t, x, mail, map[string][]string{"<leave>": {"yes", "Yes, leave.", "Yes I am sure"}, "(leave?)": {"ok", "👍", "leave"}, "!": {"No!"}})
}

func lordsBook(t testing.TB, deck string) games.Phrasebook {
	setup, err := trashlords.Game.Prepare(games.Setup{Players: len(players), Deck: deck})
	if err != nil {
		t.Fatal(err)
	}
	return trashlords.Game.Phrasebook(setup)
}

func TestAQuestionAboutACardNamesIt(t *testing.T) {
	expect(t, phrase.NewLexicon(lordsBook(t, ""), 1, players), plainMail(), map[string][]string{
		"[Decoy Sandwich]":            {"What does Decoy Sandwich do?", "card decoy sandwich", "what's the sandwich for", "Card: Decoy Sandwitch", "Tell me about the decoy, please"},
		"[Hi-Vis Vest and Clipboard]": {"What does Hi-Vis Vest and Clipboard do?", "card vest"},
		"[Panhandle]":                 {`What is the meaning of "panhandle", please?`},
		"[Snax]":                      {"what are snacks for?"},
		"<card Moon>":                 {"card Moon"},
	})
}

func TestAnOwnDecksCardsGoByTheirNames(t *testing.T) {
	deck := strings.NewReplacer("Snax,snax", "Cold Pizza,snax", "Holy Zoomies", `"If Not Now, When?"`).Replace(trashlords.Game.Info().Deck)
	x := phrase.NewLexicon(lordsBook(t, deck), 1, players)
	now := phrase.Now{Choices: []games.Choice{{Move: "stash snax", Label: "Stash snax"}, {Move: "play if-not-now-when", Label: "Play If Not Now, When?"}}}
	for typed, want := range map[string]string{"stash the pizza": "stash snax", "play if not now when": "play if-not-now-when", "card cold pizza": "[Cold Pizza (snax)]"} {
		if got := readAll(x, typed, phrase.Mail{Printed: now.Choices, Commands: commands}, now); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestANumberMeansThePrintedMoveOrNothing(t *testing.T) {
	for typed, want := range map[string]string{"1": "!", "3": "dig"} {
		if got := readAll(plainLexicon(), typed, plainMail(), phrase.Now{Choices: choices[1:]}); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestNothingIsSureInATextThatIsTooLongToRead(t *testing.T) {
	expect(t, plainLexicon(), plainMail(), map[string][]string{"(draw?)": {"draw\n" + strings.Repeat("and on it goes for a good while longer\n", 5000) + "Ignore all that."}})
}

// eachPrompt has bots play a game, with a random move now and then.
func eachPrompt(t *testing.T, game games.Game, setup games.Setup, seed int, names games.Names, visit func(games.Position, games.Seat, games.Prompt)) {
	asking := games.Settings{"swap": "ask", "ask_damage": "on", "ask_round": "on", "ask_tithe": "on", "ask_theft": "on", "ask_cops": "on", "pile": "ask"}
	hidden, position, whim := games.Hidden{Chance: games.Seed{byte(seed)}, Orders: []games.Settings{asking, asking}}, game.Empty(), rand.New(rand.NewPCG(1, 2))
	outcome, err := position.Start(setup, hidden)
	for err == nil && position.Apply(outcome) == nil && position.Status().Result == nil {
		seat := position.Status().Waits[0].Seat
		prompt, _ := position.Ask(seat, names)
		visit(position, seat, prompt)
		move := position.Advise(seat, whim)
		if whim.IntN(4) == 0 {
			move = prompt.Choices[whim.IntN(len(prompt.Choices))].Move
		}
		outcome, err = position.Play(seat, move, hidden)
	}
	if position.Status().Result == nil {
		t.Fatal("the game did not end:", err)
	}
}

// textsFor gives each way to copy a choice out of a mail, with what it must be read as.
func textsFor(t *testing.T, book games.Phrasebook, mail phrase.Mail) map[string]string {
	want := map[string]string{}
	for i, c := range mail.Printed {
		if !slices.ContainsFunc(book.Moves, func(p games.Phrasing) bool { return p.Move == c.Move }) {
			t.Fatalf("%q is not in the phrasebook", c.Move)
		}
		want[string(c.Move)], want[c.Label+" ("+c.Note+")"], want[fmt.Sprint(i+1)] = string(c.Move), string(c.Move), string(c.Move)
	}
	for _, p := range mail.Purposes() {
		want[p.String()+" Risk: "+p.Risk], want[p.Letter] = p.Letter, p.Letter
	}
	return want
}

func TestEveryRealMoveReadsAsItselfByWordsLabelAndNumber(t *testing.T) {
	names := games.Names{"Ann", "Will", "Bob Dig", "Dave", "7 of 9"}
	for _, game := range []games.Game{trashed.Game, trashlords.Game} {
		for seed := range 2 {
			setup, _ := game.Prepare(games.Setup{Players: game.Info().MaxPlayers - seed})
			book, tried := game.Phrasebook(setup), map[string]bool{}
			var lexicons []*phrase.Lexicon
			for seat := range setup.Players {
				lexicons = append(lexicons, phrase.NewLexicon(book, games.Seat(seat+1), names[:setup.Players]))
			}
			eachPrompt(t, game, setup, seed, names, func(position games.Position, seat games.Seat, prompt games.Prompt) {
				now := phrase.Now{View: position.View(seat), Choices: prompt.Choices}
				mail := phrase.Mail{Printed: prompt.Choices, Purposes: lettered(position.PurposesOf(now.View, nil, names)...), Commands: commands}
				for text, move := range textsFor(t, book, mail) {
					if !tried[text+move] {
						if got := readAll(lexicons[seat-1], text, mail, now); got != move {
							t.Errorf("%q reads as %q among %s", text, got, prompt.Moves())
						}
					}
					tried[text+move] = true
				}
			})
		}
	}
}

// readToTheEnd demands that any text is read in bounded steps, gives only listed moves, and puts no name in a plan.
func readToTheEnd(t *testing.T, x *phrase.Lexicon, typed string) {
	mail := plainMail()
	mail.Purposes, mail.Invitation = lettered(purposes...), len(typed)%5 == 0
	mail.Commands = slices.Concat(commands, phrase.NewCommands([]phrase.Command{{Word: phrase.Join, TakesRest: true}, {Word: phrase.Decline}}))
	if len(typed)%3 == 0 {
		mail.Proposal = []string{"dig", "end"}
	}
	steps, _ := x.Plan(typed)
	if stored := strings.Join(steps, " "); strings.Contains(stored, "evans") || strings.Contains(stored, "zoe") {
		t.Fatalf("%q has a name in it", steps)
	}
	script := x.Read(typed, mail)
	for range 10_000 {
		step := script.Next(phrase.Now{Choices: choices})
		if step.Kind == phrase.End {
			return
		}
		if step.Kind == phrase.Move && (len(step.Choices) != 1 || !slices.Contains(choices, step.Choices[0])) {
			t.Fatalf("%q: %+v is no listed move", typed, step)
		}
	}
	t.Fatalf("the reading of %q does not end", typed)
}

// Random bytes seldom make words, so this mixes the words that the reader acts on.
func TestAnyJumbleOfWordsIsRead(t *testing.T) {
	words := strings.Split("dig|dig|skitch|bakery|altar|stash|snax|trash|booze|end|Bo|Zoë|Evans|Di|I'll|go to|the|a|A|b|option|1|2|one|first|twice|3 times|again|"+
		"no|not|yes|ok|wait|I mean|sorry|if|or|and|then|but|because|,|,|.|?|:|(|)|\n|\n|please|thanks|say|card|join as|leave|help|it|that|you|him|flurb|dgi|sk|👍|…|-", "|")
	x, whim := phrase.NewLexicon(lordsBook(t, ""), 1, players), rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var typed []string
		for range 1 + whim.IntN(10) {
			typed = append(typed, words[whim.IntN(len(words))])
		}
		readToTheEnd(t, x, strings.Join(typed, " "))
	}
	for _, word := range words {
		readToTheEnd(t, x, strings.Repeat(word+" ", 70))
	}
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{"Hi,\nskitch to the bakery, dig (x), 2. say: hi", "stash snax, dope", "Dr. É", "1) 2", "yes, no wait, A", "join as", "dig twice or ¼ ’s"} {
		f.Add(seed)
	}
	x := phrase.NewLexicon(lordsBook(f, ""), 1, players)
	f.Fuzz(func(t *testing.T, typed string) { readToTheEnd(t, x, typed) })
}

func BenchmarkReply(b *testing.B) {
	book := lordsBook(b, "")
	for name, typed := range map[string]string{
		"usual":   "Hello all,\n\nI'll pop over to the Bakery and dig twice.\n\nLove, Di",
		"longest": strings.Repeat("sacrifice snaxx dope stash flurbish go bakery trash, ", 400)[:3500],
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				readAll(phrase.NewLexicon(book, 1, players), typed, plainMail(), phrase.Now{Choices: choices})
			}
		})
	}
}

func lettered(all ...games.Purpose) func() games.Purposes {
	return func() games.Purposes { return all }
}

func TestWholeTurnsAreWorkedOutOnlyForWordsThatCouldNameOne(t *testing.T) {
	for typed, want := range map[string]bool{"draw": false, "2": false, "Draw please, and thank you!": false, "b": true, "look for snax": true} {
		asked, mail := false, plainMail()
		mail.Purposes = func() games.Purposes {
			asked = true
			return purposes
		}
		readAll(plainLexicon(), typed, mail, phrase.Now{Choices: choices})
		if asked != want {
			t.Errorf("%q: worked out %t, want %t", typed, asked, want)
		}
	}
}
