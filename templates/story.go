package templates

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// fullPassage is the length, in bytes, after which a long turn goes on in a new paragraph.
const fullPassage = 140

// passage is a run of one player's moves, told as one paragraph.
type passage struct {
	seat games.Seat
	turn int
	text string
	// note marks moves that the player did not make there and then.
	note string
	// named means that the last sentence was about the player.
	named bool
}

func (p passage) String() string {
	if p.note == "" {
		return p.text
	}
	return p.text + " (" + p.note + ")"
}

// gist is a reader's own losses, and then what befell them in the others' turns or,
// if there is no room for so many lines, the worst of it.
func gist(losses, befell, blows []string, room int) string {
	losses = lastOf(losses, room-min(len(befell), 1))
	if room -= len(losses); len(befell) > room && len(blows) > 0 {
		befell = blows
	}
	return strings.Join(slices.Concat(losses, lastOf(befell, room)), " ")
}

func lastOf(lines []string, n int) []string { return lines[max(len(lines)-n, 0):] }

// botStoodIn reports whether a step was the bot's, in a seat that is or was a person's.
func botStoodIn(t projections.Table, step projections.Told) bool {
	return step.Source == projections.FromBot && step.Step >= t.CopiedSteps && (!t.Players[step.Seat-1].Bot || t.Players[step.Seat-1].Left)
}

// add leaves out the player's name where it would only be repeated.
func (p *passage) add(line, player string) {
	rest, named := strings.CutPrefix(line, player+" ")
	if named && p.named && rest[0] >= 'a' && rest[0] <= 'z' {
		line = strings.ToUpper(rest[:1]) + rest[1:]
	}
	p.text, p.named = strings.TrimSpace(p.text+" "+line), named
}

func passages(t projections.Table, story []projections.Told) []passage {
	var all []passage
	for _, step := range story {
		if len(step.Lines) == 0 {
			continue
		}
		next := passage{seat: step.Seat, turn: step.Turn}
		switch {
		case step.Source == projections.FromTimeout && step.OutOfTurn:
			next.note = "no answer came, so standing orders applied"
		case step.Source == projections.FromTimeout:
			next.note = "time ran out, so the bot played"
		case botStoodIn(t, step):
			next.note = "a caretaker played"
		case step.Source == projections.FromPlan:
			next.note = "as planned"
		case step.Source == projections.FromOrder && step.Seat == t.Seat:
			next.note = "by your standing order"
		}
		if n := len(all) - 1; n < 0 || all[n].seat != next.seat || all[n].turn != next.turn || all[n].note != next.note {
			all = append(all, next)
		}
		for _, line := range step.Lines {
			if len(all[len(all)-1].text) > fullPassage {
				all = append(all, next)
			}
			all[len(all)-1].add(line, games.Reader{Seat: t.Seat, Names: t.Names}.Who(step.Seat))
		}
	}
	return all
}
