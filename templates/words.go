package templates

import (
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates/board"
)

// Clock is the reader's own sense of time.
type Clock struct {
	Now  time.Time
	Zone *time.Location
}

// at is "Sun 27 Dec, 14:05 CET".
func (c Clock) at(t time.Time) string {
	local := t.In(c.Zone)
	zone, _ := local.Zone()
	if strings.ContainsAny(zone, "+-") {
		zone = "UTC" + zone
	}
	return local.Format("Mon 2 Jan, 15:04 ") + zone
}

// briefly leaves out the zone, and the day if that is today.
func (c Clock) briefly(t time.Time) string {
	local := t.In(c.Zone)
	if local.Format(time.DateOnly) == c.Now.In(c.Zone).Format(time.DateOnly) {
		return local.Format("15:04")
	}
	return local.Format("2 Jan, 15:04")
}

// by is a deadline with how far off it is.
func (c Clock) by(t time.Time) string { return c.at(t) + " (" + c.howSoon(t) + ")" }

// howSoon is "in 3 hours".
func (c Clock) howSoon(t time.Time) string {
	if !t.After(c.Now) {
		return "now"
	}
	return "in " + span(t.Sub(c.Now))
}

// span is a rough length of time: "3 hours".
func span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 3*day-time.Hour:
		return board.Count(int((d+time.Hour)/day), "day")
	case d >= 2*time.Hour-time.Minute || d.Round(time.Minute) == time.Hour:
		return board.Count(int((d+time.Minute)/time.Hour), "hour")
	case d >= 2*time.Minute || d == time.Minute:
		return board.Count(int(d.Round(time.Minute)/time.Minute), "minute")
	}
	return board.Count(int(d.Round(time.Second)/time.Second), "second")
}

func turnLimit(limit time.Duration) string {
	if limit == 0 {
		return "No time limit"
	}
	return span(limit) + " for each turn"
}

// gameName is "Trashed with Ann and Bo".
func gameName(t projections.Table) string {
	others := board.NamesOf(t, func(p projections.Player) bool { return p.Seat != t.Seat && p.Known })
	if others == "" {
		return t.Info.Title
	}
	return t.Info.Title + " with " + others
}

const answerNeeded = "Your answer is needed"

// situation says in a few words where the game is for this seat.
func situation(t projections.Table) string {
	switch {
	case t.Status == projections.Abandoned:
		return causes[t.Cause]
	case t.Result != nil && len(t.Result.Winners) == 0:
		return "The game is a draw"
	case t.Result != nil && slices.Contains(t.Result.Winners, t.Seat):
		return "You won!"
	case t.Result != nil:
		return board.NamesOf(t, func(p projections.Player) bool { return slices.Contains(t.Result.Winners, p.Seat) }) + " won"
	case t.Seat > 0 && !t.Players[t.Seat-1].Joined:
		return "You are invited"
	case t.Status == projections.Waiting:
		return "Waiting for players"
	case hiatus(t) != "":
		return hiatus(t)
	case t.IsOut():
		return "You are out"
	case t.Prompt != nil && t.Prompt.OutOfTurn:
		return answerNeeded
	case t.Prompt != nil:
		return "Your turn"
	}
	return "Waiting for " + board.NamesOf(t, func(p projections.Player) bool { return p.Awaited })
}

// briefSituation is [situation] for a narrow screen.
func briefSituation(t projections.Table) string {
	if brief := situation(board.ByFirstNames(t)); brief != answerNeeded {
		return brief
	}
	return "Your answer"
}

// tableOptions lists, in words, the options that are not the usual ones.
func tableOptions(t projections.Table) []string {
	var lines []string
	for _, field := range t.Info.Options {
		value := t.Options[field.Key]
		if value == field.Default {
			continue
		}
		if field.IsSwitch() && t.Options[field.Key] == "on" {
			lines = append(lines, field.Label)
		} else {
			lines = append(lines, field.Label+": "+field.LabelOf(value))
		}
	}
	if t.WeekendsOff && t.TurnLimit > 0 {
		lines = append(lines, "Weekends off")
	}
	if t.OwnDeck && t.ForClub {
		lines = append(lines, "A deck from the club")
	} else if t.OwnDeck {
		lines = append(lines, "The creator's own deck")
	}
	return lines
}
