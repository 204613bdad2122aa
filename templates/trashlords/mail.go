package trashlords

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

func (look) Text(t projections.Table) string {
	l := lordsOf(t)
	var b strings.Builder
	fmt.Fprintf(&b, "Turn %d. %s\n\n", l.Turn, l.lordLine())
	for _, p := range board.FromViewer(t) {
		fmt.Fprintf(&b, "%s: %s\n", board.PlayerTitle(t, p), l.playerLine(l.Players[p.Seat-1]))
	}
	b.WriteString("\n")
	for _, p := range l.Places {
		fmt.Fprintf(&b, "%s: %s\n", p.Venue.Name(), l.goodFor(p)+"; "+l.placeLine(p))
	}
	if me, ok := l.me(); ok && t.Result == nil {
		fmt.Fprintf(&b, "\nYour stash: %s\nYour hand:", cardNames(me.Stash))
		if len(me.Hand) == 0 {
			b.WriteString(" nothing")
		}
		for _, card := range stack(me.Hand) {
			fmt.Fprintf(&b, "\n  %s: %s", card.title(), card.Text)
		}
		b.WriteString("\n" + l.stillNeeded(me) + "\n")
		if l.needsLastCall() {
			b.WriteString(lastCall + "\n")
		}
	}
	return b.String()
}

const lastCall = "A reply that uses your last action may end your turn, so play any free card first."

// needsLastCall reports whether the reader has a free card to play, and actions left.
func (l *lords) needsLastCall() bool {
	return l.table.Prompt != nil && l.Question == nil && l.Actions > 0 &&
		slices.ContainsFunc(l.table.Prompt.Choices, func(c games.Choice) bool { return c.Move.Verb() == "play" })
}

// goodFor says why one would go to a venue. A dumpster is good for the things
// of which no other started with more.
func (l *lords) goodFor(p trashlords.Place) string {
	switch p.Venue {
	case trashlords.Squat:
		return "stash here"
	case trashlords.Altar:
		return "sacrifice for blessings, and summon"
	case trashlords.Corner:
		return "panhandle here"
	case trashlords.Lot:
		return "meeting here starts a fight"
	case trashlords.Bakery, trashlords.Bowling, trashlords.Clinic:
	}
	things := func(s trashlords.Stock) [4]int { return [4]int{s.Snax, s.Smokes, s.Dope, s.Booze} }
	var best []string
	for i, name := range []string{"snax", "smokes", "dope", "booze"} {
		copies := things(p.Stock)[i]
		if copies > 0 && !slices.ContainsFunc(l.Places, func(other trashlords.Place) bool { return things(other.Stock)[i] > copies }) {
			best = append(best, name)
		}
	}
	if len(best) == 0 {
		return "not the best for any thing"
	}
	return "best for " + board.List(best)
}

// Race warns of each other player who has a full stash, or else names the leaders.
func (look) Race(t projections.Table) string {
	l := lordsOf(t)
	most := slices.MaxFunc(l.Players, func(a, b trashlords.Player) int { return a.StashSize - b.StashSize }).StashSize
	var ready, ahead []string
	for _, p := range l.Players {
		switch {
		case p.StashSize < max(most, 2):
		case p.Seat == t.Seat || most < len(l.Required):
			ahead = append(ahead, l.reader.Whom(p.Seat))
		case p.Blessings > 0:
			ready = append(ready, t.Names.Of(p.Seat)+" may be about to win, with a full stash and a blessing that could be a Summon.")
		default:
			ready = append(ready, t.Names.Of(p.Seat)+" has a full stash, and needs only a Summon.")
		}
	}
	if len(ready) > 0 || len(ahead) == 0 || len(ahead) == len(l.Players) {
		return strings.Join(ready, " ")
	}
	return fmt.Sprintf("In the lead: %s, with %d of %d things stashed.", board.List(ahead), most, len(l.Required))
}
