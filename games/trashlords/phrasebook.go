package trashlords

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

func (rules) Phrasebook(setup games.Setup) games.Phrasebook {
	faces := Faces(setup)
	seats := make([]string, setup.Players)
	for i := range seats {
		seats[i] = games.Seat(i + 1).Word()
	}
	moves := slices.Concat(venuePhrasings(), stashPhrasings(), trashPhrasings(seats), cardPhrasings(faces), fightPhrasings(seats), answerPhrasings(seats))
	return games.Phrasebook{
		Moves:     append(moves, namesakePhrasings(faces, moves)...),
		Names:     objectNames(faces),
		Idioms:    "I dig it, I dig this, I dig that, I dig you, search me, dig this, at the end, in the end, well done, I am done in, I am at, I am home, I am going to win, stay here, stay where I am, nothing here, nothing there, nothing but",
		Formality: become.move(),
		Topics:    topics(faces),
		Why:       func(v games.View, advised games.Move) string { return new(v.(View)).why(advised) },
	}
}

func holdsIf(test func(View) bool) func(games.View) bool {
	return func(v games.View) bool { return test(v.(View)) }
}

func whenAsked(task Task) func(games.View) bool {
	return holdsIf(func(v View) bool { return v.Question != nil && v.Question.About == task })
}

// at lets a phrasing name the venue where its move is made.
func at(venue Venue, p games.Phrasing) games.Phrasing {
	p.About, p.After = string(venue), skitch.move(string(venue))
	p.Holds = holdsIf(func(v View) bool { return v.me().At == venue })
	return p
}

// eachWord gives a phrasing for the verb with each of the words after it.
func eachWord[W ~string](v verb, words []W, p games.Phrasing) (all []games.Phrasing) {
	for _, word := range words {
		p.Move = v.move(string(word))
		all = append(all, p)
	}
	return all
}

func venuePhrasings() []games.Phrasing {
	var all []games.Phrasing
	for _, venue := range circle {
		all = append(all, games.Phrasing{Move: skitch.move(string(venue)), Verbs: "skitch, sketch, stitch, skitched", Helpers: going, Extras: goingExtras + leaving(venue), Bare: true})
	}
	for _, venue := range circle {
		if venue.isDumpster() {
			all = append(all, at(venue, games.Phrasing{Move: dig.move(), Verbs: digVerbs, Helpers: digHelpers, Nouns: digNouns, Extras: digExtras, Where: "at " + venue.the()}))
		}
		if venue != Squat && venue != Altar {
			all = append(all, at(venue, games.Phrasing{Move: panhandle.move(), Verbs: panhandleVerbs, Extras: panhandleExtras + ", outside"}))
		}
	}
	return append(all,
		at(Altar, games.Phrasing{Move: summon.move(), Verbs: "summon, invoke, call lord, call trash lord, call forth, call up, raise lord, raise trash lord, awaken, win", Extras: "trash lord, lord, play, use, card, game, mighty, great"}),
		games.Phrasing{Move: endTurn.move(), Verbs: endVerbs, Extras: endExtras},
		// "Anything free, before you end your turn?"
		games.Phrasing{Move: endTurn.move(), Verbs: "no, I am good", Holds: holdsIf(func(v View) bool { return v.Actions == 0 })})
}

// leaving are the ways to name where one comes from, on the way to a venue.
func leaving(to Venue) (all games.Phrases) {
	for _, from := range circle {
		if name := games.Phrases(from); from != to {
			all += ", from " + name + ", leave " + name + ", out of " + name
		}
	}
	return all
}

func stashPhrasings() (all []games.Phrasing) {
	kinds := deck.Required(0)
	for chosen := 1<<len(kinds) - 1; chosen > 0; chosen-- {
		var words []string
		for i, thing := range kinds {
			if chosen&(1<<i) != 0 {
				words = append(words, string(thing))
			}
		}
		all = append(all, at(Squat, games.Phrasing{Move: stash.move(words...), Verbs: stashVerbs + ", put everything away, put it all away", Helpers: stashHelpers, Extras: stashExtras}))
	}
	return all
}

