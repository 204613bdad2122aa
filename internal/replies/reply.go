package replies

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// maxInstructions in one reply are read.
const maxInstructions = 40

// reading is one reply being carried out.
type reading struct {
	*referee.Sitting
	slip   slip
	mail   mailread.Mail
	answer notify.Answer
	stock  Stock

	// lexicon is the game's words, and answered the mail that the reply is to.
	names    games.Names
	lexicon  *phrase.Lexicon
	answered phrase.Mail
	// atFirst is [reading.now] before anything is done.
	atFirst phrase.Now
	// calledName is a name that the reply asks for, which joining takes up and clears.
	calledName string
	// linesSaid counts those that have gone into the chat.
	linesSaid int
	// halt is why no move may be played, if none may, and unplayed the moves that it has stopped.
	halt     string
	unplayed []string
	// wentAway means that days away were asked for, and gone that the seat was given up.
	wentAway, gone bool
}

// prepare gathers all that the reply is read against.
func (r *reading) prepare() (err error) {
	if r.names, err = r.Names(); err != nil {
		return err
	}
	g := r.Game()
	r.lexicon = r.Lexicon(r.names)
	r.answered = phrase.Mail{Invitation: !g.Seat(r.Seat).Joined, Commands: vocabulary(), Signature: []string{r.slip.holder.Name, r.mail.Name}}
	if r.halt = r.whyNoMove(); r.halt == "" {
		t := r.table()
		r.answered.Printed, r.answered.Purposes = t.Prompt.Choices, t.Prompt.Purposes
		r.atFirst = phrase.Now{View: t.View, Choices: t.Prompt.Choices}
	}
	r.answered.Proposal, err = accounts.Proposed(r.Tx(), r.slip.holder.ID, r.slip.Reply)
	return err
}

func (r *reading) done(format string, args ...any) {
	r.answer.Done = append(r.answer.Done, fmt.Sprintf(format, args...))
}

func (r *reading) refuse(format string, args ...any) {
	if why := fmt.Sprintf(format, args...); !slices.Contains(r.answer.Refused, why) {
		r.answer.Refused = append(r.answer.Refused, why)
	}
}

func (r *reading) table() projections.Table { return r.Game().Table(r.Seat, r.names) }

// prompt is nil unless the player could play now.
func (r *reading) prompt() *projections.Prompt {
	if g := r.Game(); !referee.Asks(g, r.Seat, g.Seat(r.Seat).Prompt) {
		return nil
	}
	return r.table().Prompt
}

func (r *reading) legal() []games.Choice {
	if prompt := r.prompt(); prompt != nil {
		return prompt.Choices
	}
	return nil
}

// now is what the next move is read against.
func (r *reading) now() phrase.Now {
	if r.halt != "" {
		return phrase.Now{}
	}
	if t := r.table(); t.Prompt != nil {
		return phrase.Now{View: t.View, Choices: t.Prompt.Choices}
	}
	return phrase.Now{}
}

// whyNoMove is "" if the mail that is answered asked the question that is open.
func (r *reading) whyNoMove() string {
	g := r.Game()
	seat := g.Seat(r.Seat)
	open := referee.Asks(g, r.Seat, seat.Prompt)
	if open && seat.PromptNumber() == r.slip.Prompt && seat.Turn == r.slip.Turn {
		return ""
	}
	prompt := projections.PromptID(r.slip.Prompt, r.Seat)
	move, source, answered := g.Answer(r.Seat, prompt)
	switch {
	case answered && source == projections.FromTimeout:
		return "Your time ran out before this reply arrived, so that choice was made for you."
	case g.WasUndone(r.Seat, prompt):
		return "You replied to a mail from before you took a move back."
	case answered:
		return "You replied to an earlier decision, which was already made. The move was " + r.withNames([]string{string(move)})[0] + "."
	case open:
		return "You replied to an earlier mail. Answer this one instead."
	}
	why := referee.Repeats(g, r.Seat, "", "").Error()
	if seat.Caretaker && seat.Joined {
		why += " To do that, reply “back”."
	} else if g.MayPlan(r.Seat) {
		why += " To queue your next turn, start the line with “plan”."
	}
	return why
}

