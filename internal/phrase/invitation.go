package phrase

import (
	"slices"
	"strings"
)

var (
	accepting = list("join, joining, accept, accepted, play, playing, count me in, deal me in, sign me up, i am in, we are in, i am game, i am up for, up for it, " +
		"i am down, i am keen, keen, interested, love to, like to, happy to, glad to, delighted, gladly, pleasure, be there, take part, participate, " +
		"put me down, put me in, count us in, i am so in, add me, include me, let me in, bring it on, let us go, let us do, sounds fun, sounds like fun, sounds good, sounds great, sounds lovely, " +
		"give it a go, give it a try, have a go, you bet, you are on, game on, count on me, i am ready, save me a seat, deal the cards, can not wait, " +
		"would not miss it, do not mind if i do, why not, can not say no, could not say no, heck yes, hell yes, by all means, agree, looking forward, look forward, i would love that, i would like that, love it, i am available, enrol, enroll, register me, sign up, i will be in, " +
		"ready when you are, with bells on, make up the numbers, put my name down, save me a spot, save me a place, save a seat, save a spot, save a place, consider me in, love a game, have a game, like a game, would be lovely, would be great, would be fun, " +
		"sounds brilliant, sounds wonderful, sounds like a plan, sounds like a laugh, participation, try it, give it a shot, give it a whirl, run it, do not see why not, " +
		"would not miss it for the world, twist my arm, yes please, i am all in, i am on board, deal us in, put me on the list, book me in, send me the cards, i am honoured, i am honored")
	declining = list("decline, declined, declining, pass, count me out, deal me out, leave me out, i am out, sit it out, sit out, sit this out, sit this it out, " +
		"sitting it out, sitting this it out, sitting out, skip, give it a miss, give this it a miss, bow out, opt out, say no, not for me, not this time, " +
		"not this it, not today, not now, not my thing, not really my thing, not really for me, not my cup of tea, not my game, rather not, no thanks, no thank you, no way, another time, " +
		"some other time, maybe next time, next time, without me, rain check, too busy, no time, refuse, reject, unable, turn it down, can not make it, " +
		"will not make it, not be able, not able, afraid not, can not, i can not, i will not, i do not think so, not my sort of thing, not my kind of thing, not up for, i am busy, not feeling it, hard pass, " +
		"turn this down, turn you down, do not think it is for me, maybe another time, not my scene, better not, excuse me from, pass on, cry off, beg off, drop out, stay out, give it a pass, no can do, no time for, not have time, not have the time, swamped, take me off, cross me off, give my seat to someone else, give my seat to somebody else, give my seat away, ask someone else, ask somebody else, find someone else, find somebody else")
	// aroundAnswers are the words that either answer can come with.
	aroundAnswers = list("as, bet, sure, lol, honest, game, games, invite, invitation, kind, very, am, be, would, have, to, much, happily, sadly, unfortunately, regretfully, regrettably, regret, confirm, confirming, politely, " +
		"respectfully, afraid, sorry, this time, right now, at the moment, today, all, totally, absolutely, good, most, must, thrilled, honoured, lovely, " +
		"great, can, may, could, want, wish, not, no, feel like, able, is, it, round, along, your, maybe next time")
	outright       = list("join, joining, participate, take part, count me in, count me out, deal me in, deal me out, sign me up, decline, accept invitation, accept invite, sit this it out")
	gladWords      = list("yes, sure, ok, happy, glad, fun, brilliant, wonderful, lovely, great, excellent, splendid, awesome, marvellous, fantastic, excited, ready, deal, definitely, absolutely, of course, hooray, yay")
	sorryWords     = list("afraid, unfortunately, sadly, regret, regrettably, alas, busy, apologies, too much, too old, too tired")
	nots           = list("not, never, no")
	undecidedWords = list("maybe, perhaps, might, probably, possibly, we will see, i will see, think about, must think, not sure, not really sure")
)

// verdict is what one clause says to an invitation.
type verdict struct {
	joins bool
	// sure means that the clause said nothing else, and weak that it was a bare "OK" or "no".
	sure, weak bool
	in         instruction
}

