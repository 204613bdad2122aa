package projections

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Seat is one place at the table.
type Seat struct {
	// Account is 0 for an open seat, and for one that was always a bot's.
	Account int64
	// Ticket names one person's stay in the game. Links are made from it, so
	// they outlive a change of seat number and end with the stay.
	Ticket int
	// Open means that the seat waits for someone to be found.
	Open   bool
	Joined bool
	// Level is "" unless one was chosen for a bot. Any other bot is normal.
	Level games.Level
	// botNumber is as in [BotSeated].
	botNumber int
	// Returning marks an invitation to someone whom the table already knows.
	Returning bool
	// ByHand marks an invitation whose link the organiser is shown, to pass on.
	ByHand bool
	// Resent means that the invitation has been sent twice.
	Resent bool
	// Left means that the player has given the seat to the bot for good.
	Left bool
	// Forgotten means that they left only after the end, by erasing their account.
	Forgotten bool
	invitedAt time.Time

	// Caretaker means that the bot plays until the player is back.
	Caretaker bool
	// absentSince is when they left, or when the caretaker came.
	absentSince time.Time
	// Missed counts turns in a row that ran out. AccountedTurn is the game's
	// last turn in which the player moved or was counted as missing.
	Missed, AccountedTurn int
	Away                  Away

	// Turn counts the times that this seat has been called on afresh. Only a
	// link of the current Turn works.
	Turn int
	// Prompt is the id of the seat's open decision, or "".
	Prompt string
	// FirstPrompt is the one with which this Turn began.
	FirstPrompt string
	Clock       Clock
	Orders      games.Settings
	Plan        Plan
	// LastPlan is how the latest plan went, until the player moves on.
	LastPlan  *PlanRan
	planRanAt time.Time
	// Pursued is the latest whole turn that the player chose.
	Pursued Pursued
}

// IsPerson reports whether someone sits here, or is invited to.
func (s Seat) IsPerson() bool { return s.Account != 0 && !s.Left }

// IsBot reports whether the seat is the bot's own.
func (s Seat) IsBot() bool { return !s.IsPerson() && !s.Open }

// botLevel is "" for a seat that is not a bot's.
func (s Seat) botLevel() games.Level {
	if !s.IsBot() {
		return ""
	}
	return cmp.Or(s.Level, games.Normal)
}

// IsPresent reports whether a person has accepted the seat, and is playing it.
func (s Seat) IsPresent() bool { return s.IsPerson() && s.Joined && !s.Caretaker }

// knownAccount is 0 for someone whose name the table has not been told.
func (s Seat) knownAccount() int64 {
	if s.Joined || s.Returning {
		return s.Account
	}
	return 0
}

// PromptNumber is the open prompt as a reply token names it, or 0.
func (s Seat) PromptNumber() int {
	number, _, _ := strings.Cut(s.Prompt, "-")
	n, _ := strconv.Atoi(number)
	return n
}

// Holder is the ticket of the person who has the seat, or 0.
func (s Seat) Holder() int {
	if !s.IsPerson() {
		return 0
	}
	return s.Ticket
}

// Seats yields the seats in order.
func (g *Game) Seats(yield func(games.Seat, Seat) bool) {
	for i, s := range g.seats {
		if !yield(games.Seat(i+1), s) {
			return
		}
	}
}

// Seat returns a seat, or the zero Seat if the table has none of that number.
func (g *Game) Seat(seat games.Seat) Seat {
	if seat < 1 || int(seat) > len(g.seats) {
		return Seat{}
	}
	return g.seats[seat-1]
}

// FindSeat returns the first seat that passes a test.
func (g *Game) FindSeat(keep func(Seat) bool) (games.Seat, bool) {
	i := slices.IndexFunc(g.seats, keep)
	return games.Seat(i + 1), i >= 0
}

// SeatOf finds where an account sits, or is invited to.
func (g *Game) SeatOf(account int64) (games.Seat, bool) {
	return g.FindSeat(func(s Seat) bool { return s.IsPerson() && s.Account == account })
}

// StillPlaying reports whether a seat's person is present, and not out of the game.
func (g *Game) StillPlaying(seat games.Seat) bool {
	return g.Seat(seat).IsPresent() && !slices.Contains(g.Play.Out, seat)
}

// viewpoint is whose knowledge a seat gets. An invitation to a running game shows
// no secret until it is accepted, which everyone sees.
func (g *Game) viewpoint(seat games.Seat) games.Seat {
	if seat > 0 && !g.Seat(seat).Joined {
		return games.Spectator
	}
	return seat
}

