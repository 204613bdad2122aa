package trashlords

import (
	"math"

	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// The bot knows no card by name. It adds up a card's effects, on the scale of [View.worth].
const (
	neededWorth = 4
	cardWorth   = 1.5
	actionWorth = 1.2
	// usualHand is about as many cards as a hand ever has.
	usualHand = 3
	// ripe is the part of its promise for which the bot plays a card, and does not wait for more.
	ripe = 0.6
)

// promise is what a free card's gains come to at a good moment.
func (f *Face) promise() (total float64) {
	if f.Trigger != deck.Free {
		return 0
	}
	for _, e := range f.Effects {
		switch e.Verb {
		case deck.StealHand:
			total += cardWorth * float64(min(e.N, usualHand))
		case deck.StealStash:
			total += neededWorth * float64(min(e.N, usualHand))
		case deck.Draw:
			total += cardWorth * float64(e.N)
		case deck.Actions:
			total += actionWorth * float64(e.N)
		default: // costs, and what is too slight or too seldom needed to wait for
		}
	}
	return total
}

// isPrecious reports whether a card promises more than a needed thing is worth.
func (f *Face) isPrecious() bool { return f.promise() > neededWorth }

func (b bot) useFreeCard() (*option, bool) {
	return b.all.find(func(o *option) bool { return o.verb == playCard && b.helps(o.card) })
}

// helps reports whether a free card is worth playing now.
func (b bot) helps(card *Face) bool {
	var gains, costs float64
	after := *b.me()
	after.HandSize-- // the card itself
	for _, e := range card.Effects {
		worth := b.effectWorth(e, &after, len(card.Effects) == 1)
		gains, costs = gains+max(worth, 0), costs-min(worth, 0)
	}
	return gains > costs && gains >= ripe*card.promise()
}

// effectWorth is what an effect would gain or cost a player, whom it updates for
// the next. An effect that has a card to itself can wait for its best moment.
func (b bot) effectWorth(e deck.Effect, me *Player, alone bool) float64 {
	switch e.Verb {
	case deck.HP:
		return healthWorth(me, e.N, alone)
	case deck.StealHand:
		return b.bestTheft(func(them *Player) float64 {
			return b.loot(them) * float64(min(e.N, them.HandSize)) / float64(max(them.HandSize, 1))
		})
	case deck.StealStash:
		return b.bestTheft(func(them *Player) float64 { return neededWorth * float64(min(e.N, them.StashSize)) })
	case deck.Draw:
		return when(me.At.isDumpster() && b.place(me.At).canDraw(), cardWorth*float64(e.N))
	case deck.Actions:
		return when(!alone || b.Actions == 0, actionWorth*float64(e.N))
	case deck.Move:
		return b.moveWorth(me, e.Anywhere, alone)
	case deck.Discard:
		return -b.lossOf(me, e)
	case deck.Pass:
		return when(e.All, cardWorth*float64(min(e.N, b.onTheRight().HandSize))) - b.lossOf(me, e)
	case deck.PointLord:
		return -when(b.Lord != 0 && b.Lord != b.Seat, cardWorth)
	case deck.CopRoll, deck.EndTurn, deck.AvoidFight, deck.FightDice, deck.Cancel, deck.Reroll, deck.Win: // never on a free card
	}
	return 0
}

// healthWorth counts no healing that mostly goes to waste, if it can wait.
func healthWorth(me *Player, change int, canWait bool) (worth float64) {
	from, to := me.HP, min(me.HP+change, MaxHP)
	if to <= 0 {
		return math.Inf(-1)
	}
	me.HP = to
	for hp := min(from, to); hp < max(from, to); hp++ {
		worth += healthNeed[hp]
	}
	switch {
	case change < 0:
		return -worth
	case canWait && to-from < min(change, 3):
		return 0
	}
	return worth
}

func (b bot) bestTheft(takings func(*Player) float64) (best float64) {
	for them := range b.opponents {
		best = max(best, takings(them))
	}
	return best
}

// moveWorth counts the skitches saved. A single one is not worth a card, unless it is the turn's last.
func (b bot) moveWorth(me *Player, anywhere, canWait bool) float64 {
	goal := b.goal()
	from := b.atlas.distance(me.At, goal)
	me.At = Squat
	if anywhere {
		me.At = goal
	}
	saved := from - b.atlas.distance(me.At, goal)
	if canWait && (b.Actions == 0 || saved < min(2, b.Actions)) {
		return 0
	}
	return actionWorth * float64(saved)
}

// lossOf is what the cards that an effect takes from the hand are worth.
func (b bot) lossOf(me *Player, e deck.Effect) float64 {
	lost := min(e.N, me.HandSize)
	me.HandSize -= lost
	if !e.Random && lost <= b.offerings() {
		return float64(lost)
	}
	return float64(lost) * min(b.handWorth()/float64(b.me().HandSize), neededWorth)
}

// onTheRight is who passes to the viewer.
func (v *View) onTheRight() (last *Player) {
	for them := range v.opponents {
		last = them
	}
	return last
}

// fightCards counts the cards in hand that would help in a fight.
func (v *View) fightCards() (n int) {
	for _, f := range v.me().Hand {
		if f.Trigger == deck.FightStart || f.Trigger == deck.FightDamage || f.Trigger == deck.WouldDie {
			n++
		}
	}
	return n
}
