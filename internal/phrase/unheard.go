package phrase

import "slices"

// BelowSignOff lists the commands that would have been run, had they stood above the writer's "Thanks".
func (s *Script) BelowSignOff() []string { return s.belowSignOff }

// UnsaidLines are those that go on from a line for the chat, and ask for nothing themselves.
func (s *Script) UnsaidLines() (texts []string) {
	at := slices.IndexFunc(s.standing, func(in instruction) bool { return in.command.Word == Say && in.mood == commanding && !in.relayed })
	if at < 0 {
		return nil
	}
	for _, in := range s.standing[at+1:] {
		asksForSomething := slices.ContainsFunc(s.standing, func(other instruction) bool {
			return other.line == in.line && (other.isMove() || other.mood == commanding || other.mood == enquiring || other.mood == agreeing)
		})
		if !asksForSomething && in.mood != chatting && !in.asked {
			texts = append(texts, in.source)
		}
	}
	return slices.Compact(texts)
}
