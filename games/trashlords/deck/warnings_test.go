package deck_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestACardThatDoesNothingSaysSo(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"Skitch,blessing,,,,9,,,,Skitch to any venue": "Does nothing. Its text has no effect: “Skitch to any venue”",
		"Sock,keeper,1,,,,never,,,Useless in a fight": "Does nothing. Its text has no effect: “Useless in a fight”",
		"Sock,keeper,1,,,,never,,,Useless. Smells":    "Useless. Smells",
	} {
		if d, _ := mustRead(t, plus(row)); d[len(d)-1].Describe() != want {
			t.Errorf("%s is described as %q", row, d[len(d)-1].Describe())
		}
	}
}

func TestATextNeverStandsInPlaceOfWhatACardDoes(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"Zoom,keeper,1,,,,free,hp -2,,Run like the wind":            "Lose 2 HP. “Run like the wind”",
		"Zoom,keeper,1,,,,free,actions 1,,2 more actions this turn": "Take 1 more action this turn. “2 more actions this turn”",
		"Pie,smokes,1,,,,,,,Tasty":                                  "Stash it, or trash it to gain 1 HP. “Tasty”",
		"Zoom,keeper,1,,,,free,actions 2,,2 more actions this turn": "2 more actions this turn",
		"Yum,scrap,1,,,,,hp 3,,gain 3 hp!":                          "gain 3 hp!",
	} {
		if d, _ := mustRead(t, plus(row)); d[len(d)-1].Describe() != want {
			t.Errorf("%s is described as %q", row, d[len(d)-1].Describe())
		}
	}
	for _, c := range deck.Standard {
		if c.Text != "" && c.Describe() != c.Text {
			t.Errorf("%s is described as %q", c.Name, c.Describe())
		}
	}
}

func TestWhatWouldPlayOtherwiseThanItReadsIsNamed(t *testing.T) {
	t.Parallel()
	withColumn := func(heading string) string {
		return strings.Replace(changed("text\n", "text,"+heading+"\n"), ",,,,\n", ",,,,,2\n", 1)
	}
	for _, test := range [][2]string{
		{plus("Skitch,blessing,,,,9,,,,Skitch to any venue"), `Row 35: Skitch does nothing, since it has no effect. Did you mean "move any" with the trigger "free"?`},
		{plus("Sock,keeper,1,,,,never,,,Swap hands"), "Row 35: Sock does nothing"},
		{plus("Halo,blessing,,,,1"), "Row 35: Halo does nothing"},
		{plus("Yum,scrap,1,,,,,hp 3,,Gain two HP"), `Row 35: Yum says "Gain two HP", but what it does is "Gain 3 HP"`},
		{plus("Paw,keeper,1,,,,free,hp 1,,Steal a card from anyone"), `but what it does is "Gain 1 HP"`},
		{plus("Shield,keeper,1,,,,tithe,cancel,,The cops ignore you"), `but what it does is "Skip your tithe"`},
		{plus("Pie,snax,1,,,,,,,Gain 5 HP"), `Row 35: Pie says "Gain 5 HP", but what it does is "Stash it`},
		{"Aardvark,keeper,1\n" + deck.Default, `Row 1 is above the header, so "Aardvark" was left out.`},
		{plus("name,kind,dumpster3,dumpster2,dumpster1", "Sock,keeper,1"), "Row 35 repeats the header in another order"},
		{withColumn("Dumpster 4"), `Column K, "Dumpster 4", is not one of the deck's`},
		{changed("gutter_effects", "Gutter"), `Column I, "Gutter", is not one of the deck's`},
		{changed(",text", ",Rules text"), `Column J, "Rules text", is not one of the deck's`},
	} {
		if _, warnings := mustRead(t, test[0]); !strings.Contains(strings.Join(warnings, "\n"), test[1]) {
			t.Errorf("got %q, want %q", warnings, test[1])
		}
	}
}

func TestARefusalComesWithWhatWasPassedOver(t *testing.T) {
	t.Parallel()
	_, warnings, err := deck.Read([]byte("Summon,blessing,,,,3,summon,win\n" + changed("summon,win", "never,")))
	if want := []string{`Row 1 is above the header, so "Summon" was left out.`,
		`Row 28: Summon does nothing, since it has no effect. Did you mean "win" with the trigger "summon"?`}; err == nil || !slices.Equal(warnings, want) {
		t.Errorf("got %q and %v", warnings, err)
	}
}

func TestACardThatReadsAsItPlaysGetsNoWarning(t *testing.T) {
	t.Parallel()
	rows := []string{"Cigs,smokes,1,,,,,,,Gain 1 HP", "Yum,scrap,1,,,,,hp 3,,Tastes of 2 things", "Paw,keeper,1,,,,free,steal_stash 1,,Steal a card"}
	for effect, words := range everyEffect {
		rows = append(rows, rowWith(effect)+`"`+words+`"`)
	}
	for _, row := range rows {
		_, warnings := mustRead(t, plus(row))
		if slices.ContainsFunc(warnings, func(w string) bool { return strings.HasPrefix(w, "Row") }) {
			t.Errorf("%s: %q", row, warnings)
		}
	}
}

func TestDumpstersMayBeHeadedByTheirVenues(t *testing.T) {
	t.Parallel()
	const numbered = "dumpster1,dumpster2,dumpster3"
	for _, headings := range []string{"Bakery,Bowling Alley,Discount Clinic", "The Bakery,bowling,Dumpster 3 (Discount Clinic)"} {
		d, warnings := mustRead(t, changed(numbered, headings))
		if diff := cmp.Diff(deck.Standard, d); diff != "" || len(warnings) > 0 {
			t.Errorf("%s: warnings %q, and the cards differ by:\n%s", headings, warnings, diff)
		}
	}
	expectRefusal(t, changed(numbered, "Bakery,Bowling Ally,Discount Clinic"), "column D", `Did you mean "Bowling Alley"?`)

	// Beside a numbered heading, a venue's name is someone's own column.
	d, _ := mustRead(t, "Bakery,name,kind,d1,d2,d3,altar,trigger,effects\nyes,a,snax,3\n,b,smokes,3\n,c,dope,3\n,d,booze,3\n,e,blessing,,,,1,summon,win")
	if d[0].Copies[0] != 3 {
		t.Errorf("got %+v", d[0])
	}
}

func TestNotesAreToldFromADeckWithMistakes(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]bool{
		"Ideas\nmore rats": true, "Name,Description\nAnn,Host": true, " ": true,
		changed("trigger", "triger"): false, plus("X,keper,1"): false,
	} {
		if _, _, err := deck.Read([]byte(file)); err == nil || errors.Is(err, games.ErrNotADeck) != want {
			t.Errorf("%.30q: %v", file, err)
		}
	}
}
