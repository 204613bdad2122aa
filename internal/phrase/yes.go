package phrase

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// settleYes confirms the mail's proposal, or else answers its question.
func (s *Script) settleYes(in instruction, now Now) Step {
	if len(s.mail.Proposal) > 0 {
		if line, isMessage := proposedMessage(s.mail.Proposal[0]); isMessage {
			say, _ := s.command(Say)
			return settleCommand(instruction{clause: clause{typed: line}, command: say, rest: line, relayed: in.doubted})
		}
		if _, isCommand := s.command(s.mail.Proposal[0]); !isCommand && len(now.Choices) == 0 {
			return Step{Kind: Illegal, Text: in.text()}
		}
		for i, step := range s.mail.Proposal {
			proposed := s.instructionOf(step)
			// What lasts needs more than an "OK".
			proposed.doubted = in.doubted || proposed.command.Weight >= Lasting && !in.confirmed
			s.pending = slices.Insert(s.pending, i, proposed)
		}
		return Step{}
	}
	choices := s.answering("yes", now)
	if len(choices) == 0 && len(now.Choices) == 1 {
		choices = now.Choices
	}
	if len(choices) == 0 {
		return s.settleGoAhead(in, now)
	}
	in.doubted = in.doubted || len(s.passed) > 0 && !in.confirmed && !in.has("go", "do")
	return s.play(in, s.lexicon.fitOf(choices[0].Move), choices[0], now)
}

func (s *Script) settleNo(in instruction, now Now) Step {
	if s.mail.Proposal != nil {
		return Step{Kind: Refused, Text: in.text()}
	}
	if choices := s.answering("no", now); len(choices) > 0 {
		return s.play(in, s.lexicon.fitOf(choices[0].Move), choices[0], now)
	}
	return Step{}
}

// answering finds the legal moves that a game says are a "yes" or a "no" to its question.
func (s *Script) answering(answer string, now Now) []games.Choice {
	return choicesOf(keep(s.lexicon.fits([]word{{text: answer}}), now.allows), now)
}

// instructionOf reads a step that the reader itself wrote.
func (s *Script) instructionOf(step string) instruction {
	words := withoutMarks(s.lexicon.recognise(split(step)))
	if len(words) == 0 {
		return instruction{}
	}
	in := s.understand(clause{words: words, source: step, typed: step})
	if command, isCommand := s.command(step); isCommand {
		in.mood, in.command = commanding, command
		in.command.TakesRest = false // so that it can be doubted
	} else if s.lexicon.byMove[games.Move(step)] != nil && in.mood != ordering {
		in.mood, in.exact, in.fits = ordering, games.Move(step), []fit{s.lexicon.fitOf(games.Move(step))}
	}
	in.confirmed, in.proposed = true, true
	return in
}

// weakens reports whether a remark leaves a yes in doubt. A yes opens many a remark, and so needs a sentence
// to itself. A firm one to a question about a move can have chat beside it: "Yes, you clever thing".
func (d *draft) weakens(remark, yes instruction) bool {
	if remark.joint == byBut || remark.sentence != yes.sentence {
		return remark.joint == byBut
	}
	isChat := remark.mood == rambling && warnings(remark.words, 0)&^copulas.in(remark.words) == 0 && !remark.travels && !remark.has("different", "else", "another")
	return !isChat || !d.proposesMove() || !yes.confirmed && !yes.has("do")
}

func (s *Script) proposesMove() bool {
	if len(s.mail.Proposal) == 0 {
		return false
	}
	word, _, _ := strings.Cut(s.mail.Proposal[0], " ")
	_, isCommand := s.command(word)
	return !isCommand
}

// isEmphaticYes knows "hell yes" and "ffs yes", where a yes was asked for.
func (s *Script) isEmphaticYes(words []word) bool {
	return s.proposesMove() && len(words) == 2 && words[1].text == "yes" && words[0].unknown && warnings(words, 0) == 0
}

// OpenQuestion is the mail's proposal of moves as a [Likely] step, or [End] if it made none that still holds.
func (s *Script) OpenQuestion(now Now) Step {
	if !s.proposesMove() || len(now.Choices) == 0 {
		return Step{}
	}
	again := Script{lexicon: s.lexicon, mail: s.mail, pending: []instruction{{mood: agreeing, doubted: true}}, answered: true}
	return again.Next(now)
}

// settleGoAhead takes "do that" for the advised turn. It is sure only if the mail offered no other.
func (s *Script) settleGoAhead(in instruction, now Now) Step {
	if len(s.purposes()) == 0 || !in.has("do") || !in.has("it", "that") || s.played != nil {
		return Step{}
	}
	in.pick.letter = s.purposes()[0].Letter
	in.doubted = in.doubted || len(s.purposes()) > 1 || len(s.passed) > 0
	return s.settleLetter(in, now)
}
