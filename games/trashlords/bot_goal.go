package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// needs reports whether a summons needs a thing that the viewer has yet to stash.
func (v *View) needs(thing deck.Kind) bool {
	return slices.Contains(v.Required, thing) && !holds(v.me().Stash, thing)
}

// lacks and carries tell whether such a thing is still to be found, or is in hand.
func (v *View) lacks(thing deck.Kind) bool   { return !holds(v.me().Hand, thing) && v.needs(thing) }
func (v *View) carries(thing deck.Kind) bool { return holds(v.me().Hand, thing) && v.needs(thing) }

// things lists the required things that pass a test, and countThings counts them.
func (v *View) things(keep func(deck.Kind) bool) (kept []deck.Kind) {
	for _, thing := range v.Required {
		if keep(thing) {
			kept = append(kept, thing)
		}
	}
	return kept
}

func (v *View) countThings(keep func(deck.Kind) bool) (n int) {
	for _, thing := range v.Required {
		if keep(thing) {
			n++
		}
	}
	return n
}

func (v *View) lacking() []deck.Kind { return v.things(v.lacks) }

// isSpare reports whether a card in hand could go without setting the player back.
func (v *View) isSpare(f *Face) bool {
	if f.isPrecious() {
		return false
	}
	hand, copies := v.me().Hand, 0
	for i := range hand {
		if hand[i].Word == f.Word {
			copies++
		}
	}
	return copies > 1 || f.Trigger != deck.Summon && !v.needs(f.Kind)
}

// canOffer reports whether a card could well be sacrificed. One that answers a
// threat is kept until there is nothing left to find but a Summon.
func (v *View) canOffer(f *Face) bool {
	if f.Kind == deck.Keeper && f.Trigger.IsReaction() && slices.ContainsFunc(v.Required, v.lacks) {
		return false
	}
	return f.Kind != deck.Blessing && v.isSpare(f)
}

// offerings counts such cards.
func (v *View) offerings() (n int) {
	hand := v.me().Hand
	for i := range hand {
		if v.canOffer(&hand[i]) {
			n++
		}
	}
	return n
}

// worth is a card's value, on a scale where a needed thing is 4.
func (v *View) worth(f *Face) float64 {
	switch {
	case f.Trigger == deck.Summon && !v.isSpare(f):
		return 8
	case f.isPrecious():
		return min(f.promise(), 7)
	case f.Kind == deck.Blessing:
		return cardWorth
	case !v.isSpare(f):
		return neededWorth
	case f.Trigger == deck.Never:
		return 0.5
	case f.Kind == deck.Dope:
		return 1.4
	case f.Kind == deck.Keeper:
		return 1.2
	}
	return 1
}

func (v *View) handWorth() (total float64) {
	for f := range distinct(v.me().Hand) {
		total += max(v.worth(f), when(f.Trigger == deck.Summon, 8), when(v.needs(f.Kind), neededWorth))
	}
	return total
}

// spareness is highest for the card to part with. A blessing goes last: the table
// can count blessings, so giving one up early would hint at the rest of the hand.
func (v *View) spareness(o *option) float64 {
	return -v.worth(o.card) - when(o.card.Kind == deck.Blessing, 10)
}

// goal is the venue that the bot most wants to be at.
func (b bot) goal() Venue {
	lacking, carrying, hasSummon := b.countThings(b.lacks), b.countThings(b.carries), b.me().HasSummon()
	offerings := 0
	if !hasSummon && (lacking == 0 || b.distanceTo(Altar) <= 1) { // they are slow to count, and else change nothing
		offerings = b.offerings()
	}
	canOffer := offerings > 0 && b.place(Altar).canDraw()
	switch {
	case lacking == 0 && carrying == 0 && (hasSummon || canOffer):
		return Altar
	case lacking == 0 && carrying > 0:
		return Squat
	case canOffer && offerings >= 2 && b.distanceTo(Altar) <= 1:
		return Altar
	case carrying >= 2 && b.distanceTo(Squat) <= 1:
		return Squat
	}
	best, high := Squat, 0.0
	for i, worth := range b.prospects() {
		if score := worth / (1 + float64(b.distanceTo(dumpsters[i]))); score > high {
			best, high = dumpsters[i], score
		}
	}
	return best
}

// prospects is what the next dig at each dumpster is worth, less what it risks.
func (b bot) prospects() (worth [3]float64) {
	lacking := make([]deck.Kind, 0, 4)
	for _, thing := range b.Required {
		if b.lacks(thing) {
			lacking = append(lacking, thing)
		}
	}
	_, gambles := b.all.find(func(o *option) bool { return o.risk > 0 })
	for i, dumpster := range dumpsters {
		at := b.place(dumpster)
		risk := float64(copOdds(digDice(at.Digs))) / 100
		if !at.canDraw() || risk > 0 && at.Venue == b.me().At && b.Actions > 0 && !gambles {
			continue
		}
		worth[i] = 0.5 + when(len(lacking) == 0, 1.5)
		for _, thing := range lacking {
			worth[i] += 6 * float64(*at.Stock.of(thing)) / float64(max(at.Stock.Cards, 1))
		}
		if risk > 0 {
			worth[i] = (1-risk)*worth[i] - risk*b.handWorth()
		}
	}
	return worth
}
