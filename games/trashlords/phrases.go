package trashlords

import (
	"strings"

	"github.com/turnpost/turnpost/games"
)

// What people call the moves. phrasebook.go puts these together.
const (
	things = "snax, snack, smokes, dope, booze"
	going  = "go, head, move, mv, walk, run, ride, travel, pop, nip, hop, scoot, zip, dash, wander, stroll, roll, skate, skip, sneak, shuffle, " +
		"trot, toddle, mosey, drive, visit, return, proceed, continue, cross, come, goto, take me, drop me, send me, move me, bring me, get me, get to, " +
		"off to, on to, carry on to, press on to, push on to, over to, back to, make my way, take a trip, trip, hit, hit up, try, check out, swing by, stop by, next stop, catch a ride, hitch, see, onward, relocate, switch, shift, transfer, pay a visit, pay, jump, bounce, slide, cruise, amble, saunter, hurry, rush, race, fly, march, hike, explore, enter, make for, set off, set out, leave for, be off, aim for, bound, omw, on my way, through, via, retreat, escape, flee, hustle, sprint, jog, book it, leg it, waddle, scurry, scuttle, advance"
	goingExtras = "my guy, my man, my crusty, visit, back, along, across, down, round, straight, towards, toward, next door, way, dumpster, venue, place, 1 space, 1 step, 1 stop, destination, put me, side, ride, little, quick, " +
		"for snax, for snack, for smokes, for dope, for booze, for some snax, for some smokes, for some dope, for some booze, " +
		"look for snax, look for smokes, look for dope, look for booze, get snax, get some snax, find snax, find some snax, go and get, go and fetch"

	digVerbs = "dig, search, rummage, rumage, scavenge, forage, dive, dumpster dive, root, rootle, delve, rifle, sift, loot, excavate, ransack, scrabble, scrounge around, fossick, " +
		"look through, go through, look around, look inside, have a look in, have a poke, poke around, poke about, nose around, ferret, dumpster time, into dumpster, " +
		"see what is in there, see what is in here, see what I can find, see what I can dig up, get my hands dirty, draw a card, keep digging, carry on digging"
	digHelpers = "into, look, check, nose, poke, raid, hit, try, open, draw, find, see what, peek, explore, inspect, examine, hunt, fish, reach, jump, climb, pull, go at, have a go, get in, hop in"
	digNouns   = "dumpster, bin, dustbin, trash, trash can, garbage, rubbish, container, skip"
	digExtras  = "location, spot, place, 1, last, have, make, take, can, is, inside, around, about, through, deep, deeper, little, bit, quick, good, look, " +
		"things, items, goodies, see what, can find, find, treasure, something, stuff, card, away, stay, risk, see what I find, see what I get, see what is there, " + things

	stashVerbs   = "stash, stashed, store, bank, hide, deposit, stow, hoard, squirrel, put away, put both away, put them away, lock up, lock away, unload, cache, safekeeping, safe keeping, somewhere safe"
	stashHelpers = "put, go, place, pop, stick, tuck, save, add, drop off, drop, secure"
	stashExtras  = "find, haul, booty, treasure, away, all, both, everything, lot, whole, stuff, things, items, goods, loot, finds, cards, I can, I have, I have got, what, whatever, safe, safely, hand"

	trashHelpers = "use, smash, play, spend, burn, throw, toss, chuck, bin, dump, discard, ditch"
	trashExtras  = "card, away, spare, extra, use, trash, throw"

	sacrificeVerbs   = "sacrifice, sac, offer, offering, blessing"
	sacrificeHelpers = "give, give up, donate, put, place, lay, burn, trade, swap, exchange, can have, can take, can go on, cash in, feed, part with, let the lord have"
	sacrificeExtras  = "1, can be, card, lord, trash lord, trash gods, gods, make, as, draw, receive, spare, extra, useless, return"

	// sparing picks a card, where one has to go.
	sparing = "can do without, can live without, can manage without, can spare, can go, have to go, has to go, must go, goes, let go, goodbye, bye, bye bye, farewell, part with, lose, let him have, let them have, let the lord have, take my, leave behind, is welcome to, cough up, sacrifice, surrender, give up, forfeit, hand over"

	panhandleVerbs  = "panhandle, beg, busk, scrounge, handout, spare change, cadge, for change, for money, for coins, hold out my hat, pass the hat"
	panhandleExtras = "ask, cup, rattle, shake, people, passers by, strangers, hp, 1 hp, health, life, heal, gain, change, money, coins, cash, free, little, bit, quick, street, risk, try, spot, extra"

	playHelpers = "play, use, activate, cast, drink, eat, apply, take, ride, deploy, trigger, pop, chug, down, wear, put on, throw, whip out, pull out, block, hop, fire, raise, hit, whack, swing, munch, sip, gulp, flash, show"
	playExtras  = "1, card, blessing, keeper, action, extra, more, hp, heal, gain, block, cops, damage, tithe, avoid"

	endVerbs = "end, done, finish, finished, pass, stop, end turn, endturn, eot, skip turn, skip my go, that is it, that is all, that is me, that is my turn, " +
		"that is my go, finished for tonight, done for tonight, that is me for tonight, that is all for tonight, that is it for tonight, that will do, that will be all, that is enough, nothing, nothing else, nothing more, nothing further, no more, no more moves, " +
		"no further moves, no more actions, no further action, all done, turn over, turn is over, over to you, next player, next person, call it a day, " +
		"quit while I am ahead, call it quits, turn complete, that is my lot, skip the rest, rest here, done and dusted, sit tight, hold there, do not want to do anything else, not do anything else, that is everything, that is the lot, next please, stop while I am ahead, call it there, leave it there, leave it at that, wrap up, wrap it up, stay put, conclude, complete turn, close turn, close out turn, skip rest of turn, pass turn, next turn please, I am good for this turn, I am good for now, that is all she wrote, enough for 1 turn, yield, hand over, I am through, " +
		"over to " + games.AnyPlayer + ", pass to " + games.AnyPlayer + ", " + games.AnyPlayer + " can go"
	endExtras = "is, needed, all, let, make, moves, left, rest, actions, 1, round, today, have, go, can go, can play, is up"

	fightVerbs   = "fight, attack, battle, brawl, scrap, punch, hit, beat up, thump, deck, clobber, wallop, whack, smack, slug, bash, sock it to, rumble, throw hands, throw down, duel, challenge, take on, square up"
	fightExtras  = "start, pick, drunk, drink"
	fightOnVerbs = "fight, fight back, bring it, bring it on, defend, standing orders, decide after each round, round by round, round at a time, 1 round at a time, decide each round, stand my ground, accept the fight, accept the challenge, put them up, dukes"
	stayVerbs    = "stay, fight, fight on, another round, 1 more round, 1 more, next round, keep fighting, keep going, carry on, continue, go again, roll again, roll dice again, again, stand my ground, hold my ground, keep at it, not going anywhere, stay put, stick it out, hit him again, hit her again, swing again, not backing down, not running"
	fleeVerbs    = "flee, back out, run, run away, retreat, escape, bail, withdraw, leg it, scarper, get out, get me out, back off, back down, give up, surrender"
)

