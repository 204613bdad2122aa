package phrase

import "slices"

// One clause can name a move loosely, and another say just which is meant:
// "Bring it on, right to the death". The loose one must then not be played.

// finerThan finds the legal moves that any clause names more exactly than f.
func (s *Script) finerThan(in instruction, f fit, now Now) (finer []fit) {
	isLoose := f.things() == 0 && !in.has(f.verb)
	for _, other := range s.standing {
		if other.joint == byReason {
			continue
		}
		for _, rival := range s.narrow(other, keep(other.fits, now.allows), now) {
			pointsElsewhere := isLoose && other.isApposition(in) && rival.Move != f.Move && rival.guessed == 0
			if rival.guessed == 0 && rival.extends(f) && !rival.isNegated(other.words) || pointsElsewhere {
				finer = append(finer, rival)
			}
		}
	}
	return finer
}

// extends reports whether a fit is the same move as another with more to it, and some of that was said.
func (f fit) extends(plain fit) bool {
	isMore := func(object string) bool { return !slices.Contains(plain.objects, object) }
	isDropped := func(object string) bool { return !slices.Contains(f.objects, object) }
	return f.verb == plain.verb && slices.ContainsFunc(f.named(), isMore) && !slices.ContainsFunc(plain.objects, isDropped)
}

// isNegated knows "not to the death", and that the "not" of "till I can not stand" is no such thing.
func (f fit) isNegated(words []word) bool {
	return (negations.in(words) & f.left).first() < f.objectSpan().first()
}

// isApposition knows the second half of "pick a card, the open one".
func (in instruction) isApposition(to instruction) bool {
	isBeside := in.sentence == to.sentence && slices.Contains([]joint{byComma, byColon, byBracket}, in.joint)
	return isBeside && in.words[0].text == "the" && remarkWords.in(in.words)&^filler(in.words)|negations.in(in.words) == 0
}

// askWhich asks about the finer move, or lists them with the loose one if there are several.
func (s *Script) askWhich(in instruction, loose fit, finer []fit, now Now) Step {
	if choices := choicesOf(finer, now); len(choices) == 1 {
		s.pending = slices.DeleteFunc(s.pending, func(next instruction) bool {
			return slices.Equal(choicesOf(s.narrow(next, keep(next.fits, now.allows), now), now), choices)
		})
		return Step{Kind: Likely, Text: in.text(), Choices: choices, Proposal: s.propose(string(choices[0].Move))}
	}
	return Step{Kind: Ambiguous, Text: in.text(), Choices: choicesOf(append(finer, loose), now)}
}

// sinceCorrection drops the clauses that the writer took back.
func sinceCorrection(all []instruction) []instruction {
	for i, in := range slices.Backward(all) {
		if in.mood == correcting {
			return all[i+1:]
		}
	}
	return all
}
