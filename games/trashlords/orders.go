package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

var orderFields = []games.Field{
	{Group: "When you are away", Key: "back_out", Label: "Back out of a fight", Help: "Whoever backs out gives the winner their whole hand.", Default: "1", Values: []games.Value{
		{Value: "0", Label: "Never"},
		{Value: "1", Label: "At 1 HP, when one more round kills a third of the time"},
		{Value: "2", Label: "At 2 HP"},
		{Value: "3", Label: "At 3 HP"},
		{Value: "4", Label: "At 4 HP"},
		{Value: "5", Label: "As soon as I can"},
	}},
	{Key: "retreat", Label: "Retreat", Default: "squat", Values: []games.Value{
		{Value: "squat", Label: "Towards the Squat"},
		{Value: "altar", Label: "Towards the Altar"},
	}},
	{Key: "tithe", Label: "Pay a tithe with", Default: "spare", Values: []games.Value{
		{Value: "spare", Label: "A thing that I also have in hand; then snax, smokes, booze, dope"},
		{Value: "snax", Label: "Snax first"},
		{Value: "smokes", Label: "Smokes first"},
		{Value: "booze", Label: "Booze first"},
		{Value: "dope", Label: "Dope first"},
	}},
	{Key: "pile", Label: "My discards go", Default: "home", Values: []games.Value{
		{Value: "home", Label: "Back to the dumpster where they started"},
		{Value: "ask", Label: "Where I say, when I trash, sacrifice or play a card myself"},
		{Value: string(Bakery), Label: "To the Bakery"},
		{Value: string(Bowling), Label: "To the Bowling Alley"},
		{Value: string(Clinic), Label: "To the Discount Clinic"},
	}},
	{Key: "own_turn", Label: "In my own turn, backing out, tithes, discards and passes", Default: "ask", Values: []games.Value{
		{Value: "ask", Label: "Are mine to choose"},
		{Value: "orders", Label: "Follow these orders too"},
	}},
	inGroup("Stop the game and ask me",
		"At each moment that you tick, the game waits for you whatever you hold. If you do not answer in time, your orders apply.",
		games.Switch("ask_attacked", "When I am attacked", "", true)),
	games.Switch("ask_damage", "Before I take damage in a fight", "", false),
	games.Switch("ask_round", "After each round of a fight", "", false),
	games.Switch("ask_tithe", "Before I pay a tithe", "", false),
	games.Switch("ask_theft", "Before my stash is robbed", "", false),
	games.Switch("ask_cops", "When the cops come", "", false),
}

func inGroup(group, help string, f games.Field) games.Field {
	f.Group, f.GroupHelp = group, help
	return f
}

func (rules) Orders(setup games.Setup) []games.Field {
	fields := append([]games.Field(nil), orderFields...)
	group := "Cards, if you get them"
	for _, f := range Faces(setup) {
		if when := f.PlaysItself(); when != "" {
			fields = append(fields, games.Field{Group: group, Key: "card." + f.Word, Label: f.Name, Help: f.Text, Default: "play", Values: []games.Value{
				{Value: "play", Label: "Play it " + when},
				{Value: "hold", Label: holdLabel(f.Trigger)},
			}})
			group = ""
		}
	}
	return fields
}

// holdLabel says how a card on hold can still be played.
func holdLabel(trigger deck.Trigger) string {
	switch trigger {
	case deck.WouldDie:
		return "Hold it, and ask me before I die"
	case deck.Free:
		return "Hold it, for me to play"
	default:
		return "Hold it, to play only if I have ticked that moment above"
	}
}

// Obey and Unattended have nothing to do: orders work inside the move that
// calls on them, so that one which does not fire leaves no trace.
func (rules) Obey(View, games.Settings) (games.Move, bool) { return "", false }
func (rules) Unattended(games.Settings) bool               { return false }

// OrdersActInPlay implements [games.Reactive].
func (rules) OrdersActInPlay() {}

// orders reads a seat's settings, in which a missing one is at its default.
type orders games.Settings

func ordersOf(s games.Settings) orders { return orders(s) }

func (o orders) asksAt(task Task) bool {
	setting := o["ask_"+string(task)]
	return setting == "on" || setting == "" && task == openDefence
}

func (o orders) ownTurn() bool      { return o["own_turn"] == "orders" }
func (o orders) plays(f *Face) bool { return o["card."+f.Word] != "hold" }

