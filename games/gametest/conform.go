// Package gametest tests any game: [Conform] checks what the contract
// promises, and [Scenarios] runs rule tests that are written as text.
package gametest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/turnpost/turnpost/games"
)

// maxMoves is far beyond any game that is going to end.
const maxMoves = 50_000

// Suite is what [Conform] needs to know about a game whose state is S.
type Suite[S any] struct {
	Game  games.Game
	Setup games.Setup
	// Orders are given to every seat.
	Orders games.Settings
	// Seeds is how many games the bots play, and how many are played at
	// random. The default is 3.
	Seeds int
	// FirstSeed lets short games at similar tables get different cards.
	FirstSeed int

	// Hidden lists the cards whose faces a seat cannot see, in groups that
	// look alike from the back. Write it from the rulebook, not from View.
	Hidden func(s *S, seat games.Seat) [][]games.Card
	// Swap trades the faces of two cards, in this state and in no clone of it.
	Swap func(s *S, a, b games.Card)
	// Chose, if set, marks an event in which a seat's orders pick among its
	// hidden cards. Like a person's choice, that may go by the other cards.
	Chose func(games.Fact) bool
}

// Conform plays seeded games with bots and with random players, and checks:
//
//   - every listed move plays, and no other seat can move;
//   - every game finishes;
//   - cards are conserved;
//   - the stored events replay to the live state and to the same stories;
//   - reshuffling what a seat cannot know changes nothing that it is shown;
//   - a playout plays as live play does, and a redeal owes nothing to hidden cards;
//   - purposes differ, play legal moves to an end, and stop on public facts alone.
//
// A failure names its seed and step.
func Conform[S any](t testing.TB, suite Suite[S]) {
	t.Helper()
	setup, err := suite.Game.Prepare(suite.Setup)
	if err != nil {
		t.Fatalf("setup: %v", err)
	}
	if path, found := findCard(reflect.TypeOf(suite.Game.Empty().View(games.Spectator)), 0); found {
		t.Fatalf("the view holds a games.Card at %s, from which its face can be worked out", path)
	}
	disguises := 0
	for i := range cmp.Or(suite.Seeds, 3) * 2 {
		seed := suite.FirstSeed + i
		run := &run[S]{Suite: suite, match: newMatch(suite.Game, setup, suite.Orders, seed), random: seed%2 == 1}
		if err := run.play(); err != nil {
			t.Fatalf("seed %d, step %d: %v", seed, len(run.outcomes), err)
		}
		disguises += run.disguises
	}
	if disguises == 0 {
		t.Fatal("no hidden cards were ever swapped, so secrecy went untested")
	}
}

// match is one seeded game in progress.
type match struct {
	setup  games.Setup
	hidden games.Hidden
	rand   *rand.Rand
	live   games.Position
}

func newMatch(game games.Game, setup games.Setup, orders games.Settings, seed int) match {
	m := match{
		setup:  setup,
		hidden: games.Hidden{Chance: games.Seed{byte(seed), byte(seed >> 8)}},
		rand:   rand.New(rand.NewPCG(uint64(seed), 0)),
		live:   game.Empty(),
	}
	for range setup.Players {
		m.hidden.Orders = append(m.hidden.Orders, orders)
	}
	return m
}

// run is a match under test.
type run[S any] struct {
	Suite[S]
	match
	random bool

	outcomes []games.Outcome
	// told is the story of each outcome as each viewer first heard it.
	told        [][][]string
	disguises   int
	lastChoices []games.Choice
}

func (r *run[S]) play() error {
	deal, err := r.live.Start(r.setup, r.hidden)
	if err != nil {
		return err
	}
	if err := r.advance(deal); err != nil {
		return err
	}
	for range maxMoves {
		status := r.live.Status()
		if (status.Result == nil) == (len(status.Waits) == 0) {
			return fmt.Errorf("a game either waits or has a result, but its status is %+v", status)
		}
		if status.Result != nil {
			return r.checkReplay()
		}
		if err := r.move(status); err != nil {
			return err
		}
	}
	return fmt.Errorf("no end after %d moves", maxMoves)
}

func (r *run[S]) move(status games.Status) error {
	seat := status.Waits[r.rand.IntN(len(status.Waits))].Seat
	prompt, _ := r.live.Ask(seat, nil)
	if err := r.checkPrompt(seat, prompt, status); err != nil {
		return err
	}
	if err := r.checkUnlisted(seat, prompt); err != nil {
		return err
	}
	if err := r.checkPurposes(seat); err != nil {
		return err
	}
	if err := r.checkStep(seat); err != nil {
		return err
	}
	m := r.live.Advise(seat, r.rand)
	if r.random {
		m = prompt.Choices[r.rand.IntN(len(prompt.Choices))].Move
	}
	outcome, err := r.live.Play(seat, m, r.hidden)
	if err != nil {
		return err
	}
	choice, _ := prompt.Find(m)
	viewer := games.Seat(r.rand.IntN(r.setup.Players + 1))
	if err := r.checkSecrecy(viewer, seat, choice, outcome); err != nil {
		return fmt.Errorf("%q by seat %d, as seat %d sees it: %w", m, seat, viewer, err)
	}
	return r.advance(outcome)
}

