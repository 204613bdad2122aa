package projections

import (
	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Invited gives an open seat to someone who has yet to accept.
type Invited struct {
	Seat    games.Seat `json:"seat"`
	Account int64      `json:"account"`
}

func (Invited) kind() string { return "invited" }

func (e Invited) fold(g *Game, r events.Record) error {
	g.tickets++
	g.seats[e.Seat-1], g.organisedAt = Seat{Account: e.Account, Ticket: g.tickets, invitedAt: r.At}, r.At
	return nil
}

// Resent is the one further invitation that a seat may be sent.
type Resent struct {
	Seat games.Seat `json:"seat"`
}

func (Resent) kind() string { return "resent" }

func (e Resent) fold(g *Game, r events.Record) error {
	seat := &g.seats[e.Seat-1]
	seat.Resent, seat.invitedAt, g.organisedAt = true, r.At, r.At
	return nil
}

// Joined is an accepted invitation.
type Joined struct {
	Seat games.Seat `json:"seat"`
}

func (Joined) kind() string { return "joined" }

func (e Joined) fold(g *Game, r events.Record) error {
	seat := &g.seats[e.Seat-1]
	seat.Joined = true
	if g.Status == Waiting {
		g.organisedAt = r.At
		return nil
	}
	// The organiser may have seen the invitation's link, and a new Turn ends it.
	seat.Turn++
	seat.Caretaker, seat.Missed = false, 0
	g.remark(r, Remark{Kind: RemarkTookSeat, Who: seat.Account})
	return nil
}

// JoinLinkChanged ends the table's join link, and starts the next.
type JoinLinkChanged struct{}

func (JoinLinkChanged) kind() string { return "join_link_changed" }

func (JoinLinkChanged) fold(g *Game, _ events.Record) error {
	g.JoinLinkChanges++
	return nil
}

// LinksToPassOn lists the seats whose invitation an organiser has yet to pass on by hand. Anyone else gets none.
func (g *Game) LinksToPassOn(by games.Seat) (seats []games.Seat) {
	if !g.MayOrganise(by) || g.Status.Over() {
		return nil
	}
	for seat, s := range g.Seats {
		if s.ByHand && !s.Joined && !s.Left {
			seats = append(seats, seat)
		}
	}
	return seats
}
