package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/seating"
	"github.com/turnpost/turnpost/projections"
)

// membershipJSON is all that someone who is only invited is told.
type membershipJSON struct {
	ID        string      `json:"id"`
	Name      string      `json:"name"`
	Member    int         `json:"member"`
	State     clubs.State `json:"state"`
	Organiser bool        `json:"organiser"`
}

func newMembershipJSON(club clubs.Club, account int64) membershipJSON {
	own := club.MemberOf(account)
	return membershipJSON{club.ID, club.Name, own.Number, own.State, own.Organiser}
}

type clubJSON struct {
	membershipJSON
	Members []memberJSON   `json:"members"`
	Invited []int          `json:"invited"`
	Seasons []progressJSON `json:"seasons"`
	InPlay  []clubGameJSON `json:"in_play"`
	Results []clubGameJSON `json:"results"`
	Older   string         `json:"older"`
}

type recordJSON struct {
	Played   int `json:"played"`
	Won      int `json:"won"`
	Drawn    int `json:"drawn"`
	Lost     int `json:"lost"`
	Forfeits int `json:"forfeits"`
}

type memberJSON struct {
	Member      int    `json:"member"`
	Name        string `json:"name"`
	Organiser   bool   `json:"organiser"`
	Rating      int    `json:"rating"`
	Provisional bool   `json:"provisional"`
	recordJSON
	HeadToHead []rivalryJSON `json:"head_to_head"`
}

type rivalryJSON struct {
	Member int `json:"member"`
	Played int `json:"played"`
	Won    int `json:"won"`
	Lost   int `json:"lost"`
}

type clubGameJSON struct {
	ID      string             `json:"id"`
	Game    string             `json:"game"`
	Status  projections.Status `json:"status"`
	Season  int                `json:"season,omitempty"`
	Round   int                `json:"round,omitempty"`
	EndedAt time.Time          `json:"ended_at,omitzero"`
	Players []placingJSON      `json:"players"`
}

type placingJSON struct {
	projections.Placing
	Name string `json:"name"`
}

// each is never nil, so that an empty list is [] in JSON.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func newClubGamesJSON(club clubs.Club, all []projections.ClubGame) []clubGameJSON {
	return each(all, func(g projections.ClubGame) clubGameJSON {
		players := each(g.Placings, func(p projections.Placing) placingJSON { return placingJSON{p, club.Member(p.Member).Name} })
		return clubGameJSON{g.ID, g.Kind, g.Status, g.Season, g.Round, g.EndedAt, players}
	})
}

func (s *site) apiClubs(c echo.Context, account accounts.Account) error {
	own, err := clubs.Of(s.store, account.ID, s.store.Now())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Clubs []membershipJSON `json:"clubs"`
	}{each(own, func(club clubs.Club) membershipJSON { return newMembershipJSON(club, account.ID) })})
}

func (s *site) answerClub(c echo.Context, status int, d clubDoor) error {
	membership := newMembershipJSON(d.club, d.holder.ID)
	if membership.State != clubs.Joined {
		return c.JSON(status, membership)
	}
	page, err := s.clubPage(c, d)
	if err != nil {
		return err
	}
	records, ratings := clubs.Records(page.Games), clubs.Ratings(page.Games)
	members := each(d.club.Joined(), func(m clubs.Member) memberJSON {
		rivalries, rating := clubs.HeadToHead(page.Games, m.Number), ratings[m.Number]
		headToHead := each(slices.Sorted(maps.Keys(rivalries)), func(opponent int) rivalryJSON {
			r := rivalries[opponent]
			return rivalryJSON{opponent, r.Played, r.Won, r.Lost}
		})
		return memberJSON{m.Number, m.Name, m.Organiser, rating.Points(), rating.Provisional(), recordJSON(records[m.Number]), headToHead}
	})
	return c.JSON(status, clubJSON{
		membershipJSON: membership, Members: members, Invited: numbersOf(d.club.Invited(s.store.Now())),
		Seasons: each(page.Seasons, func(season clubs.Season) progressJSON { return newProgressJSON(d.club, season) }),
		InPlay:  newClubGamesJSON(d.club, page.InPlay), Results: newClubGamesJSON(d.club, page.Results), Older: page.Older,
	})
}

