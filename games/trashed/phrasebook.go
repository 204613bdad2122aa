package trashed

import (
	"fmt"

	"github.com/turnpost/turnpost/games"
)

// rowLength slots lie side by side on the table.
const rowLength = 5

const (
	drawVerbs = "draw, deck, pack, closed pile, main pile, big pile, other pile, top deck, topdeck, stock, stockpile, stack, draw pile, face down, facedown, " +
		"new card, fresh card, new one, fresh one, another card, different card, random one, different one, something new, something else, off the top, " +
		"random card, mystery card, mystery one, surprise me, lucky dip, pot luck, next card, card me, hidden card, hidden one, hidden ones, hidden pile, blind, unknown, hit me, twist, deal me, flip me, flip one, " +
		"turn one over, turn me over, take a chance, take my chances, card please, try my luck, take a gamble, " +
		"a card, take one card, pick one card, unseen, upside down"
	drawHelpers = "flip, turn over, turn up, turn, deal, pull, reveal"
	drawExtras  = "need, like, hit, left pile, one, 1 card, top, pile, take, pick, pick up, pull, grab, flip, turn over, try, new, fresh, another, big, main, closed, covered, " +
		"hidden, middle, random, see what, is, has, give, gives, brings, deal, chance, gamble, have, single, luck, see what I get, whatever is, use, risk"

	takeVerbs = "take, pick up, pickup, pick it up, pick that up, the discard, from discard, discard pile, discards, discarded, discard card, discard please, that was thrown away, that was just thrown away, that was discarded, that was just discarded, " +
		"known card, card you can see, card I can see, rubbish pile, junk pile, used pile, throw away pile, throwaway pile, which is open, that is open, top discard, face up, faceup, upcard, open card, open one, open pile, open stack, discard stack, visible card, visible one, showing, thrown away, threw away, threw out, thrown out, waste, draw discard, draw from discard, draw from discard pile, " +
		"grab it, grab that, snag it, yoink, have it, have that, want it, want that, give me that"
	takeHelpers = "grab, snatch, swipe, steal, keep, accept, get, pull, add, snag, nab, use, play, claim, collect, scoop, pinch, nick, mine, is mine, need, lift, fetch, pocket, bag, gobble, dibs, call dibs"
	takeExtras  = games.AnyPlayer + ", what, what is, that is open, on offer, left, lying there, sitting there, open, visible, heap, which is open, threw away, thrown away, put down, top it, top one, whatever is, last, discarded, number, card, pile, discard, one, top of, top card of, top card from, top card off, top card on, lying, showing, table, sitting, lovely, nice, sweet"

	wildVerbs   = "wild, wildcard, joker, while card, while in slot, while on slot, while to slot, while into slot, put the while"
	wildHelpers = "slot, spot, space, field, position, pos, place, square, spc, hole, gap, box, cell, put, stick, pop, drop, set, lay, play, use, " +
		"make, count, call, cover, fill, let, go, goes, can go, shall go, should go, will go, will be, can be, be, is, shove, whack, chuck, assign, slide, tuck, insert, turn, become, stand in, represent, substitute, act, serve, slap, throw, plonk, bung, move, locate, deploy, park, designate, dump, toss, want it, gets, pretend it is, treat, plop"
	wildExtras = "right hand, left hand, should be, belongs, corner, top row, my row, board, layout, missing, would go, card, down, as, empty, open, number, where, one"

	stealVerbs   = "steal, rob, nick, pinch, swipe, snatch, yoink, nab, thieve, pilfer, trash, poach, mug"
	stealHelpers = "go after, relieve, remove, get, claim, target, hit, take, grab, snag, have, use, play, swap, mine, is mine, borrow, lift, put, is coming with me, hand over, give me, dibs"
	stealExtras  = "card, trash card, away, row, board, layout, slot, spot, position, number, belonging, belongs, back, lovely, nice"

	declineVerbs = "discard, pass, skip, bin it, throw it away, throw away, throw it out, put it on discard pile, put it on the discards, throw, toss, chuck, ditch, drop it, dump, get rid, end turn, no"
)

