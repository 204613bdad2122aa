package replies

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
)

func (s *serving) tellStandings(string) error {
	own, err := clubs.JoinedBy(s.tx, s.person.ID)
	if err != nil {
		return err
	}
	for _, club := range own {
		if seasons, err := club.CurrentSeasons(s.tx); err != nil || len(seasons) > 0 {
			s.answer.Topics = append(s.answer.Topics, notify.StandingsTopic)
			return err
		}
	}
	return refusal.New(refusal.WrongMoment, "You are in no club that has had a season, so there are no standings.")
}

// leaveClub needs the name only from someone who is in several.
func (s *serving) leaveClub(name string) error {
	own, err := clubs.JoinedBy(s.tx, s.person.ID)
	if err != nil {
		return err
	}
	var ways []string
	for _, club := range own {
		ways = append(ways, "“leave the club: "+club.Name+"”")
	}
	meant := slices.DeleteFunc(own, func(c clubs.Club) bool { return name != "" && !strings.EqualFold(c.Name, name) })
	switch {
	case len(ways) == 0:
		return refusal.New(refusal.WrongMoment, "You are in no club, so nothing was changed.")
	case len(meant) != 1:
		return refusal.New(refusal.Invalid, "You have left no club. Write %s.", strings.Join(ways, " or "))
	}
	if err := s.Referee.VisitIn(s.tx, meant[0].ID, s.person.ID, (*referee.Visit).LeaveByReply); err != nil {
		return err
	}
	s.done("You have left %s. Games in play go on, and your results stay. To come back you need a new invitation.", meant[0].Name)
	return nil
}

func (s *serving) sitOut(typed string) error {
	return s.changePart("sit out", typed, (*referee.Visit).SitOut, "You sit out the rounds to come of %s. Games in play go on, and your results stand.")
}

func (s *serving) enter(typed string) error {
	return s.changePart("enter", typed, (*referee.Visit).Enter, "You play in the rounds to come of %s.")
}

// changePart changes the writer's part in a season. They need to name it only if several have rounds to come.
func (s *serving) changePart(verb, typed string, command func(v *referee.Visit, season, member int) error, done string) error {
	open, err := s.openSeasons()
	if err != nil {
		return err
	}
	var ways []string
	for _, season := range open {
		ways = append(ways, "“"+verb+" "+season.String()+"”")
	}
	meant := slices.DeleteFunc(open, func(season openSeason) bool { return !season.isCalled(typed) })
	switch {
	case len(ways) == 0:
		return refusal.New(refusal.WrongMoment, "No club of yours has a season with rounds to come, so nothing was changed.")
	case len(meant) != 1:
		return refusal.New(refusal.Invalid, "Nothing was changed. Write %s.", strings.Join(ways, " or "))
	}
	season := meant[0]
	err = s.Referee.VisitIn(s.tx, season.club.ID, s.person.ID, func(v *referee.Visit) error {
		return command(v, season.number, season.club.MemberOf(s.person.ID).Number)
	})
	if err == nil {
		s.done(done, season)
	}
	return err
}

// openSeason is one that has rounds to come.
type openSeason struct {
	club   clubs.Club
	number int
}

func (o openSeason) String() string { return fmt.Sprintf("season %d of %s", o.number, o.club.Name) }

func (o openSeason) isCalled(typed string) bool {
	return typed == "" || typed == strconv.Itoa(o.number) || strings.EqualFold("season "+typed, o.String())
}

func (s *serving) openSeasons() (open []openSeason, _ error) {
	own, err := clubs.JoinedBy(s.tx, s.person.ID)
	for _, club := range own {
		running, unread := club.RunningSeasons(s.tx)
		err = errors.Join(err, unread)
		for _, season := range running {
			if season.HasRoundsLeft() {
				open = append(open, openSeason{club, season.Number})
			}
		}
	}
	return open, err
}
