package phrase

import (
	"cmp"
	"slices"

	"github.com/turnpost/turnpost/games"
)

// draft gathers what a text asks for, clause by clause.
type draft struct {
	*Script
	cutter cutter
	// wanted is what stands so far, and withdrawn the moves that a correction has just taken back.
	wanted, withdrawn []instruction
	// all is every clause so far.
	all []instruction
	// named is the player whom "him" or "you" would mean.
	named games.Seat
	// closed means that a sign-off has been read, and signed the name below it.
	closed, signed bool
	// thanked means a "Thanks" before anything else, which may open the text or close it.
	thanked bool
	// ruledOut are the objects that the writer said no to.
	ruledOut []string
	// unfinished is a sentence that opened with a condition, and has had no other clause yet.
	unfinished int
}

func (d *draft) read(lines []line) {
	for _, l := range lines {
		if len(d.all) > maxClauses {
			d.cutShort = true
			return
		}
		if d.isOwn(l) {
			d.said = append(d.said, l.text)
			d.readLine(l)
		}
	}
}

// isOwn passes over banners, the signature and all that is below it. "Say no
// to plastic" or "Unsubscribe" down there is in every mail that they send.
func (d *draft) isOwn(l line) bool {
	begun := len(d.wanted) > 0
	hasSpoken := slices.ContainsFunc(d.all, func(in instruction) bool { return in.mood != chatting })
	_, opens := d.opener(l.unmarked)
	switch {
	case d.signed:
		return l.isAfterthought()
	case opens && !d.closed:
		return true
	case l.isBanner():
		d.signed = begun
		return false
	case d.signs(l):
		return d.takeInitialForLetter(l, hasSpoken)
	case begun && !d.closed && d.wanted[0].pick.letter != "" && d.couldAnswer(l):
		return true // a second letter, and no initial of the writer's
	case (begun || d.closed || d.thanked) && l.looksLikeName() && !d.isVerbOrCommand(l):
		d.signed = true
		return false
	case d.closes(l):
		d.thanked = true
		d.closed = d.closed || hasSpoken || !among(l.words[0].text, "thanks", "thank", "cheers", "ta")
		d.signed = begun && slices.ContainsFunc(l.words, func(w word) bool { return w.unknown || d.isOwnName(w) })
		return false
	}
	return true
}

func (d *draft) isVerbOrCommand(l line) bool {
	_, isCommand := d.commandIn(l.unmarked)
	return isCommand || d.lexicon.isVerb(l.unmarked[0].text)
}

// takeInitialForLetter weighs a line that signs. One that is also a letter of the mail, with no move above it, is that letter.
func (d *draft) takeInitialForLetter(l line, hasSpoken bool) (taken bool) {
	isLetter := !d.closed && !d.thanked && d.couldAnswer(l)
	if isLetter && !hasSpoken {
		return true
	}
	// Under a remark it could be either, so it is asked about.
	taken = isLetter && len(d.wanted) == 0 && !slices.ContainsFunc(d.passed, putsOff)
	d.signed, d.closed, d.unsure = hasSpoken || d.closed || d.thanked, true, d.unsure || taken
	return taken
}

// couldAnswer reports whether a line that looks like an initial is also one of the mail's letters.
func (d *draft) couldAnswer(l line) bool {
	words := l.unmarked
	if len(words) != 1 {
		return false
	}
	_, isLetter := d.purposes().Find(words[0].text)
	return isLetter
}

func (d *draft) readLine(l line) {
	if isPostscript(l.unmarked) && len(l.unmarked) > 1 {
		l.words = l.words[1:]
	}
	d.markAsides(l.words)
	clauses := d.cutter.cut(l)
	l.unmarked = withoutMarks(append(l.unmarked[:0], l.words...)) // more is known of the words by now
	if in, copied := d.copiedLabel(l, clauses); copied {
		d.add(in)
		return
	}
	first := len(d.all)
	for len(clauses) > 0 {
		if in, opens := d.takeRest(clauses[0], d.all[first:]); opens {
			d.add(in)
			break
		}
		if in, n := d.message(clauses); n > 0 {
			d.add(in)
			clauses = clauses[n:]
			continue
		}
		c, n := d.merge(clauses)
		for _, part := range d.divide(c) {
			d.add(part)
		}
		clauses = clauses[n:]
	}
	// "Dig. If it is safe." has a condition with nothing of its own to govern.
	if d.unfinished != 0 && d.previous().sentence == d.unfinished && len(keep(d.all, func(in instruction) bool { return in.sentence == d.unfinished })) == 1 {
		d.doubt(0)
	}
	d.weighLine(d.all[first:])
}