func (r *run[S]) checkPrompt(seat games.Seat, prompt games.Prompt, status games.Status) error {
	if prompt.Question == "" || len(prompt.Choices) == 0 {
		return fmt.Errorf("seat %d is awaited with an empty prompt", seat)
	}
	listed := map[games.Move]bool{}
	for _, c := range prompt.Choices {
		if listed[c.Move] || c.Label == "" || c.Move != games.CleanMove(string(c.Move)) {
			return fmt.Errorf("%q is listed twice, has no label or is not clean text", c.Move)
		}
		if verbs := r.Game.Info().Verbs; len(verbs) > 0 && !slices.Contains(verbs, c.Move.Verb()) {
			return fmt.Errorf("the verb of %q is missing from Info", c.Move)
		}
		listed[c.Move] = true
		if _, err := r.after(r.live, seat, c.Move); err != nil {
			return fmt.Errorf("the listed move %q: %w", c.Move, err)
		}
	}
	orders := r.hidden.Orders[seat-1]
	answer, covered := r.live.Obey(seat, orders)
	if !covered {
		answer = r.live.StandIn(seat, orders)
	}
	if !listed[answer] {
		return fmt.Errorf("the orders or the stand-in chose %q, which is not listed", answer)
	}
	for _, out := range status.Out {
		if _, awaited := status.Wait(out); awaited {
			return fmt.Errorf("seat %d is out and yet awaited", out)
		}
	}
	other := seat%games.Seat(r.setup.Players) + 1
	if _, awaited := status.Wait(other); !awaited {
		if _, err := r.live.Play(other, prompt.Choices[0].Move, r.hidden); err == nil {
			return fmt.Errorf("seat %d could move out of turn", other)
		}
	}
	return nil
}

// checkUnlisted tries nonsense, and the moves of the prompt before, which a [games.Trier] might let through.
func (r *run[S]) checkUnlisted(seat games.Seat, prompt games.Prompt) error {
	for _, c := range append(r.lastChoices, games.Choice{Move: "no such move"}) {
		if _, listed := prompt.Find(c.Move); listed {
			continue
		}
		if _, err := r.live.Play(seat, c.Move, r.hidden); !errors.Is(err, games.ErrIllegal) {
			return fmt.Errorf("%q is not listed, and was not refused as illegal", c.Move)
		}
	}
	r.lastChoices = prompt.Choices
	return nil
}

// after plays a move on a copy, and checks the cards.
func (r *run[S]) after(p games.Position, seat games.Seat, m games.Move) (games.Position, error) {
	outcome, err := p.Play(seat, m, r.hidden)
	if err != nil {
		return nil, err
	}
	next := p.Clone()
	if err := next.Apply(outcome); err != nil {
		return nil, err
	}
	return next, next.Check()
}

func (r *run[S]) advance(outcome games.Outcome) error {
	if err := r.live.Apply(outcome); err != nil {
		return err
	}
	r.outcomes = append(r.outcomes, outcome)
	r.told = append(r.told, r.stories(r.live, outcome))
	return r.live.Check()
}

func (r *run[S]) stories(p games.Position, outcome games.Outcome) [][]string {
	var stories [][]string
	for viewer := games.AllSeeing; int(viewer) <= r.setup.Players; viewer++ {
		stories = append(stories, p.Tell(outcome, games.Reader{Seat: viewer}))
	}
	return stories
}

// checkReplay takes the game through JSON and back. The live position was
// cloned for every move that was tried, so this also finds a shallow Clone.
func (r *run[S]) checkReplay() error {
	replay := r.Game.Empty()
	var decoded []games.Outcome
	for _, outcome := range r.outcomes {
		stored, err := roundTrip(r.Game, outcome)
		if err != nil {
			return err
		}
		if err := replay.Apply(stored); err != nil {
			return err
		}
		decoded = append(decoded, stored)
	}
	if live, replayed := games.StateOf[S](r.live), games.StateOf[S](replay); !reflect.DeepEqual(live, replayed) {
		return fmt.Errorf("the replay differs:\n  live %+v\nreplay %+v", live, replayed)
	}
	for step, outcome := range decoded {
		if now := r.stories(replay, outcome); !reflect.DeepEqual(now, r.told[step]) {
			return fmt.Errorf("step %d was told as %q and is now told as %q", step, r.told[step], now)
		}
	}
	return nil
}

func roundTrip(game games.Game, outcome games.Outcome) (games.Outcome, error) {
	facts, err := outcome.Facts()
	if err != nil {
		return games.Outcome{}, err
	}
	text, err := json.Marshal(facts)
	if err != nil {
		return games.Outcome{}, err
	}
	var read []games.Fact
	if err := json.Unmarshal(text, &read); err != nil {
		return games.Outcome{}, err
	}
	return game.Decode(read)
}
