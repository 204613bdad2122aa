package trashed

import (
	"fmt"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashed"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

func (look) Text(t projections.Table) string {
	v := t.View.(trashed.View)
	var b strings.Builder
	b.WriteString(roundLine(v) + "\n")
	for _, p := range board.FromViewer(t) {
		side := v.Players[p.Seat-1]
		fmt.Fprintf(&b, "\n%s: %s", board.PlayerTitle(t, p), scoreLine(v, side))
		for i, face := range side.Layout {
			if i%rowLength == 0 {
				b.WriteString("\n ")
			}
			fmt.Fprintf(&b, " [%s]", mark(face))
		}
		b.WriteString("\n")
	}
	b.WriteString("\n" + pilesLine(t, v) + "\n")
	return b.String()
}

// Race warns of whoever is a few cards from winning the round.
func (look) Race(t projections.Table) string {
	const near = 3
	v := t.View.(trashed.View)
	reader := games.Reader{Seat: t.Seat, Names: t.Names}
	var lines []string
	for _, p := range v.Players {
		left, prize := len(p.Layout.Open()), "the round"
		if p.Wins+1 == v.RoundsToWin {
			prize = "the game"
		}
		if verb := " is "; left <= near {
			if p.Seat == t.Seat {
				verb = " are "
			}
			lines = append(lines, reader.Who(p.Seat)+verb+board.Count(left, "card")+" from winning "+prize+".")
		}
	}
	return strings.Join(lines, " ")
}

// mailColours are a card's background and ink. All are dark on light, since a
// mail program that darkens a mail turns those round together.
func mailColours(face trashed.Face) string {
	switch face {
	case trashed.Unseen:
		return "background-color:#d7ebe8;color:#17494c;font-size:14px;"
	case trashed.Wild:
		return "background-color:#fff0b8;color:#3d2c00;font-size:14px;"
	case trashed.Stop:
		return "background-color:#ffdcd9;color:#7a1212;font-size:14px;"
	case trashed.Trash:
		return "background-color:#ffdcd9;color:#7a1212;font-size:13px;"
	}
	return "background-color:#ffffff;color:#1d2433;font-size:22px;"
}
