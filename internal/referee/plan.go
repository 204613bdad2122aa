package referee

import (
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// MakePlan queues a seat's next turn, from moves as they were typed. An empty
// text drops the plan.
func (s *Sitting) MakePlan(typed string) error {
	if err := s.requireUnderWay(); err != nil {
		return err
	}
	if !s.game.MayPlan(s.Seat) {
		return refusal.New(refusal.WrongMoment, "A plan is for while you wait for your turn, so nothing was planned or played.")
	}
	names, err := s.Names()
	if err != nil {
		return err
	}
	steps, err := s.Lexicon(names).Plan(typed)
	if err != nil {
		return refusal.From(refusal.Invalid, err)
	}
	if old := s.own().Plan; slices.Equal(steps, old.Steps) && !old.Disturbed {
		return nil
	}
	return s.record(projections.PlanMade{Seat: s.Seat, Steps: steps})
}

// runPlan plays the plan of a seat whose turn has just begun, if there is one.
func (c *change) runPlan() (ran bool, _ error) {
	wait := c.game.Play.Waits[0]
	s := c.game.Seat(wait.Seat)
	if len(s.Plan.Steps) == 0 || wait.OutOfTurn || s.Clock.ID != "" || !s.IsPresent() {
		return false, nil
	}
	c.planned = append(c.planned, wait.Seat)
	outcome := projections.PlanRan{Seat: wait.Seat, Turn: c.game.Play.Turn}
	goesOn := true
	lexicon, steps := c.referee.shelf.Lexicon(c.game.Rules, c.game.Setup, wait.Seat, nil), s.Plan.Steps
	if _, answers := lexicon.Step(steps[0], c.legalNow(wait.Seat)); !answers {
		if move, isDue := lexicon.Formality(c.legalNow(wait.Seat)); isDue {
			steps = slices.Concat([]string{string(move)}, steps)
		}
	}
	for _, text := range steps {
		move, isLegal := lexicon.Step(text, c.legalNow(wait.Seat))
		switch {
		case s.Plan.Disturbed:
			outcome.Stop = projections.PlanDisturbed
		case !goesOn && c.game.Play.Turn != outcome.Turn && games.Move(text).Verb() == c.game.Rules.Info().EndTurn:
			continue // the turn had nothing left, and ended by itself
		case !goesOn:
			outcome.Stop = projections.PlanInterrupted
		case !isLegal:
			outcome.Stop = projections.PlanIllegal
		default:
			err := c.play(wait.Seat, move, projections.FromPlan)
			if err == nil {
				goesOn, err = c.followOrders(wait.Seat, outcome.Turn)
			}
			if err != nil {
				return false, err
			}
			continue
		}
		outcome.At = text
		break
	}
	return true, c.record(outcome)
}

// legalNow is what a step of a seat's plan is read against.
func (c *change) legalNow(seat games.Seat) phrase.Now {
	position, _ := c.game.Secrets()
	prompt, _ := position.Ask(seat, nil)
	return phrase.Now{View: position.View(seat), Choices: prompt.Choices}
}

// tellPlanners tells players how their plans went, unless a mail that calls on them will.
func (c *change) tellPlanners() error {
	for _, seat := range c.planned {
		if !c.game.Seat(seat).Clock.Running() && !c.game.Status.Over() && !slices.Contains(c.game.Play.Out, seat) {
			if err := c.tell(seat, events.Notice{Kind: notify.PlanRan}); err != nil {
				return err
			}
		}
	}
	return nil
}
