// Package trashed draws the game of that name: its table, mails and guide.
package trashed

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

const rowLength = 5

// Game is Trashed, ready to serve.
var Game = board.Register(trashed.Game, look{})

// look is the [board.Board].
type look struct{}

//go:embed board.css
var styles string

func (look) Styles() string { return styles }

func (look) Tapped(_ projections.Table, m games.Move) string {
	return map[games.Move]string{"wild": "Tap one of your open slots.", "steal": "Tap the card that you want."}[m.Verb()]
}

func (look) ExamplePlan() string { return "draw" }

func roundLine(v trashed.View) string {
	if v.RoundsToWin == 1 {
		return "One round decides the game"
	}
	return fmt.Sprintf("Round %d, first to %d wins", v.Round, v.RoundsToWin)
}

func scoreLine(v trashed.View, p trashed.Player) string {
	if v.RoundsToWin == 1 {
		return fmt.Sprintf("%d to fill", len(p.Layout.Open()))
	}
	return fmt.Sprintf("%s won, %d to fill", board.Count(p.Wins, "round"), len(p.Layout.Open()))
}

func pilesLine(t projections.Table, v trashed.View) string {
	piles := "Discard pile: empty."
	if v.Discard != trashed.Unseen {
		piles = "Top of the discard pile: " + v.Discard.String() + "."
	}
	piles += " Draw pile: " + board.Count(v.DrawPile, "card") + "."
	if v.Held != trashed.Unseen {
		piles += fmt.Sprintf(" In %s hand: %s.", games.Reader{Seat: t.Seat, Names: t.Names}.Whose(v.Current), v.Held)
	}
	return piles
}

// mark is a card where there is room for a few letters only.
func mark(face trashed.Face) string {
	switch face {
	case trashed.Unseen:
		return "?"
	case trashed.Trash:
		return "Trash"
	case trashed.Wild, trashed.Stop:
	}
	return face.String()
}

// suit is the card's CSS class.
func suit(face trashed.Face) string {
	switch {
	case face == trashed.Unseen:
		return "down"
	case face.IsNumber():
		return "n" + strconv.Itoa(int(face-1)%rowLength)
	}
	return strings.ToLower(mark(face))
}

// slotMove is what tapping a slot would mean.
func slotMove(v trashed.View, owner games.Seat, slot int) games.Move {
	switch {
	case owner != v.Seat:
		return trashed.Steal(owner, trashed.Face(slot))
	case v.Held == trashed.Face(slot):
		return trashed.Swap
	}
	return trashed.PlaceWild(slot)
}

// fate is what became of a card: in a caption as wide as the card, and in full.
func fate(t projections.Table, link trashed.Link) (caption, inFull string) {
	switch link.Fate {
	case trashed.Placed:
		return "slot " + strconv.Itoa(link.Slot), "placed in slot " + strconv.Itoa(link.Slot)
	case trashed.Stole:
		return "steal", "robbed " + games.Reader{Seat: t.Seat, Names: t.Names}.Whom(link.Victim)
	case trashed.Discarded:
		return "discard", "discarded"
	case trashed.SetAside:
		return "aside", "set aside"
	}
	return "in hand", "in hand"
}
