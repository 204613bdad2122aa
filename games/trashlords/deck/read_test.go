package deck_test

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

const header = "name,kind,dumpster1,dumpster2,dumpster3,altar,trigger,effects,gutter_effects,text\n"

// plus is the default deck with more rows, of which the first is row 35.
func plus(rows ...string) string { return deck.Default + strings.Join(rows, "\n") + "\n" }

// changed is the default deck with one change.
func changed(from, to string) string { return strings.Replace(deck.Default, from, to, 1) }

func mustRead(t *testing.T, file string) (deck.Deck, []string) {
	t.Helper()
	d, warnings, err := deck.Read([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return d, warnings
}

func TestTheDefaultDeckIsCleanAndHasThePublishedTotals(t *testing.T) {
	t.Parallel()
	d, warnings := mustRead(t, deck.Default)
	if diff := cmp.Diff(deck.Default, d.CSV()); diff != "" || len(warnings) > 0 {
		t.Errorf("warnings %q, and the clean form differs by:\n%s", warnings, diff)
	}
	var piles [4]int
	for _, c := range d {
		for i, n := range c.Copies {
			piles[i] += n
		}
	}
	if piles != [4]int{17, 17, 18, 12} {
		t.Errorf("the four decks hold %v", piles)
	}
}

func TestRowsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ typed, clean string }{
		"a short row":               {"Sock,keeper,1", "Sock,keeper,1,0,0,0,never,,,"},
		"scrap needs no trigger":    {"Ow,scrap,1,,,,,hp -1", "Ow,scrap,1,0,0,0,drawn,hp -1,,"},
		"dashes for nothing":        {"Sock,keeper,1,-,–,—,-,-,-,", "Sock,keeper,1,0,0,0,never,,,"},
		"a minus with a space":      {"Ow,scrap,1,,,,,hp - 1,hp- 2", "Ow,scrap,1,0,0,0,drawn,hp -1,hp -2,"},
		"a minus with no space":     {"Ow,scrap,1,,,,,HP-1,hp −2", "Ow,scrap,1,0,0,0,drawn,hp -1,hp -2,"},
		"a plus":                    {"Yum,scrap,1,,,,,hp +2.0", "Yum,scrap,1,0,0,0,drawn,hp 2,,"},
		"brackets":                  {`Gust,scrap,1,,,,,"pass(2, all, random); end_turn"`, "Gust,scrap,1,0,0,0,drawn,pass 2 all random then end_turn,,"},
		"full-width letters":        {"Yum,ｋｅｅｐｅｒ,２,,,,ｆｒｅｅ,ｈｐ　１", "Yum,keeper,2,0,0,0,free,hp 1,,"},
		"commas in unquoted text":   {"Sock,keeper,1,,,,,,,Damp, grey, alone,,", `Sock,keeper,1,0,0,0,never,,,"Damp, grey, alone"`},
		"text that ends in comma":   {`Sock,keeper,1,,,,,,,"Damp,"`, `Sock,keeper,1,0,0,0,never,,,"Damp,"`},
		"a nickname":                {`"Big" Dave,keeper,1` + "\nSock,keeper,1", `"""Big"" Dave",keeper,1,0,0,0,never,,,` + "\nSock,keeper,1,0,0,0,never,,,"},
		"text that opens a quote":   {`Sock,keeper,1,,,,,,,"Lucky" you`, `Sock,keeper,1,0,0,0,never,,,"""Lucky"" you"`},
		"quotes in wrapped text":    {"Sock,keeper,1,,,,,,,\"It\nsays, \"\"hi\"\" back\"", `Sock,keeper,1,0,0,0,never,,,"It says, ""hi"" back"`},
		"smart quotes round comma":  {"“Sock, Left”,keeper,1,,,,,,,“Damp, grey”", `"Sock, Left",keeper,1,0,0,0,never,,,"Damp, grey"`},
		"smart quotes as text":      {"Dave’s Sock,keeper,1,,,,,,,“Mine”", "Dave’s Sock,keeper,1,0,0,0,never,,,“Mine”"},
		"smart quotes left open":    {"“Sock,keeper,1,,,,,,,12”", "“Sock,keeper,1,0,0,0,never,,,12”"},
		"invisible characters":      {"So\u200bck\u202e,kee\u00adper,1\u200b", "Sock,keeper,1,0,0,0,never,,,"},
		"decomposed accents":        {"Cafe\u0301,keeper,1", "Café,keeper,1,0,0,0,never,,,"},
		"a thing with its own name": {"Cheese Puffs,snax,2", "Cheese Puffs,snax,2,0,0,0,,,,"},
		"one card on several rows":  {"Dave's Sock,keeper,1\nDAVE’S SOCK,keeper,1,2,,,,,,Damp", "Dave's Sock,keeper,2,2,0,0,never,,,Damp"},
		"a row of totals":           {"Sock,keeper,1\nTotal,,18,17,18,12", "Sock,keeper,1,0,0,0,never,,,"},
	} {
		t.Run(name, func(t *testing.T) {
			d, _ := mustRead(t, plus(test.typed))
			if got := strings.TrimPrefix(d.CSV(), deck.Default); got != test.clean+"\n" {
				t.Errorf("got %s want %s", got, test.clean)
			}
		})
	}
}

