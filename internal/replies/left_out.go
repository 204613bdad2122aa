package replies

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/internal/phrase"
)

// No part of a reply that asks for something is dropped without a word.

// noteLeftOut says which parts of a reply did nothing. isLate means that no move of it could be played.
func (r *reading) noteLeftOut(script *phrase.Script, isLate bool) {
	if unplayed := slices.Concat(r.unplayed, script.Unread()); len(unplayed) > 0 {
		// With nothing legal to read them against, only some of a line's moves are found.
		if lines := script.MoveLines(); isLate && len(lines) > 0 {
			unplayed = lines
		}
		r.refuse("Not played: %s. %s", unplayedMoves(unplayed), r.halt)
	}
	if late := script.BelowSignOff(); len(late) > 0 {
		r.refuse("Not done: %s. Put a command above your thanks and your name.", quoted(late))
	}
	if unsaid := script.UnsaidLines(); len(unsaid) > 0 && r.linesSaid > 0 {
		r.done("The others have not seen %s. Start each line for the chat with “say”.", quoted(unsaid))
	}
	hasPlayed := r.answer.FirstStep > 0
	if questions := script.Questions(); len(questions) > 0 && hasPlayed {
		r.done("The others have not seen %s. To ask them, start the line with “say”.", quoted(questions))
	}
	if supposed := script.Supposed(); len(supposed) > 0 && hasPlayed {
		r.refuse("Not played: %s. No move is played that depends on a condition.", quoted(supposed))
	}
	if script.IsUndecided() && !hasPlayed && len(r.answer.Refused) == 0 {
		r.refuse("Nothing was played, because your words left the choice open.")
	}
}

// noteAbsence keeps a player from trusting that a passing word has stopped their clock.
func (r *reading) noteAbsence(script *phrase.Script) {
	if r.wentAway || r.gone || r.answered.Invitation || r.Game().Status.Over() {
		return
	}
	if said := script.Absence(); said != "" {
		r.refuse("%s did not stop your clock. To do that, reply with just the days, as in “away until Friday” or “away 5 days”.", quoted([]string{said}))
	}
}

// takeSmallTalk answers a reply that asked for nothing. Once the game is over, that can only be chat.
func (r *reading) takeSmallTalk(script *phrase.Script) error {
	said, questions := script.Said(), script.Questions()
	line, _, _ := strings.Cut(strings.TrimSpace(r.mail.Typed), "\n")
	switch {
	case line == "" && len(r.answer.Refused) > 0: // the text was found in the wrong place
	case line == "":
		r.refuse("Turnpost found no new text above the quoted mail, so nothing was played. Type at the very top of your reply.")
	case r.answered.Invitation:
		r.refuse("%s was not taken as a yes or a no. Reply “join” or “decline”.", quoted([]string{line}))
	case r.isAfterTheGame() && said != "":
		return r.chatAfterTheGame(line, said)
	case len(questions) > 0:
		r.refuse("Turnpost has no answer to %s, and nothing was played. “rules” explains the game. To ask the others, start the line with “say”.", quoted(questions))
	case r.halt != "":
		// With no choices to read it against, it may well have been a move.
		r.refuse("%s played nothing. %s To chat, start the line with “say”.", quoted([]string{line}), r.halt)
	case script.TookBack():
		r.refuse("%s was not played, because your words seemed to take it back or put it off. If they did not, send the move by itself.", quoted([]string{line}))
	default:
		r.refuse("%s was not understood as a move, so nothing was played. To chat, start the line with “say”.", quoted([]string{line}))
	}
	return r.askAgain(script)
}

// chatAfterTheGame also says how to play again, since a wish for that has more wordings than any list.
func (r *reading) chatAfterTheGame(line, said string) error {
	err := r.run(phrase.Step{Text: line, Word: phrase.Say, Rest: said})
	if !strings.Contains(strings.ToLower(said), "rematch") {
		r.done("To play again, reply “rematch”.")
	}
	return err
}
