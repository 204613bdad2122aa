package phrase

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// settle turns an instruction into a step, or into [End] if it is best passed over.
func (s *Script) settle(in instruction, now Now) Step {
	switch in.mood {
	case ordering, suggesting, mentioning:
		return s.settleMove(in, now)
	case picking:
		return s.settlePick(in, now)
	case commanding:
		return settleCommand(in)
	case enquiring:
		return Step{Kind: Explain, Text: in.text(), Topic: in.topic}
	case agreeing:
		return s.settleYes(in, now)
	case disagreeing:
		return s.settleNo(in, now)
	case negating:
		return s.settleByElimination(in, now)
	case supposing:
		return Step{Kind: Conditional, Text: in.source}
	case chatting, rambling, correcting, delaying, asking, telling:
	}
	return Step{}
}

func (now Now) allows(f fit) bool {
	_, listed := games.Prompt{Choices: now.Choices}.Find(f.Move)
	return listed && f.holds(now.View)
}

func (now Now) isMinor(f fit) bool {
	c, _ := games.Prompt{Choices: now.Choices}.Find(f.Move)
	return c.Minor
}

// choicesOf lists the legal moves among some fits, in the mail's order.
func choicesOf(fits []fit, now Now) []games.Choice {
	return keep(now.Choices, func(c games.Choice) bool {
		return slices.ContainsFunc(fits, func(f fit) bool { return f.Move == c.Move })
	})
}

// candidates are the legal moves that account for all of a clause, the best first.
func (s *Script) candidates(in instruction, now Now) []fit {
	return cleanFits(keep(in.fits, now.allows))
}

// narrow keeps the best of some legal fits.
func (s *Script) narrow(in instruction, fits []fit, now Now) []fit {
	fits = keep(fits, func(f fit) bool {
		// In "I don't need the booze, so sacrifice it", the booze is not ruled out.
		return in.refersBack() || !slices.ContainsFunc(f.objects, func(object string) bool {
			return slices.Contains(in.ruledOut, object) && !slices.Contains(f.named(), object)
		})
	})
	// A move that is seldom wanted has to be spelt out.
	fits = prefer(fits, func(f fit) bool { return !now.isMinor(f) || f.isComplete() })
	if s.played != nil && in.joint.continues() && !in.saysVerb() {
		fits = prefer(fits, func(f fit) bool { return f.verb == s.played.verb }) // "sacrifice snax and booze"
	}
	if len(fits) == 0 {
		return nil
	}
	return byLabel(in, strongest(fits), now)
}

// byLabel parts moves that go by the same word. Any snax can be "the crisps", but the one that is called so comes first.
func byLabel(in instruction, fits []fit, now Now) []fit {
	said := fits[0].objectSpan()
	if len(fits) == 1 || slices.ContainsFunc(fits, func(f fit) bool { return f.verb != fits[0].verb || f.objectSpan() != said }) {
		return fits
	}
	return prefer(fits, func(f fit) bool {
		choice, _ := games.Prompt{Choices: now.Choices}.Find(f.Move)
		label := strings.Join(plainWords(choice.Label), "-") // as the words of a title are joined
		return !slices.ContainsFunc(without(in.words, ^said), func(w word) bool { return !strings.Contains(label+"-", "-"+w.text+"-") })
	})
}