type termsJSON struct {
	Game        string         `json:"game"`
	Options     games.Settings `json:"options"`
	TurnLimit   string         `json:"turn_limit"`
	WeekendsOff bool           `json:"weekends_off"`
	Deck        string         `json:"deck,omitempty"`
}

// newTermsJSON gives the turn limit as it can be sent back.
func newTermsJSON(t clubs.Terms) termsJSON {
	terms := termsJSON{t.Game, games.Settings{}, fmt.Sprint(int64(t.TurnLimit/time.Second), "s"), t.WeekendsOff, t.Deck}
	maps.Copy(terms.Options, t.Options)
	if t.TurnLimit == 0 {
		terms.TurnLimit = "none"
	} else if t.TurnLimit%time.Hour == 0 {
		terms.TurnLimit = fmt.Sprint(int64(t.TurnLimit/time.Hour), "h")
	}
	return terms
}

func (s *site) apiHouseRules(c echo.Context, d clubDoor) error { return s.answerHouseRules(c, d, nil) }

func (s *site) answerHouseRules(c echo.Context, d clubDoor, warnings []string) error {
	house, err := s.houseRules(d)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		House    []termsJSON `json:"house"`
		Warnings []string    `json:"warnings,omitempty"`
	}{each(house, newTermsJSON), warnings})
}

type progressJSON struct {
	Number int                `json:"number"`
	Game   string             `json:"game"`
	Status projections.Status `json:"status"`
	Round  int                `json:"round"`
	Rounds int                `json:"rounds"`
	// Champions are members' numbers.
	Champions []int `json:"champions"`
}

func newProgressJSON(club clubs.Club, season clubs.Season) progressJSON {
	progress := progressJSON{season.Number, season.Terms.Game, projections.Playing, season.Dealt, season.Rounds, []int{}}
	if season.Over() {
		progress.Status, progress.Champions = projections.Finished, append(progress.Champions, clubs.Leaders(club.Standings(season))...)
	}
	return progress
}

type seasonJSON struct {
	progressJSON
	TableSize int             `json:"table_size"`
	Terms     termsJSON       `json:"terms"`
	OpenToAll bool            `json:"open_to_all"`
	CutShort  bool            `json:"cut_short"`
	Standings []standingJSON  `json:"standings"`
	TieBreaks []string        `json:"tie_breaks"`
	Games     []clubGameJSON  `json:"games"`
	Planned   []seating.Round `json:"planned"`
	Warnings  []string        `json:"warnings,omitempty"`
}

type standingJSON struct {
	Rank   int    `json:"rank"`
	Member int    `json:"member"`
	Name   string `json:"name"`
	recordJSON
	HeadToHead    int  `json:"head_to_head"`
	OpponentsWins int  `json:"opponents_wins"`
	Withdrawn     bool `json:"withdrawn"`
}

func (s *site) answerSeason(c echo.Context, status int, d clubDoor, number int, warnings ...string) error {
	season, err := d.club.Season(s.store, number)
	if err != nil {
		return err
	}
	standings := each(d.club.Standings(season), func(line clubs.Standing) standingJSON {
		return standingJSON{line.Rank, line.Member, line.Name, recordJSON(line.Record), line.HeadToHead, line.OpponentsWins, line.Withdrawn}
	})
	return c.JSON(status, seasonJSON{
		progressJSON: newProgressJSON(d.club, season), TableSize: season.Size.Wanted, Terms: newTermsJSON(season.Terms),
		OpenToAll: season.OpenToAll, CutShort: season.CutShort, Standings: standings, TieBreaks: clubs.TieBreaks,
		Games: newClubGamesJSON(d.club, season.Games), Planned: season.Seating[season.Dealt:], Warnings: warnings,
	})
}