// Left gives a seat to the bot for good.
type Left struct {
	Seat games.Seat `json:"seat"`
}

func (Left) kind() string { return "left" }

func (e Left) fold(g *Game, r events.Record) error {
	seat := &g.seats[e.Seat-1]
	g.depart(*seat, seat.exit(ExitNotTaken, ExitLeft))
	g.forfeit(e.Seat)
	if seat.knownAccount() == 0 {
		g.remark(r, Remark{Kind: RemarkNotTaken})
	} else {
		g.remark(r, Remark{Kind: RemarkLeft, Who: seat.Account})
	}
	g.takePart(e.Seat)
	seat.Left, seat.Caretaker, seat.absentSince = true, false, r.At
	seat.Clock, seat.Orders, seat.Plan = Clock{}, nil, Plan{}
	return nil
}

// Offerable reports whether a seat in a running game may go to a new person.
func (g *Game) Offerable(seat games.Seat, now time.Time) bool {
	s := g.Seat(seat)
	if g.Status.Over() || slices.Contains(g.Play.Out, seat) {
		return false
	}
	offerUnanswered := !s.Joined && !s.Returning
	return s.Left || s.Caretaker && (offerUnanswered || now.Sub(s.absentSince) >= week)
}

// Offered invites a new person to a seat in a running game. The links of
// whoever had it stop working, and a caretaker plays until the answer.
type Offered struct {
	Seat    games.Seat `json:"seat"`
	Account int64      `json:"account"`
	By      games.Seat `json:"by"`
	// ByHand means that the organiser passes the link on, and no mail is sent.
	ByHand bool `json:"by_hand,omitempty"`
}

func (Offered) kind() string { return "offered" }

func (e Offered) fold(g *Game, r events.Record) error {
	g.tickets++
	seat := &g.seats[e.Seat-1]
	g.depart(*seat, seat.exit(ExitWithdrawn, ExitOfferedOn))
	g.forfeit(e.Seat)
	g.remark(r, Remark{Kind: RemarkOffered, Who: g.Seat(e.By).Account, Whom: seat.knownAccount()})
	*seat = Seat{
		Account: e.Account, Ticket: g.tickets, ByHand: e.ByHand, invitedAt: r.At,
		Caretaker: true, absentSince: seat.absentSince, Prompt: seat.Prompt,
	}
	return nil
}

// Relinked moves a guest's seat to a fresh account, which waits for them to
// open its link. Their lost browser and old links no longer reach the seat.
type Relinked struct {
	Seat    games.Seat `json:"seat"`
	Account int64      `json:"account"`
	By      games.Seat `json:"by"`
}

func (Relinked) kind() string { return "relinked" }

func (e Relinked) fold(g *Game, r events.Record) error {
	g.tickets++
	seat := &g.seats[e.Seat-1]
	g.depart(*seat, ExitRelinked)
	g.relinks = append(slices.Clip(g.relinks), Relink{g.ID, seat.Account, e.Account})
	seat.Account, seat.Ticket, seat.Turn = e.Account, g.tickets, 0
	seat.Joined, seat.Returning, seat.ByHand, seat.invitedAt = false, true, true, r.At
	g.remark(r, Remark{Kind: RemarkRelinked, Who: g.Seat(e.By).Account, Whom: e.Account})
	return nil
}

// Merged moves a guest's seat to the account that they turned out to have.
type Merged struct {
	Seat    games.Seat `json:"seat"`
	Account int64      `json:"account"`
}

func (Merged) kind() string { return "merged" }

func (e Merged) fold(g *Game, _ events.Record) error {
	g.seats[e.Seat-1].Account = e.Account
	return nil
}

// Forgotten takes an erased account out of a game that is over.
type Forgotten struct {
	Seat games.Seat `json:"seat"`
}

func (Forgotten) kind() string { return "forgotten" }

func (e Forgotten) fold(g *Game, _ events.Record) error {
	seat := &g.seats[e.Seat-1]
	seat.Left, seat.Forgotten = true, true
	return nil
}

// EndsWithout reports whether the game is called off if this seat's person
// leaves: nobody else would be left to play it, or to fill its waiting room.
func (g *Game) EndsWithout(leaver games.Seat) bool {
	for seat, s := range g.Seats {
		if seat != leaver && s.IsPerson() && (s.Joined || g.Status != Waiting) {
			return false
		}
	}
	return true
}
