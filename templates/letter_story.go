package templates

import (
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

const (
	// maxLead lines about the reader leave room for the first choice on a phone's screen.
	maxLead = 4
	// maxMoments is how many of a game's key moments its result tells.
	maxMoments = 6
)

func (m SeatMail) toMe() string { return gist(m.Losses, m.Befell, m.Blows, maxLead) }

// race says who is nearest to winning, where the game's board can.
func (m SeatMail) race() string {
	if racer, knows := boardOf(m.Table).(board.Racer); knows && m.Table.View != nil && !m.Table.Status.Over() {
		return racer.Race(m.Table)
	}
	return ""
}

// lead is what a friend would say first.
func (m SeatMail) lead() []string {
	return slices.DeleteFunc([]string{m.toMe(), m.race()}, func(line string) bool { return line == "" })
}

// paragraphs tells the reader's own turns in full, and each of the others' in a sentence or two.
func (m SeatMail) paragraphs(story []projections.Told) (paragraphs []string) {
	if m.News.Skipped > 0 && len(story) > 0 && len(m.News.Since) > 0 && story[0].Step == m.News.Since[0].Step {
		paragraphs = append(paragraphs, "The replay has "+board.Count(m.News.Skipped, "earlier move")+".")
	}
	var recapped []int
	for _, passage := range passages(m.Table, story) {
		i := slices.IndexFunc(m.Recaps, func(r projections.Recap) bool { return r.Turn == passage.turn })
		// The deal belongs to no turn, and the reader's own answers are told in full.
		if i >= 0 && passage.seat != 0 && passage.seat != m.Table.Seat {
			if slices.Contains(recapped, passage.turn) {
				continue
			}
			passage.text, recapped = m.Recaps[i].Text, append(recapped, passage.turn)
		}
		if passage.note != "" {
			passage.text += " (" + passage.note + ")"
		}
		paragraphs = append(paragraphs, passage.text)
	}
	return paragraphs
}

// keyMoments picks the rarest kinds of moment first, and of one kind the latest.
func (m SeatMail) keyMoments() (lines []string) {
	times := map[string]int{}
	for _, moment := range m.Moments {
		times[moment.Kind]++
	}
	order := make([]int, len(m.Moments))
	for i := range order {
		order[i] = len(order) - 1 - i
	}
	slices.SortStableFunc(order, func(a, b int) int { return times[m.Moments[a].Kind] - times[m.Moments[b].Kind] })
	for _, i := range slices.Sorted(slices.Values(order[:min(len(order), maxMoments)])) {
		lines = append(lines, fmt.Sprintf("Turn %d: %s", m.Moments[i].Turn, m.Moments[i].Line))
	}
	return lines
}

func tallyLines(rivalries []projections.Rivalry) (lines []string) {
	for _, r := range rivalries {
		name := r.Name
		if name == "" {
			name = "the bots"
		}
		lines = append(lines, fmt.Sprintf("You %d, %s %d, in %s together.", r.Won, name, r.Lost, board.Count(r.Played, "game")))
	}
	return lines
}
