package projections

import (
	"slices"
	"strconv"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// Origin is the club that a game counts for. A game with none, such as one
// that was imported, counts nowhere.
type Origin struct {
	Club string `json:"club"`
	// Season, Round and Table count from 1, and are 0 for a game outside any season.
	Season int `json:"season,omitempty"`
	Round  int `json:"round,omitempty"`
	Table  int `json:"table,omitempty"`
	// Members are the club's numbers for the players at the deal, in seat order, with 0 for a bot.
	Members []int `json:"members"`
}

// stay is one member's time in a seat of a club's game.
type stay struct {
	member, ticket int
	seat           games.Seat
	// counts is false while they have had no hand in a game that another member dealt them. That
	// member chose the hour and the clock, and must not be able to beat someone who is not there.
	counts bool
}

// MemberAt is the club's number for the holder of a seat, or 0.
func (g *Game) MemberAt(seat games.Seat) int {
	for _, s := range g.stays {
		if s.ticket == g.Seat(seat).Ticket {
			return s.member
		}
	}
	return 0
}

// NamelessMember is what a club and its tables call someone who has given no name.
func NamelessMember(number int) string { return "Member " + strconv.Itoa(number) }

// takePart notes that a seat's holder has moved or left, so that the game counts for them.
func (g *Game) takePart(seat games.Seat) {
	if i := slices.IndexFunc(g.stays, func(s stay) bool { return !s.counts && s.ticket == g.Seat(seat).Ticket }); i >= 0 {
		g.stays = slices.Clone(g.stays)
		g.stays[i].counts = true
	}
}

// seatMembers has a club's members sit down at once, since they have accepted the club.
func (g *Game) seatMembers(origin Origin) {
	g.Origin = origin
	for i, member := range origin.Members {
		if member != 0 {
			g.seats[i].Joined = true
			isCreator := i == 0
			g.stays = append(g.stays, stay{member: member, ticket: g.seats[i].Ticket, seat: games.Seat(i + 1), counts: isCreator || origin.Season != 0})
		}
	}
}

// Substituted gives another member a seat that has been left, in a season's game.
type Substituted struct {
	Seat    games.Seat `json:"seat"`
	Account int64      `json:"account"`
	Member  int        `json:"member"`
}

func (Substituted) kind() string { return "substituted" }

func (e Substituted) fold(g *Game, r events.Record) error {
	g.tickets++
	seat := &g.seats[e.Seat-1]
	*seat = Seat{Account: e.Account, Ticket: g.tickets, Joined: true, Prompt: seat.Prompt}
	g.stays = append(slices.Clip(g.stays), stay{member: e.Member, ticket: g.tickets, seat: e.Seat, counts: true})
	g.remark(r, Remark{Kind: RemarkTookSeat, Who: e.Account})
	return nil
}

// Outcome is how a club's game went for one member.
type Outcome string

// The outcomes.
const (
	// NoOutcome is for a game that goes on, that was called off through no fault of theirs, or in which they took no part.
	NoOutcome Outcome = ""
	Won       Outcome = "won"
	Drew      Outcome = "drew"
	Lost      Outcome = "lost"
	// Forfeited is a loss however the seat did: they left it, or a caretaker held it at the end.
	Forfeited Outcome = "forfeited"
)

// Placing is one member's part in a club's game.
type Placing struct {
	Member  int        `json:"member"`
	Seat    games.Seat `json:"seat"`
	Outcome Outcome    `json:"outcome"`
}

// placings has everyone who has sat here for the club, those who left included.
func (g *Game) placings() (all []Placing) {
	for _, s := range g.stays {
		all = append(all, Placing{s.member, s.seat, g.outcomeOf(s)})
	}
	return all
}

func (g *Game) outcomeOf(s stay) Outcome {
	seat := g.Seat(s.seat)
	switch {
	case !s.counts:
		return NoOutcome
	case seat.Ticket != s.ticket || seat.Left && !seat.Forgotten:
		return Forfeited
	case g.Status != Finished && g.Cause != Deserted:
		return NoOutcome
	case seat.Caretaker:
		return Forfeited
	case g.Status != Finished || slices.Contains(g.Play.Out, s.seat):
		return Lost
	}
	return map[result]Outcome{won: Won, drew: Drew, lost: Lost}[g.resultOf(s.seat)]
}

// ClubGame is a game as its club lists it.
type ClubGame struct {
	ID, Kind             string
	Season, Round, Table int
	Status               Status
	// EndedAt means nothing until the game is over.
	EndedAt  time.Time
	Placings []Placing
}

const clubGameColumns = `game, kind, season, round, number, status, ended_at, placings`

func (c *ClubGame) fields() []any {
	return []any{&c.ID, &c.Kind, &c.Season, &c.Round, &c.Table, &c.Status, events.Time(&c.EndedAt), events.JSON(&c.Placings)}
}

// ClubGames lists all of a club's games: those that are over in the order of their ends, and then the rest.
func ClubGames(r events.Reader, club string) ([]ClubGame, error) {
	return events.All(r, (*ClubGame).fields, `SELECT `+clubGameColumns+` FROM club_games WHERE club = ?
		ORDER BY ended_at NULLS LAST, season, round, number, game`, club)
}

// SeasonGames lists a season's games by round and table.
func SeasonGames(r events.Reader, club string, season int) ([]ClubGame, error) {
	return events.All(r, (*ClubGame).fields, `SELECT `+clubGameColumns+` FROM club_games WHERE club = ? AND season = ? ORDER BY round, number`, club, season)
}

func saveClubGame(tx *events.Tx, before, after *Game) error {
	o := after.Origin
	if o.Club == "" || before.Status == after.Status && slices.Equal(before.placings(), after.placings()) {
		return nil
	}
	return tx.Exec(`INSERT OR REPLACE INTO club_games (club, `+clubGameColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		o.Club, after.ID, after.kind, o.Season, o.Round, o.Table, after.Status, events.MillisOrNull(after.EndedAt), events.JSON(after.placings()))
}
