package replies

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
)

// propose asks about a likely reading. An answer asks one question, so that "yes" has one meaning.
func (r *reading) propose(step phrase.Step) (err error) {
	switch {
	case step.Word == phrase.Say && r.isAfterTheGame():
		return r.run(step)
	case r.answer.Proposal != "":
		return refusal.New(refusal.Invalid, "%s was not acted on. Send it again by itself.", quoted([]string{step.Text}))
	}
	proposal := accounts.Proposal{Steps: step.Proposal}
	var question string
	if step.Word == "" {
		proposal.Prompt = r.Game().Seat(r.Seat).PromptNumber()
		question = r.questionAbout(step)
		r.stop("Moves stop at the first that is not sure.")
	} else if question, err = r.questionFor(step); err != nil {
		return err
	}
	r.refuse("%s", question)
	r.answer.Proposal, err = accounts.Propose(r.Tx(), r.slip.holder.ID, r.slip.Game, proposal)
	return err
}

// questionAbout asks about a move, or asks again about one that was proposed before.
func (r *reading) questionAbout(step phrase.Step) string {
	question := fmt.Sprintf("Did you mean %s? Reply yes.", r.meaning(step))
	switch {
	case step.Text == "":
		return "The question is still open. " + question
	case step.Rival.Letter != "":
		question += fmt.Sprintf(" If you meant “%s”, reply “%s”.", step.Rival.Title, step.Rival.Letter)
	}
	return subject(step) + " was not played. " + question
}

// askAgain keeps the mail's question about a move open, after a reply that did not answer it.
func (r *reading) askAgain(script *phrase.Script) error {
	if step := script.OpenQuestion(r.now()); step.Kind == phrase.Likely {
		return r.propose(step)
	}
	return nil
}

// meaning puts a proposal of moves into words.
func (r *reading) meaning(step phrase.Step) string {
	if step.Purpose.Letter != "" {
		return "“" + strings.TrimSuffix(step.Purpose.String(), ".") + "”"
	}
	first := strings.TrimSpace("“" + step.Choices[0].Label + "” " + step.Where)
	if note := step.Choices[0].Note; note != "" {
		first += " (" + note + ")"
	}
	return strings.Join(append([]string{first}, r.withNames(step.Proposal[1:])...), ", then ")
}

// withNames quotes moves that have no label yet, with names in place of seats.
func (r *reading) withNames(moves []string) (named []string) {
	for _, move := range moves {
		words := strings.Fields(move)
		for i, word := range words {
			if seat, isSeat := games.SeatFromWord(word); isSeat {
				words[i] = r.names.Of(seat)
			}
		}
		named = append(named, "“"+strings.Join(words, " ")+"”")
	}
	return named
}

// questionFor asks about a command, unless it would be refused anyway.
func (r *reading) questionFor(step phrase.Step) (string, error) {
	c, err := r.commandFor(step)
	if step.Word == phrase.Undo && err == nil {
		err = r.whyNoUndo()
	}
	if step.Word == phrase.Say {
		return fmt.Sprintf("Nobody has seen %s yet. Shall it go in the chat, where everyone at the table reads it? Reply yes.", quoted([]string{step.Text})), err
	}
	if c.question != "" {
		return c.question, err
	}
	if strings.EqualFold(step.Text, step.Word) {
		return fmt.Sprintf("“%s” was not acted on, since the words around it could mean something else. Reply yes to go ahead.", step.Word), err
	}
	return fmt.Sprintf("%s was not acted on. Did you mean “%s”? Reply yes.", quoted([]string{step.Text}), step.Word), err
}

// listReadings names the moves that some words could mean, by their numbers in the answer.
func (r *reading) listReadings(step phrase.Step) error {
	legal := r.legal()
	labels := make([]string, len(step.Choices))
	for i, choice := range step.Choices {
		labels[i] = fmt.Sprintf("%d. %s", slices.Index(legal, choice)+1, choice.Label)
	}
	return refusal.New(refusal.IllegalMove, "%s was not played, because it could mean any of %s. Reply with the number of the one that you mean.",
		subject(step), listed(labels))
}

// hint gives the advised move and why, from the seat's own view.
func (r *reading) hint(string) error {
	prompt := r.prompt()
	if prompt == nil {
		return refusal.New(refusal.WrongMoment, "There is no hint, because the game is not waiting for you.")
	}
	advised := r.Game().Hint(r.Seat, referee.Whim(r.Game()))
	if len(prompt.Purposes()) > 0 {
		advised = prompt.Purposes()[0].First
	}
	choice, _ := prompt.Find(advised)
	hint := "Hint: “" + choice.Label + "”"
	if why := r.Game().WhyAdvised(r.Seat, advised); why != "" {
		hint += ", because " + why
	}
	if len(prompt.Purposes()) > 0 {
		hint += ". Reply “A” to play the whole turn that starts with it"
	}
	r.done("%s.", hint)
	return nil
}

func (r *reading) explain(topic games.Topic) { r.done("%s: %s", topic.Name, topic.Text) }

// unknownCard is for a name that the reader found no topic for.
func (r *reading) unknownCard(name string) error {
	if name == "" {
		return refusal.New(refusal.Invalid, "Put the card's name after “card”. “rules” lists them all.")
	}
	return refusal.New(refusal.Invalid, "This game has no card called %s. “rules” lists them all.", quoted([]string{name}))
}
