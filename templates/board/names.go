package board

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnpost/turnpost/projections"
)

// FirstName is a player's first name, or all of it if another at the table has the same.
func FirstName(t projections.Table, p projections.Player) string {
	return unlessShared(t, p, func(name string) string {
		first, _, _ := strings.Cut(name, " ")
		return first
	})
}

// initials are "BF", or all of a name that is one word or has another player's initials.
func initials(t projections.Table, p projections.Player) string {
	return unlessShared(t, p, func(name string) (letters string) {
		if !strings.Contains(name, " ") {
			return name
		}
		for word := range strings.FieldsSeq(name) {
			letter, _ := utf8.DecodeRuneInString(word)
			letters += string(letter)
		}
		return letters
	})
}

func unlessShared(t projections.Table, p projections.Player, shorten func(string) string) string {
	if p.Name == projections.FormerPlayer {
		return p.Name
	}
	short := shorten(p.Name)
	if short != p.Name && slices.ContainsFunc(t.Players, func(other projections.Player) bool {
		return other.Seat != p.Seat && strings.EqualFold(shorten(other.Name), short)
	}) {
		return p.Name
	}
	return short
}

// ByFirstNames is the table with each player called by their [FirstName].
func ByFirstNames(t projections.Table) projections.Table {
	players := slices.Clone(t.Players)
	for i, p := range t.Players {
		players[i].Name = FirstName(t, p)
	}
	t.Players = players
	return t
}
