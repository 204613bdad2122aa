package templates

import (
	"fmt"
	"slices"

	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/projections"
)

const (
	privateClubLink = "This link shows the club with no sign-in, so keep this mail to yourself."
	// mailedStandings and digestStandings are the lines from the top that a mail has, beside the reader's own.
	mailedStandings, digestStandings = 25, 3
)

// ClubMail is what any mail about a club is written from.
type ClubMail struct {
	Club   clubs.Club
	Reader clubs.Member
	// URL is the reader's link to the club.
	URL     string
	Replies bool
}

// Occasion says why someone has a game that they were never invited to.
func Occasion(club clubs.Club, origin projections.Origin) string {
	if origin.Season == 0 {
		return "It counts for " + club.Name + "."
	}
	return fmt.Sprintf("It is round %d of season %d at %s.", origin.Round, origin.Season, club.Name)
}

// Invitation asks someone to join.
func (m ClubMail) Invitation() Letter {
	title := clubInvitationTitle(m.Club, m.Reader)
	l := Letter{
		Subject: title,
		heading: title,
		intro:   []string{clubPitch, clubConsent},
		open:    link{label: "See the invitation", url: m.URL},
		notes:   []string{"If you would rather not, you can decline on that page. The invitation lasts " + span(projections.InvitationLife) + "."},
	}
	if m.Replies {
		l.intro = append(l.intro, "You can also answer this mail with “join”, “join as” and your name, or “decline”.")
	}
	return l
}

// Answer says what came of a reply to the invitation, and which of the running seasons a new member plays in.
func (m ClubMail) Answer(said string, running []clubs.Season) Letter {
	l := m.Invitation()
	l.Subject = "Re: " + l.Subject
	if m.Reader.State != clubs.Joined {
		l.warnings = []string{said}
		return l
	}
	l.heading, l.intro = "Welcome to "+m.Club.Name, []string{said, "You get a mail when it is your turn in one of its games."}
	for _, season := range running {
		if season.HasRoundsLeft() && season.Plays(m.Reader.Number) {
			l.intro = append(l.intro, fmt.Sprintf("Season %d is under way, and you play from round %d of %d.", season.Number, season.Dealt+1, season.Rounds))
		}
	}
	l.open.label, l.notes = "See the club", []string{privateClubLink}
	return l
}

// Help answers someone who has yet to join, and asks what they can write.
func (m ClubMail) Help(said string, asMember []string) Letter {
	l := m.Invitation()
	l.Subject, l.intro = "Re: "+l.Subject, []string{said, clubPitch, clubConsent}
	l.add("Once you have joined, you can also write", asMember...)
	return l
}

// parting has no link, since its reader has no way into the club.
func (m ClubMail) parting(why string) Letter {
	title := "You are no longer in " + m.Club.Name
	return Letter{Subject: title, heading: title, intro: []string{why, "Your links to it no longer work. Any games that you are playing go on."}}
}

// Removed is for a member whom an organiser took out.
func (m ClubMail) Removed() Letter { return m.parting("An organiser has taken you out of the club.") }

// LeftByLink is in case it was the reader of a forwarded mail who left.
func (m ClubMail) LeftByLink() Letter {
	return m.parting("You left the club by the link in one of its mails. If that was not you, ask an organiser to invite you again: your results are kept.")
}

func (m ClubMail) organiser(why string) Letter {
	title := "You are now an organiser of " + m.Club.Name
	return Letter{
		Subject: title,
		heading: title,
		intro:   []string{why, "Once you have signed in with this address, you can invite and remove members, set the house rules, run seasons and make someone else an organiser."},
		open:    link{label: "See the club", url: m.URL},
		notes:   []string{privateClubLink},
	}
}

// Appointed is for a member whom an organiser has made one too.
func (m ClubMail) Appointed() Letter { return m.organiser("Another organiser has appointed you.") }

// Inherited is for the member who takes over.
func (m ClubMail) Inherited() Letter {
	return m.organiser("The last organiser has gone, so the club passes to you. Its games and seasons go on by themselves.")
}

// StandingsMail tells of the end of a round, or how the season stands if Round is 0.
type StandingsMail struct {
	ClubMail
	Season clubs.Season
	Round  int
}

func (m StandingsMail) heading() string {
	if m.Round > 0 {
		return fmt.Sprintf("Round %d of %d is over", m.Round, m.Season.Rounds)
	}
	return championLine(m.Club, m.Season)
}

func (m StandingsMail) name() string {
	return fmt.Sprintf("%s, season %d", m.Club.Name, m.Season.Number)
}

func (m StandingsMail) lines(most int) (lines []string) {
	table := m.Club.Standings(m.Season)
	ranked := slices.ContainsFunc(table, func(s clubs.Standing) bool { return s.Played > 0 })
	for i, s := range table {
		name := s.Name
		if s.Member == m.Reader.Number {
			name += " (you)"
		} else if i >= most {
			continue
		}
		record := fmt.Sprintf("won %d of %d", s.Won, s.Played)
		if s.Played == 0 {
			record = "with no result"
		}
		if lead := clubs.AheadOn(table, i); lead != "" {
			record += ", ahead on " + lead
		}
		line := name + ", " + record
		if ranked {
			line = ordinal(s.Rank) + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func (m StandingsMail) link() link {
	return link{label: "See the season", url: fmt.Sprint(m.URL, "/seasons/", m.Season.Number)}
}

// Letter is the mail of its own.
func (m StandingsMail) Letter() Letter {
	l := Letter{Subject: m.heading() + ": " + m.name(), heading: m.heading(), open: m.link(), notes: []string{privateClubLink}}
	if m.Round > 0 {
		l.intro = []string{m.name() + "."}
		l.add("The standings, with every result so far", m.lines(mailedStandings)...)
		return l
	}
	l.intro = []string{m.name() + ", is over. " + seasonProgress(m.Season) + "."}
	l.add("The final standings", m.lines(mailedStandings)...)
	return l
}

// WithStandings adds seasons' news to a digest.
func (l Letter) WithStandings(seasons []StandingsMail) Letter {
	for _, m := range seasons {
		l.later = append(l.later, m.section(digestStandings))
	}
	return l
}

// addStandings answers a reply that asked for them.
func (l *Letter) addStandings(seasons []StandingsMail) {
	for _, m := range seasons {
		l.sections = append(l.sections, m.section(mailedStandings))
	}
	if len(seasons) > 0 {
		l.notes = append(l.notes, privateClubLink)
	}
}

func (m StandingsMail) section(most int) section {
	return section{title: m.name(), lines: append([]string{m.heading() + "."}, m.lines(most)...), open: m.link()}
}

// ClubDigestLetter is the digest of someone whose games have no news.
func ClubDigestLetter(seasons []StandingsMail) Letter {
	return Letter{Subject: seasons[0].Letter().Subject, heading: "News from your clubs", notes: []string{privateClubLink}}.WithStandings(seasons)
}
