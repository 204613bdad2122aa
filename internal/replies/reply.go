package replies

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

const (
	// maxInstructions in one reply are read, and maxQuoted listed in a sentence.
	maxInstructions = 40
	maxQuoted       = 6
)

// reading is one reply being carried out.
type reading struct {
	*referee.Sitting
	slip   slip
	mail   mailread.Mail
	answer notify.Answer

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
	gone     bool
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
		r.answered.Printed, r.answered.Purposes = t.Prompt.Choices, t.Prompt.Purposes()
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
	move, source, answered := g.Answer(r.Seat, projections.PromptID(r.slip.Prompt, r.Seat))
	switch {
	case answered && source == projections.FromTimeout:
		return "Your time ran out before this reply arrived, so that choice was made for you."
	case answered:
		return fmt.Sprintf("You replied to an earlier decision, which was already made with “%s”.", move)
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
	r.findMisplacedMove()
	script := r.lexicon.Read(r.mail.Typed, r.answered)
	isLate := r.halt != ""
	step := script.Next(r.atFirst)
	// After the game, "let's play Trash Lords next" is chat, and no move.
	for r.isAfterTheGame() && step.Kind != phrase.End && isMove(step) {
		step = script.Next(phrase.Now{})
	}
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
		step = script.Next(r.now())
	}
	if unplayed := slices.Concat(r.unplayed, script.Unread()); len(unplayed) > 0 {
		// With nothing legal to read them against, only some of a line's moves are found.
		if lines := script.MoveLines(); isLate && len(lines) > 0 {
			unplayed = lines
		}
		r.refuse("Not played: %s. %s", quoted(unplayed), r.halt)
	}
	if questions := script.Questions(); len(questions) > 0 && r.answer.FirstStep > 0 {
		r.done("The others have not seen %s. To ask them, start the line with “say”.", quoted(questions))
	}
	return nil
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
		return refusal.New(refusal.IllegalMove, "%s", r.WithReason(quoted([]string{step.Text})+" is not a legal move now, so it was not played.", step.Wanted))
	case phrase.Conditional:
		return refusal.New(refusal.IllegalMove, "%s is a condition, so no move that depends on it was played. Write just what you want to do.", quoted([]string{step.Text}))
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

// takeSmallTalk answers a reply that asked for nothing. Once the game is over, that can only be chat.
func (r *reading) takeSmallTalk(script *phrase.Script) error {
	said, questions := script.Said(), script.Questions()
	line, _, _ := strings.Cut(strings.TrimSpace(r.mail.Typed), "\n")
	switch {
	case line == "":
		r.refuse("Your reply had no new text, so nothing was played. Type above the quoted mail.")
	case r.answered.Invitation:
		r.refuse("%s was not taken as a yes or a no. Reply “join” or “decline”.", quoted([]string{line}))
	case r.isAfterTheGame() && said != "":
		return r.run(phrase.Step{Text: line, Word: phrase.Say, Rest: said})
	case len(questions) > 0:
		r.refuse("Turnpost has no answer to %s, and nothing was played. “rules” explains the game. To ask the others, start the line with “say”.", quoted(questions))
	case r.Game().Status == projections.Paused:
		r.refuse("%s played nothing. %s To chat, start the line with “say”.", quoted([]string{line}), r.halt)
	default:
		r.refuse("%s was not understood as a move, so nothing was played. To chat, start the line with “say”. %s", quoted([]string{line}), r.halt)
	}
	return nil
}

// quoted lists what the player typed.
func quoted(texts []string) string {
	clean := make([]string, len(texts))
	for i, text := range texts {
		clean[i] = accounts.CleanName(text)
	}
	return listed(clean)
}

func listed(texts []string) string {
	shown := slices.Clone(texts[:min(len(texts), maxQuoted)])
	for i, text := range shown {
		shown[i] = "“" + text + "”"
	}
	if more := len(texts) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}