// markAsides finds the names that only address someone or sign, and whom a pronoun means.
func (d *draft) markAsides(words []word) {
	for i := range words {
		w, before := &words[i], textAt(words, i-1)
		isCharacter := d.lexicon.namesCharacter(w.text)
		isName := isCharacter || w.seats != nil && !english[w.text] || w.unknown && w.capital && !isPlainSlip(*w) || family.hasWord(w.text)
		followsGreeting := greetings.hasWord(before) || among(before, "birthday", "christmas", "year", "afternoon") || i > 1 && closings.at(words, i-2, false).has(i-1)
		followsAside := i > 0 && words[i-1].aside && w.unknown || before == "and" && i > 1 && words[i-2].aside && isCharacter // "Hi Sue and Dave"
		isGreeted := followsGreeting || followsAside
		isLast := i == len(words)-1 && i > 0 && !words[i-1].capital && !glue.hasWord(before) && !words[i-1].unknown && !words[i-1].isMark()
		isOwn := d.isOwnName(*w) && len(w.text) > 1 && !d.lexicon.knows(w.text) && !w.possessive && !among(before, "at", "on")
		w.aside = isOwn || isName && isGreeted && !w.possessive || isLast && w.unknown && w.capital && w.slips == nil && d.lexicon.isVerb(before)
		switch {
		case len(w.seats) == 1 && w.seats[0] != d.lexicon.seat && !english[w.text]:
			d.named = w.seats[0]
		case among(w.text, "him", "her", "his", "them", "their", "you", "your") && !among(before, "thank", "could", "can", "would", "will") && d.named != 0:
			if w.hinted = d.named; before == "at" {
				w.text = "him" // "at you" is otherwise the writer, as a label has it
			}
		}
	}
}

// add takes one more clause into account.
func (d *draft) add(in instruction) {
	if d.mail.Invitation && in.mood != commanding && in.mood != enquiring {
		d.all = append(d.all, in)
		return
	}
	in = d.inContext(in)
	in.place, in.travels = len(d.all)+1, d.lexicon.setsOut(in)
	d.noteGap(in)
	in.doubted = in.doubted || in.mayFollowPlace(d.previous())
	d.weighMisgivings(in)
	switch in.mood {
	case ordering, suggesting, picking:
		d.addMove(in)
	case commanding:
		if !d.closed && !d.signed || in.has("i") {
			d.wanted = append(d.wanted, in)
		} else if in.command.TakesRest { // a bare "Unsubscribe" down there is a footer's
			d.belowSignOff = append(d.belowSignOff, in.text())
		}
	case agreeing:
		if last := d.lastMove(); last != nil && d.previous().mood == ordering && !last.saysVerb() && in.has("please") {
			last.confirmed = true // "Ooh, a 3! Yes please."
		}
		d.wanted = append(d.wanted, in)
	case enquiring:
		d.wanted = append(d.wanted, in)
	case chatting:
		d.repeatIfAsked(in)
	case disagreeing, correcting, delaying, negating, supposing, asking, telling, mentioning, rambling:
		d.passed = append(d.passed, in)
		d.revise(in)
	}
	d.all = append(d.all, in)
}

func (d *draft) previous() instruction {
	if len(d.all) == 0 {
		return instruction{}
	}
	return d.all[len(d.all)-1]
}

// lastMove is nil if no move is wanted.
func (d *draft) lastMove() *instruction {
	for i, in := range slices.Backward(d.wanted) {
		if in.isMove() {
			return &d.wanted[i]
		}
	}
	return nil
}

func (d *draft) addMove(in instruction) {
	last := d.lastMove()
	switch {
	case last == nil:
	case last.mood == picking && last.line == in.line && last.isBullet(in) && len(d.withdrawn) == 0:
		// In "2. Take the 7" the words count.
		in.bullet = last.pick.number
		d.wanted = d.wanted[:len(d.wanted)-1]
	case d.isLateFormality(in):
		in.joint, in.confirmed = byNothing, true // it changes nothing, so a bare name is enough
		d.wanted = slices.Insert(d.wanted, 0, in)
		return
	case d.replaces(in, *last):
		d.withdraw()
	case last.pick.letter != "" && in.pick.letter == last.pick.letter:
		return // its title after its letter
	case last.pick.letter != "":
		// A whole turn cannot be added to: "A, but only dig once".
		last.rival = cmp.Or(last.rival, in.pick.letter)
		last.doubted = last.doubted || in.joint == byBut || in.joint.continues() || last.rival != "" || d.startsOtherwise(in, last.pick.letter)
		return
	}
	if len(d.withdrawn) > 0 {
		in = d.inPlaceOfWithdrawn(in)
	}
	d.wanted = append(d.wanted, in)
}

