package templates

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/projections"
)

// ClubView is what every page of a club has.
type ClubView struct {
	Club   clubs.Club
	Reader clubs.Member
	// Door is the path of the club's page, by which the reader came.
	Door string
	// ByLink means that the reader has not signed in, and so can only look, join and leave.
	ByLink  bool
	Catalog games.Catalog
	// Tables are the games in play as a spectator sees them, and Paths where a game can be opened, both by id.
	Tables map[string]projections.Table
	Paths  map[string]string
}

func (v ClubView) organises() bool { return v.Reader.Organiser && !v.ByLink }

func (v ClubView) seasonPath(s clubs.Season) string { return fmt.Sprint(v.Door, "/seasons/", s.Number) }

// game is nil for one that this Turnpost no longer serves.
func (v ClubView) game(id string) games.Game {
	game, _ := v.Catalog.Find(id)
	return game
}

func (v ClubView) title(id string) string {
	if game := v.game(id); game != nil {
		return game.Info().Title
	}
	return id
}

// headline says where a game is.
func (v ClubView) headline(game projections.ClubGame) string {
	if table, running := v.Tables[game.ID]; running {
		return situation(table)
	}
	if !game.Status.Over() {
		return "In play"
	}
	return clubResult(v.Club, game)
}

// ClubPage is a club's own page.
type ClubPage struct {
	ClubView
	// Games are all of the club's, as [projections.ClubGames] lists them.
	Games []projections.ClubGame
	// InPlay and Results are those that are shown. Older is the address of further results, or "".
	InPlay, Results []projections.ClubGame
	Older           string
	Seasons         []clubs.Season
	House           []clubs.Terms
	// Subject is whose head-to-head record is shown.
	Subject clubs.Member
}

type ratedMember struct {
	clubs.Member
	clubs.Record
	clubs.Rating
}

// rated lists the members by rating, with those who have yet to play last.
func (p ClubPage) rated() (all []ratedMember) {
	records, ratings := clubs.Records(p.Games), clubs.Ratings(p.Games)
	for _, m := range p.Club.Joined() {
		all = append(all, ratedMember{m, records[m.Number], ratings[m.Number]})
	}
	slices.SortStableFunc(all, func(a, b ratedMember) int { return cmp.Or(min(b.Played, 1)-min(a.Played, 1), b.Points()-a.Points()) })
	return all
}

type rival struct {
	name string
	clubs.Rivalry
}

// rivals lists those whom the subject has met, most often first.
func (p ClubPage) rivals() (all []rival) {
	for member, rivalry := range clubs.HeadToHead(p.Games, p.Subject.Number) {
		all = append(all, rival{p.Club.Member(member).Name, rivalry})
	}
	slices.SortFunc(all, func(a, b rival) int { return cmp.Or(b.Played-a.Played, cmp.Compare(a.name, b.name)) })
	return all
}

// SeasonPage is one season's standings and tables.
type SeasonPage struct {
	ClubView
	Season clubs.Season
}

func (p SeasonPage) path() string { return p.seasonPath(p.Season) }

// members lists those of the club who pass a test.
func (p SeasonPage) members(keep func(number int) bool) []clubs.Member {
	return slices.DeleteFunc(p.Club.Joined(), func(m clubs.Member) bool { return !keep(m.Number) })
}

func (p SeasonPage) playing() []clubs.Member { return p.members(p.Season.Plays) }

func (p SeasonPage) sittingOut() []clubs.Member {
	return p.members(func(number int) bool { return !p.Season.Plays(number) })
}

func (p SeasonPage) substitutes() []clubs.Member {
	return p.members(func(number int) bool { return !p.Season.HasSeated(number) })
}

// ClubForm is a form that starts a game or a season, or sets house rules, as it was last typed.
type ClubForm struct {
	ClubView
	Info games.Info
	// House is the house rules for that game. TurnLimit is "" to keep theirs.
	House       clubs.Terms
	Options     games.Settings
	TurnLimit   string
	WeekendsOff bool
	// Deck is for the house rules alone.
	Deck DeckChoice

	// Chosen are members' numbers.
	Chosen                  []int
	Bots, TableSize, Rounds int
	OpenToAll               bool
	// Season is the number that a new one will have, and MaxRounds its longest.
	Season, MaxRounds int
}

// MembersPage is where an organiser runs the club.
type MembersPage struct {
	ClubView
	// Name and Addresses are as they were last typed.
	Name, Addresses string
	// Hints are the first letters of the addresses that the reader invited, by member.
	Hints map[int]string
}

// ClubsPage lists a person's clubs, and starts a new one.
type ClubsPage struct {
	Clubs           []clubs.Club
	Account         int64
	Guest, Nameless bool
	// OwnName, Name and Addresses are as they were typed into the form.
	OwnName, Name, Addresses string
}
