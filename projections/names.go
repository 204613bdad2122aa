package projections

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// Accounts lists who sits or last sat where, with 0 for nobody.
func (g *Game) Accounts() []int64 {
	ids := make([]int64, len(g.seats))
	for i, s := range g.seats {
		ids[i] = s.Account
	}
	return ids
}

var botNames = []string{"Binbot", "Scrapbot", "Rustbot", "Slopbot", "Junkbot"}

// botNumbers says which name each seat's bot has, from 1, with 0 for a seat that has no bot of its own.
func (g *Game) botNumbers() []int {
	numbers := make([]int, len(g.seats))
	for i, s := range g.seats {
		numbers[i] = s.botNumber
	}
	for i, s := range g.seats {
		if s.Account == 0 && !s.Open && numbers[i] == 0 {
			numbers[i] = firstFree(numbers)
		}
	}
	return numbers
}

func firstFree(taken []int) int {
	number := 1
	for slices.Contains(taken, number) {
		number++
	}
	return number
}

// FormerPlayer is the name of someone who has gone, and has none of their own.
const FormerPlayer = "Former player"

// Names makes the table's names from those of [Game.Accounts]. Someone who has
// not accepted has none, so that inviting an address reveals nothing about it.
func (g *Game) Names(ofAccounts []string) games.Names {
	names := make(games.Names, len(g.seats))
	bots := g.botNumbers()
	for seat, s := range g.Seats {
		var name string
		switch {
		case bots[seat-1] > 0:
			name = botNames[(bots[seat-1]-1)%len(botNames)]
		case s.Joined || s.Returning:
			name = ofAccounts[seat-1]
			if name == "" && s.Left {
				name = FormerPlayer
			} else if member := g.MemberAt(seat); name == "" && member != 0 {
				name = NamelessMember(member)
			}
		}
		same := func(other string) bool { return strings.EqualFold(other, name) }
		if name != "" && (same("you") || slices.ContainsFunc(names, same)) {
			name = fmt.Sprintf("%s (%d)", name, seat)
		}
		names[seat-1] = name
	}
	return names
}
