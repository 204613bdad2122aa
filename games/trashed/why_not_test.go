package trashed

import (
	"testing"

	"github.com/turnpost/turnpost/games"
)

func TestWhyNot(t *testing.T) {
	table := func(held Face, mustPlay bool) View {
		return View{Seat: 1, Discard: 2, Held: held, MustPlay: mustPlay, Players: []Player{{Seat: 1, Layout: Layout{Unseen, 2, Unseen}}, {Seat: 2, Layout: Layout{1, Wild, Unseen}}}}
	}
	for _, c := range []struct {
		view View
		move games.Move
		want string
	}{
		{table(Unseen, false), "take", "Only a card that you can play may be taken, and you have no use for a 2."},
		{table(Unseen, false), "take 5", "The top of the discard pile is a 2."},
		{table(Unseen, false), "wild 1", "You hold no Wild."},
		{table(Unseen, false), "fly", ""},
		{table(Wild, false), "draw", "You hold a Wild, which comes first."},
		{table(Wild, false), "wild 2", "Slot 2 is filled already."},
		{table(Wild, false), "wild 9", "Your last slot is 3."},
		{table(Trash, true), "steal p2 2", "Bo has no 2 face up."},
		{table(Trash, true), "steal p9 3", "Nobody else has a 3 face up."},
		{table(Trash, true), "steal", "Only another player's face-up number can be stolen."},
		{table(Trash, true), "discard", "A card from the discard pile must be played."},
	} {
		if got := (rules{}).WhyNot(c.view, c.move, games.Names{"Ann", "Bo"}); got != c.want {
			t.Errorf("%q: got %q, want %q", c.move, got, c.want)
		}
	}
}
