package web

import (
	"encoding/json"
	"testing"

	fastjson "github.com/goccy/go-json"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/tests/scene"
)

func TestTheQuickEncoderWritesAGameAsTheStandardOneDoes(t *testing.T) {
	names := games.Names{`<Ann> & "co"`, "Bø\u2028", "\\\t\xff"}
	for _, rules := range catalog.All() {
		s := scene.Lobby(t, rules.Info().ID, "bot", "bot")
		for g := s.Game(); ; g = s.Game() {
			answer := newGameJSON(g.Table(1, names))
			want, err := json.Marshal(answer)
			s.Must(err)
			got, err := fastjson.Marshal(answer)
			s.Must(err)
			if string(got) != string(want) {
				t.Fatalf("step %d:\n got %s\nwant %s", g.Step(), got, want)
			}
			if g.Status.Over() {
				break
			}
			s.Do("ann", scene.Move(g.Hint(1, referee.Whim(g))))
		}
	}
}
