package trashlords

import (
	"cmp"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// maxErrands keeps a turn short enough to say in a sentence.
const maxErrands = 3

// carryOn spends the actions that are left as the bot would, on errands that harm nobody.
func (s *sketch) carryOn() {
	for range maxErrands {
		before := s.Actions
		if before == 0 || s.won || s.otherwise != "" {
			break
		}
		switch goal := s.nextGoal(); goal {
		case Squat:
			s.goHome()
		case Altar:
			s.worship()
		default:
			s.search(goal)
		}
		if s.Actions == before {
			break
		}
	}
}

// nextGoal puts what can be done on the spot before the bot's goal.
func (s *sketch) nextGoal() Venue {
	b, me := s.bot(), s.me()
	_, banks := b.bank()
	if _, offers := b.offer(); banks || offers {
		return me.At
	}
	return b.goal()
}

// isForeseeable reports whether a sketch can follow a free card, and go on after it.
func (f *Face) isForeseeable() bool {
	verb := f.Effects[0].Verb
	return len(f.Effects) == 1 && (verb == deck.Actions || verb == deck.HP || verb == deck.StealHand || verb == deck.Move)
}

// playAndSee plays any other free card. The purpose ends there, and the turn stays open.
func (s *sketch) playAndSee(card *Face) {
	s.play(card, "")
	s.say("play " + card.Name + ", and then see where you stand")
	s.warn("It uses up the card.")
	s.Question = &Question{}
}

// useCards plays the free cards that can only help. A card that does several
// things is a purpose of its own.
func (s *sketch) useCards() {
	hand := s.me().Hand
	for i := range hand {
		card := &hand[i]
		if card.Trigger != deck.Free || len(card.Effects) != 1 || !s.isRelevant(card.Effects[0]) {
			continue
		}
		switch e := card.Effects[0]; {
		case e.Verb == deck.Actions:
			s.play(card, "")
			s.say("play " + card.Name)
			s.Actions += e.N
		case card.heals() > 0 && s.me().HP+e.N <= MaxHP:
			s.play(card, "")
			s.say("play " + card.Name)
			s.me().HP += e.N
		case e.Verb == deck.StealHand:
			holders := s.others(func(p *Player) bool { return p.HandSize > 0 })
			b := bot{View: &s.View}
			victim := slices.MaxFunc(holders, func(x, y *Player) int { return cmp.Compare(b.loot(x), b.loot(y)) })
			s.play(card, "")
			s.add(step{Move: games.Move(string(rob) + " " + victim.Seat.Word()), Answers: robHand})
			s.say("play " + card.Name + " on " + s.names.Of(victim.Seat))
			s.Players[victim.Seat-1].HandSize -= min(e.N, victim.HandSize)
		}
	}
}

// route is the shortest way to a venue, round a fight at the Lot if there is a way round.
func (v *View) route(to Venue) (way []Venue) {
	ways, at := v.atlas, v.me().At
	if len(v.othersAt(Lot)) > 0 && at != Lot {
		round := atlasOf(slices.DeleteFunc(slices.Clone(v.Roads), func(road [2]Venue) bool { return road[0] == Lot || road[1] == Lot }))
		if round.distance(at, to) != noWay {
			ways = round
		}
	}
	for ; at != to; way = append(way, at) {
		next := ways.neighbours(at)
		at = next[slices.IndexFunc(next, func(n Venue) bool { return ways.distance(n, to) < ways.distance(at, to) })]
	}
	return way
}

// travel goes as far towards a venue as the actions allow, and reports whether
// it gets there with an action to spare.
func (s *sketch) travel(to Venue) bool {
	way := s.route(to)
	if len(way) == 0 || s.Actions == 0 || len(way) >= min(2, s.Actions) && s.ride(to) {
		return s.Actions > 0
	}
	way = way[:min(len(way), s.Actions)]
	words := "go to " + way[len(way)-1].the()
	if way[len(way)-1] != to {
		words = "head for " + to.the() + " as far as " + way[len(way)-1].the()
	}
	s.say(words)
	for _, next := range way {
		s.add(step{Move: skitchTo(next), From: s.me().At})
		s.Actions--
		s.arrive(next)
	}
	return s.Actions > 0 && s.me().At == to
}

func skitchTo(to Venue) games.Move { return games.Move(string(skitch) + " " + string(to)) }

// ride goes somewhere by a card, if the hand has one for it.
func (s *sketch) ride(to Venue) bool {
	hand := s.me().Hand
	i := slices.IndexFunc(hand, func(f Face) bool {
		return f.Trigger == deck.Free && len(f.Effects) == 1 && f.Effects[0].Verb == deck.Move && (f.Effects[0].Anywhere || to == Squat)
	})
	if i < 0 || s.given != (condition{}) {
		return false
	}
	s.play(&hand[i], "")
	s.add(step{Move: skitchTo(to), Answers: chooseVenue})
	s.say("ride " + hand[i].Name + " to " + to.the())
	s.arrive(to)
	return true
}

func (s *sketch) arrive(at Venue) {
	s.me().At = at
	if there := s.othersAt(Lot); at == Lot && len(there) > 0 {
		weakest := slices.MinFunc(there, func(a, b *Player) int { return cmp.Compare(a.HP, b.HP) })
		s.add(step{Move: games.Move(string(attack) + " " + weakest.Seat.Word()), Answers: chooseVictim})
		s.fight(openAttack, "fight "+s.names.Of(weakest.Seat)+" as you come to the Vacant Lot")
	}
}

// goHome stashes what the hand holds by then.
func (s *sketch) goHome() {
	things := s.stashable()
	if len(things) == 0 || !s.travel(Squat) {
		return
	}
	if len(s.steps) == 0 {
		s.add(step{Move: s.appendStashes(nil)[0].move()}) // a purpose's first step is a move as it is listed
	} else {
		s.add(step{Move: games.Move(stash)})
	}
	s.Actions--
	var words []string
	for _, thing := range things {
		card := Face{Word: string(thing), Kind: thing}
		s.spend(&card)
		s.me().Stash = append(slices.Clip(s.me().Stash), card)
		words = append(words, card.Word)
	}
	s.me().StashSize += len(things)
	s.say("stash " + list(words))
	s.warnOfWaking()
}

func (s *sketch) warnOfWaking() {
	if s.Lord == 0 {
		s.warn("Stashing wakes the Lord, who then points at you.")
	}
}

// worship goes to the Altar, sacrifices spare cards for a Summon, and plays it if it can.
func (s *sketch) worship() {
	if !s.travel(Altar) {
		return
	}
	ready := len(s.Missing(*s.me())) == 0
	if ready && s.me().HasSummon() {
		s.add(step{Move: games.Move(summon)})
		s.say("summon")
		s.won = !s.fights
		s.Actions = 0
		return
	}
	var offered []string
	before := s.given
	s.given.NoSummon = true
	for o, spare := s.bot().offer(); spare; o, spare = s.bot().offer() {
		s.add(step{Move: o.move()})
		s.spend(o.card)
		s.Actions--
		offered = append(offered, o.card.Name)
	}
	if s.given = before; len(offered) == 0 {
		return
	}
	words := "sacrifice " + list(offered)
	if len(offered) > 1 {
		words += " until a Summon comes"
	}
	s.say(words)
	s.warn("A sacrifice may bring some other blessing.")
	if ready && s.Actions+len(offered) > 1 {
		s.add(step{Move: games.Move(summon)})
		s.say(maySummon)
	}
	// With a full stash and a Summon, this is the place to stay.
	s.given.NoSummon = ready
}

// beg panhandles once.
func (s *sketch) beg() {
	s.add(step{Move: games.Move(panhandle)})
	s.riskCops(s.Panhandles + 1)
	s.Panhandles++
	s.say("panhandle once to gain 1 HP")
}
