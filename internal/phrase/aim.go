package phrase

import (
	"math/bits"
	"slices"

	"github.com/turnpost/turnpost/games"
)

// A move can be named with the answer to the question that it leads to: "Chariot home", "Sticky Hand on Bo".

// withTarget reads such a clause as the move and then the answer. It is nil for any other.
func (d *draft) withTarget(in instruction) []instruction {
	i := slices.IndexFunc(in.fits, func(f fit) bool { return f.Aim.Verb != "" && f.guessed == 0 })
	if i < 0 || in.times > 0 || in.doubted || !in.isMove() && in.mood != mentioning {
		return nil
	}
	card, n := in.fits[i], bits.Len64(uint64(in.fits[i].objectSpan()))
	if n == 0 || n == len(in.words) || among(in.words[n].text, "from", "in", "at") {
		return nil
	}
	head, tail := in.clause, in.clause
	head.words, tail.words, tail.joint = in.words[:n], in.words[n:], byThen
	first := d.understand(head)
	targets := keep(cleanFits(d.lexicon.fits(tail.words)), func(f fit) bool { return games.Move(f.verb) == card.Aim.Verb && f.isComplete() })
	if first.mood != ordering || first.firstMove() != card.Move || len(targets) != 1 {
		return nil
	}
	first.typed, first.target = in.text(), targets[0].Move
	return []instruction{first, {clause: tail, mood: ordering, fits: targets, isTarget: true, confirmed: true}}
}

// missesTarget reports whether a move cannot be aimed as it was asked. It might then hit someone else.
func (in instruction) missesTarget(now Now) bool {
	return in.target != "" && now.View != nil && !in.fits[0].Aim.Allows(now.View, in.target)
}

// isUnasked reports whether a target was the only one, so that the game did not ask for it.
func (in instruction) isUnasked(now Now) bool {
	return in.isTarget && !slices.ContainsFunc(in.fits, now.allows)
}