// stopping are the ways to say where a fight is to end: "but get me out at 2".
func stopping() games.Phrases {
	var all []string
	for verb := range strings.SplitSeq("stop, stop fighting, quit, leave, pull out, pull me out, I am out, "+fleeVerbs, ", ") {
		all = append(all, verb+" at", verb+" when", verb+" if", verb+" once")
	}
	return games.Phrases(strings.Join(all, ", "))
}

// otherNames are for the words of moves. Cards bring their own.
var otherNames = map[string]games.Phrases{
	string(Squat):   "home, homeward, base, hideout, hq, headquarters, camp",
	string(Bakery):  "baker, bakeshop, bread shop, cake shop, dumpster 1",
	string(Bowling): "bowling alley, alley, bowl, lanes, dumpster 2",
	string(Clinic):  "discount clinic, discount, doctor, hospital, chemist, pharmacy, drugstore, surgery, dumpster 3",
	string(Altar):   "alter, shrine, temple",
	string(Lot):     "vacant lot, vacant, empty lot, parking lot",
	string(Corner):  "street corner, street",

	"snax":   "snack, food, munchies, crisps, chips, nibbles",
	"smokes": "smoke, cigarette, cig, ciggie, ciggy, fags, tobacco",
	"dope":   "drugs, weed, pills, meds",
	"booze":  "alcohol, beer, liquor, bottle, drink, boos, wine, whisky, grog",

	"once":    "1 round, single round, 1 time, 1 go, 1 punch, 1 swing",
	"until":   "till, til, down to, to the death, to death, to the end, bitter end, " + stopping(),
	"1":       "last hp, last hit point, last life, last point, last heart",
	"0":       "death, the end, bitter end, die, dead, I drop, somebody drops, someone drops, 1 of us drops, last breath, the finish, knocked out",
	"nothing": "no effect, no reason, waste",
}
