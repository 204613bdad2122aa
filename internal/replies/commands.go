package replies

import (
	"fmt"
	"slices"
	"sync"

	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
)

// command is something that a reply can ask for, other than a move.
type command struct {
	phrase.Command
	// fromAnyMail lets a reply to an earlier turn's mail do it. Such a mail may
	// have been forwarded, and a From line is easily forged, so most cannot.
	fromAnyMail bool
	help        string
	// question asks for its "yes", where "Did you mean …?" would not say enough.
	question string
	do       func(r *reading, rest string) error
}

// atALoss are ways to say that one does not know what to play.
const atALoss = "I do not know what to do, I am not sure what to do, I do not understand what to do, what am I meant to do, what am I supposed to do, " +
	"I do not understand what I am meant to do, I do not understand what I am supposed to do, what do I have to do"

// commands are in the order of their help.
var commands = []command{
	{
		Command:     phrase.Command{Word: phrase.Hint, Also: "hints, advice, tip, suggestion please, suggest a move, advise me, I am stuck, " + atALoss},
		fromAnyMail: true, do: (*reading).hint, help: "“hint” gives the advised move, and why.",
	}, {
		Command:     phrase.Command{Word: phrase.Card, TakesRest: true},
		fromAnyMail: true, do: (*reading).unknownCard, help: "“card” and a card's name says what it does.",
	}, {
		Command:     phrase.Command{Word: "help", Also: "commands, how do I reply, how does this work, what can I write, I am lost, I am confused, I do not understand"},
		fromAnyMail: true, do: tells(notify.HelpTopic), help: "“help” sends this list.",
	}, {
		Command: phrase.Command{Word: "status", Also: "board, score, where are we, whose turn is it, whose go is it, is it my turn, is it my go, is it my turn yet, is it my go yet, " +
			"who is winning, who is ahead, who is in the lead, am I winning, how am I doing, what is the score, what are my options"},
		fromAnyMail: true, do: (*reading).status, help: "“status” shows the table.",
	}, {
		Command:     phrase.Command{Word: "rules", Also: "instructions, how do I play, how do you play, how to play, how do I win"},
		fromAnyMail: true, do: tells(notify.RulesTopic), help: "“rules” explains the game.",
	}, {
		Command: phrase.Command{Word: phrase.Undo, Also: "can I take it back, can I take that back, may I take it back, may I take that back, take my move back, take back my move, take back my last move", Weight: phrase.Changing},
		do:      (*reading).undo, help: "“undo” takes back a move that revealed nothing.",
	}, {
		Command: phrase.Command{Word: phrase.Say, TakesRest: true, Weight: phrase.Changing},
		do:      (*reading).say, help: "“say” and some words on one line puts them in the chat.",
	}, {
		Command:     phrase.Command{Word: "orders", Also: "show standing orders, list standing orders"},
		fromAnyMail: true, do: tells(notify.OrdersTopic), help: "“orders” lists your standing orders.",
	}, {
		Command: phrase.Command{Word: "set", Also: "order", TakesRest: true, Weight: phrase.Changing},
		do:      (*reading).setOrder, help: "“set”, an order and its new value changes one.",
	}, {
		Command: phrase.Command{Word: "plan", TakesRest: true, Weight: phrase.Changing},
		do:      (*reading).plan, help: "“plan” and some moves on one line queues your next turn while you wait. “plan none” drops it.",
	}, {
		Command: phrase.Command{Word: "away", TakesRest: true, Weight: phrase.Changing},
		do:      (*reading).goAway, help: "“away 5 days” or “away 3 Feb to 9 Feb” stops your clock in this game.",
	}, {
		Command: phrase.Command{Word: "back", Also: "I am back, we are back", Weight: phrase.Changing},
		do:      (*reading).comeBack, help: "“back” ends your days away, or takes your seat back from a caretaker.",
	}, {
		Command: phrase.Command{Word: "pause", Also: "can we pause, could we pause", Weight: phrase.Changing},
		do:      (*reading).pause, help: "“pause” asks the table for a pause.",
	}, {
		Command: phrase.Command{Word: "resume", Also: "unpause", Weight: phrase.Changing},
		do:      (*reading).resume, help: "“resume” ends a pause.",
	}, {
		Command:     phrase.Command{Word: phrase.Join, TakesRest: true, Weight: phrase.Changing},
		fromAnyMail: true, do: (*reading).join, help: "“join”, or “join as” and your name, accepts an invitation.",
		question: "Did you mean to join the game? Reply yes.",
	}, {
		Command: phrase.Command{Word: phrase.Decline, Weight: phrase.Lasting},
		do:      (*reading).decline, help: "“decline” turns an invitation down.",
		question: "Did you mean to turn the invitation down? Reply yes.",
	}, {
		Command: phrase.Command{Word: "leave", Also: "quit, resign", Weight: phrase.Final},
		do:      (*reading).leave, help: "“leave”, and then “yes”, gives up your seat for good.",
		question: "You have not left yet. Did you mean to give up your seat for good? Reply yes.",
	}, {
		Command:     phrase.Command{Word: "unsubscribe", Weight: phrase.Lasting},
		fromAnyMail: true, do: (*reading).unsubscribe, help: "“unsubscribe” stops all mail.",
		question: "Did you mean to stop all mail about your games? Reply yes.",
	},
}

// Help is what the reply "help" is told.
func Help() []string {
	lines := []string{
		"Write what you want to do in your own words. Several moves can go in one sentence.",
		"A letter takes that whole turn from the mail that you answer, and a number that one move.",
		"If your words could mean something else, nothing is played, and you are asked. “yes” confirms.",
	}
	for _, c := range commands {
		lines = append(lines, c.help)
	}
	return append(lines, wishHelp...)
}

var vocabulary = sync.OnceValue(func() phrase.Commands {
	all := make([]phrase.Command, len(commands))
	for i, c := range commands {
		all[i] = c.Command
	}
	return phrase.NewCommands(all)
})

// commandFor refuses a command that the mail which is answered cannot give.
func (r *reading) commandFor(step phrase.Step) (command, error) {
	i := slices.IndexFunc(commands, func(c command) bool { return c.Word == step.Word })
	switch {
	case i < 0:
		return command{}, fmt.Errorf("the reply word %q is in no command", step.Word)
	case !commands[i].fromAnyMail && r.Game().Seat(r.Seat).Turn != r.slip.Turn:
		return command{}, refusal.New(refusal.Stale, "%s was not done, because you replied to mail from an earlier turn. Send it again in reply to this one.", quoted([]string{step.Text}))
	}
	return commands[i], nil
}

// run carries out a command. One that is refused has changed nothing.
func (r *reading) run(step phrase.Step) error {
	c, err := r.commandFor(step)
	if err != nil {
		return err
	}
	return r.Attempt(func() error { return c.do(r, step.Rest) })
}
