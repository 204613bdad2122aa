package trashlords

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/templates/board"
)

// need is one of the things that a summons takes, and how near the viewer is to it.
type need struct {
	art, name, state string
	met              bool
}

const (
	needed = "needed"
	inHand = "in hand"
)

func (l *lords) needs(me trashlords.Player) (needs []need) {
	missing := l.Missing(me)
	for _, thing := range l.Required {
		n := need{art: string(thing), name: string(thing), state: needed}
		if !slices.Contains(missing, thing) {
			n.state, n.met = "stashed", true
		} else if slices.ContainsFunc(me.Hand, func(f trashlords.Face) bool { return f.Kind == thing }) {
			n.state = inHand
		}
		needs = append(needs, n)
	}
	summon := need{art: "summon", name: "Summon", state: needed}
	if l.summoned() && board.Won(l.table, me.Seat) {
		summon.state, summon.met = "played", true
	} else if me.HasSummon() {
		summon.state, summon.met = inHand, true
	}
	return append(needs, summon)
}

func (l *lords) summoned() bool { return l.table.Result != nil && l.table.Result.Ending == "summon" }

// nextStep is what the viewer is trying to do now.
func (l *lords) nextStep(me trashlords.Player) string {
	var find, stash []string
	for _, n := range l.needs(me)[:len(l.Required)] {
		switch n.state {
		case needed:
			find = append(find, n.name)
		case inHand:
			stash = append(stash, n.name)
		}
	}
	switch {
	case l.summoned() && board.Won(l.table, me.Seat):
		return "You stashed it all, and summoned the Lord."
	case l.Current == 0:
		return "You had " + stashLine(l, me) + "."
	case len(stash) > 0 && len(find) > 0:
		return "To win: stash " + board.List(stash) + " at the Squat, and find " + board.List(find) + "."
	case len(stash) > 0:
		return "To win: stash " + board.List(stash) + " at the Squat, then go to the Altar."
	case len(find) > 0:
		return "To win: dig up " + board.List(find) + ", to stash at the Squat."
	case !me.HasSummon():
		return "To win: sacrifice cards at the Altar until you get a Summon."
	}
	return "To win: play your Summon at the Altar."
}

// nearness says, from public facts, how far a player is from summoning.
func (l *lords) nearness(p trashlords.Player) string {
	switch short := len(l.Required) - p.StashSize; {
	case short > 0:
		return board.Count(short, "more thing") + " to stash, and then a Summon to play at the Altar."
	case p.Blessings == 0:
		return "The stash is full. Only a Summon card is missing."
	}
	return "The stash is full, and a blessing may be a Summon: that wins at the Altar."
}

var things = []deck.Kind{deck.Snax, deck.Smokes, deck.Dope, deck.Booze}

// stocked is how many of a thing a dumpster started with.
func stocked(p trashlords.Place, thing deck.Kind) int {
	return []int{p.Stock.Snax, p.Stock.Smokes, p.Stock.Dope, p.Stock.Booze}[slices.Index(things, thing)]
}

// plenty is the thing that a dumpster started with most of, or "".
func plenty(p trashlords.Place) deck.Kind {
	most := slices.MaxFunc(things, func(a, b deck.Kind) int { return cmp.Compare(stocked(p, a), stocked(p, b)) })
	if stocked(p, most) == 0 {
		return ""
	}
	return most
}

// whereToDig names, for each thing that is needed, the dumpsters that started with the most of it.
func (l *lords) whereToDig() string {
	var tips []string
	for _, thing := range l.Required {
		richest := slices.MaxFunc(l.Places, func(a, b trashlords.Place) int { return cmp.Compare(stocked(a, thing), stocked(b, thing)) })
		var best []string
		for _, p := range l.Places {
			if stocked(p, thing) == stocked(richest, thing) {
				best = append(best, "the "+p.Venue.Name())
			}
		}
		tips = append(tips, string(thing)+" at "+strings.Join(best, " or "))
	}
	return "Dig for " + strings.Join(tips, "; ") + "."
}

// venueUses says what the venues that are no dumpsters are for: in a word or two, and in full.
var venueUses = map[trashlords.Venue]struct{ purpose, explanation string }{
	trashlords.Squat:  {"stash here", "Stash things here, one of each, where cops cannot touch them."},
	trashlords.Altar:  {"summon here", "Sacrifice a card to draw a blessing, which may be a Summon. Summon here to win."},
	trashlords.Lot:    {"fights", "Skitching in on someone starts a fight."},
	trashlords.Corner: {"panhandle", "The only place to panhandle for HP."},
}

func purpose(p trashlords.Place) string {
	if use, found := venueUses[p.Venue]; found {
		return use.purpose
	}
	if most := plenty(p); most != "" {
		return "dig for " + string(most)
	}
	return "dig here"
}

func explanation(p trashlords.Place) string {
	if use, found := venueUses[p.Venue]; found {
		return use.explanation
	}
	s := p.Stock
	return fmt.Sprintf("Your first dig here in a turn needs no roll. Its %d cards began with %d snax, %d smokes, %d dope and %d booze.", s.Cards, s.Snax, s.Smokes, s.Dope, s.Booze)
}

func (l *lords) lordArt() string {
	if l.Lord == 0 {
		return "#lord-asleep"
	}
	return "#lord-awake"
}

func (l *lords) lordStanding() string {
	if l.summoned() {
		return "The Lord has claimed " + l.reader.Whom(l.table.Result.Winners[0]) + "."
	}
	return l.lordLine()
}

func (l *lords) isHere(v trashlords.Venue) bool {
	me, alive := l.me()
	return alive && me.At == v
}
