package trashlords

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// wish is what the words of a refused move name, as far as they name anything.
type wish struct {
	venue  Venue
	seat   games.Seat
	things []deck.Kind
	// card is the word of any other card.
	card string
}

func (v *View) wishOf(words []string) (w wish) {
	for _, word := range words {
		seat, isSeat := games.SeatFromWord(word)
		switch {
		case slices.Contains(circle, Venue(word)):
			w.venue = Venue(word)
		case isSeat && int(seat) <= len(v.Players):
			w.seat = seat
		case deck.Kind(word).IsThing():
			w.things = append(w.things, deck.Kind(word))
		case word != "for" && word != "nothing":
			w.card = word
		}
	}
	return w
}

func (rules) WhyNot(v View, m games.Move, names games.Names) string {
	first, words := m.Words()
	w, what := v.wishOf(words), verb(first)
	isAction := slices.Contains([]verb{skitch, dig, stash, trash, sacrifice, panhandle, summon, endTurn}, what)
	switch {
	case w.venue != "" && !v.atlas.has(w.venue):
		return "This table has no " + w.venue.Name() + "."
	case isAction && v.Question != nil && len(v.options().with(what)) == 0:
		return "This comes first: " + v.wording(names)
	case isAction && v.Actions == 0 && what != panhandle && what != endTurn && len(v.options().with(what)) == 0:
		return "You have no action left this turn."
	}
	switch what {
	case skitch, flee:
		return v.whyNotGo(what, w.venue)
	case dig:
		return cmp.Or(v.whyNotThere(w.venue), v.whyNotDig())
	case stash:
		return cmp.Or(v.needsToBeAt(Squat), v.whyNotHeld(w), v.whyNotStash(w.things))
	case trash:
		return cmp.Or(v.whyNotHeld(w), v.whyNotTrash(w, names))
	case sacrifice:
		return cmp.Or(v.needsToBeAt(Altar), v.whyNotHeld(w))
	case panhandle:
		return cmp.Or(v.whyNotThere(w.venue), v.whyNotPanhandle())
	case summon:
		return cmp.Or(v.whyNotSummon(), v.needsToBeAt(Altar))
	case playCard:
		return cmp.Or(v.whyNotHeld(w), "That card cannot be played at this moment.")
	case discard, pass:
		return v.whyNotHeld(w)
	case become:
		return v.whyNotBecome(w.card)
	case fightOn, stay, attack:
		if !v.fighting() && v.Question == nil {
			return "You are in no fight. To start one, trash booze where another player is."
		}
	case endTurn, pileOn, rob, tithe, accept:
	}
	return ""
}

func (v *View) whyNotGo(what verb, to Venue) string {
	switch {
	case what == flee && !v.fighting():
		return "You are in no fight."
	case to == v.me().At:
		return "You are at " + to.the() + " already."
	case to == "" || v.distanceTo(to) < 2:
		return ""
	}
	return v.wayTo(to)
}

// wayTo is "The Squat is 2 steps from the Bowling Alley: go to the Bakery first."
func (v *View) wayTo(to Venue) string {
	here, steps := v.me().At, v.distanceTo(to)
	next := slices.IndexFunc(v.atlas.neighbours(here), func(via Venue) bool { return v.atlas.distance(via, to) == steps-1 })
	if next < 0 {
		return "No road leads from here to " + to.the() + "."
	}
	return fmt.Sprintf("The %s is %s from %s: go to %s first.", to.Name(), count(steps, "step"), here.the(), v.atlas.neighbours(here)[next].the())
}

func (v *View) whyNotThere(venue Venue) string {
	if venue == "" || venue == v.me().At {
		return ""
	}
	return v.wayTo(venue)
}

func (v *View) needsToBeAt(venue Venue) string {
	if v.me().At == venue {
		return ""
	}
	return "That is done at " + venue.the() + ", and you are at " + v.me().At.the() + "."
}

func (v *View) whyNotHeld(w wish) string {
	for _, thing := range w.things {
		if !holds(v.me().Hand, thing) {
			return "You have no " + string(thing) + " in your hand."
		}
	}
	if w.card != "" && !slices.ContainsFunc(v.me().Hand, func(f Face) bool { return f.Word == w.card }) {
		return "You have no such card in your hand."
	}
	return ""
}

func (v *View) whyNotDig() string {
	switch here := v.place(v.me().At); {
	case !here.Venue.isDumpster():
		return "The " + here.Venue.Name() + " has no dumpster."
	case !here.canDraw():
		return "This dumpster is empty."
	}
	return ""
}

func (v *View) whyNotStash(things []deck.Kind) string {
	for _, thing := range things {
		if !v.needs(thing) {
			return "Your stash has no need of " + string(thing) + "."
		}
	}
	if len(v.stashable()) == 0 {
		return "You carry nothing that your stash lacks."
	}
	return ""
}

func (v *View) whyNotTrash(w wish, names games.Names) string {
	is := func(thing deck.Kind) bool { return slices.Contains(w.things, thing) }
	switch {
	case is(deck.Smokes) && v.me().HP == MaxHP:
		return "You have all your HP."
	case is(deck.Snax) && v.Lord == 0:
		return "The Lord is still asleep."
	case w.seat == 0 || w.seat == v.Seat:
		return ""
	case v.Players[w.seat-1].HP == 0:
		return names.Of(w.seat) + " is out of the game."
	case is(deck.Booze) && v.Players[w.seat-1].At != v.me().At:
		return "You can fight only where you are, and " + names.Of(w.seat) + " is at " + v.Players[w.seat-1].At.the() + "."
	case is(deck.Dope) && v.Players[w.seat-1].StashSize == 0:
		return names.Of(w.seat) + " has nothing stashed."
	}
	return ""
}

func (v *View) whyNotPanhandle() string {
	switch {
	case canPanhandle(v.atlas, v.me().At, v.Panhandles):
		return ""
	case v.Panhandles >= maxPanhandles:
		return "You can panhandle " + count(maxPanhandles, "time") + " a turn at most."
	case v.atlas.has(Corner):
		return v.needsToBeAt(Corner)
	}
	return "Nobody can panhandle at " + v.me().At.the() + "."
}

func (v *View) whyNotSummon() string {
	if missing := v.Missing(*v.me()); len(missing) > 0 {
		return "Your stash still lacks " + list(thingWords(missing)) + "."
	}
	if !v.me().HasSummon() {
		return "You have no Summon card. A sacrifice at the Altar may bring one."
	}
	return ""
}

func (v *View) whyNotBecome(crusty string) string {
	switch {
	case v.me().Crusty != "":
		return "You are " + v.me().Crusty.Name() + " already."
	case slices.ContainsFunc(v.Players, func(p Player) bool { return crusty != "" && string(p.Crusty) == crusty }):
		return "Someone else is " + Crusty(crusty).Name() + "."
	}
	return ""
}
