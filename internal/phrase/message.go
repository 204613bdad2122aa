package phrase

import (
	"slices"
	"strings"
)

// "Tell Jay he is a cheeky monkey" is for the chat. Since everyone at the table
// reads that, and it may be meant for Jay alone, it is only ever proposed.

var (
	tellingVerbs = list("tell, ask, remind, warn, congratulate, wish")
	wholeTable   = list("everyone, everybody, the others, the table")
)

// message reads a sentence that has words for another player, and says how many clauses it takes.
func (d *draft) message(clauses []clause) (_ instruction, length int) {
	c := clauses[0]
	command, offered := d.command(Say)
	words := c.words
	for len(words) > 0 && among(words[0].text, "please", "can", "could", "would", "will", "do", "you", "oh", "also", "ps", "p.s.") {
		words = words[1:]
	}
	if !offered || len(words) < 2 || !d.isAddressee(words[1:]) {
		return instruction{}, 0
	}
	if !tellingVerbs.opens(words) && (words[0].text != "let" || !slices.Contains(textsOf(words), "know")) {
		return instruction{}, 0
	}
	length = len(keep(clauses, func(other clause) bool { return other.sentence == c.sentence }))
	if length == 1 && len(words) == 2 {
		return instruction{}, 0
	}
	last := clauses[length-1].words
	c.typed = c.source[words[0].from:last[len(last)-1].to]
	return instruction{clause: c, mood: commanding, command: command, rest: c.typed, relayed: true}, length
}

func (d *draft) isAddressee(words []word) bool {
	seats := words[0].seats
	return wholeTable.opens(words) || seats != nil && !english[words[0].text] && !slices.Contains(seats, d.lexicon.seat)
}

// proposedMessage is the line of a step that proposes one for the chat.
func proposedMessage(step string) (line string, found bool) { return strings.CutPrefix(step, Say+" ") }
