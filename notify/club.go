package notify

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// clubNews is what a notice about a club holds, as JSON.
type clubNews struct {
	Club string `json:"club"`
	// InvitedAt, in Unix milliseconds, tells an invitation from a later one.
	InvitedAt int64 `json:"invited_at,omitempty"`
	// Round is 0 for a season's end.
	Season int `json:"season,omitempty"`
	Round  int `json:"round,omitempty"`
	// Why is the reason for a parting, or for becoming an organiser.
	Why string `json:"why,omitempty"`
	// Said is what a reply came to, and Answers that reply's Message-ID.
	Said    string `json:"said,omitempty"`
	Answers string `json:"answers,omitempty"`
	Help    bool   `json:"help,omitempty"`
}

func (news clubNews) queue(tx *events.Tx, kind events.NoticeKind, account int64) error {
	about, _ := json.Marshal(news) // strings and numbers always encode
	return Queue(tx, events.Notice{Kind: kind, Account: account, About: string(about)})
}

func clubNewsOf(n events.Notice) (news clubNews) {
	_ = json.Unmarshal([]byte(n.About), &news) // any other notice is about no club
	return news
}

func isInvitation(n events.Notice) bool { return n.Kind == Invitation || n.Kind == clubInvitation }

// QueueClubInvitation is under the same limits as an invitation to a game.
func QueueClubInvitation(tx *events.Tx, club string, to clubs.Member) error {
	return clubNews{Club: club, InvitedAt: to.InvitedAt.UnixMilli()}.queue(tx, clubInvitation, to.Account)
}

// LeftByLink is, beside [Removed], why someone is no longer in a club.
const LeftByLink = "left-by-link"

// QueueClubParting tells someone that they are no longer in a club.
func QueueClubParting(tx *events.Tx, club string, to clubs.Member, why string) error {
	return clubNews{Club: club, Why: why}.queue(tx, clubParting, to.Account)
}

// Why someone has become an organiser.
const (
	Appointed = "appointed"
	Inherited = "inherited"
)

// QueueClubOrganiser tells a member that they now organise the club.
func QueueClubOrganiser(tx *events.Tx, club string, to clubs.Member, why string) error {
	return clubNews{Club: club, Why: why}.queue(tx, clubOrganiser, to.Account)
}

// ClubAnswer is what came of a reply to a club's invitation.
type ClubAnswer struct {
	Said, MessageID string
	// Help adds what a member can write.
	Help bool
}

// QueueClubAnswer puts one in the outbox.
func QueueClubAnswer(tx *events.Tx, club string, account int64, a ClubAnswer) error {
	return clubNews{Club: club, Said: a.Said, Answers: a.MessageID, Help: a.Help}.queue(tx, clubAnswer, account)
}

// QueueStandings tells every member that a round is over.
func QueueStandings(tx *events.Tx, club clubs.Club, season, round int) (err error) {
	for _, m := range club.Joined() {
		err = errors.Join(err, clubNews{Club: club.ID, Season: season, Round: round}.queue(tx, standings, m.Account))
	}
	return err
}

// QueueChampion tells every member that a season is over.
func QueueChampion(tx *events.Tx, club clubs.Club, season int) error {
	return QueueStandings(tx, club, season, 0)
}

// ClubInvitedTo returns the club whose invitation one of our mails carried or followed up, or "".
func ClubInvitedTo(r events.Reader, account int64, serial string) (string, error) {
	if serial == "" {
		return "", nil
	}
	n, _, err := events.FindMail(r, account, serial, "")
	if n.Kind != clubInvitation && n.Kind != clubAnswer {
		return "", err
	}
	return clubNewsOf(n).Club, err
}

// clubMail gathers what any mail about a club is written from.
func (d *draft) clubMail(news clubNews) (templates.ClubMail, error) {
	club, err := clubs.Load(d.Store, news.Club)
	if errors.Is(err, clubs.ErrNotYours) {
		err = errObsolete
	}
	return d.mailAbout(club), err
}

