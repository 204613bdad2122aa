package projections

import (
	"errors"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Undo is what the history shows as the move of a step that took another back.
const Undo games.Move = "undo"

// maxUndos in one turn keeps a restless player from filling the log.
const maxUndos = 20

// CanUndo reports whether a seat's latest move that is still in effect may be taken
// back: it was harmless, its own, and in this turn, and nobody else is awaited.
func (g *Game) CanUndo(seat games.Seat) bool {
	if len(g.Play.Waits) != 1 || g.Play.Waits[0].Seat != seat {
		return false
	}
	undos := 0
	for s := g.last; s.seat == seat; s = s.previous {
		if s.undoes != nil && s.turn == g.Play.Turn {
			undos++
		}
	}
	s := g.last.inEffect()
	return undos < maxUndos && s.number >= g.CopiedSteps() && s.harmless && s.seat == seat && s.source.InPerson() && s.turn == g.Play.Turn && !s.outOfTurn
}

// WasUndone reports whether a seat's answer to a prompt was an undo, or has been taken back by one.
func (g *Game) WasUndone(seat games.Seat, prompt string) bool {
	answers := func(s *step) bool { return s.seat == seat && s.prompt == prompt }
	for s := g.last; s != nil; s = s.previous {
		if s.undoes != nil && (answers(s) || answers(s.undoes)) {
			return true
		}
	}
	return false
}

// Undone takes back a seat's latest move. It is a step of its own, so step
// numbers and prompt ids never go back and everyone can see what was tried.
type Undone struct {
	Seat   games.Seat `json:"seat"`
	Source Source     `json:"source"`
}

func (Undone) kind() string { return "undone" }

func (e Undone) fold(g *Game, r events.Record) (err error) {
	s := g.nextStep(e.Seat, e.Source, Undo, r)
	s.undoes = g.last.inEffect()
	if !s.undoes.harmless || s.undoes.number < g.CopiedSteps() {
		return errors.New("the move before it cannot be undone")
	}
	if g.position, err = g.positionAfter(s); err != nil {
		return err
	}
	g.setLastStep(s)
	// If the turn is back at its start, so is FirstPrompt, and the move links in the turn's mail work again.
	if mover := &g.seats[e.Seat-1]; mover.FirstPrompt == s.undoes.prompt {
		mover.FirstPrompt = mover.Prompt
	}
	return nil
}

// inEffect is the latest step, up to s, that is no undo and had not been undone by then.
func (s *step) inEffect() *step {
	for s.undoes != nil {
		s = s.undoes.previous
	}
	return s
}

func (s *step) tellUndo(to games.Reader) []string {
	return []string{to.Who(s.seat) + " took back “" + string(s.undoes.moveFor(to.Seat)) + "”."}
}