func (r *reading) carryOut() error {
	if err := r.prepare(); err != nil {
		return err
	}
	script, step := r.begin()
	isLate := r.halt != ""
	// After the game, "let's play Trash Lords next" is chat, and no move.
	for r.isAfterTheGame() && step.Kind != phrase.End && isMove(step) {
		step = script.Next(phrase.Now{})
	}
	defer r.noteAbsence(script)
	if step.Kind == phrase.End {
		return r.attempt(r.takeSmallTalk(script))
	}
	for count := 1; step.Kind != phrase.End; count++ {
		if err := r.attempt(r.take(step)); err != nil {
			return err
		}
		if r.gone || count == maxInstructions {
			break
		}
		var now phrase.Now
		if script.HasMore() {
			now = r.now()
		}
		step = script.Next(now)
	}
	r.noteLeftOut(script, isLate)
	return nil
}

// begin reads the reply as far as its first step, and again if a misplaced line has a bearing on it.
func (r *reading) begin() (*phrase.Script, phrase.Step) {
	onTop := r.mail.Typed
	script := r.lexicon.Read(onTop, r.answered)
	step := script.Next(r.atFirst)
	if notDone := r.findMisplaced(step.Kind != phrase.End); len(notDone) > 0 {
		r.refuse("Not done: %s. Type at the very top of your reply, above your signature and the quoted mail.", quoted(notDone))
	}
	if r.mail.Typed != onTop || r.answered.Doubtful {
		script = r.lexicon.Read(r.mail.Typed, r.answered)
		step = script.Next(r.atFirst)
	}
	return script, step
}

// attempt puts a refusal into the answer, and returns any other error.
func (r *reading) attempt(err error) error {
	refused, isRefusal := errors.AsType[*refusal.Error](err)
	if !isRefusal {
		return err
	}
	r.refuse("%s", refused.Message)
	r.stop("Moves stop at the first that fails.")
	return nil
}

// stop ends the moves, since the rest could mean something else.
func (r *reading) stop(why string) { r.halt = cmp.Or(r.halt, why) }

func isMove(step phrase.Step) bool {
	return step.Word == "" && step.Kind != phrase.Explain && step.Kind != phrase.Refused
}

func (r *reading) take(step phrase.Step) error {
	if isMove(step) && r.halt != "" {
		r.unplayed = append(r.unplayed, step.Text)
		return nil
	}
	switch step.Kind {
	case phrase.Move, phrase.Turn:
		return r.play(step)
	case phrase.Run:
		return r.run(step)
	case phrase.Explain:
		r.explain(step.Topic)
	case phrase.Likely:
		return r.propose(step)
	case phrase.Ambiguous:
		return r.listReadings(step)
	case phrase.Illegal:
		return refusal.New(refusal.IllegalMove, "%s", r.WithReason(subject(step)+" is not a legal move now, so it was not played.", step.Wanted))
	case phrase.Conditional:
		return refusal.New(refusal.IllegalMove, "%s has a condition, so no move that depends on it was played. Write just what you want to do.", quoted([]string{step.Text}))
	case phrase.Unclear:
		r.refuse("%s was not understood as a move.", quoted([]string{step.Text}))
		r.stop("Moves stop at the first that is not understood.")
	case phrase.Refused:
		r.done("Then nothing was done.")
	case phrase.End:
	}
	return nil
}

func (r *reading) play(step phrase.Step) (err error) {
	r.answer.FirstStep = cmp.Or(r.answer.FirstStep, r.Game().Step()+1)
	goesOn := false
	if step.Kind == phrase.Turn {
		err = r.Pursue(r.Game().Seat(r.Seat).Prompt, step.Purpose.Letter)
	} else {
		goesOn, err = r.MoveOn(step.Choices[0].Move)
	}
	if !goesOn {
		r.stop("Your turn had ended, or was interrupted.")
	}
	return err
}

// isAfterTheGame reports whether the reply is to mail about a finished game, and not late for a turn of it.
func (r *reading) isAfterTheGame() bool {
	return r.Game().Status == projections.Finished && r.slip.Prompt == 0
}
