package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// A text that names no move may still point to one. These only ever ask.

// settleByElimination asks about the one move that "not the 7" leaves.
func (s *Script) settleByElimination(in instruction, now Now) Step {
	refused := choicesOf(s.narrow(in, keep(in.fits, now.allows), now), now)
	left := keep(now.Choices, func(c games.Choice) bool { return !c.Minor && !slices.Contains(refused, c) })
	isPlain := len(refused) > 0 && neverMoves.in(in.words) == 0 && in.fits[0].left&^negations.in(in.words)&^remarkWords.in(in.words) == 0
	if !isPlain || len(left) != 1 || len(keep(s.passed, func(in instruction) bool { return in.mood == negating })) > 1 {
		return Step{}
	}
	in.doubted = true
	return s.play(in, s.lexicon.fitOf(left[0].Move), left[0], now)
}

// settleByGist asks about the one legal move that a whole text has most words of, where no clause of it gave a step: "I'll have a nose in the skip".
func (s *Script) settleByGist(now Now) Step {
	if s.cutShort || slices.ContainsFunc(s.standing, putsOff) {
		return Step{}
	}
	scores, enough := map[games.Move]int{}, 2
	var last instruction
	for _, in := range keep(s.standing, couldAsk) {
		for _, c := range now.Choices {
			scores[c.Move] += s.lexicon.gist(in, c, now)
		}
		if last = in; wishes.opens(opening(in.words)) || in.has("please") {
			enough = 1
		}
	}
	choice, isClear := mostSaid(now.Choices, scores)
	if !isClear || scores[choice.Move] < enough {
		return Step{}
	}
	if gap, found := s.gapBefore(last, choice.Move); found {
		return s.stopAt(gap)
	}
	last.doubted, last.times, last.typed = true, 0, s.Said()
	return s.play(last, s.lexicon.fitOf(choice.Move), choice, now)
}

// gist scores the words that a clause has of a move: 2 for its verb or an object, and 1 for a lesser one.
func (x *Lexicon) gist(in instruction, c games.Choice, now Now) (score int) {
	for _, e := range x.byMove[c.Move] {
		f, _ := x.fit(e, in.words, filler(in.words))
		if !f.holds(now.View) || negations.in(in.words)&f.left&^nounsOf(in.words) != 0 && !in.has("keep", "leaving") || c.Minor && f.verbAt == 0 {
			continue
		}
		telling := (f.verbAt | f.things() | e.nouns.in(in.words)&nounsOf(in.words)) &^ f.guessed
		lesser := (e.helpers.in(in.words) | f.extrasAt) &^ filler(in.words) &^ f.guessed
		score = max(score, telling.count()+(telling|lesser).count())
	}
	return score
}

// nounsOf finds the words after a determiner, as the "skip" of "the skip" is.
func nounsOf(words []word) span { return determiners.in(words) << 1 }

// couldAsk leaves out the clauses that are plainly a question, a story or about someone else.
func couldAsk(in instruction) bool {
	isStory := storyWords.in(in.words)&^filler(in.words) != 0 && !in.has("he", "they", "had") || realLife.in(in.words)|people.in(in.words)|neverMoves.in(in.words) != 0
	isAboutAnother := len(in.fits) > 0 && in.fits[0].isAboutAnother(in.words)
	isIdiom := in.mood == telling && len(in.fits) == 0
	return !in.excepts && !isStory && !isAboutAnother && !isIdiom && in.joint != byReason && slices.Contains([]mood{ordering, suggesting, mentioning, telling, negating, rambling}, in.mood)
}

// putsOff reports whether a clause leaves the decision open.
func putsOff(in instruction) bool {
	return in.mood == delaying || in.mood == supposing || in.mood == disagreeing || in.mood == negating && len(in.fits) == 0 && nots.in(in.words) != 0 || laterWords.in(in.words) != 0
}

// mostSaid finds the choice with the highest count, if there is just one.
func mostSaid(choices []games.Choice, said map[games.Move]int) (_ games.Choice, isClear bool) {
	high := 0
	for _, c := range choices {
		high = max(high, said[c.Move])
	}
	best := keep(choices, func(c games.Choice) bool { return said[c.Move] == high })
	if high == 0 || len(best) != 1 {
		return games.Choice{}, false
	}
	return best[0], true
}