func verdictOf(in instruction) (v verdict, found bool) {
	words := in.words
	yes, no := accepting.in(words)|misspeltAs(Join, words)|misspeltAs("accept", words), declining.in(words)|misspeltAs(Decline, words)
	isNegated := nots.in(words)&^(yes|no|courtesy.in(words)) != 0
	opensWithNo := words[0].text == "no" && among(textAt(words, 1), "i", "sorry", "not")
	if opensWithNo {
		isNegated = nots.in(words)&^(yes|no|courtesy.in(words)|1) != 0
	}
	v = verdict{in: in, sure: only(words, yes|no|aroundAnswers.in(words)) && (!in.asked || no == 0 && (requests.opens(words) || offers.opens(words)))}
	v.sure = v.sure || !in.asked && answersOutright(words, yes|no)
	isStory := storyWords.in(words)&^(yes|no|filler(words)|aroundAnswers.in(words)) != 0 && in.mood != agreeing || words[0].seats != nil && !words[0].aside && !english[words[0].text]
	switch {
	case in.mood == asking && !v.sure, isStory, in.mood == supposing && !v.sure, in.joint == byReason && !v.sure:
		return v, false
	case no != 0 && no&^yes != 0 && isNegated:
		return v, false // "I do not decline"
	case no&^yes != 0 && (v.sure || !among(words[no.first()].text, "i", "next", "pass", "skip", "no", "unable", "another") || yes != 0), yes != 0 && isNegated:
		return v, true
	case yes != 0 && (v.sure || freshStarts.opens(opening(words)) || in.has("join", "accept", "count") || words[yes.first()].text == "sounds"):
		v.joins, v.sure = true, v.sure || freshStarts.opens(opening(words)) && laterWords.in(words) == 0 && in.has("join", "play")
		return v, true
	case yes != 0 && (whole(words)&^yes&^filler(words)&^aroundAnswers.in(words)).count() == 1:
		return verdict{in: in, joins: true}, true
	case in.has("count", "deal") && among(words[len(words)-1].text, "in", "out"):
		return verdict{in: in, joins: in.has("in")}, true // "Count Grandma in"
	case in.mood == disagreeing, opensWithNo && v.sure, in.mood == correcting && in.has("no"):
		return verdict{in: in, sure: true, weak: true}, true
	case in.mood == agreeing && !in.asked, len(words) == 1 && in.has("in"):
		return verdict{in: in, joins: true, sure: true, weak: true}, true
	}
	return v, false
}

// answersOutright knows an answer that can be about nothing but the game, and so can carry stray words: "I'd love to join your little party".
func answersOutright(words []word, answer span) bool {
	strays := whole(words) &^ answer &^ filler(words) &^ aroundAnswers.in(words)
	at := outright.in(words).first()
	return at < strays.first() && strays&warnings(words, 0) == 0 && strays.count() <= maxStrays
}

// misspeltAs finds the slips of one word. "John" is a name.
func misspeltAs(meant string, words []word) (found span) {
	for i, w := range words {
		if w.unknown && w.text[0] == meant[0] && w.text != "john" && w.text != "joan" && !isPast(w) && isSlip(w.text, meant) {
			found |= 1 << i
		}
	}
	return found
}

// tally is where a text stands on an invitation, so far.
type tally struct {
	last           verdict
	found, doubted bool
}

// yields reports whether a later verdict takes the place of the one so far.
// A bare "no" overrules a yes, and a bare "OK" overrules nothing.
func (t tally) yields(v verdict) bool {
	switch {
	case !t.found:
		return true
	case !v.weak:
		return v.sure || !t.last.sure
	}
	return v.joins != t.last.joins && (!v.joins || v.in.has("yes"))
}

// isConditional reports whether a clause makes the whole answer depend on something.
func (t tally) isConditional(in instruction) bool {
	if accepting.says(in.words) {
		return false // "ready when you are"
	}
	bearsOnAnswer := !t.found || in.sentence == t.last.in.sentence || in.joint == byBut
	return governs(in) && conditions.opens(opening(in.words)) && bearsOnAnswer ||
		in.mood == supposing && !t.found && accepting.in(in.words)|declining.in(in.words) != 0
}

