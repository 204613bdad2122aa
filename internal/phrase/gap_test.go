package phrase_test

import (
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/internal/phrase"
)

func TestNoMoveIsPlayedOrProposedAfterAGap(t *testing.T) {
	expectAmong(t, lordsBook(t, ""), offering("dig", "skitch bakery", "trash snax p2", "play the-sticky-hand-of-fate", "end"), map[string]string{
		"I'll pop to the church and have one little rummage.":           "{I'll pop to the church}",
		"I'll follow Bo over there and keep an eye on him. Then a dig.": "{I'll follow Bo over there}",
		"I'll catch the bus to town and dig":                            "{I'll catch the bus to town}",
		"I'll try the other dumpster and dig":                           "{I'll try the other dumpster}",
		"go to the church, 1":                                           "{go to the church}",
		"do the thingy, then I'll dig":                                  "{do the thingy}",
		"sticky hand on gran, dig":                                      "{sticky hand on gran}",
		"dig, then nip next door":                                       "dig|{nip next door}",
		"maybe the bakery, then nip next door, then dig":                "(skitch bakery?)",
		"church, dig":               "(dig?)",
		"Lovely weather. Then dig.": "dig",
		"dig, then we'll see":       "dig",
	})
}

func TestAProposalHasNoMoveThatARemarkOnlySoundsLike(t *testing.T) {
	waste := games.Choice{Move: "trash snax for nothing", Label: "Trash snax for nothing", Minor: true}
	expectAmong(t, lordsBook(t, ""), append(offering("dig", "panhandle", "end"), waste), map[string]string{
		"Nothing but crisps here.":                   "",
		"I'll beg for a few pennies, just the once.": "(panhandle?)",
	})
	expectAmong(t, trashed.Game.Phrasebook(games.Setup{Players: len(players)}), offering("draw", "take"), map[string]string{
		"A five! Oh Bo, you shouldn't have. I'll take it": "(take?)",
	})
}

func TestAChattyYesConfirmsAMove(t *testing.T) {
	x, mail := plainLexicon(), plainMail()
	mail.Proposal = []string{"dig"}
	expect(t, x, mail, map[string][]string{
		"dig":    {"Yes, that's the one, you clever thing.", "I said yes, dear!", "Quite right, dear, yes", "ffs yes", "hell yes", "That sounds sensible, do that."},
		"(dig?)": {"yes, the other one", "Yes, we had a lovely Christmas"},
		"":       {"Bo said yes", "Yes, but not now", "I never said yes"},
	})
	mail.Proposal = []string{"leave"}
	expect(t, x, mail, map[string][]string{"(leave?)": {"Yes, you clever thing"}})
}

func TestLooseWordsFindWhatTheMailOffered(t *testing.T) {
	x := phrase.NewLexicon(lordsBook(t, ""), 1, players)
	mail := phrase.Mail{Printed: append(offering("skitch bakery", "end"), games.Choice{Move: "dig", Label: "Dig again"}), Purposes: lettered(purposes...), Commands: commands}
	check := func(cases map[string]string) {
		t.Helper()
		for typed, want := range cases {
			if got := readAll(x, typed, mail, phrase.Now{Choices: mail.Printed}); got != want {
				t.Errorf("%q: got %q, want %q", typed, got, want)
			}
		}
	}
	check(map[string]string{
		"look 4 snax": "A", "go find snax": "A", "find some crisps": "A", "snax": "(option A?)", "stash snax": "!", "do that": "(option A?)",
		"I'll do the one where I stash my finds": "B", "1 more": "(dig?)",
	})
	mail.Purposes = lettered(purposes[0])
	check(map[string]string{"k do it": "A", "ok": "", "I can't do it": ""})
}