// repeatIfAsked reads "Dig, twice", "Dig, and again" and "Dig twice. No, once."
func (d *draft) repeatIfAsked(in instruction) {
	last, n := d.lastMove(), len(d.withdrawn)
	switch {
	case n > 0 && in.times > 0 && d.withdrawn[n-1].times > 0 && !in.again && d.previous().mood != delaying && !slices.ContainsFunc(d.passed, governs):
		d.withdrawn[n-1].times = in.times
		d.wanted, d.withdrawn = append(d.wanted, d.withdrawn...), nil
	case last == nil || !d.previous().isMove():
	case in.times > 0 && !in.again || in.times > 0 && !in.joint.continues() && !in.has("more"):
		last.times = in.times
	case in.again && courtesy.in(in.words) == 0 && (in.joint.continues() || len(in.words) == 1):
		last.times = max(last.times, 1) + max(in.times, 1)
	}
}

// finish returns the instructions that stand.
func (d *draft) finish() []instruction {
	if d.mail.Invitation {
		answer := d.answerInvitation()
		return append(answer, d.wanted...)
	}
	d.weighAssent()
	d.doubtMisnumbered()
	if !slices.ContainsFunc(d.wanted, func(in instruction) bool { return in.mood != enquiring }) {
		d.wanted = append(d.wanted, d.lastResort()...)
	}
	for i := range d.wanted {
		in := &d.wanted[i]
		in.ruledOut = d.ruledOut
		isAlone := !slices.ContainsFunc(d.wanted[i+1:], instruction.isMove)
		in.doubted = in.doubted || d.cutShort || d.lexicon.tries > maxTries || isAlone && d.couldBeSmallTalk(*in) || d.isOnlyQuoted(*in)
	}
	// An answer asks one question, and a move needs it more than the chat does.
	isRelayed := func(in instruction) bool { return in.relayed }
	messages := keep(d.wanted, isRelayed)
	return append(slices.DeleteFunc(d.wanted, isRelayed), messages...)
}

// weighAssent keeps a yes only where it is the answer, and no lead-in to one.
func (d *draft) weighAssent() {
	isYes := func(in instruction) bool { return in.mood == agreeing }
	at := slices.IndexFunc(d.wanted, isYes)
	if at < 0 {
		return
	}
	yes := d.wanted[at]
	yes.confirmed = slices.ContainsFunc(d.wanted, func(in instruction) bool { return isYes(in) && firmYes.in(in.words) != 0 })
	d.wanted = slices.DeleteFunc(d.wanted, isYes)
	if slices.Equal(d.mail.Proposal, []string{d.firstCommand()}) {
		d.wanted = slices.DeleteFunc(d.wanted, func(in instruction) bool { return in.command.Word == d.mail.Proposal[0] }) // "Yes, leave"
	}
	next := slices.IndexFunc(d.wanted, func(in instruction) bool { return in.isMove() || in.mood == commanding && !in.command.TakesRest })
	if next >= 0 && (d.mail.Proposal == nil || !d.wanted[next].joint.continues()) {
		return
	}
	// An "OK" needs no question beside it.
	yes.doubted = yes.doubted || slices.ContainsFunc(d.passed, func(in instruction) bool { return d.weakens(in, yes) }) ||
		!yes.confirmed && slices.ContainsFunc(d.all, func(in instruction) bool { return in.asked })
	d.wanted = slices.Insert(d.wanted, 0, yes)
}

func (d *draft) firstCommand() string {
	if i := slices.IndexFunc(d.wanted, func(in instruction) bool { return in.mood == commanding }); i >= 0 {
		return d.wanted[i].command.Word
	}
	return ""
}

// lastResort is what is worth an answer in a text that asked for nothing outright.
func (d *draft) lastResort() []instruction {
	isPutOff := slices.ContainsFunc(d.passed, func(in instruction) bool {
		return in.mood == delaying || in.mood == correcting && len(d.withdrawn) > 0 || laterWords.in(in.words) != 0
	})
	for _, wanted := range []mood{supposing, disagreeing, mentioning, negating} {
		for _, in := range d.passed {
			isAboutPlay := len(in.fits) > 0 || wanted == disagreeing || wanted == supposing && len(d.withdrawn) > 0
			if wanted == mentioning && isAboutPlay && !in.saysVerb() && slices.ContainsFunc(in.words, func(w word) bool { return w.unknown }) {
				isAboutPlay = !slices.ContainsFunc(in.words, word.isNumber) || in.has("it") // not "See you at 3"
			}
			if in.mood == wanted && isAboutPlay && !isPutOff && !in.isAbsence() && (wanted != disagreeing || len(d.passed) == 1 && len(d.withdrawn) == 0 || d.mail.Proposal != nil) {
				return []instruction{in}
			}
		}
	}
	return nil
}
