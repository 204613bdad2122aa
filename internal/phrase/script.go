// Package phrase reads what people type against the short list of what they
// may do. It knows English and no game: each game brings a [games.Phrasebook].
//
// A text is cut into lines (lines.go) and clauses (clauses.go). Each clause is
// held against the game's moves (fit.go) and given a mood (mood.go), and a later
// one may take an earlier one back (draft.go). What is left is settled one step
// at a time, against what is legal by then (settle.go).
//
// A move is sure only if it accounts for every word of its clause, but for
// strays that can change nothing (stray.go). Anything less is put to the writer
// as a question (guess.go), or passed over. No move follows a step that was not
// understood (gap.go).
package phrase

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// Mail is what a text answers, and who wrote it.
type Mail struct {
	// Printed is what its numbers stand for.
	Printed []games.Choice
	// Purposes gives its letters, and may be nil. They are slow to work out, so it is called only for words that could name one.
	Purposes func() games.Purposes
	// Proposal is what it asked the writer to confirm, as a [Step] gave it.
	Proposal []string
	// Invitation means that it asked them to join.
	Invitation bool
	// Doubtful means that the text may not be the writer's own, so its moves are only asked about.
	Doubtful bool

	Commands Commands
	// Signature is the writer's own names, which ask for nothing.
	Signature []string
}

// Now is what can be played at this moment. It is empty if nothing can.
type Now struct {
	View    games.View
	Choices []games.Choice
}

// Kind is what a [Step] turned out to be.
type Kind int

// The kinds of step.
const (
	End Kind = iota
	// Move is one legal move, and Turn a lettered whole turn.
	Move
	Turn
	// Run is a command, and Explain a question about a card or a move.
	Run
	Explain
	// Likely is a reading to be confirmed, and Ambiguous several to choose from.
	Likely
	Ambiguous
	// Illegal is a move that cannot be played now, and Conditional one with an "if".
	Illegal
	Conditional
	// Unclear seems to be a step, and was not understood.
	Unclear
	// Refused is a no to the mail's proposal.
	Refused
)

// Step is one thing that a text asks for.
type Step struct {
	Kind Kind
	// Text is as it was typed. It is empty for a move that the mail proposed, which the writer never typed.
	Text string
	// Choices has the move, or those that it could be.
	Choices []games.Choice
	// Where is the place at which a likely move would be made, if it has one: "at the Bakery".
	Where string
	// Wanted is what an illegal step asked for, in the game's own words, as far as it is known.
	Wanted  games.Move
	Purpose games.Purpose
	// Rival is a whole turn that the words for a likely move could as well mean.
	Rival games.Purpose
	// Word is the command, and Rest what followed it.
	Word, Rest string
	Topic      games.Topic
	// Proposal is a likely reading and the moves after it, with no word of the writer's own but a line for the chat.
	Proposal []string
}

// Script is a text that has been read. What each move means depends on what is
// legal by then, so its steps are taken one at a time.
type Script struct {
	lexicon   *Lexicon
	mail      Mail
	signature [][]string
	pending   []instruction
	// said is the lines that are the writer's own.
	said []string
	// belowSignOff is the commands that came too late to be run.
	belowSignOff []string
	// passed is the clauses that said something, and asked for nothing.
	passed []instruction
	// standing is every clause that no correction took back.
	standing []instruction
	// gaps are the clauses that stop the moves unless they give one, and reached the place of the last that gave a step.
	gaps    []instruction
	reached int
	// cutShort means that the end of the text was not read, and it could have taken anything back.
	cutShort bool

	// pasted means that a whole turn was copied from the mail.
	pasted bool

	// last is the instruction that gave the latest move, and played that move.
	last   instruction
	played *entry
	// unsure means that something was skipped which the next move may depend on.
	unsure bool
	// tookTurn means that a whole turn was taken, which leaves no move to make.
	tookTurn bool
	// tookBack means that a move was named and then withdrawn.
	tookBack bool
	// answered means that some step has been given.
	answered bool
}

