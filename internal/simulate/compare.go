package simulate

import "context"

// Compare is [Run]. If the plan has a deck of its own, it then plays as many
// games with the default deck, and its Progress counts on to [Plan.Compared].
func Compare(ctx context.Context, plan Plan) (Report, error) {
	report, err := Run(ctx, plan)
	if err != nil || !plan.hasOwnDeck() {
		return report, err
	}
	usual := plan
	usual.Setup.Deck, usual.Games, usual.Enough = "", report.Games, nil
	if plan.Progress != nil {
		usual.Progress = func(done int) { plan.Progress(2*plan.Games - usual.Games + done) }
	}
	withDefault, err := Run(ctx, usual)
	report.Default = &withDefault
	return report, err
}

// Compared is how many games [Compare] plays.
func (plan Plan) Compared() int {
	if plan.hasOwnDeck() {
		return 2 * plan.Games
	}
	return plan.Games
}

func (plan Plan) hasOwnDeck() bool {
	setup, err := plan.Game.Prepare(plan.Setup)
	return err == nil && setup.Deck != ""
}