func (rules) Phrasebook(setup games.Setup) games.Phrasebook {
	holding := func(is func(Face) bool) func(games.View) bool {
		return func(v games.View) bool { return is(v.(View).Held) }
	}
	moves := []games.Phrasing{{Move: Draw, Verbs: drawVerbs, Helpers: drawHelpers, Nouns: "card", Extras: drawExtras}}
	for face := Face(1); face <= Trash; face++ {
		if face != Stop {
			moves = append(moves, games.Phrasing{
				Move: Take, Verbs: takeVerbs, Helpers: takeHelpers, Extras: takeExtras, Bare: true,
				About: faceWords[face], Holds: func(v games.View) bool { return v.(View).Discard == face },
			})
		}
	}
	for number := Face(1); number.IsNumber(); number++ {
		held := holding(func(f Face) bool { return f == number })
		moves = append(moves,
			games.Phrasing{Move: PlaceWild(int(number)), Verbs: wildVerbs, Helpers: wildHelpers, Nouns: "slot, spot, space, position, gap, hole", Extras: wildExtras, Bare: true},
			games.Phrasing{
				Move: Swap, Verbs: "swap, switch, exchange, replace, trade, free wild, free up, get wild back, give me wild back, want wild back, have wild back, take wild back, take wild out, move wild, bump, kick out, play wild again, reuse, yes",
				Extras: "wild, card, out, slot, spot, place, play, again, back, put, use, real, round, around", About: number.String(), Holds: held,
			},
			games.Phrasing{
				Move: Discard, Verbs: declineVerbs + ", no swap, do not swap, not swap, do not want to swap, keep wild, leave wild, leave it",
				Extras: "card, where it is, as it is, alone", About: number.String(), Holds: held,
			})
		if number > rowLength {
			moves = append(moves, games.Phrasing{
				Move: PlaceWild(int(number)), Verbs: "bottom row, second row, 2nd row, lower row", Extras: wildVerbs + ", " + wildHelpers, About: (number - rowLength).String(),
			})
		}
		for victim := games.Seat(1); int(victim) <= setup.Players; victim++ {
			moves = append(moves, games.Phrasing{Move: Steal(victim, number), Verbs: stealVerbs, Helpers: stealHelpers, Extras: stealExtras, Bare: true})
		}
	}
	moves = append(moves, games.Phrasing{
		Move: Discard, Extras: "card, trash, pile, put, anyone, anybody, anything", Holds: holding(func(f Face) bool { return f == Trash }),
		Verbs: declineVerbs + ", nothing, none, nobody, no one, steal nothing, take nothing, steal none, no steal, skip steal, pass on steal, " +
			"leave cards alone, leave their cards alone, leave them alone, leave everyone alone, leave them be, steal from nobody, steal from no one, not steal, do not steal, will not steal, do not want to steal, not going to steal, not to steal",
	})
	return games.Phrasebook{
		Moves:  moves,
		Names:  map[string]games.Phrases{"wild": wildVerbs, "1": "ace", "2": "deuce"},
		Grid:   games.Grid{Noun: "slot", Rows: 2, Columns: rowLength},
		Idioms: "I take it you, take it from me, a steal, call it a draw, take stock, deal me out",
		Topics: topics,
		Why:    func(v games.View, advised games.Move) string { return v.(View).why(advised) },
	}
}

var topics = []games.Topic{
	{Name: "Wild", Also: wildVerbs, Text: "It fills any open slot of yours, and cannot be stolen. That slot's number can free it to be played again."},
	{Name: "Stop", Text: "It ends your turn at once, and cannot be taken from the discard pile."},
	{Name: "Trash card", Also: "steal", Text: "It steals a face-up number from another player, and takes that card's place until they cover it."},
	{Name: "Draw", Also: "deck", Text: "You turn up the top card of the draw pile, and play it if you can."},
	{Name: "Take", Also: "discard", Text: "You pick up the top card of the discard pile, and must play it."},
	{Name: "Swap", Text: "Your number goes into its slot, and the Wild that lay there is played again."},
	{Name: "A face-down card", Also: "question mark", Text: "The table shows it as a question mark. Its slot is still to be filled."},
	{Name: "A number", Also: "1, 2, 3, 4, 5, 6, 7, 8, 9, 10", Text: "It goes into the slot of that number, and you play the card that lay there. If that slot is done, it is discarded."},
	{Name: "Your row", Also: "slot, layout", Text: "Its slots count from 1 at the top left. Fill each with its own number, or a Wild, to win the round."},
}

// why gives the reasons of [View.bestMove].
func (v View) why(advised games.Move) string {
	switch verb, _ := advised.Words(); {
	case advised == Take && v.Discard == Trash:
		return "it can steal a number that you need"
	case advised == Take:
		return fmt.Sprintf("the %s is sure to fit", v.Discard)
	case advised == Draw:
		return "the discard pile has nothing for you"
	case advised == Swap:
		return "the Wild can then fill another slot"
	case verb == "wild":
		return "few numbers are harder to come by"
	case verb == "steal" && v.mine().uses(v.bestTarget().number):
		return "you can use it, and it sets them back"
	}
	return "it sets back whoever is nearest to winning"
}
