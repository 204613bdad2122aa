package trashlords

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (rules) Purposes(v View, settings games.Settings, names games.Names) []games.Purpose {
	s := (&sketch{View: v, orders: ordersOf(settings), names: names, safe: 1}).fork()
	if v.Question == nil {
		return s.turns()
	}
	if v.Question.About != chooseCrusty {
		return s.answers()
	}
	// All crusties play alike, so this is no reason for a reply of its own.
	s.answer(&v.options()[0])
	return s.turns()
}

// idea is a purpose before it is thought through.
type idea struct {
	title string
	start func(*sketch)
}

// turns offers the ideas that come to something, and differ.
func (s *sketch) turns() (all []games.Purpose) {
	s.useCards()
	for _, idea := range s.ideas() {
		turn := s.fork()
		if idea.start(turn); len(turn.steps) == len(s.steps) {
			continue
		}
		if turn.Question == nil {
			turn.carryOn()
		}
		if turn.won {
			return []games.Purpose{turn.finish("Win the game")}
		}
		if all = withPurpose(all, turn.finish(idea.title)); len(all) == games.MaxPurposes {
			break
		}
	}
	if _, advised := (bot{&s.View, s.appendPanhandle(nil)}).beg(); len(all) == 0 || s.Actions == 0 && !advised {
		all = append([]games.Purpose{s.finish("Call it a day")}, all...)
	}
	return all
}

func withPurpose(all []games.Purpose, p games.Purpose) []games.Purpose {
	if slices.ContainsFunc(all, func(other games.Purpose) bool { return other.Title == p.Title || other.Course == p.Course }) {
		return all
	}
	return append(all, p)
}

// ideas lists what the turn could be for: first what the bot would do, and then the rest.
func (s *sketch) ideas() (all []idea) {
	b, me := bot{&s.View, s.options()}, s.me()
	if len(s.lacking()) == 0 && me.HasSummon() {
		if trial := s.fork(); trial.wins() {
			return []idea{{"", (*sketch).carryOn}}
		}
	}
	if card, helps := b.useFreeCard(); helps && !card.card.isForeseeable() {
		all = append(all, idea{"Play " + card.card.Name, func(s *sketch) { s.playAndSee(card.card) }})
	}
	for _, use := range []advice{bot.pickFight, bot.rob, bot.turnLord, bot.smoke} {
		if o, good := use(b); good {
			all = append(all, s.trashing(o))
		}
	}
	begging := idea{"Get some health back", (*sketch).beg}
	_, canBeg := b.first(panhandle)
	if _, good := b.beg(); good && (me.HP == 1 || s.Actions == 0) {
		all = append(all, begging)
	}
	all = append(all, s.errand(s.nextGoal()), s.errand(Squat))
	if !me.HasSummon() && s.hasOffering() {
		all = append(all, s.errand(Altar))
	}
	if theft, can := b.all.bestOf(func(o *option) bool { return b.trashes(o, deck.Dope) }, b.lead); can {
		all = append(all, s.trashing(theft))
	}
	loot := func(o *option) float64 { return b.loot(&b.Players[o.seat-1]) }
	if fight, can := b.all.bestOf(func(o *option) bool { return b.trashes(o, deck.Booze) }, loot); can {
		all = append(all, s.trashing(fight))
	}
	for _, at := range dumpsters {
		if _, wanted := s.likeliest(at); wanted {
			all = append(all, s.errand(at))
		}
	}
	if canBeg && me.HP < MaxHP {
		all = append(all, begging)
	}
	return all
}

func (s *sketch) wins() bool {
	s.carryOn()
	return s.won
}

// errand is the idea of going to a venue for what it is good for.
func (s *sketch) errand(at Venue) idea {
	switch {
	case at == Squat:
		return idea{"Stash your finds", (*sketch).goHome}
	case at == Altar && s.me().HasSummon():
		return idea{"Head for the Altar", (*sketch).worship}
	case at == Altar:
		return idea{"Seek a Summon", (*sketch).worship}
	}
	title := "Find an offering"
	if thing, wanted := s.likeliest(at); wanted {
		title = "Look for " + string(thing)
	} else if s.me().HasSummon() || len(s.lacking()) > 0 {
		title = "Rummage"
	}
	return idea{title, func(s *sketch) { s.search(at) }}
}

