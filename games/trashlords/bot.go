package trashlords

import (
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// bot chooses from its own view. It gathers what its stash lacks, takes it
// home, sacrifices the rest until it has a Summon, and holds back whoever is
// ahead.
type bot struct {
	*View
	all options
}

func (rules) Advise(v View, _ games.Prompt, r games.Rand) games.Move {
	return bot{&v, v.options()}.advise(r).move()
}

func (b bot) advise(r games.Rand) *option {
	switch {
	case b.Question == nil:
		return b.act(ideas)
	case b.Question.About == chooseCrusty:
		return &b.all[r.IntN(len(b.all))]
	}
	return b.answer(nil)
}

// StandIn starts no fight and risks no cops (TL-G40), and answers by the
// player's own orders.
func (rules) StandIn(v View, _ games.Prompt, settings games.Settings) games.Move {
	b := bot{&v, v.options().where(func(o *option) bool { return o.risk == 0 && !o.fights })}
	switch {
	case v.Question != nil:
		return b.answer(ordersOf(settings)).move()
	case v.Actions == 0:
		return games.Move(endTurn)
	}
	return b.act(ideas).move()
}

func (b bot) answer(orders orders) *option {
	switch b.Question.About {
	case chooseVenue:
		goal := b.goal()
		return b.all.best(func(o *option) float64 { return -float64(b.atlas.distance(o.venue, goal)) - when(o.fights, 2) })
	case robHand, chooseVictim:
		return b.all.best(func(o *option) float64 { return b.loot(&b.Players[o.seat-1]) })
	case robStash:
		return b.all.best(b.lead)
	}
	choice, _ := orders.choose(b.View, b.all)
	return choice
}

// advice returns a move of some kind, and whether it is a good one now.
type advice func(bot) (*option, bool)

// ideas are what the bot thinks of, in this order.
var ideas = []advice{bot.win, bot.useFreeCard, bot.bank, bot.pickFight, bot.rob, bot.turnLord, bot.smoke, bot.offer, bot.forage, bot.beg}

func (b bot) act(ideas []advice) *option {
	for _, idea := range ideas {
		if o, good := idea(b); good {
			return o
		}
	}
	return &b.all[len(b.all)-1] // end the turn
}

func (b bot) first(v verb) (*option, bool) {
	return b.all.find(func(o *option) bool { return o.verb == v })
}

func (b bot) win() (*option, bool)  { return b.first(summon) }
func (b bot) bank() (*option, bool) { return b.first(stash) }

// pickFight attacks, with spare booze, someone weaker who has more to lose or
// is about to win.
func (b bot) pickFight() (*option, bool) {
	me := b.me()
	appeal := func(o *option) float64 {
		them := &b.Players[o.seat-1]
		edge := min(max(0.5+0.17*float64(me.HP+b.fightCards()-them.HP), 0), 1)
		return edge*b.loot(them) - (1-edge)*(b.handWorth()-b.worth(o.card))
	}
	best, can := b.all.bestOf(func(o *option) bool { return o.fights && o.verb == trash && b.isSpare(o.card) }, appeal)
	if !can || me.HP < 2 {
		return nil, false
	}
	// A fight wears down both sides, to the gain of everyone who watches.
	bystanders := len(b.others(func(p *Player) bool { return p.Seat != best.seat }))
	return best, appeal(best) > float64(bystanders)
}

// loot is what taking someone's hand is worth.
func (b bot) loot(them *Player) float64 {
	ready := them.StashSize == len(b.Required)
	return cardWorth*float64(them.HandSize) + float64(them.Blessings)*(when(!b.me().HasSummon(), 3)+when(ready, 10))
}

// lead is how far ahead an option's target is.
func (b bot) lead(o *option) float64 {
	them := &b.Players[o.seat-1]
	return float64(them.StashSize) + 0.4*float64(min(them.Blessings, 2))
}

// trashes reports whether an option is a use of a thing that is not aimed at the bot itself.
func (b bot) trashes(o *option, thing deck.Kind) bool {
	return o.verb == trash && !o.idle && o.card.Kind == thing && o.seat != b.Seat
}

// rob steals from the leader. It gives up dope that it needs only to stop
// someone who may be about to summon.
func (b bot) rob() (*option, bool) {
	return b.all.bestOf(func(o *option) bool {
		if !b.trashes(o, deck.Dope) {
			return false
		}
		them := &b.Players[o.seat-1]
		return b.isSpare(o.card) || them.StashSize == len(b.Required) && them.Blessings > 0
	}, b.lead)
}

// turnLord points the Lord away from the bot, or at a bigger stash.
func (b bot) turnLord() (*option, bool) {
	best, can := b.all.bestOf(func(o *option) bool { return b.trashes(o, deck.Snax) }, b.lead)
	if !can || !b.isSpare(best.card) {
		return nil, false
	}
	me := b.me()
	threatened := b.Lord == b.Seat && (me.StashSize > 0 || me.HP == 1)
	return best, threatened || b.Players[best.seat-1].StashSize > max(1, b.Players[b.Lord-1].StashSize)
}

func (b bot) smoke() (*option, bool) {
	return b.all.find(func(o *option) bool { return b.me().HP <= 2 && b.trashes(o, deck.Smokes) && b.isSpare(o.card) })
}

func (b bot) offer() (*option, bool) {
	sparest, can := b.all.bestOf(func(o *option) bool { return o.verb == sacrifice && b.canOffer(o.card) }, b.spareness)
	return sparest, can && !b.me().HasSummon()
}

// forage digs if this is the place to be, and otherwise heads for it.
func (b bot) forage() (*option, bool) {
	goal := b.goal()
	if goal == b.me().At {
		return b.first(dig)
	}
	distance := b.distanceTo(goal)
	if o, ok := b.first(dig); ok && o.risk == 0 && b.Actions > distance+1 && b.countThings(b.lacks) > 0 {
		return o, true // a free look on the way
	}
	nearer := func(o *option) bool { return o.verb == skitch && b.atlas.distance(o.venue, goal) < distance }
	return b.all.bestOf(nearer, func(o *option) float64 { return -when(o.fights, 1) })
}

// healthNeed is what one more HP is worth, by the HP that the bot has.
var healthNeed = [MaxHP + 1]float64{0, 3, 1, 0.4, 0.2, 0}

// beg panhandles when the cops could take little.
func (b bot) beg() (*option, bool) {
	o, can := b.first(panhandle)
	return o, can && float64(o.risk)*(b.handWorth()+0.5) < float64(100-o.risk)*healthNeed[b.me().HP]
}

func when(condition bool, value float64) float64 {
	if condition {
		return value
	}
	return 0
}