// pile is the dumpster for all discards, or "" for each card's own.
func (o orders) pile() Venue {
	if named := Venue(o["pile"]); named.isDumpster() {
		return named
	}
	return ""
}

func (o orders) backOutAt(v *View) int {
	switch {
	case v.Fight.Until != nil:
		return *v.Fight.Until
	case o["back_out"] == "":
		return 1
	}
	return games.Settings(o).Int("back_out")
}

// canRiskARound reports whether an order to back out at 1 HP can wait, since a card in
// hand would stop the next round from killing. To leave would hand that card to the winner.
func (o orders) canRiskARound(v *View) bool {
	return v.Fight.Until == nil && o.backOutAt(v) == 1 &&
		slices.ContainsFunc(v.me().Hand, func(f Face) bool { return f.Trigger == deck.WouldDie && o.plays(&f) })
}

// order names a standing order that fired.
type order string

const (
	reactOrder   order = "react"
	healOrder    order = "heal"
	backOutOrder order = "back_out"
	titheOrder   order = "tithe"
	spareOrder   order = "spare"
	askOrder     order = "ask"
)

// choose answers a question as the orders would. The order is "" where they
// only let things take their course.
func (o orders) choose(v *View, all options) (*option, order) {
	me, q := v.me(), v.Question
	reaction, reacts := all.find(func(c *option) bool {
		return c.verb == playCard && c.card.Trigger.IsReaction() && (o.plays(c.card) || q.About == faceDeath)
	})
	switch {
	case !reacts:
	case reaction.card.Trigger == deck.FightStart && v.Fight.side(v.Seat).DiceCount > fightDice: // one to a window
	default:
		return reaction, reactOrder
	}
	leaving := q.About == backOut && (me.HP <= o.backOutAt(v) && !o.canRiskARound(v) || v.Fight.Round >= maxRounds)
	dying := q.About == takeDamage && q.N >= me.HP || q.About == payTithe && me.StashSize == 0 && me.HP == 1
	// Even someone who leaves at any HP heals first, or the winner gets the card.
	cure, cures := all.find(func(c *option) bool { return c.verb == playCard && c.card.heals() > 0 && o.plays(c.card) })
	if cures && (dying || leaving) {
		return cure, healOrder
	}
	switch {
	case leaving:
		refuge := Squat
		if o["retreat"] == string(Altar) {
			refuge = Altar
		}
		return all.with(flee).best(func(c *option) float64 { return -float64(v.atlas.distance(c.venue, refuge)) }), backOutOrder
	case q.About == payTithe && me.StashSize > 1:
		return all.with(tithe).best(func(c *option) float64 { return o.tithePriority(me, c.card.Kind) }), titheOrder
	case q.About == discardCards || q.About == passCards:
		return all.best(v.spareness), spareOrder
	}
	plain, _ := all.find(func(c *option) bool { return c.verb != playCard })
	return plain, ""
}

var titheRank = map[deck.Kind]float64{deck.Snax: 4, deck.Smokes: 3, deck.Booze: 2, deck.Dope: 1}

func (o orders) tithePriority(me *Player, thing deck.Kind) float64 {
	switch {
	case o["tithe"] == string(thing):
		return 100
	case holds(me.Hand, thing):
		return 10 + titheRank[thing]
	}
	return titheRank[thing]
}

func (f *Fight) side(seat games.Seat) Side {
	if f.Sides[0].Seat == seat {
		return f.Sides[0]
	}
	return f.Sides[1]
}

// obeyed tells a player, and nobody else, why the next thing happened.
type obeyed struct {
	Seat  games.Seat `json:"seat"`
	Order order      `json:"order"`
}

func (obeyed) Kind() string { return "obeyed" }
func (obeyed) Apply(*state) {}

var orderWords = map[order]string{
	reactOrder:   "to play a card at its first chance",
	healOrder:    "to heal when in danger",
	backOutOrder: "on when to back out",
	titheOrder:   "on which thing to tithe",
	spareOrder:   "to part with your least useful card",
	askOrder:     "to be asked before you die",
}

func (e obeyed) Tell(_ *state, to games.Reader) string {
	if to.Seat != e.Seat {
		return ""
	}
	return "Your order " + orderWords[e.Order] + " fired."
}
