package trashlords

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/games/trashlords/deck"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

func (look) Tapped(t projections.Table, m games.Move) string {
	switch m.Verb() {
	case "skitch":
		return "Tap a venue to go there."
	case "flee":
		choice, _ := board.Offered(t, m)
		return strings.TrimSuffix("Tap a venue to back out: "+choice.Note, ": ") + "."
	case "be":
		return "Tap one."
	case "attack", "rob":
		return "Tap a player."
	case "discard", "pass":
		return "Tap a card."
	case "trash", "sacrifice", "play":
		if lordsOf(t).Question == nil {
			return "Tap a card to use it."
		}
	}
	return ""
}

// wayTo is the move that tapping a venue makes.
func (l *lords) wayTo(v trashlords.Venue) (games.Choice, bool) {
	if choice, ok := board.Offered(l.table, games.Move("flee "+v)); ok {
		return choice, true
	}
	return board.Offered(l.table, games.Move("skitch "+v))
}

// warning is what going to a venue costs, in the two or three words that fit on it.
func warning(way games.Choice) string {
	if way.Move.Verb() == "flee" {
		return "back out here"
	}
	return way.Note
}

// movesHere are those that use the venue where the viewer stands.
func (l *lords) movesHere() []games.Choice {
	return board.Choices(l.table, func(m games.Move) bool { return m == "dig" || m == "panhandle" || m == "summon" })
}

// movesAgainst are the ways to fight, rob or point at a player.
func (l *lords) movesAgainst(seat games.Seat) []games.Choice {
	return board.Choices(l.table, func(m games.Move) bool {
		verb, words := m.Words()
		return (verb == "trash" || verb == "attack" || verb == "rob") && slices.Contains(words, seat.Word())
	})
}

// pointings are the moves that point the Lord.
func (l *lords) pointings() []games.Choice {
	return board.Choices(l.table, func(m games.Move) bool {
		verb, words := m.Words()
		return verb == "trash" && len(words) == 2 && words[0] == string(deck.Snax)
	})
}

// uses lists the moves that go on a card in hand.
func (l *lords) uses(card trashlords.Face) []games.Choice {
	word := l.wordFor(card)
	uses := board.Choices(l.table, func(m games.Move) bool {
		switch verb, words := m.Words(); verb {
		case "trash", "sacrifice", "play", "discard", "pass":
			return words[0] == word
		case "stash":
			return slices.Equal(words, []string{word})
		case "summon":
			return card.Trigger == deck.Summon
		}
		return false
	})
	for i, use := range uses {
		if use.Note == card.Text {
			uses[i].Note = ""
		}
	}
	return uses
}

// worthwhile reports whether any of the moves is more than a minor one.
func worthwhile(choices []games.Choice) bool {
	return slices.ContainsFunc(choices, func(c games.Choice) bool { return !c.Minor })
}

// wordFor is what moves call a card now. The word for its kind means the first of that kind.
func (l *lords) wordFor(card trashlords.Face) string {
	cards := l.Players[l.table.Seat-1].Hand
	if l.Question != nil && len(l.Question.Cards) > 0 {
		cards = l.Question.Cards
	}
	first := slices.IndexFunc(cards, func(f trashlords.Face) bool { return f.Word == card.Word })
	if first < 0 || cards[first].Name == card.Name {
		return card.Word
	}
	return card.OwnWord
}
