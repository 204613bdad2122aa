package replies

import (
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
)

func TestEachEverydayMoveIsLegalOrHasAReason(t *testing.T) {
	everyday := map[string][]games.Move{
		"trashed":    {"draw", "take", "swap", "discard", "wild 3", "steal p2 4"},
		"trashlords": {"dig", "skitch squat", "skitch lot", "stash snax", "sacrifice dope", "panhandle", "summon", "trash booze p2", "trash dope p3", "trash smokes", "play play-possum", "end"},
	}
	for id, moves := range everyday {
		for s := range scenesOf(t, id) {
			if s.seed == 4 {
				break
			}
			for _, move := range moves {
				_, isLegal := games.Prompt{Choices: s.choices}.Find(move)
				if why := s.position.WhyNot(1, move, players); isLegal == strings.HasSuffix(strings.ReplaceAll(why, "?", "."), ".") {
					t.Fatalf("%q among %q has the reason %q", move, s.facts, why)
				}
			}
			// The API passes on whatever it is sent.
			for _, move := range []games.Move{"", "steal p0 0", "steal p99 99", "wild -1", "trash p99 booze", "skitch", "flee moon", "be", "dig lot"} {
				s.position.WhyNot(1, move, nil)
			}
		}
	}
}
