package trashlords

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

const digRisk = "Any dig can turn up a trashling or bad scrap."

// search digs at a dumpster, and at any others that the bot would go on to if
// it found nothing. Where a find would change its mind, the turn forks there.
func (s *sketch) search(at Venue) {
	lacked := len(s.lacking())
	if here := s.place(s.me().At); here.Venue != at && here.Venue.isDumpster() && here.Digs == 0 && here.canDraw() &&
		s.Actions > len(s.route(at))+1 && lacked > 1 {
		s.digOnce()
		s.say("dig here once")
	}
	if !s.travel(at) || !s.place(at).canDraw() {
		return
	}
	s.digOnce()
	lucky, before := s.fork(), s.given
	s.given.Found, s.given.Lacked = new(false), lacked
	s.digOn(1)
	for next := s.bot().goal(); s.Actions > 0 && next.isDumpster() && next != s.me().At; next = s.bot().goal() {
		if s.travel(next) {
			s.digOn(0)
		}
	}
	conditional := s.steps[len(lucky.steps):]
	if len(conditional) == 0 || s.safe == lucky.safe && lacked > 1 || lacked == 0 && lucky.hasOffering() {
		// No find is worth turning back for, or worth guarding from the cops.
		for i := range conditional {
			conditional[i].condition = before
		}
		s.given = before
		return
	}
	s.given.Found = new(true)
	s.afterFind(lucky)
}

// digOn digs for as long as the bot would with no luck, after some digs that are not yet in words.
func (s *sketch) digOn(digs int) {
	here := s.me().At
	for ; s.Actions > 0 && s.place(here).canDraw() && (digs == 0 || s.bot().goal() == here); digs++ {
		s.digOnce()
	}
	switch digs {
	case 0:
	case 1:
		s.say("dig once")
	case 2:
		s.say("dig up to twice")
	default:
		s.say("dig up to " + strconv.Itoa(digs) + " times")
	}
}

func (s *sketch) digOnce() {
	here := s.place(s.me().At)
	s.add(step{Move: games.Move(dig), From: here.Venue, Safe: here.Digs == 0})
	s.riskCops(digDice(here.Digs))
	s.warn(digRisk)
	here.Digs++
	s.Actions--
}

// afterFind adds the turn's other branch, which takes no more risks. lucky is
// the turn as it stood after its first dig.
func (s *sketch) afterFind(lucky *sketch) {
	lacking, find := s.lacking(), "a thing you need"
	switch len(lacking) {
	case 0:
		find = "a spare card"
		lucky.gain(deck.Snax)
	case 1:
		find = string(lacking[0])
		lucky.gain(lacking[0])
	default:
		thing, _ := s.likeliest(lucky.me().At)
		lucky.gain(thing)
	}
	towards := func(to Venue) { s.add(step{Move: games.Move(skitch), Towards: to}) }
	goal := lucky.bot().goal()
	if goal == lucky.me().At {
		goal = lucky.nextDumpster()
	}
	towards(goal)
	purpose := "to dig once"
	switch goal {
	case Squat:
		purpose = "to stash"
		s.add(step{Move: games.Move(stash)})
		s.warnOfWaking()
		if len(lacking) == 1 {
			purpose += ", then for the Altar"
			towards(Altar)
		}
	case Altar:
		if purpose = "to sacrifice a spare card"; len(lacking) == 0 {
			purpose = "to sacrifice it"
		}
		s.add(step{Move: games.Move(sacrifice)})
	default:
		s.add(step{Move: games.Move(dig), From: goal, Safe: true})
		if s.me().At == goal && !s.digsBetween(lucky, goal) {
			return // a find only cuts the digging short, which "up to" has said
		}
	}
	if goal == Squat && len(lacking) == 1 && s.me().HasSummon() || goal == Altar && len(s.Missing(*s.me())) == 0 {
		s.given = condition{} // the find has been spent by now
		s.add(step{Move: games.Move(summon)})
		purpose += ", and " + maySummon
	}
	way := "head for " + goal.the() + " " + purpose
	if goal != Altar && lucky.Actions <= len(lucky.route(goal)) {
		way = "head towards " + goal.the() // no action would be left on getting there
	}
	s.otherwise = "; but once you find " + find + ", " + way
}

// digsBetween reports whether the turn digs at a third dumpster, on its way from an earlier sketch's to another.
func (s *sketch) digsBetween(earlier *sketch, to Venue) bool {
	return slices.ContainsFunc(s.steps[len(earlier.steps):], func(next step) bool {
		return next.Move == games.Move(dig) && next.From != earlier.me().At && next.From != to
	})
}

// nextDumpster is the best of the others to go on to.
func (s *sketch) nextDumpster() Venue {
	prospects := s.bot().prospects()
	appeal := func(at Venue) float64 { return prospects[at.pileIndex()] / float64(1+s.distanceTo(at)) }
	others := slices.DeleteFunc(slices.Clone(dumpsters), func(at Venue) bool { return at == s.me().At })
	return slices.MaxFunc(others, func(a, b Venue) int { return cmp.Compare(appeal(a), appeal(b)) })
}

// likeliest is the lacking thing of which a dumpster started with the most.
func (v *View) likeliest(at Venue) (deck.Kind, bool) {
	lacking, stock := v.lacking(), v.place(at).Stock
	if len(lacking) == 0 {
		return "", false
	}
	thing := slices.MaxFunc(lacking, func(a, b deck.Kind) int { return cmp.Compare(*stock.of(a), *stock.of(b)) })
	return thing, *stock.of(thing) > 0
}
