package trashlords

import (
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// verb is a move's first word.
type verb string

const (
	skitch    verb = "skitch"
	dig       verb = "dig"
	stash     verb = "stash"
	trash     verb = "trash"
	sacrifice verb = "sacrifice"
	panhandle verb = "panhandle"
	summon    verb = "summon"
	playCard  verb = "play"
	endTurn   verb = "end"

	become  verb = "be"
	pileOn  verb = "pile"
	attack  verb = "attack"
	rob     verb = "rob"
	discard verb = "discard"
	pass    verb = "pass"
	tithe   verb = "tithe"
	accept  verb = "accept"
	fightOn verb = "fight"
	stay    verb = "stay"
	flee    verb = "flee"
)

// option is a legal move with its meaning. A move is looked up among the
// options and never parsed, since cards may be called anything.
type option struct {
	verb verb
	// card is nil for a move that names none.
	card   *Face
	seat   games.Seat
	venue  Venue
	crusty Crusty
	things []deck.Kind
	// until is the HP at which to back out of this fight, if it is set.
	until *int
	// risk is the odds of cops in per cent.
	risk int
	// idle marks a thing trashed for nothing, and fights a move that starts a fight.
	idle, fights bool
}

// plays reports whether the option plays a card that has this trigger.
func (o *option) plays(trigger deck.Trigger) bool {
	return o.verb == playCard && o.card.Trigger == trigger
}

type options []option

func (all options) find(keep func(*option) bool) (*option, bool) {
	for i := range all {
		if keep(&all[i]) {
			return &all[i], true
		}
	}
	return nil, false
}

func (all options) named(m games.Move) (*option, bool) {
	return all.find(func(o *option) bool { return o.verb == verb(m.Verb()) && o.move() == m })
}

func (all options) with(v verb) options {
	return all.where(func(o *option) bool { return o.verb == v })
}

func (all options) where(keep func(*option) bool) (kept options) {
	for i := range all {
		if keep(&all[i]) {
			kept = append(kept, all[i])
		}
	}
	return kept
}

// best returns the first of the options that score highest. There must be one.
func (all options) best(score func(*option) float64) *option {
	best, _ := all.bestOf(func(*option) bool { return true }, score)
	return best
}

// bestOf is best among the options that pass a test, if any do.
func (all options) bestOf(keep func(*option) bool, score func(*option) float64) (best *option, found bool) {
	var high float64
	for i := range all {
		if !keep(&all[i]) {
			continue
		}
		if s := score(&all[i]); best == nil || s > high {
			best, high = &all[i], s
		}
	}
	return best, best != nil
}

// usualOptions is room for most lists, so that one is seldom grown.
const usualOptions = 8

func (v *View) options() options { return v.appendOptions(make(options, 0, usualOptions)) }

// appendOptions and the like add to a list, which a playout uses again for each move.
func (v *View) appendOptions(all options) options {
	if v.Question == nil {
		return v.appendActions(all)
	}
	switch v.Question.About {
	case chooseCrusty:
		return v.appendCrusties(all)
	case choosePile:
		return v.appendPiles(all)
	case chooseVenue:
		return v.appendSkitches(all, v.atlas.venues)
	case chooseVictim, robHand, robStash:
		return v.appendVictims(all)
	case discardCards:
		return appendCards(all, discard, v.me().Hand)
	case passCards:
		return appendCards(all, pass, v.Question.Cards)
	case faceDeath:
		return append(v.appendReactions(all, deck.WouldDie), option{verb: accept})
	case faceCops:
		all = append(v.appendReactions(all, deck.Cops), option{verb: accept})
	case payTithe:
		all = v.appendTithes(v.appendReactions(all, deck.Tithe))
	case beRobbed:
		all = append(v.appendReactions(all, deck.StashTheft), option{verb: accept})
	case takeDamage:
		all = append(v.appendReactions(all, deck.FightDamage), option{verb: accept})
	case backOut:
		all = v.appendBackOuts(all)
	case openAttack, openDefence:
		all = v.appendOpenings(all)
	}
	return v.appendFreePlays(all)
}

func (rules) Ask(v View, names games.Names) games.Prompt {
	all := v.personOptions()
	p := games.Prompt{Question: v.wording(names), Choices: make([]games.Choice, len(all))}
	for i := range all {
		p.Choices[i] = v.choice(&all[i], names)
	}
	return p
}

func (r rules) Play(t *games.Table[state], by games.Seat, m games.Move) { r.Try(t, by, m) }

// Try implements [games.Trier].
func (rules) Try(t *games.Table[state], by games.Seat, m games.Move) (games.Choice, bool) {
	v := t.State.view(by)
	o, legal := v.personOptions().named(m)
	if !legal {
		return games.Choice{}, false
	}
	choice := v.choice(o, nil)
	p := &play{Table: t}
	p.carryOut(by, o)
	return choice, true
}

// carryOut plays a choice, and all that follows until a player is needed.
func (p *play) carryOut(by games.Seat, choice *option) {
	p.stack, p.waiting = append(p.stack[:0], p.State.stack...), false
	if len(p.stack) == 0 {
		p.act(by, choice)
	} else {
		p.answer(p.pop(), by, choice)
	}
	p.run()
}

// answer carries out a choice, be it made in person or by a standing order.
func (p *play) answer(f frame, by games.Seat, o *option) {
	if o.plays(deck.Free) {
		p.push(f) // the question still stands afterwards
		p.playFree(by, o.card, f.Asked != nil)
		return
	}
	if o.verb == playCard && f.Asked != nil {
		// Deferred, so that it is asked ahead of whatever the reaction leads to.
		defer p.offerPile(by, p.State.find(p.State.player(by).hand, o.card.Word))
	}
	switch f.Do {
	case chooseCrusty:
		p.Emit(crustyChosen{Seat: by, Crusty: o.crusty})
	case choosePile:
		p.refile(f, o.venue)
	case chooseVenue:
		p.skitch(by, o.venue)
	case chooseVictim:
		p.startFight(by, o.seat)
	case robHand:
		p.steal(by, o.seat, f.N, fromHand)
	case robStash:
		p.push(frame{Do: beRobbed, Seat: o.seat, Other: by, N: f.N})
	case discardCards:
		p.discardChosen(f, o)
	case passCards:
		p.Emit(earmarked{Seat: by, Card: p.State.find(without(p.State.player(by).hand, p.State.player(by).passing...), o.card.Word)})
		p.push(f)
	case faceCops:
		p.faceCops(f, o)
	case payTithe:
		p.payTithe(by, o)
	case beRobbed:
		p.beRobbed(f, o)
	case openAttack, openDefence:
		p.open(f, o)
	case takeDamage:
		p.takeDamage(f, o)
	case faceDeath:
		p.faceDeath(f, o)
	case backOut:
		p.backOut(f, o)
	}
}
