package replies

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// wish is what a kind of request needs, and does.
type wish struct {
	// allowed is false if the mail that is answered cannot do it without a "yes".
	allowed func(*serving, phrase.Request) bool
	// asking words it for that question. What was typed goes in place of "…".
	asking string
	do     func(s *serving, rest string) error
}

var wishes = map[phrase.Wish]wish{
	phrase.ListGames: {harmless, "list your games", (*serving).listGames},
	phrase.Rematch:   {startsOrAccepts, "start a rematch", (*serving).rematch},
	phrase.NewGame:   {startsGame, "start a new game …", (*serving).newGame},
	phrase.SetName:   {changesAccount, "change your name to …", (*serving).setName},
	phrase.SetZone:   {changesAccount, "change your time zone to …", (*serving).setZone},
	phrase.Digest:    {changesAccount, "get one digest a day …", (*serving).chooseDigest},
	phrase.EveryTurn: {changesAccount, "get a mail for every turn", (*serving).chooseEveryTurn},
	phrase.Away:      {changesAccount, "go away from all your games …", (*serving).goAway},
	phrase.Back:      {changesAccount, "come back to all your games", (*serving).comeBack},
	phrase.Standings: {harmless, "give the standings", (*serving).tellStandings},
	phrase.LeaveClub: {changesAccount, "leave the club …", (*serving).leaveClub},
	phrase.SitOut:    {changesAccount, "sit out the season …", (*serving).sitOut},
	phrase.Enter:     {changesAccount, "enter the season …", (*serving).enter},
}

// wishHelp follows the commands in the reply "help".
var wishHelp = []string{
	"“games” lists your games, and “rematch” plays the last one again.",
	"“new”, a game, “with” and people you have played starts one: “new trashed with Bo”. A new friend needs their address.",
	"“name Edna” and “zone London” set your name and your time.",
	"“digest” or “digest at 7pm” brings one mail a day, and “every turn” one for each turn.",
	"“away 5 days from all my games” stops all your clocks, until then or until “back in all my games”.",
	"In a club, “standings” says how its seasons stand, and “leave the club” takes you out of it.",
	"“sit out the season” and “enter the season” hold from its next round on.",
}

// WishHelp is what can be written in reply to mail about no one game.
func WishHelp() []string { return wishHelp }

func harmless(*serving, phrase.Request) bool           { return true }
func changesAccount(s *serving, _ phrase.Request) bool { return s.mayChange }
func startsGame(s *serving, _ phrase.Request) bool     { return s.mayStart }

// startsOrAccepts lets any mail of a game that is not over ask, since that only accepts it or is refused.
func startsOrAccepts(s *serving, _ phrase.Request) bool {
	return s.mayStart || s.game != nil && !s.game.Status.Over()
}

func (w wish) words(rest string) string {
	if rest != "" {
		rest = quoted([]string{rest})
	}
	return strings.TrimSpace(strings.Replace(w.asking, "…", rest, 1))
}

func (s *serving) listGames(string) error {
	s.answer.Topics = append(s.answer.Topics, notify.GamesTopic)
	return nil
}

func (s *serving) setName(name string) error {
	profile, err := accounts.ParseProfile(name, "")
	if err != nil {
		return err
	}
	return s.save(profile, s.person.Mailing, "Your name is now "+profile.Name+".")
}

func (s *serving) setZone(place string) error {
	zone, err := accounts.FindZone(place)
	if err != nil {
		return err
	}
	s.person.Zone = zone
	return s.save(s.person.Profile, s.person.Mailing, "Your time zone is now "+zone+", where it is "+s.tx.Now.In(s.person.Location()).Format("15:04")+".")
}

var clockTime = regexp.MustCompile(`(?i)^(\d{1,2})(?:[:.]00)? ?(am|pm|o['’]clock)?$`)

func parseHour(typed string) (int, error) {
	if strings.EqualFold(typed, "noon") {
		return 12, nil
	}
	match := clockTime.FindStringSubmatch(strings.ToLower(typed))
	if match == nil {
		return 0, refusal.New(refusal.Invalid, "A digest comes on the hour. Write “digest at 7pm” or “digest at 19:00”.")
	}
	hour, _ := strconv.Atoi(match[1])
	switch {
	case match[2] == "am" && hour == 12:
		return 0, nil
	case match[2] == "pm" && hour < 12:
		return hour + 12, nil
	}
	return hour, nil
}

func (s *serving) chooseDigest(hour string) (err error) {
	if hour != "" {
		if s.person.DigestHour, err = parseHour(hour); err != nil {
			return err
		}
	}
	at := s.person.NextDigest(s.tx.Now).Format("15:04 MST")
	return s.setOften(accounts.Digest, "You now get one digest a day, at "+at+". A turn that cannot wait for it is still mailed at once. To change back, write “every turn”.")
}

func (s *serving) chooseEveryTurn(string) error {
	return s.setOften(accounts.EveryTurn, "You now get a mail for every turn.")
}

func (s *serving) setOften(often accounts.Often, done string) error {
	s.person.Often = often
	return s.save(s.person.Profile, s.person.Mailing, done)
}

func (s *serving) save(p accounts.Profile, m accounts.Mailing, done string) error {
	err := s.Referee.SaveSettingsIn(s.tx, s.person.ID, p, m)
	if err == nil {
		s.done("%s", done)
	}
	return err
}

func (s *serving) goAway(when string) error {
	dates, err := parseAway(when, s.tx.Now.In(s.person.Location()))
	if err != nil {
		return err
	}
	outcomes, err := s.Referee.GoAwayEverywhere(s.tx, s.person.ID, dates)
	if err != nil {
		return err
	}
	changed, err := s.report(outcomes)
	if changed != "" {
		changed += ", and in "
	}
	s.done("You are away from %s to %s, and on those days your clock stands still in %sany game that is dealt before you are back.",
		dates.First.Format("Mon 2 Jan"), dates.Last.Format("Mon 2 Jan"), changed)
	return err
}

func (s *serving) comeBack(string) error {
	outcomes, err := s.Referee.ReturnEverywhere(s.tx, s.person.ID)
	if err != nil {
		return err
	}
	changed, err := s.report(outcomes)
	if changed != "" {
		s.done("Welcome back. Your clock runs again in %s.", changed)
	} else if len(outcomes) == 0 {
		s.done("Welcome back. You have no game under way, and no days away.")
	}
	return err
}

// report tells of each game that refused, and names the others.
func (s *serving) report(outcomes []referee.Outcome) (changed string, _ error) {
	var titles []string
	for _, outcome := range outcomes {
		title, err := s.title(outcome.Game)
		if err != nil {
			return "", err
		}
		if outcome.Refused == "" {
			titles = append(titles, title)
		} else {
			s.answer.Refused = append(s.answer.Refused, "Nothing changed in "+title+". "+outcome.Refused)
		}
	}
	return strings.Join(titles, "; "), nil
}

// title is "Trashed with Bo, Cy".
func (s *serving) title(g *projections.Game) (string, error) {
	names, err := accounts.Names(s.tx, g.Accounts())
	own, _ := g.SeatOf(s.person.ID)
	var others []string
	for i, name := range g.Names(names) {
		if i+1 != int(own) && name != "" {
			others = append(others, name)
		}
	}
	if len(others) == 0 {
		return g.Rules.Info().Title, err
	}
	return g.Rules.Info().Title + " with " + strings.Join(others, ", "), err
}