func (s *Script) settleMove(in instruction, now Now) Step {
	if !s.lexicon.hasPhrasings() && in.exact == "" {
		in.fits = s.lexicon.fits(in.words)
	}
	if s.tookTurn || s.echoes(in, now) || in.isUnasked(now) {
		return Step{}
	}
	if in.missesTarget(now) {
		return Step{Kind: Illegal, Text: in.text()}
	}
	best := s.narrow(in, s.candidates(in, now), now)
	if len(best) == 0 {
		if step := s.settleByOffer(in, now); step.Kind != End {
			return step
		}
		if step, isDue := s.formalityBefore(in, now); isDue {
			return step
		}
		return s.settleMisfit(in, now)
	}
	choices := choicesOf(best, now)
	switch {
	case s.isPreamble(in, best[0], now), s.isFalseEnd(in, best[0]):
		return Step{}
	case len(choices) == 1:
		if finer := s.finerThan(in, best[0], now); len(finer) > 0 && !in.confirmed {
			return s.askWhich(in, best[0], finer, now)
		}
		in.doubted = in.doubted || !in.confirmed && !s.isSure(in, best[0], now)
		return s.play(in, best[0], choices[0], now)
	case len(in.ruledOut) > 0 && !in.refersBack() && now.isMinor(best[0]) && best[0].verbAt != 0:
		in.doubted = true // "stash all but the dope"
		return s.play(in, best[0], choicesOf(best[:1], now)[0], now)
	case in.mood == mentioning:
		return Step{}
	}
	if meant := keep(best, s.wasMentioned); len(choicesOf(meant, now)) == 1 && !in.has("other") {
		in.doubted = in.doubted || in.mood != ordering || best[0].verbAt == 0 || !in.refersBack() // "The booze can go. Sacrifice it."
		return s.play(in, meant[0], choicesOf(meant, now)[0], now)
	}
	return Step{Kind: Ambiguous, Text: in.text(), Choices: choices}
}

// wasMentioned reports whether the text names all of a move's objects somewhere, and does not refuse them.
func (s *Script) wasMentioned(f fit) bool {
	var named []string
	for _, in := range s.standing {
		for _, other := range in.fits {
			if other.guessed == 0 && (in.mood != negating || in.has("need", "use")) {
				named = append(named, other.named()...)
			}
		}
	}
	return !slices.ContainsFunc(f.objects, func(object string) bool { return !slices.Contains(named, object) })
}

// refersBack reports whether a move's object is one that was spoken of before.
func (in instruction) refersBack() bool {
	return in.has("it", "that", "them", "those") && !in.has("other", "all")
}

// play gives a move, or asks about it and all that was to follow.
func (s *Script) play(in instruction, f fit, choice games.Choice, now Now) Step {
	if in.times > 1 {
		again := in
		again.times, again.again = in.times-1, true
		s.pending = slices.Insert(s.pending, 0, again)
	}
	if in.doubted || s.unsure {
		s.reached = max(s.reached, in.place)
		return Step{Kind: Likely, Text: in.text(), Choices: []games.Choice{choice}, Where: s.lexicon.where(choice.Move, now), Proposal: s.propose(string(choice.Move))}
	}
	s.last, s.played = in, f.entry
	return Step{Kind: Move, Text: in.text(), Choices: []games.Choice{choice}}
}

// propose takes the moves that are left into a proposal, as far as they are clear.
func (s *Script) propose(steps ...string) []string {
	for len(s.pending) > 0 && len(steps) < maxPlanSteps {
		in := s.pending[0]
		more := s.stepsOf(in)
		if _, isAfterGap := s.gapBeforeNext(Now{}); len(more) == 0 || isAfterGap || in.travels && !in.fits[0].isErrand() {
			break
		}
		isNew := more[0] != steps[len(steps)-1] || in.again || len(in.words) == 1
		if in.joint.continues() || isNew && !in.isPassingName() {
			steps = append(steps, more...)
		}
		s.pending, s.reached = s.pending[1:], max(s.reached, in.place)
	}
	return steps
}

// isPassingName knows "Oh Bo" and "the four", which would need a verb to be one more move.
func (in instruction) isPassingName() bool {
	return in.isOnlyAName() && !in.proposed && !slices.ContainsFunc(in.fits[0].named(), func(object string) bool { return !isSeat(object) })
}

// where is the place at which a move would be made now.
func (x *Lexicon) where(move games.Move, now Now) string {
	for _, e := range x.byMove[move] {
		if e.Where != "" && now.View != nil && (fit{entry: e}).holds(now.View) {
			return e.Where
		}
	}
	return ""
}

