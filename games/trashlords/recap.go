package trashlords

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// recap gathers a turn into two sentences: what its player did, and what came
// of it for the others. It uses public facts alone.
type recap struct {
	s      *state
	player games.Seat
	to     games.Reader

	deeds, others []string
	// kept and offered count the cards that were dug up and kept, and sacrificed.
	kept, offered int
	dugAt         []string
	wentTo        Venue
	ended         bool
}

func (rules) Recap(s *state, player games.Seat, events []games.Event[state], to games.Reader) string {
	r := recap{s: s, player: player, to: to}
	for _, e := range events {
		r.note(e)
	}
	r.flush()
	if r.wentTo != "" {
		r.deeds = append(r.deeds, "went to "+r.wentTo.the())
	}
	if len(r.deeds) == 0 {
		if !r.ended {
			return "" // with no recap, the steps of the turn so far are told one by one
		}
		r.deeds = []string{"did nothing"}
	}
	text := to.Who(player) + " " + list(r.deeds) + "."
	if others := list(r.others); others != "" {
		text += " Along the way, " + others + "."
	}
	return text
}

// flush puts a run of digs or sacrifices into words.
func (r *recap) flush() {
	if len(r.dugAt) > 0 {
		kept := count(r.kept, "card")
		if r.kept == 0 {
			kept = "nothing to keep"
		}
		r.deeds = append(r.deeds, "dug up "+kept+" at "+list(r.dugAt))
	}
	if r.offered > 0 {
		r.deeds = append(r.deeds, "sacrificed "+count(r.offered, "card")+" at the Altar")
	}
	r.dugAt, r.kept, r.offered = nil, 0, 0
}

// tell notes what a seat did or suffered.
func (r *recap) tell(seat games.Seat, what string) {
	if seat != r.player {
		r.others = append(r.others, r.to.Whom(seat)+" "+what)
		return
	}
	r.flush()
	r.deeds = append(r.deeds, what)
}

func (r *recap) note(event games.Event[state]) {
	switch e := event.(type) {
	case moved:
		r.noteMove(e)
	case turnEnded:
		r.ended = true
	case dug:
		if r.offered > 0 {
			r.flush() // a flush tells digs before sacrifices, and these sacrifices came first
		}
		if r.wentTo = ""; !slices.Contains(r.dugAt, e.At.the()) {
			r.dugAt = append(r.dugAt, e.At.the())
		}
	case drew:
		if e.Seat == r.player && len(r.dugAt) > 0 && e.From != Altar {
			r.kept++
		}
	case stashed:
		r.wentTo = ""
		r.tell(e.Seat, "stashed "+count(len(e.Cards), "thing"))
	case discarded:
		r.noteDiscard(e)
	case handed:
		if len(e.Cards) > 0 && (e.How == fromHand || e.How == fromStash) {
			r.tell(e.To, "stole from "+r.to.Whose(e.From)+" "+string(e.How))
		}
	case fightBegan:
		r.tell(e.Attacker, "attacked "+r.to.Whom(e.Defender))
	case panhandled:
		if !slices.Contains(r.deeds, "panhandled") {
			r.tell(e.Seat, "panhandled")
		}
	case titheDue:
		r.tell(e.Seat, "owed the Lord a tithe")
	case died:
		r.tell(e.Seat, "died")
	case gameEnded:
		if e.Winner != 0 {
			r.wentTo = ""
			r.tell(e.Winner, "won the game")
		}
	}
}

func (r *recap) noteMove(e moved) {
	switch e.How {
	case bySkitch, byCard:
		if e.Seat == r.player {
			r.wentTo = e.To
		}
	case byCops:
		r.wentTo = ""
		r.tell(e.Seat, "got hauled off by the cops")
	case byFleeing:
		r.wentTo = ""
		r.tell(e.Seat, "backed out of the fight")
	}
}

func (r *recap) noteDiscard(e discarded) {
	switch e.Why {
	case sacrificed:
		r.offered, r.wentTo = r.offered+1, ""
	case played:
		r.tell(e.Seat, "played "+r.s.titles(e.Cards))
	case trashed, wasted:
		// Booze and dope are told by the fight or the theft that follows.
		if word := r.s.cards[e.Cards[0]].Word; e.Why == wasted || word == "snax" || word == "smokes" {
			r.tell(e.Seat, "trashed "+word)
		}
	case dropped, tithed, confiscated, leftBehind:
	}
}