func trashPhrasings(seats []string) (all []games.Phrasing) {
	use := func(verbs, helpers, extras games.Phrases, words ...string) {
		all = append(all, games.Phrasing{Move: trash.move(words...), Verbs: "trash, " + verbs, Helpers: trashHelpers + ", " + helpers, Extras: trashExtras + ", " + extras})
	}
	for _, seat := range seats {
		use("point, aim, sic, send lord, turn lord, set lord, move lord, put lord, direct lord, make lord, lord look, redirect", "eat", "lord, trash lord, target, towards, toward, make, after", "snax", seat)
		use(fightVerbs, "drink", fightExtras, "booze", seat)
		use("rob, steal, raid, nick, pinch, burgle, break into, swipe, mug", "", "stash, something, thing, take", "dope", seat)
	}
	use("heal, gain hp, gain 1 hp, get hp, get 1 hp, gain health, gain life, get health, get life, have a smoke, smoke up, light up, smoke smokes", "light, puff", "hp, 1 hp, health, life, point, gain, back, restore, recover", "smokes")
	for _, thing := range deck.Required(0) {
		use("waste", "get rid", "", string(thing), "for", "nothing")
	}
	return all
}

func cardPhrasings(faces []Face) (all []games.Phrasing) {
	for f := range distinct(faces) {
		if !f.isKept() {
			continue
		}
		if f.Kind != deck.Blessing {
			all = append(all, at(Altar, games.Phrasing{Move: sacrifice.move(f.Word), Verbs: sacrificeVerbs, Helpers: sacrificeHelpers, Extras: sacrificeExtras}))
		}
		if f.Trigger == deck.Free || f.Trigger.IsReaction() {
			all = append(all, games.Phrasing{Move: playCard.move(f.Word), Helpers: playHelpers, Extras: playExtras, Bare: true, Aim: aimOf(f)})
		}
		if f.Kind.IsThing() {
			all = append(all, games.Phrasing{
				Move: tithe.move(f.Word), Verbs: "tithe, pay, give up", Helpers: "give, offer, hand over, lose, take, can have, can take, sacrifice, part, use, surrender, " + sparing,
				Extras: "stashed, stash, lord, trash lord, he, let, card, as",
			})
		}
		all = append(all,
			games.Phrasing{Move: discard.move(f.Word), Verbs: "discard", Helpers: "drop, ditch, dump, lose, bin, toss, chuck, throw, trash, get rid, give up, " + sparing, Extras: "card, away, out, let, go, take"},
			games.Phrasing{Move: pass.move(f.Word), Helpers: "pass, give, hand, send, slide, can have, can take, gets, " + sparing, Extras: "card, left, along, away, they, he, she, neighbour"})
	}
	return all
}

// aimOf is for a free card that does nothing but rob a hand, or move its player.
func aimOf(f *Face) games.Aim {
	if f.Trigger != deck.Free || len(f.Effects) != 1 {
		return games.Aim{}
	}
	aim := func(answers verb, allows func(*View, wish) bool) games.Aim {
		return games.Aim{Verb: answers.move(), Allows: func(seen games.View, answer games.Move) bool {
			v := seen.(View)
			_, words := answer.Words()
			return allows(&v, v.wishOf(words))
		}}
	}
	switch e := f.Effects[0]; e.Verb {
	case deck.StealHand:
		return aim(rob, func(v *View, w wish) bool { return w.seat != 0 && w.seat != v.Seat && v.Players[w.seat-1].HandSize > 0 })
	case deck.Move:
		return aim(skitch, func(v *View, w wish) bool {
			return v.atlas.has(w.venue) && w.venue != v.me().At && (e.Anywhere || w.venue == Squat)
		})
	default:
		return games.Aim{}
	}
}

// namesakePhrasings let a thing that has moves of its own be asked for in all the ways that its kind can.
func namesakePhrasings(faces []Face, usual []games.Phrasing) (all []games.Phrasing) {
	for _, f := range faces {
		if f.OwnWord == "" {
			continue
		}
		for _, p := range usual {
			text, words := p.Move.Words()
			if v := verb(text); len(words) > 0 && words[0] == f.Word && v != tithe && (v != stash || len(words) == 1) {
				p.Move = v.move(append([]string{f.OwnWord}, words[1:]...)...)
				all = append(all, p)
			}
		}
	}
	return all
}