// settleMisfit is for a clause that no legal move accounts for.
func (s *Script) settleMisfit(in instruction, now Now) Step {
	clean := cleanFits(in.fits)
	if step, found := s.settleByWayOf(in, clean, now); found {
		return step
	}
	near := s.narrow(in, keep(in.fits, func(f fit) bool { return now.allows(f) && in.couldMean(f, now) }), now)
	isMeant := len(in.fits) > 0 && (in.fits[0].verbAt != 0 || in.fits[0].Bare || in.fits[0].strays|in.fits[0].guessed == 0)
	isPlain := isMeant && (in.has(in.fits[0].verb) || len(clean) > 0 && clean[0].hasVerb() && clean[0].things() != 0)
	// "Take the 5" is no slip for "take the 7": it names another card.
	isNearMiss := in.mood == ordering && len(near) > 0 && len(clean) > 0 && near[0].things() != 0 && near[0].left&^clean[0].things() != 0
	switch {
	case s.leadsUp(in, now):
		return Step{}
	case in.mood == ordering && (isPlain || in.confirmed) && !isNearMiss:
		return s.refuse(in)
	case len(near) > 0 && s.isPreamble(in, near[0], now):
		return Step{}
	case len(near) > 0 && in.words[0].text == "no" && near[0].left.has(0):
		return s.settleByElimination(in, now) // "no to the 7"
	case len(choicesOf(near, now)) == 1:
		in.doubted = true
		return s.play(in, near[0], choicesOf(near, now)[0], now)
	case len(near) > 0 && in.mood != mentioning:
		return Step{Kind: Ambiguous, Text: in.text(), Choices: choicesOf(near, now)}
	case in.mood == ordering && len(s.pending) == 0 && s.played == nil:
		if guess := s.settleByGist(now); guess.Kind != End && in.fits[0].verbAt == 0 {
			return guess
		}
		return s.refuse(in)
	case in.mood == suggesting && isPlain && in.fits[0].verbAt.has(0) && len(now.Choices) > 0:
		return s.refuse(in)
	}
	s.unsure = s.unsure || isMeant && in.fits[0].objectSpan() != 0 && !isAddress(in) || len(s.pending) > 0 && s.pending[0].joint.continues()
	return Step{}
}

// couldMean is false for a move of which only an object is named, if it is seldom wanted or the words are about going somewhere.
func (in instruction) couldMean(f fit, now Now) bool {
	if in.travels {
		return f.verbAt != 0 || f.Bare && slices.ContainsFunc(f.named(), isName)
	}
	return f.hasVerb() || !now.isMinor(f)
}

// refuse is for a move that was understood, and is not allowed.
func (s *Script) refuse(in instruction) Step {
	step := Step{Kind: Illegal, Text: in.text()}
	if wanted := s.stepsOf(in); len(wanted) > 0 {
		step.Wanted = games.Move(wanted[0])
	}
	return step
}

// settleByWayOf reads "dig at the Bakery" from next door as the two moves that it takes.
func (s *Script) settleByWayOf(in instruction, clean []fit, now Now) (Step, bool) {
	for _, f := range clean {
		if way, isLegal := (games.Prompt{Choices: now.Choices}).Find(f.After); isLegal && f.aboutAt != 0 && f.hasVerb() {
			there := in
			there.joint, there.again = byThen, true
			s.pending = slices.Insert(s.pending, 0, there)
			isPlaced := f.aboutAt.first() < f.verbAt.first() || in.has("at", "in", "to", "outside") || in.has(f.verb)
			in.times, in.doubted = 0, in.doubted || !isPlaced || !f.isSpeltSurely(in.words) || in.mood != ordering || f.strays != 0
			return s.play(in, s.lexicon.fitOf(way.Move), way, now), true
		}
	}
	return Step{}, false
}
