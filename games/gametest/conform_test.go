package gametest_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/gametest"
)

// A suite that cannot fail proves nothing, so each promise is broken on
// purpose in a toy game: two players draw secret cards until the pile is gone.
func TestConformCatchesEachFault(t *testing.T) {
	for fault, want := range map[string]string{
		"":                     "",
		"view shows the pile":  "a secret leaks",
		"story shows the card": "a secret leaks",
		"wait reveals a card":  "a secret leaks",
		"move names a secret":  "not marked secret",
		"listed move panics":   "the listed move",
		"card is lost":         "is missing",
		"event is not stored":  "the replay differs",
		"story uses the state": "is now told as",
		"any move plays":       "is not listed",
		"never ends":           "no end",
	} {
		t.Run(fault, func(t *testing.T) {
			verdict := &verdict{TB: t}
			var rules games.Rules[toy, toyView] = toyRules{fault}
			if fault == "any move plays" {
				rules = laxRules{}
			}
			done := make(chan struct{})
			go func() {
				defer close(done)
				gametest.Conform(verdict, gametest.Suite[toy]{
					Game: games.New(rules), Setup: games.Setup{Players: 2},
					Hidden: func(s *toy, seat games.Seat) [][]games.Card {
						hidden := slices.Clone(s.pile)
						for i, hand := range s.hands {
							if !seat.Knows(games.Seat(i + 1)) {
								hidden = append(hidden, hand...)
							}
						}
						return [][]games.Card{hidden}
					},
					Swap: func(s *toy, a, b games.Card) { s.faces[a], s.faces[b] = s.faces[b], s.faces[a] },
				})
			}()
			<-done
			if !strings.Contains(verdict.failure, want) || (want == "") != (verdict.failure == "") {
				t.Errorf("verdict %q, want %q", verdict.failure, want)
			}
		})
	}
}

type verdict struct {
	testing.TB
	failure string
}

func (v *verdict) Fatal(args ...any) { v.Fatalf("%s", fmt.Sprint(args...)) }

func (v *verdict) Fatalf(format string, args ...any) {
	v.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

const toyCards = 10

type toy struct {
	fault string
	faces [toyCards]int
	pile  []games.Card
	hands [2][]games.Card
	last  games.Seat
}

type toyView struct {
	Seat  games.Seat
	Faces []int
}

func (v toyView) Viewer() games.Seat { return v.Seat }

type toyDealt struct {
	games.Luck
	Fault string
}

func (toyDealt) Kind() string                   { return "dealt" }
func (toyDealt) Tell(*toy, games.Reader) string { return "" }

func (e toyDealt) Apply(s *toy) {
	for i := range s.faces {
		s.faces[i], s.pile = i, append(s.pile, games.Card(i))
	}
	s.pile, s.fault = e.Shuffled(s.pile), e.Fault
}

type toyDrew struct {
	Seat   games.Seat
	Card   games.Card
	Next   games.Seat
	unkept games.Seat
}

func (toyDrew) Kind() string { return "drew" }

func (e toyDrew) Apply(s *toy) {
	s.pile, s.last = s.pile[1:], e.Next+e.unkept
	if s.fault != "card is lost" {
		s.hands[e.Seat-1] = append(s.hands[e.Seat-1], e.Card)
	}
}

func (e toyDrew) Tell(s *toy, to games.Reader) string {
	switch {
	case s.fault == "story uses the state":
		return fmt.Sprint(len(s.pile), " left")
	case s.fault == "story shows the card" || to.Seat.Knows(e.Seat):
		return fmt.Sprint("drew ", s.faces[e.Card])
	}
	return "drew"
}

type toyRules struct{ fault string }

func (toyRules) Info() games.Info                                { return games.Info{MinPlayers: 2, MaxPlayers: 2} }
func (toyRules) Events() []games.Event[toy]                      { return []games.Event[toy]{toyDealt{}, toyDrew{}} }
func (toyRules) Accept(*games.Setup) error                       { return nil }
func (toyRules) Orders(games.Setup) []games.Field                { return nil }
func (toyRules) Unattended(games.Settings) bool                  { return false }
func (toyRules) Obey(toyView, games.Settings) (games.Move, bool) { return "", false }

func (toyRules) Advise(_ toyView, p games.Prompt, _ games.Rand) games.Move { return p.Choices[0].Move }
func (toyRules) StandIn(_ toyView, p games.Prompt, _ games.Settings) games.Move {
	return p.Choices[0].Move
}

func (toyRules) Check(s *toy) error { return games.Conserved(toyCards, s.pile, s.hands[0], s.hands[1]) }

func (toyRules) Clone(s *toy) *toy {
	c := *s
	c.hands = [2][]games.Card{slices.Clone(s.hands[0]), slices.Clone(s.hands[1])}
	return &c
}

func (r toyRules) Start(t *games.Table[toy], _ games.Setup) {
	t.Emit(toyDealt{t.Shuffle(toyCards), r.fault})
}

func (toyRules) Status(s *toy) games.Status {
	if len(s.pile) == 0 {
		return games.Status{Result: &games.Result{Ending: "draw"}}
	}
	return games.Status{Waits: []games.Wait{{Seat: s.last%2 + 1}}}
}

func (r toyRules) View(s *toy, seat games.Seat) toyView {
	v := toyView{Seat: seat}
	if seat > 0 {
		for _, card := range s.hands[seat-1] {
			v.Faces = append(v.Faces, s.faces[card])
		}
	}
	if r.fault == "view shows the pile" && len(s.pile) > 0 {
		v.Faces = append(v.Faces, s.faces[s.pile[0]])
	}
	return v
}

func (r toyRules) Ask(v toyView, _ games.Names) games.Prompt {
	p := games.Prompt{Question: "Draw."}
	if r.fault == "move names a secret" && len(v.Faces) > 0 {
		p.Offer(games.Move(fmt.Sprint("keep ", v.Faces[0])), "Keep")
		return p
	}
	p.Offer("draw", "Draw")
	if r.fault == "listed move panics" {
		p.Offer("explode", "Explode")
	}
	return p
}

func (r toyRules) Play(t *games.Table[toy], by games.Seat, m games.Move) {
	e := toyDrew{Seat: by, Card: t.State.pile[0], Next: by}
	switch {
	case m == "explode":
		panic("boom")
	case r.fault == "never ends":
		return
	case r.fault == "event is not stored":
		e.unkept = 2
	case r.fault == "wait reveals a card":
		e.Next = games.Seat(t.State.faces[e.Card] % 2)
	}
	t.Emit(e)
}

// laxRules play a move without checking it.
type laxRules struct{ toyRules }

func (r laxRules) Try(t *games.Table[toy], by games.Seat, m games.Move) (games.Choice, bool) {
	r.Play(t, by, m)
	return games.Choice{Move: m}, true
}
