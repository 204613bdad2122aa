package projections

import (
	"slices"
	"time"

	"github.com/turnpost/turnpost/games"
)

// Told is one step as a seat may know it. The deal has no Seat, Source or Move.
type Told struct {
	Step      int
	Turn      int
	At        time.Time
	Seat      games.Seat
	Source    Source
	Move      games.Move
	OutOfTurn bool
	Lines     []string
}

// Story tells a seat the steps from first to last, both included.
func (g *Game) Story(seat games.Seat, names games.Names, first, last int) []Told {
	seat = g.viewpoint(seat)
	steps := g.steps(first, last)
	story := make([]Told, len(steps))
	for i, s := range steps {
		story[i] = Told{Step: s.number, Turn: s.turn, At: s.at, Seat: s.seat, Source: s.source, Move: s.moveFor(seat), OutOfTurn: s.outOfTurn}
		if s.source == FromPlan && !seat.Knows(s.seat) {
			story[i].Source = FromOrder
		}
		if reader := (games.Reader{Seat: seat, Names: names}); s.undoes != nil {
			story[i].Lines = s.tellUndo(reader)
		} else {
			story[i].Lines = g.position.Tell(g.outcome(s), reader)
		}
		if g.forkAfter(s.number) != nil {
			story[i].Lines = append(story[i].Lines, forkLine)
		}
	}
	return story
}

func (g *Game) steps(first, last int) []*step {
	var steps []*step
	for s := g.last; s != nil && s.number >= first; s = s.previous {
		if s.number <= last {
			steps = append(steps, s)
		}
	}
	slices.Reverse(steps)
	return steps
}

// maxNews bounds a page or a mail. The replay has the rest.
const maxNews = 60

// News is what has happened since a seat last played in person.
type News struct {
	// Own is that last run of moves, with what the seat's orders added to it, and the answers that it ran through.
	Own   []Told
	Since []Told
	// Skipped counts the steps before Since that were left out.
	Skipped int
}

// IsNew reports whether a remark was made since the seat's last run of moves began.
func (n News) IsNew(r Remark) bool { return len(n.Own) == 0 || r.Step >= n.Own[0].Step }

// sharesRunWith reports whether a step belongs to the run of moves that ends with last.
// A whole turn runs straight on through the others' answers, so its player has not seen those.
func (s *step) sharesRunWith(last *step) bool {
	return s.turn == last.turn && (s.seat == last.seat || s.outOfTurn && !last.outOfTurn && s.at.Equal(last.at))
}

// News catches a seat up.
func (g *Game) News(seat games.Seat, names games.Names) News {
	own, since := g.last, 0
	for own != nil && (own.seat != seat || !own.source.InPerson()) {
		own = own.previous
	}
	var news News
	if own != nil {
		since = own.number + 1
		for _, s := range g.steps(since, g.Step()) {
			if s.seat != seat || s.source != FromOrder || s.turn != own.turn {
				break
			}
			since++
		}
		for last := own; own.previous.sharesRunWith(last); {
			own = own.previous
		}
		news.Own = g.Story(seat, names, own.number, since-1)
	}
	news.Skipped = max(g.Step()+1-since-maxNews, 0)
	news.Since = g.Story(seat, names, since+news.Skipped, g.Step())
	return news
}
