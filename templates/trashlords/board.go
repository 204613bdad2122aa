// Package trashlords draws the game of that name: its table, mails and guide.
package trashlords

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

// Game is Trash Lords, ready to serve.
var Game = board.Register(trashlords.Game, look{})

// look is the [board.Board].
type look struct{ deck.Editor }

//go:embed board.css
var styles string

func (look) Styles() string { return styles + spotStyles() + workshopStyles }

// lords is a table of Trash Lords, with the wording that page and mail share.
type lords struct {
	trashlords.View
	table  projections.Table
	reader games.Reader
}

func lordsOf(t projections.Table) *lords {
	return &lords{t.View.(trashlords.View), t, games.Reader{Seat: t.Seat, Names: t.Names}}
}

// me is the viewer, unless they have no seat or are dead.
func (l *lords) me() (trashlords.Player, bool) {
	if l.table.Seat < 1 || l.table.IsOut() {
		return trashlords.Player{}, false
	}
	return l.Players[l.table.Seat-1], true
}

// held is a card and how many of it are in a hand.
type held struct {
	trashlords.Face
	copies int
}

func stack(faces []trashlords.Face) (cards []held) {
	for _, f := range faces {
		if i := slices.IndexFunc(cards, func(h held) bool { return h.Name == f.Name }); i >= 0 {
			cards[i].copies++
		} else {
			cards = append(cards, held{f, 1})
		}
	}
	return cards
}

func (h held) title() string {
	if h.copies > 1 {
		return fmt.Sprintf("%s ×%d", h.Name, h.copies)
	}
	return h.Name
}

func (h held) kindLabel() string {
	if h.Kind.IsThing() && strings.EqualFold(h.Name, string(h.Kind)) {
		return "thing"
	}
	return string(h.Kind)
}

func (l *lords) stillNeeded(me trashlords.Player) string {
	var steps []string
	if missing := l.Missing(me); len(missing) > 0 {
		words := make([]string, len(missing))
		for i, thing := range missing {
			words[i] = string(thing)
		}
		steps = append(steps, "stash "+board.List(words)+" at the Squat")
	}
	if !me.HasSummon() {
		steps = append(steps, "sacrifice cards until you get a Summon")
	}
	return "To win: " + strings.Join(append(steps, "summon at the Altar"), "; ") + "."
}

func (l *lords) lordLine() string {
	if l.Lord == 0 {
		return "The Lord is asleep."
	}
	return "The Lord points at " + l.reader.Whom(l.Lord) + "."
}

func (l *lords) playerLine(p trashlords.Player) string {
	if p.HP == 0 {
		return "dead"
	}
	return fmt.Sprintf("%d HP, at the %s, %s, %s", p.HP, p.At.Name(), handLine(p), stashLine(l, p))
}

func handLine(p trashlords.Player) string {
	if p.Blessings > 0 {
		return fmt.Sprintf("%d in hand (%s)", p.HandSize, board.Count(p.Blessings, "blessing"))
	}
	return fmt.Sprintf("%d in hand", p.HandSize)
}

func stashLine(l *lords, p trashlords.Player) string {
	return fmt.Sprintf("%d of %d stashed", p.StashSize, len(l.Required))
}

func (l *lords) placeLine(p trashlords.Place) string {
	var next []string
	for _, v := range l.Roads.From(p.Venue) {
		next = append(next, v.Name())
	}
	line := "next to " + board.List(next)
	if p.HasDeck {
		line = board.Count(p.Deck, "card") + "; " + line
	}
	return line
}

func (l *lords) at(venue trashlords.Venue) (here []trashlords.Player) {
	for _, p := range l.Players {
		if p.At == venue && p.HP > 0 {
			here = append(here, p)
		}
	}
	return here
}

func cardNames(faces []trashlords.Face) string {
	if len(faces) == 0 {
		return "nothing"
	}
	var names []string
	for _, card := range stack(faces) {
		names = append(names, card.title())
	}
	return board.List(names)
}

func cardArt(f trashlords.Face) string {
	if f.Trigger == deck.Summon {
		return "summon"
	}
	return string(f.Kind)
}

func crustyArt(c trashlords.Crusty) string {
	if c == "" {
		return "#nobody"
	}
	return "#" + string(c)
}

func (look) ExamplePlan() string { return "skitch to the bakery, dig, dig, end" }
