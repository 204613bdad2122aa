package phrase

import "slices"

// Where moves depend on a place, words about going somewhere matter even if they name none that the game knows.

var (
	motions = list("go, head, move, walk, run, ride, travel, pop, nip, hop, scoot, zip, dash, wander, stroll, skate, sneak, shuffle, trot, toddle, mosey, " +
		"drive, return, cross, amble, saunter, hurry, rush, march, hike, step, slip, potter, trundle, hobble, wend, get, take me, make my way, carry on")
	directions = list("to, 2, towards, toward, over, there, yonder, left, right, back, along, across, round, around, down, up, out for, where, wherever, " +
		"somewhere, clockwise, anticlockwise, north, south, east, west, way, space, step, place, further, onward")
	// journeys need no direction, and elsewheres no verb.
	journeys = list("follow, chase, join, catch up with, visit, pay a visit, move, leave here, go and get, go get, go and fetch, go and buy, go and find, go and see, " +
		"call in, call at, stop by, swing by, drop by, next stop, off to, over to the, on to the, back to the, to the")
	elsewheres = list("next door, somewhere else, someplace else, elsewhere")
	// nowheres only sound like a place to go to.
	nowheres = list("to business, to the game, to the grind, to it, to play")
)

// setsOut reports whether a clause that is no plain move says that the writer goes somewhere.
func (x *Lexicon) setsOut(in instruction) bool {
	if !x.hasPlaces || in.joint == byReason {
		return false
	}
	switch in.mood {
	case chatting, agreeing:
		return motions.in(in.words) != 0 && among(textAt(in.words, len(in.words)-1), "there", "over")
	case rambling, mentioning, suggesting, telling, asking, negating:
		return (opensWithJourney(in.words) || in.wantsAnotherPlace() || in.couldBeStep() && namesDestination(in)) && !isNewsOfTravel(in)
	case ordering, picking, commanding, enquiring, disagreeing, correcting, delaying, supposing:
	}
	return false
}

// opensWithJourney knows "I'll nip over the road" and "follow Bo".
func opensWithJourney(words []word) bool {
	at := (motions.in(words) | journeys.in(words)).first()
	if at >= len(words) || whole(words[:at])&^filler(words) != 0 {
		return false
	}
	rest := words[at+1:]
	if words[at].text == "going" && textAt(rest, 0) == "to" && !determiners.hasWord(textAt(rest, 1)) && len(rest) > 2 {
		return opensWithJourney(rest[1:]) // "I'm going to be brave" goes nowhere
	}
	if len(rest) == 1 && rest[0].isNumber() {
		return false // "Step 2: dig"
	}
	isTerse := len(rest) == 1 && rest[0].unknown // "go church"
	return isTerse || journeys.at(words, at, false) != 0 || directions.in(rest[:min(len(rest), 3)]) != 0
}

// namesDestination knows "try somewhere else" and "I'll take a taxi to the market", whatever their verb.
func namesDestination(in instruction) bool {
	for i, w := range in.words {
		before := textAt(in.words, i-1)
		isPlace := w.unknown && determiners.hasWord(before) && textAt(in.words, i-2) == "to" || before == "to" && realLife.hasWord(w.text)
		if isPlace && (in.isWished() || in.words[0].unknown) {
			return true
		}
	}
	return elsewheres.in(in.words) != 0
}

// wantsAnotherPlace knows "try the other dumpster", which is no dig in this one.
func (in instruction) wantsAnotherPlace() bool {
	if !in.leavesPlaceUnsaid() {
		return false
	}
	noun := in.fits[0].nouns.in(in.words).first()
	return among(textAt(in.words, noun-1), "other", "another", "different", "better", "next")
}

// isNewsOfTravel knows "I'm off to work" and "I go to Leeds on Monday".
func isNewsOfTravel(in instruction) bool {
	isUnderWay := slices.ContainsFunc(in.words, isGerund) || in.has("am", "off", "back", "have", "need", "must", "got")
	return laterWords.in(in.words)|nowheres.in(in.words) != 0 || realLife.in(in.words) != 0 && isUnderWay
}