func TestOtherWaysToWriteTheDefaultDeck(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]string{
		"other headings":     changed(header, "Card,Type,D1,Dumpster 2,Dumpster #3,Altar,Trigger,Effect,Gutter Scum,Description\n"),
		"the kind thing":     changed("Snax,snax", "Snax,thing"),
		"no final line end":  strings.TrimSpace(deck.Default),
		"smart quotes":       changed(`"The Lord, if awake, points at you"`, "“The Lord, if awake, points at you”"),
		"a line end doubled": strings.ReplaceAll(deck.Default, "\n", "\r\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			d, warnings := mustRead(t, file)
			if diff := cmp.Diff(deck.Standard, d); diff != "" || len(warnings) > 0 {
				t.Errorf("warnings %q, and the cards differ by:\n%s", warnings, diff)
			}
		})
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	for want, file := range map[string]string{
		"The deck has 66 cards, where the boxed game has 64.":                              plus("Sock,keeper,2"),
		"The number of Summons is 1, where the boxed game has 3.":                          changed("Summon,blessing,0,0,0,3", "Summon,blessing,0,0,0,1"),
		"5 players need at least 5 dope, and the deck has 4.":                              changed("Dope,dope,0,2,5", "Dope,dope,0,2,2"),
		`Row 35 has no copies in any deck, so "Sock" was left out.`:                        plus("Sock,keeper"),
		"Row 35 gives Half a Toupee a second text. The first was kept.":                    plus("Half a Toupee,keeper,1,,,,,,,Itchy"),
		`Alley Tornado makes the game wait for every player's choice. "random" would not.`: changed("all random", "all choice"),
		"There are 20 more such warnings.":                                                 plus(slices.Repeat([]string{"a note"}, 30)...),
	} {
		if _, warnings := mustRead(t, file); !slices.Contains(warnings, want) {
			t.Errorf("got %q, want %q", warnings, want)
		}
	}
}

func TestTextThatLooksLikeAFormulaStaysText(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"=1+1", "+1 HP", "-1 HP", "@home", "＝1+1", "\t=1+1", "\u200b=1+1"} {
		d, _ := mustRead(t, plus(text+",keeper,1,,,,,,,"+text))
		want := strings.TrimLeft(text, "\t\u200b")
		if card := d[len(d)-1]; card.Name != want || card.Text != want {
			t.Errorf("%q is shown to players as %q, %q", text, card.Name, card.Text)
		}
		rows, err := csv.NewReader(strings.NewReader(d.CSV())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		if row := rows[len(rows)-1]; row[0] != "'"+want || row[9] != "'"+want {
			t.Errorf("%q is written as %q", text, row)
		}
		if again, _ := mustRead(t, d.CSV()); !cmp.Equal(d, again) {
			t.Errorf("%q reads back as %+v", text, again[len(again)-1])
		}
	}
}