func fightPhrasings(seats []string) []games.Phrasing {
	const untilExtras = "hp, hit point, health, life, left, all the way, you are, I am, I have, have, is, are, down, drop, fall, get, reach, hit, heart, point, remaining, last, 1 of us, keep, back out"
	all := []games.Phrasing{
		{Move: fightOn.move(), Verbs: fightOnVerbs, Extras: "by, use, follow, usual, normal, see how it goes"},
		{Move: fightOn.move("once"), Verbs: "fight, back out, flee, run, run away, retreat, bail, I am out, get out", Extras: "round, after, stop", Bare: true},
		{Move: stay.move(), Verbs: stayVerbs, Extras: "round, another, more"},
	}
	for hp := range MaxHP {
		until := strconv.Itoa(hp)
		all = append(all,
			games.Phrasing{Move: fightOn.move("until", until), Verbs: "fight, keep fighting, fight back, bring it on", Extras: untilExtras, Bare: true},
			games.Phrasing{Move: stay.move("until", until), Verbs: stayVerbs, Extras: untilExtras, Bare: true})
	}
	return slices.Concat(all,
		eachWord(flee, circle, games.Phrasing{Verbs: fleeVerbs, Helpers: going, Extras: "back, away, fight, make, towards", Bare: true}),
		eachWord(attack, seats, games.Phrasing{Verbs: fightVerbs, Extras: fightExtras}))
}

func answerPhrasings(seats []string) []games.Phrasing {
	accepts := func(task Task, verbs games.Phrases) games.Phrasing {
		return games.Phrasing{Move: accept.move(), Verbs: "accept, nothing, do nothing, so be it, " + verbs, Extras: "hp, 1 hp, fate, loss", Holds: whenAsked(task)}
	}
	return slices.Concat(
		eachWord(become, crusties, games.Phrasing{Helpers: "be, am, play, play as, as, become, call me, make me, take, like, dibs, call dibs, claim, lock in, main, try", Extras: "part, role, character, crusty, is, mr, mrs, miss, guy, bloke, chap, fellow, lady, woman, girl, good old", Bare: true}),
		eachWord(pileOn, dumpsters, games.Phrasing{Verbs: "pile", Helpers: "put, discard, send, drop", Extras: "dumpster, card, back"}),
		eachWord(rob, seats, games.Phrasing{Verbs: "rob, steal, raid, nick, pinch, pickpocket, mug", Helpers: "take, pick", Extras: "is, victim, pocket, hand, stash, card, thing, something, one"}),
		[]games.Phrasing{
			accepts(faceCops, "go quietly, come quietly, quietly, surrender, give up, give in, fair cop"),
			accepts(payTithe, "pay, lose hp, lose 1 hp, take hit"),
			accepts(beRobbed, "let it happen, let them, let him, let her, allow"),
			accepts(faceDeath, "die, let me die"),
			accepts(takeDamage, "take damage, take hit, take it"),
		})
}

// objectNames adds the names of crusties, and of an own deck's things, to the usual ones.
// The reader takes the parts of a card's name from its word.
func objectNames(faces []Face) map[string]games.Phrases {
	names := maps.Clone(otherNames)
	for _, c := range crusties {
		names[string(c)] = nameAndParts(c.Name())
	}
	names["yogurt"] += ", yoghurt, old man"
	names["tabitha"] += ", 2 socks, tabby"
	for _, f := range faces {
		if f.Kind.IsThing() && f.title() != f.Name {
			names[f.Word] += ", " + nameAndParts(f.Name)
		}
		if f.OwnWord != "" {
			names[f.OwnWord] = nameAndParts(f.Name)
		}
		if also := cardNicknames[f.Word]; also != "" {
			names[f.Word] = also
		}
	}
	return names
}

// nameAndParts is a name, and each long word of it.
func nameAndParts(name string) games.Phrases {
	words := strings.Fields(strings.NewReplacer(",", " ", "-", " ").Replace(name))
	parts := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return len(word) < 4 })
	return games.Phrases(strings.Join(append(parts, strings.Join(words, " ")), ", "))
}

var cardNicknames = map[string]games.Phrases{
	"gas-station-espresso": "coffee, expresso", "week-old-baguette": "bread", "bin-lid-buckler": "shield", "one-damp-mitten": "glove",
	"half-a-toupee": "wig", "loaded-mousetrap": "trap", "play-possum": "opossum, play dead", "chariot-of-the-wobbly-wheel": "cart, trolley",
	"hi-vis-vest-and-clipboard": "high vis, hi viz, high viz, hivis, jacket",
}
