package templates

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/projections"
)

// SeatMail is what any mail about a game is written from.
type SeatMail struct {
	Clock
	// Occasion is from [Occasion], or "".
	Occasion string
	Table    projections.Table
	News     projections.News
	Talk     []projections.Line
	// Befell is what happened to the reader in the News, and Blows the worst of it.
	Befell, Blows []string
	// Losses came of the reader's own moves.
	Losses []string
	Recaps []projections.Recap
	// Moments and Rivalries are there once the game has a result.
	Moments   []projections.Moment
	Rivalries []projections.Rivalry
	// URL opens the seat.
	URL string
	// Midway means that the player has already moved since this link was made.
	Midway bool
	// Replies means that the mail can be answered.
	Replies bool
}

const (
	privateLinks = "These links open your seat with no sign-in, so keep this mail to yourself."
	sinceTitle   = "Since you last played"
)

func (m SeatMail) fairness() string {
	return "Every shuffle and roll follows from a secret seed, which is shown when the game ends. Its SHA-256 is " + m.Table.SeedHash
}

// latest is the news or, if the player moved last, their own moves.
func (m SeatMail) latest() []projections.Told {
	if len(m.News.Since) == 0 {
		return m.News.Own
	}
	return m.News.Since
}

func (m SeatMail) deadline() string {
	if m.Table.Prompt.Deadline.IsZero() {
		return ""
	}
	return "Your deadline is " + m.by(m.Table.Prompt.Deadline) + "."
}

// subject ends with the start of the game's id, which tells two games with the same people apart.
func (m SeatMail) subject(about string) string {
	return fmt.Sprintf("%s (table %.4s)", about, strings.ToUpper(m.Table.ID))
}

// atTable comes straight to what the reader is asked. The story follows.
func (m SeatMail) atTable(heading string) Letter {
	l := m.telling(heading, sinceTitle, m.News.Since)
	l.sections, l.later = nil, append(l.sections, l.later...)
	// What a friend said comes before what the cards did.
	if i := slices.IndexFunc(l.later, section.isTalk); i > 0 {
		l.later[0], l.later[i] = l.later[i], l.later[0]
	}
	return l
}

// telling has its story before any choices.
func (m SeatMail) telling(heading, storyTitle string, story []projections.Told) Letter {
	t := m.Table
	l := Letter{
		Subject: m.subject(heading + ": " + gameName(t)), heading: heading, intro: []string{strings.TrimSpace(gameName(t) + ". " + m.Occasion)},
		open: link{label: "Open the table", url: m.URL}, notes: []string{privateLinks},
	}
	if len(story) > 0 && story[0].Step == 0 {
		storyTitle = "So far"
	}
	if stopped := planStopped(t); stopped != "" {
		l.warnings = append(l.warnings, stopped)
	}
	if len(story) > 0 {
		l.lead = m.lead()
		if !strings.HasSuffix(m.toMe(), strings.Join(m.Befell, " ")) {
			l.later = []section{{title: "Blow by blow", lines: m.Befell}}
		}
	}
	l.add(storyTitle, m.paragraphs(story)...)
	l.add(talkTitle, m.tableTalk()...)
	if t.View != nil {
		l.table = &t
	}
	switch {
	case t.Prompt != nil:
		m.ask(&l)
	case t.IsAbsent():
		l.open.label = "Take my seat back"
		if m.Replies {
			l.notes = slices.Insert(l.notes, 0, "Or answer this mail with “back”.")
		}
	}
	return l
}

func (m SeatMail) tableTalk() (lines []string) {
	for _, line := range m.Talk {
		lines = append(lines, m.quote(line))
	}
	for _, p := range m.Table.Players {
		if p.Silence != "" && p.Silence != projections.NoAddress && p.Seat != m.Table.Seat && !m.Table.Status.Over() {
			lines = append(lines, p.Name+" "+silences[p.Silence])
		}
	}
	return lines
}

func (m SeatMail) ask(l *Letter) {
	t, prompt := m.Table, m.Table.Prompt
	if l.asks = true; !prompt.EndsIdleAt.IsZero() && len(prompt.Choices) == 1 {
		l.intro[0] += " You have nothing left to do, so your turn ends by itself by " + m.at(prompt.EndsIdleAt) + "."
		return
	}
	if deadline := m.deadline(); deadline != "" {
		l.intro[0] = strings.TrimSpace(l.intro[0] + " " + deadline + " " + whyDeadline(t, t.Players[t.Seat-1]))
	}
	if prompt.OutOfTurn {
		l.intro[0] += " It is not your turn: if you do not answer, your standing orders will."
	}
	l.question = prompt.Question
	for _, p := range prompt.Purposes() {
		l.purposes = append(l.purposes, purposeLink{p, m.linkTo("purpose", p.Letter)})
	}
	for _, choice := range prompt.Choices {
		l.moves = append(l.moves, link{label: choice.Label, note: choice.Note, minor: choice.Minor, url: m.linkTo("move", string(choice.Move))})
	}
	if !m.Replies {
		return
	}
	ways := "a move’s number"
	if len(prompt.Purposes()) > 0 {
		ways = "a letter for a whole turn, a number for a single move"
	}
	if len(m.News.Own) == 0 {
		l.intro = append(l.intro, "To play, tap a choice below, or just reply with "+ways+", or your own words. Reply “help” to hear more.")
	} else {
		l.notes = slices.Insert(l.notes, 0, "You can reply to this mail, or ask it for “help”.")
	}
}

// linkTo shows a move or a purpose, ready to confirm.
func (m SeatMail) linkTo(name, value string) string {
	link := m.URL + "?" + url.Values{name: {value}}.Encode()
	if m.Midway {
		link += "&" + url.Values{"prompt": {m.Table.Prompt.ID}}.Encode()
	}
	return link
}