// everyEffect has each verb, with each of its words.
var everyEffect = map[string]string{
	"free,hp 2 then actions 1":  "Gain 2 HP, then take 1 more action this turn",
	"drawn,hp -5 then end_turn": "Lose 5 HP, then your turn ends",
	"free,discard 1 choice":     "Discard 1 card of your choice",
	"free,discard 2 random":     "Discard 2 cards at random",
	"free,pass 1 self random":   "Pass left 1 card at random",
	"free,pass 2 all choice":    "Everyone passes left 2 cards of their choice",
	"free,steal_hand 2":         "Take 2 cards at random from any hand",
	"free,steal_stash 1":        "Take 1 card at random from any stash",
	"free,draw 3":               "Draw 3 cards from the dumpster you are at",
	"free,move any":             "Skitch to any venue",
	"free,move squat":           "Go to the Squat",
	"free,point_lord self":      "The Lord, if awake, points at you",
	"drawn,cop_roll 2":          "Roll 2 dice for cops",
	"attacked,avoid_fight":      "Call off a fight in which you are attacked",
	"fight_start,fight_dice 1":  "Roll 1 more die for this whole fight",
	"fight_damage,cancel":       "Take no damage this round",
	"cops,cancel":               "The cops ignore you",
	"cops,reroll":               "Roll again for cops",
	"tithe,cancel":              "Skip your tithe",
	"stash_theft,cancel":        "Stop a theft from your stash",
	"would_die,cancel":          "Stay at 1 HP instead of dying",
	"summon,win":                "Summon the Lord and win",
	"never,":                    "Useless",
}

func rowWith(triggerAndEffects string) string {
	if strings.HasPrefix(triggerAndEffects, "drawn") {
		return "New,scrap,1,0,0,0," + triggerAndEffects + ",,"
	}
	return "New,blessing,0,0,0,1," + triggerAndEffects + ",,"
}

func TestEveryEffectIsWrittenBackStoredAndDescribed(t *testing.T) {
	t.Parallel()
	for effect, words := range everyEffect {
		file := plus(rowWith(effect))
		d, _ := mustRead(t, file)
		if diff := cmp.Diff(file, d.CSV()); diff != "" {
			t.Errorf("%s is written back differently:\n%s", effect, diff)
		}
		if got := d[len(d)-1].Describe(); got != words {
			t.Errorf("%s is described as %q", effect, got)
		}
		expectStorable(t, d)
	}
}

// expectStorable takes a deck through JSON, as a game's log does.
func expectStorable(t *testing.T, d deck.Deck) {
	t.Helper()
	stored, err := json.Marshal(d)
	if err != nil {
		t.Fatal(err)
	}
	var loaded deck.Deck
	if err := json.Unmarshal(stored, &loaded); err != nil {
		t.Fatal(err)
	}
	if loaded.CSV() != d.CSV() {
		t.Errorf("the stored deck differs:\n%s", cmp.Diff(d, loaded))
	}
}

func TestNoFormulaStartsAfterASemicolon(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"x;=7", "x; +7;-1;@y", "x;'=7", "=1;=2"} {
		d, _ := mustRead(t, plus(text+",keeper,1,,,,,,,"+text))
		if again, _ := mustRead(t, d.CSV()); !cmp.Equal(d, again) {
			t.Errorf("%q reads back as %+v", text, again[len(again)-1])
		}
		line := d[len(d)-1:].CSV()
		_, rest, nameQuoted := strings.Cut(line, text+`",`)
		for cell := range strings.SplitSeq(rest, ";") {
			if !nameQuoted || strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				t.Errorf("%q is written as %s", text, line)
			}
		}
	}
}