func (d *draft) mailAbout(club clubs.Club) templates.ClubMail {
	mail := templates.ClubMail{Club: club, Reader: club.MemberOf(d.person.ID), Replies: d.ReplyAddress.IsSet()}
	if mail.Reader.MayVisit(d.date) {
		mail.URL = d.BaseURL + club.Link(d.Key, d.person)
	}
	return mail
}

// occasion is "" for a game of no club, or of one that is no more.
func (d *draft) occasion(origin projections.Origin) (string, error) {
	if origin.Club == "" {
		return "", nil
	}
	club, err := clubs.Load(d.Store, origin.Club)
	if errors.Is(err, clubs.ErrNotYours) {
		return "", nil
	}
	return templates.Occasion(club, origin), err
}

func (d *draft) clubInvitationLetter() (templates.Letter, error) {
	news := clubNewsOf(d.row)
	mail, err := d.clubMail(news)
	if err == nil && (!mail.Reader.IsInvited(d.date) || mail.Reader.InvitedAt.UnixMilli() != news.InvitedAt) {
		err = errObsolete
	}
	return mail.Invitation(), err
}

func (d *draft) clubAnswerLetter() (templates.Letter, error) {
	news := clubNewsOf(d.row)
	d.answers, d.isAnswer = news.Answers, true
	mail, err := d.clubMail(news)
	if errors.Is(err, errObsolete) || err == nil && mail.URL == "" {
		return templates.Answer{Subject: "Your invitation to a club", Done: []string{news.Said}}.Alone(), nil
	}
	if news.Help || err != nil {
		return mail.Help(news.Said, d.WishHelp), err
	}
	running, err := mail.Club.RunningSeasons(d.Store)
	return mail.Answer(news.Said, running), err
}

func (d *draft) clubPartingLetter() (templates.Letter, error) {
	news := clubNewsOf(d.row)
	mail, err := d.clubMail(news)
	if err == nil && mail.Reader.State != clubs.Gone {
		err = errObsolete
	}
	if news.Why == LeftByLink {
		return mail.LeftByLink(), err
	}
	return mail.Removed(), err
}

func (d *draft) clubOrganiserLetter() (templates.Letter, error) {
	news := clubNewsOf(d.row)
	mail, err := d.clubMail(news)
	if err == nil && !mail.Reader.Organiser {
		err = errObsolete
	}
	if news.Why == Inherited {
		return mail.Inherited(), err
	}
	return mail.Appointed(), err
}

func (d *draft) standingsMail(news clubNews) (none templates.StandingsMail, _ error) {
	mail, err := d.clubMail(news)
	if err != nil {
		return none, err
	} else if mail.Reader.State != clubs.Joined {
		return none, errObsolete
	}
	season, err := mail.Club.Season(d.Store, news.Season)
	return templates.StandingsMail{ClubMail: mail, Season: season, Round: news.Round}, err
}

func (d *draft) standingsLetter() (templates.Letter, error) {
	mail, err := d.standingsMail(clubNewsOf(d.row))
	return mail.Letter(), err
}

// currentStandings are those that a reply can ask for.
func (d *draft) currentStandings() (all []templates.StandingsMail, _ error) {
	own, err := clubs.JoinedBy(d.Store, d.person.ID)
	for _, club := range own {
		seasons, unread := club.CurrentSeasons(d.Store)
		err = errors.Join(err, unread)
		for _, season := range seasons {
			all = append(all, templates.StandingsMail{ClubMail: d.mailAbout(club), Season: season})
		}
	}
	return all, err
}

// heldStandings are those that a digest tells: the latest of each season.
func (d *draft) heldStandings() (all []templates.StandingsMail, _ error) {
	for _, held := range slices.Backward(d.told) {
		news := clubNewsOf(held)
		told := func(m templates.StandingsMail) bool { return m.Club.ID == news.Club && m.Season.Number == news.Season }
		if held.Kind != standings || slices.ContainsFunc(all, told) {
			continue
		}
		if mail, err := d.standingsMail(news); err == nil {
			all = append(all, mail)
		} else if !errors.Is(err, errObsolete) {
			return nil, err
		}
	}
	return all, nil
}
