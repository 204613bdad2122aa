package deck_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func TestAMistakeHasARowAndAColumn(t *testing.T) {
	t.Parallel()
	_, _, err := deck.Read([]byte(smallest + "X,keper,1\n"))
	if m, ok := errors.AsType[games.DeckMistake](err); !ok || m.Row != 7 || m.Column != "kind" || m.Letter != "B" {
		t.Errorf("the mistake is %#v", err)
	}
}

func TestRowsKeepTheirMistakesAndNameThemAll(t *testing.T) {
	t.Parallel()
	rows, err := deck.Editor{}.SplitRows([]byte(smallest + "a,snax,0,2\nSpare,keeper\nX,keeper,two,,,,free,jump\nB,keeper,1\n"))
	if err != nil {
		t.Fatal(err)
	}
	if first, typed := deck.RowOf(rows[0]), deck.RowOf(rows[6]); len(rows) != 8 || first.Copies != [4]string{"3", "2", "0", "0"} || typed.Effects != "jump" {
		t.Fatalf("the rows are %q", rows)
	}
	d, mistakes := deck.Editor{}.CheckRows(rows)
	var places []string
	for _, m := range mistakes {
		places = append(places, rows[m.Row-games.FirstDeckRow][0]+" "+m.Column)
	}
	if want := []string{"X dumpster1", "X effects", "B name"}; d.Clean != "" || !slices.Equal(places, want) {
		t.Errorf("the mistakes are at %q, want %q", places, want)
	}
}

func TestACardsSecondTextIsKeptOnARowWithNoCopies(t *testing.T) {
	t.Parallel()
	rows, err := deck.Editor{}.SplitRows([]byte(smallest + "X,keeper,1,,,,,,,One\nX,keeper,,2,,,,,,Two\n"))
	if err != nil {
		t.Fatal(err)
	}
	if first, second := deck.RowOf(rows[5]), deck.RowOf(rows[6]); first.Copies[1] != "2" || first.Text != "One" || second.HasCopies() || second.Text != "Two" {
		t.Errorf("the rows are %q", rows[5:])
	}
}

func TestTheListsOfferEveryEffect(t *testing.T) {
	t.Parallel()
	offered := map[string]bool{}
	for _, kind := range deck.KindChoices() {
		for _, trigger := range deck.TriggerChoices(deck.Kind(kind.Value)) {
			for _, effect := range deck.EffectChoices(deck.Kind(kind.Value), deck.Trigger(trigger.Value)) {
				offered[effect.Value] = trigger.Label != "" && effect.Label != ""
			}
		}
	}
	for cells := range everyEffect {
		_, effect, _ := strings.Cut(cells, ",")
		for _, step := range deck.StepsOf(effect) {
			if !offered[step.Pattern] || !strings.Contains(effect, step.String()) {
				t.Errorf("%q is not offered: it has the step %+v", effect, step)
			}
		}
	}
}

// FuzzRows checks that a file means the same once it is cut into rows, and that those survive a download.
func FuzzRows(f *testing.F) {
	f.Add([]byte(deck.Default))
	f.Add([]byte(smallest + "a,snax,0,2\nSpare,keeper\n'=x,keeper,1,,,,-,-,,-y;=z\n"))
	f.Add([]byte(smallest + "X,keper,-1,,,,=1,+1 dice\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var editor deck.Editor
		d, _, readErr := deck.Read(file)
		rows, err := editor.SplitRows(file)
		if err != nil {
			if readErr == nil {
				t.Fatalf("a good file was not split: %v", err)
			}
			return
		}
		if checked, mistakes := editor.CheckRows(rows); readErr == nil && checked.Clean != d.CSV() {
			t.Fatalf("the rows give %q and %v, and the file gives %q", checked.Clean, mistakes, d.CSV())
		}
		if again, err := editor.SplitRows([]byte(editor.WriteRows(rows))); readErr == nil && (err != nil || !reflect.DeepEqual(withCopies(again), withCopies(rows))) {
			t.Fatalf("%q came back as %q, %v", rows, again, err)
		}
	})
}

func withCopies(rows []games.DeckRow) []games.DeckRow {
	return slices.DeleteFunc(slices.Clone(rows), func(r games.DeckRow) bool { return !deck.RowOf(r).HasCopies() })
}