// count takes one more clause into a tally.
func (d *draft) count(t tally, in instruction) tally {
	v, says := verdictOf(in)
	no := declining.in(in.words)
	switch {
	case in.mood == delaying && no == 0, undecidedWords.in(in.words)&^no != 0, in.mood == correcting && !says, in.joint == byOr:
		return tally{}
	case says && t.yields(v):
		isTurnabout := in.joint == byBut || t.last.weak || !t.last.sure || d.wasCorrected(t.last.in, in) || v.joins && !v.weak
		return tally{last: v, found: true, doubted: t.found && v.joins != t.last.joins && !isTurnabout}
	case t.last.joins && in.joint == byBut && t.last.in.has("would", "sounds", "wish"):
		t.last.joins, t.doubted = false, true // "I'd love to, but I am away"
	case t.last.weak && in.sentence == t.last.in.sentence && !says:
		hasObjection := in.joint == byBut && (!t.last.in.has("yes") || in.has("i"))
		t.doubted = t.doubted || hasObjection || in.mood == asking || in.mood == supposing || in.mood == negating && t.last.joins
	}
	return t
}

// answerInvitation reads all of a text as one yes or no, in which the last word counts.
func (d *draft) answerInvitation() []instruction {
	isAnswer := func(in instruction) bool { return in.mood == commanding && among(in.command.Word, Join, Decline) }
	if slices.ContainsFunc(d.wanted, func(in instruction) bool { return isAnswer(in) && in.rest != "" }) {
		return nil // "join as Bo" stands as it is
	}
	d.wanted = slices.DeleteFunc(d.wanted, isAnswer)
	var t tally
	for _, in := range d.all {
		if t.isConditional(in) {
			return nil
		}
		if in.mood != commanding || isAnswer(in) {
			t = d.count(t, in)
		}
	}
	if !t.found {
		if t = d.leaning(); !t.found {
			return nil
		}
	}
	last, doubted := t.last, t.doubted
	in, word := last.in, Decline
	if last.joins {
		word = Join
	}
	if (last.weak || last.in.mood == agreeing) && len(d.mail.Proposal) == 1 && !doubted {
		// A yes or a no is then to "Did you mean …?", and not to the invitation.
		if in.mood, in.confirmed = disagreeing, firmYes.in(in.words) != 0; last.joins {
			in.mood = agreeing
		}
		return []instruction{in}
	}
	command, offered := d.command(word)
	if !offered {
		return nil
	}
	command.TakesRest = false // so that it can be doubted
	in.mood, in.command, in.doubted = commanding, command, doubted || !last.sure || d.cutShort
	return []instruction{in}
}

// leaning asks about a text that gives no verdict, but sounds glad or sorry, and asks or puts off nothing.
func (d *draft) leaning() (t tally) {
	for _, in := range d.all {
		isGlad, isSorry := gladWords.in(in.words) != 0 || len(in.words) < 3 && in.has("in", "down"), sorryWords.in(in.words) != 0
		switch {
		case in.mood == asking, putsOff(in) && in.mood != negating, in.mood == correcting, undecidedWords.in(in.words) != 0, storyWords.in(in.words)&^filler(in.words) != 0:
			return tally{}
		case isSorry, isGlad && !t.found && in.mood != negating:
			t = tally{last: verdict{in: in, joins: !isSorry}, found: true}
		}
	}
	return t
}

// wasCorrected reports whether the writer took a thought back between two clauses.
func (d *draft) wasCorrected(from, to instruction) bool {
	return slices.ContainsFunc(d.all, func(in instruction) bool {
		return in.sentence >= from.sentence && in.sentence <= to.sentence && (in.mood == correcting || rethinks.in(in.words) != 0)
	})
}

// joinAs reads the name in "join as Bo" and "I'd like to join as Bo Peep".
func (d *draft) joinAs(c clause) (name string, joins bool) {
	for i := range c.words {
		if _, offered := d.command(Join); offered && c.words[i].text == "join" && textAt(c.words, i+1) == "as" && only(c.words[:i], 0) {
			name = c.rest(i + 1)
			// After a sentence of its own, more may follow the name.
			if i > 0 && i+2 < len(c.words) {
				name = strings.TrimSuffix(c.source[c.words[i+2].from:c.words[len(c.words)-1].to], " please")
			}
			name = strings.Trim(strings.TrimSuffix(strings.TrimRight(name, ".! "), " please"), " ,\"“”")
			return name, name != "" && !among(textAt(c.words, i+2), "soon", "long", "well")
		}
	}
	return "", false
}