// Read makes sense of a text, with bounded work whatever its size.
func (x *Lexicon) Read(typed string, mail Mail) *Script {
	x.tries = 0
	x.learn(mail.Printed)
	s := &Script{lexicon: x, mail: mail, unsure: mail.Doubtful}
	for _, name := range mail.Signature {
		s.signature = append(s.signature, plainWords(name))
	}
	d := draft{Script: s, cutter: cutter{unbroken: x.unbroken}}
	d.read(s.lines(typed))
	s.pending, s.standing = d.finish(), sinceCorrection(d.all)
	s.tookBack = len(d.withdrawn) > 0
	return s
}

func (s *Script) purposes() games.Purposes {
	if s.mail.Purposes == nil {
		return nil
	}
	return s.mail.Purposes()
}

// Next returns the next step, and [End] after the last.
func (s *Script) Next(now Now) Step {
	s.lexicon.learn(now.Choices)
	for len(s.pending) > 0 {
		if step := s.settleNext(now); step.Kind != End {
			s.answered = true
			return step
		}
	}
	if s.answered {
		return s.lastGap()
	}
	s.answered = true
	if step := s.settleException(now); step.Kind != End && !s.cutShort && !slices.ContainsFunc(s.standing, putsOff) {
		return step
	}
	return s.withoutTurnedDown(s.settleByGist(now), now)
}

// HasMore reports whether [Script.Next] still needs to know how things stand.
func (s *Script) HasMore() bool { return len(s.pending) > 0 || !s.answered }

// settleNext settles the first instruction that is left, unless a gap comes before it.
func (s *Script) settleNext(now Now) Step {
	if gap, found := s.gapBeforeNext(now); found {
		return s.stopAt(gap)
	}
	in := s.pending[0]
	s.pending = s.pending[1:]
	step := s.withoutTurnedDown(s.settle(in, now), now)
	if step.Kind != End && step.Word == "" && step.Kind != Explain {
		s.reached = max(s.reached, in.place)
		if in.proposed {
			step.Text = ""
		}
	}
	return step
}

// Said is the text on one line, without its quotes, banners and signature.
func (s *Script) Said() string { return strings.Join(s.said, " ") }

// Questions are those of the writer's that no step answers.
func (s *Script) Questions() (texts []string) {
	for _, in := range s.passed {
		if in.mood == asking && in.asked && len(in.words) > 2 {
			texts = append(texts, in.text()+"?")
		}
	}
	return texts
}

// Supposed are the clauses that were left out because they name a move under a condition.
func (s *Script) Supposed() (texts []string) {
	for _, in := range s.passed {
		if in.mood == supposing && len(in.fits) > 0 && in.fits[0].hasVerb() {
			texts = append(texts, in.text())
		}
	}
	return texts
}

// IsUndecided reports whether a text names moves, and was given advice in place of any.
func (s *Script) IsUndecided() bool {
	return slices.ContainsFunc(s.standing, func(in instruction) bool { return in.command.Word == Hint && in.joint == byOr })
}

// TookBack reports whether a text names a move and then withdraws it.
func (s *Script) TookBack() bool { return s.tookBack }

// HoldsBack reports whether a text has words that could stop a move beside it: a "wait", a "not" or an "if".
func (s *Script) HoldsBack() bool {
	return slices.ContainsFunc(s.passed, func(in instruction) bool {
		return putsOff(in) || in.mood == correcting || in.mood == negating || conditions.in(in.words)&^filler(in.words) != 0
	})
}

// MoveLines are the lines that ask for moves, whole and as they were typed.
func (s *Script) MoveLines() (texts []string) {
	for _, in := range s.standing {
		if in.isMove() || in.mood == agreeing {
			texts = append(texts, in.source)
		}
	}
	return slices.Compact(texts)
}

// Unread lists the moves and commands that are left, once reading has stopped.
func (s *Script) Unread() (texts []string) {
	for _, in := range s.pending {
		if !in.doubted && !in.proposed && slices.Contains([]mood{ordering, picking, commanding}, in.mood) {
			texts = append(texts, in.text())
		}
	}
	return texts
}
