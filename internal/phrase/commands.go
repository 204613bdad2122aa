package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// The commands that the reader gives for sentences that do not name them.
const (
	// Hint answers "What should I do?", and Card a name that is no topic.
	Hint = "hint"
	Card = "card"
	// Say is for words that are meant for another player.
	Say = "say"
	// Undo is only proposed for "Can I take that back?".
	Undo = "undo"
	// Join and Decline answer an invitation.
	Join    = "join"
	Decline = "decline"
)

// Command is something that a text can ask for, other than a move.
type Command struct {
	Word string
	// Also are other ways to say it.
	Also games.Phrases
	// TakesRest means that it opens its clause, and that the rest of the line belongs to it.
	TakesRest bool
	Weight    Weight
}

// Commands are made ready for reading by [NewCommands]. Their words are kept
// apart from the game's, so that no slip is taken for one.
type Commands []readyCommand

type readyCommand struct {
	Command
	said phrases
}

// NewCommands is best called once.
func NewCommands(commands []Command) Commands {
	ready := make(Commands, len(commands))
	for i, c := range commands {
		ready[i] = readyCommand{c, list(games.Phrases(c.Word) + "," + c.Also)}
	}
	return ready
}

// Weight is how much harm a command does if it was not meant.
type Weight int

// The weights.
const (
	// Harmless only asks for something to be told.
	Harmless Weight = iota
	// Changing needs a sentence with nothing else in it but moves, or an "I" or a "please".
	Changing
	// Lasting needs a line of its own above any move, or a plain request in the first person.
	Lasting
	// Final needs that, and then a yes.
	Final
)

var (
	commandFiller = list("the, this, my, our, game, table, me, i, now, it, that, a, some, ok, just, last move, move, any, show, send, need, list, what are, from")
	plainRequests = list("i want to, i would like to, i wish to, i need to, i have to, i must, i will, let me, i have decided to, i am going to")
	// ofTheGame is all that can follow a lasting command: "leave the game", but not "leave it".
	ofTheGame = list("the game, this game, game, the table, this table, me, now, for good, i, from, these mails, these emails, all mail, the invitation")
)

func (s *Script) command(word string) (Command, bool) {
	i := slices.IndexFunc(s.mail.Commands, func(c readyCommand) bool { return c.Word == word })
	if i < 0 {
		return Command{}, false
	}
	return s.mail.Commands[i].Command, true
}

// commandIn finds the command that a clause says, with nothing but politeness around it.
func (s *Script) commandIn(words []word) (Command, bool) {
	for _, c := range s.mail.Commands {
		said := c.said.in(words)
		if len(words) == 1 && c.Weight <= Changing && words[0].unknown && isRequestSlip(words[0].text, c.Word) {
			said = 1
		}
		if c.TakesRest || said == 0 {
			continue
		}
		around := commandFiller.in(words) | wishes.in(words)
		if c.Weight >= Lasting {
			around = ofTheGame.in(words)
		}
		if said|around|plainRequests.in(words)|courtesy.in(words)|asides(words) == whole(words) {
			return c.Command, true
		}
	}
	return Command{}, false
}

// opener finds the command that some words start with, if it takes the rest of its line.
func (s *Script) opener(words []word) (Command, bool) {
	for _, c := range s.mail.Commands {
		if c.TakesRest && len(words) > 0 && c.said.hasWord(words[0].text) && !words[0].possessive {
			return c.Command, true
		}
	}
	return Command{}, false
}

// takeRest reads a clause that opens with such a command. before is what the line had until then.
func (d *draft) takeRest(c clause, before []instruction) (instruction, bool) {
	if name, joins := d.joinAs(c); joins {
		command, _ := d.command(Join)
		return instruction{clause: c, mood: commanding, command: command, rest: "as " + name}, true
	}
	command, opens := d.opener(c.words)
	isAmidProse := slices.ContainsFunc(before, func(in instruction) bool {
		return in.sentence == c.sentence && !in.isMove() && in.mood != commanding && in.mood != chatting && in.mood != agreeing
	})
	isCardGames := command.Word == Card && among(textAt(c.words, 1), "game", "games")
	if !opens || isAmidProse || isCardGames || command.Word == Join && d.mail.Invitation {
		return instruction{}, false
	}
	// "Plan B" is a letter, and "card from the deck" a move.
	if in := d.understand(c); in.pick.letter != "" || command.Word == Card && (in.mood == ordering && in.fits[0].verbAt != 0 && !d.lexicon.isTopic(c.words[1:])) {
		return instruction{}, false
	}
	in := instruction{clause: c, mood: commanding, command: command, rest: c.rest(0)}
	in.typed = c.source[c.words[0].from:]
	if topic, isTopic := d.cardNamed(command, in.rest); isTopic {
		in.mood, in.topic = enquiring, topic
	}
	return in, true
}

func (d *draft) cardNamed(command Command, name string) (games.Topic, bool) {
	if command.Word != Card {
		return games.Topic{}, false
	}
	return d.lexicon.topicIn(withoutMarks(d.lexicon.recognise(split(name))))
}

func settleCommand(in instruction) Step {
	c := in.command
	if in.relayed {
		return Step{Kind: Likely, Text: in.text(), Word: c.Word, Rest: in.rest, Proposal: []string{c.Word + " " + in.rest}}
	}
	isUnsure := in.doubted && c.Weight != Harmless && !c.TakesRest
	if isUnsure || c.Weight == Final && !in.confirmed {
		return Step{Kind: Likely, Text: in.text(), Word: c.Word, Proposal: []string{c.Word}}
	}
	return Step{Kind: Run, Text: in.text(), Word: c.Word, Rest: in.rest}
}