// trashing is the idea of trashing a thing for its effect.
func (s *sketch) trashing(o *option) idea {
	name := s.names.Of(o.seat)
	title := map[deck.Kind]string{
		deck.Snax: "Set the Lord on " + name, deck.Smokes: "Get some health back", deck.Dope: "Rob " + name, deck.Booze: "Fight " + name,
	}[o.card.Kind]
	return idea{title, func(s *sketch) { s.trash(o) }}
}

// answers offers the best few answers to a question, each with the rest of the
// turn if it is the player's own.
func (s *sketch) answers() (all []games.Purpose) {
	b := bot{&s.View, s.options()}
	question := s.Question.About
	worthOffering := b.all.where(func(o *option) bool {
		return !o.plays(deck.Free)
	})
	answers := append(options{*b.answer(s.orders)}, worthOffering...)
	for i := range answers {
		o := &answers[i]
		turn, title := s.fork(), s.titleOf(o)
		if o.verb == fightOn || o.verb == stay || o.plays(deck.FightStart) {
			title = "Stand and fight"
			turn.fight(question, "fight")
			turn.Question = nil
		} else {
			turn.answer(o)
		}
		if turn.Current == turn.Seat && turn.Question == nil {
			turn.carryOn()
		}
		if all = withPurpose(all, turn.finish(title)); len(all) == games.MaxPurposes {
			break
		}
	}
	return all
}

// titleOf says what an answer is for.
func (s *sketch) titleOf(o *option) string {
	switch o.verb {
	case discard, pass, tithe:
		return "Part with " + o.card.Name
	case rob:
		return "Rob " + s.names.Of(o.seat)
	case attack:
		return "Take on " + s.names.Of(o.seat)
	case skitch, pileOn:
		return "Choose " + o.venue.the()
	case playCard:
		return "Protect yourself"
	case flee:
		return "Save your skin"
	default:
		return "Give in"
	}
}

// answer answers the open question. Question stays set if the turn cannot be
// foreseen beyond the answer, and the purpose then goes no further.
func (s *sketch) answer(o *option) {
	question := s.Question
	s.add(step{Move: o.move(), Answers: question.About})
	label := s.choice(o, s.names).Label
	s.say(strings.ToLower(label[:1]) + label[1:])
	s.Question = nil
	switch o.verb {
	case discard, pass:
		if !s.isSpare(o.card) && !o.card.isPrecious() {
			s.warn("You need that card to win.")
		}
		s.spend(o.card)
	case tithe:
		s.me().Stash = withoutFace(s.me().Stash, o.card)
		s.me().StashSize--
		s.warn("You will have to stash " + o.card.Word + " again.")
	case pileOn:
		s.words[0] = "put the card " + s.words[0]
		s.Question = question // what the card does comes next
	case skitch:
		s.arrive(o.venue)
	case attack:
		s.fight(openAttack, "keep at it")
	case playCard:
		s.spend(o.card)
		s.warn("It uses up the card.")
		if o.card.Trigger == deck.Free || o.card.Effects.Has(deck.Reroll) {
			s.Question = question
		}
	case flee:
		s.warn(sentence("You " + s.backOutCost()))
		s.me().At, s.me().Hand, s.me().HandSize = o.venue, nil, 0
		if s.Fight.Sides[0].Seat == s.Seat {
			s.Question = question // the turn is over
		}
	case accept:
		s.warn(acceptRisks[question.About])
		if question.About == faceCops {
			s.Question = question // the turn is over
		}
	default:
	}
	if question.About == faceDeath {
		s.Question = question // whatever dealt the blow goes on
	}
	if s.fighting() && o.verb != flee && !o.plays(deck.Attacked) {
		s.Question = question // the fight goes on
	}
}

var acceptRisks = map[Task]string{
	faceCops:   "The cops take your whole hand, and haul you to the Squat.",
	payTithe:   "You lose 1 HP, and at 0 you are out.",
	beRobbed:   "You lose from your stash at random.",
	faceDeath:  "You are out of the game.",
	takeDamage: "You lose the HP, and at 0 you are out.",
}
