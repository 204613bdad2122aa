package projections

import (
	"errors"
	"slices"

	"github.com/turnpost/turnpost/games"
)

// checkpointEvery bounds how many steps a replay has to apply.
const checkpointEvery = 64

// ErrNoStep is the answer for a step that has not been played.
var ErrNoStep = errors.New("no such step")

// stage is a turn and its round.
type stage struct {
	turn, round int
	// played has a bit for each seat that has had a turn in this round.
	played uint
}

func (s *step) stage() stage {
	if s == nil {
		return stage{round: 1}
	}
	return s.after
}

// next is the stage after a step. Where the rules count no rounds, one starts when a seat's turn comes again.
func (s stage) next(play games.Status) stage {
	if play.Round > 0 {
		return stage{turn: play.Turn, round: play.Round}
	}
	if play.Turn != s.turn && len(play.Waits) > 0 {
		seat := uint(1) << play.Waits[0].Seat
		if s.played&seat != 0 {
			s.round, s.played = s.round+1, 0
		}
		s.played |= seat
	}
	s.turn = play.Turn
	return s
}

// positionAfter plays the game again from the nearest checkpoint, without the steps that
// were undone. It leaves checkpoints on its way.
func (g *Game) positionAfter(last *step) (games.Position, error) {
	var kept []*step
	position := g.Rules.Empty()
	for s := last; s != nil; s = s.previous {
		s = s.inEffect()
		if saved := s.position.Load(); saved != nil {
			position = (*saved).Clone()
			break
		}
		kept = append(kept, s)
	}
	for _, s := range slices.Backward(kept) {
		if err := g.apply(position, s); err != nil {
			return nil, err
		}
		if s.number%checkpointEvery == 0 {
			s.position.Store(new(position.Clone()))
		}
	}
	return position, nil
}

func (g *Game) apply(position games.Position, s *step) error {
	for _, outcome := range g.outcomes(s) {
		if err := position.Apply(outcome); err != nil {
			return err
		}
	}
	return nil
}

// Replay is the game after one step, as a seat knew it then.
type Replay struct {
	Table Table
	// Story is the latest steps, up to this one.
	Story       []Told
	Turn, Round int
	Last        int
	// ByTurn and ByRound are the steps at which a turn or a round began.
	ByTurn, ByRound Jumps
	// CatchUp is the step of the seat's last move in person, from which a replay shows what it missed, or 0.
	CatchUp int
	// CanFork means that the game may be tried again from here.
	CanFork bool
}

// Jumps are the nearest such steps before and after this one. At either end of
// the game they are that end.
type Jumps struct{ Back, Forward int }

func (j *Jumps) consider(start, here int) {
	if start > here {
		j.Forward = start
	} else if start < here {
		j.Back = max(j.Back, start)
	}
}

// replayStory is how many steps of the story are shown beside the board.
const replayStory = 12

// Replay shows a seat the table as it was after a step.
func (g *Game) Replay(seat games.Seat, names games.Names, number int) (Replay, error) {
	if g.last == nil || number < 0 || number > g.Step() {
		return Replay{}, ErrNoStep
	}
	r := Replay{Last: g.Step(), ByTurn: Jumps{0, g.Step()}, ByRound: Jumps{0, g.Step()}}
	var here *step
	for s := g.last; s != nil; s = s.previous {
		if s.number == number {
			here = s
		}
		if s.after.turn != s.previous.stage().turn {
			r.ByTurn.consider(s.number, number)
		}
		if s.after.round != s.previous.stage().round {
			r.ByRound.consider(s.number, number)
		}
		if s.seat == seat && s.source.InPerson() {
			r.CatchUp = max(r.CatchUp, s.number)
		}
	}
	position, err := g.positionAfter(here)
	if err != nil {
		return Replay{}, err
	}
	r.Table = g.tableAt(position, position.Status(), seat, names)
	r.Table.Step, r.Turn, r.Round = number, here.after.turn, here.after.round
	if number > 0 {
		// A move that ends a turn belongs to that turn, and not to the one that it starts.
		r.Turn, r.Round = here.previous.after.turn, here.previous.after.round
	}
	r.CanFork = g.Status.Over() && r.Table.Result == nil && position.CanReshuffle()
	r.Story = g.Story(seat, names, number-replayStory+1, number)
	return r, nil
}
