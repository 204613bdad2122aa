package templates

import (
	"bytes"
	"context"
	"fmt"
	"mime/quotedprintable"
	"regexp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// Every mail opens with StartMark and closes with EndMark, so that it can be
// told from new text however a reply quotes it.
const (
	StartMark = "[Turnpost]"
	EndMark   = "Sent by Turnpost."
)

const (
	// maxHTML is as sent. Gmail clips a mail near 100 KB.
	maxHTML = 78_000
	// shortTalk is how much of each line of chat is kept in a mail that is too long.
	shortTalk = 80
	talkTitle = "At the table"
	// singlesTitle heads the moves, where whole turns have come first.
	singlesTitle     = "Or play one move at a time"
	unsubscribeLabel = "Less mail, or none"
)

// Letter is one mail, to be written out as text and as HTML.
type Letter struct {
	Subject string
	// Unsubscribe is a link, or "".
	Unsubscribe string
	Sent        Clock

	heading string
	// warnings come first, and stand out. lead is the news that matters most to the reader.
	warnings, intro, lead []string
	code                  string
	// sections come before the choices, and later after them.
	sections, later []section
	table           *projections.Table
	// asks means that a reply can play.
	asks     bool
	question string
	purposes []purposeLink
	moves    []link
	open     link
	notes    []string
}

type purposeLink struct {
	games.Purpose
	url string
}

// risk is "Risk: up to 17% that…".
func (p purposeLink) risk() string { return "Risk: " + strings.ToLower(p.Risk[:1]) + p.Risk[1:] }

// section is a titled run of paragraphs.
type section struct {
	title string
	lines []string
	open  link
}

func (s section) isTalk() bool { return s.title == talkTitle }

type link struct {
	label, note, url string
	minor            bool
}

func (l link) text() string {
	if l.note == "" {
		return l.label
	}
	return l.label + " (" + l.note + ")"
}

// Asks reports whether a reply to the letter can play.
func (l Letter) Asks() bool { return l.asks }

// ShowsTalk reports whether the letter has the table's chat.
func (l Letter) ShowsTalk() bool {
	return slices.ContainsFunc(slices.Concat(l.sections, l.later), section.isTalk)
}

func (l *Letter) add(title string, lines ...string) {
	if len(lines) > 0 {
		l.sections = append(l.sections, section{title: title, lines: lines})
	}
}

// lastLine differs in every mail, or Gmail would fold the moves away as repeated text.
func (l Letter) lastLine() string {
	return l.Sent.Now.In(l.Sent.Zone).Format("2 Jan, 15:04:05. ") + EndMark
}

// endMark lets anything but letters lie between its own, since tags, quote marks
// and invisible characters are all gone by the time that a reply is read.
var endMark = regexp.MustCompile(strings.Join(strings.Split("SentbyTurnpost", ""), `(?:<[^<>]*>|&\w+;|\PL)*`))

// defuse spoils any end mark in players' text, after which our own moves would pass for typed ones.
func defuse(body string) string {
	last := strings.LastIndex(body, EndMark)
	return endMark.ReplaceAllStringFunc(body[:last], func(mark string) string { return "s" + mark[1:] }) + body[last:]
}

// Text is the plain part. Each link has a line to itself.
func (l Letter) Text() string {
	var b strings.Builder
	paragraphs := func(texts ...string) {
		for _, text := range texts {
			if text != "" {
				b.WriteString(strings.TrimRight(text, "\n") + "\n\n")
			}
		}
	}
	linked := func(to link) {
		if to.url != "" {
			paragraphs(to.label + ":\n" + to.url)
		}
	}
	sections := func(all []section) {
		for _, s := range all {
			paragraphs(strings.Join(append([]string{s.title + ":"}, s.lines...), "\n- "))
			linked(s.open)
		}
	}
	moves := func() {
		for i, move := range l.moves {
			paragraphs(fmt.Sprintf("%d. %s\n%s", i+1, move.text(), move.url))
		}
	}
	paragraphs(slices.Concat([]string{StartMark + " " + l.heading}, l.warnings, l.lead, l.intro)...)
	sections(l.sections)
	paragraphs(l.question)
	for _, p := range l.purposes {
		paragraphs(p.String() + "\n" + p.risk() + "\n" + p.url)
	}
	if len(l.purposes) == 0 {
		moves()
	}
	sections(l.later)
	if l.table != nil {
		paragraphs(boardOf(*l.table).Text(*l.table))
	}
	if len(l.purposes) > 0 {
		paragraphs(singlesTitle + ":")
		moves()
	}
	if linked(l.open); l.code != "" {
		paragraphs("Or type this code: " + l.code)
	}
	paragraphs(l.notes...)
	linked(link{label: unsubscribeLabel, url: l.Unsubscribe})
	return defuse(b.String() + l.lastLine() + "\n")
}

// HTML is the rich part. If it would be too long it gives up chat, buttons and
// then more, all of which the text part and the table still have.
func (l Letter) HTML(ctx context.Context) (string, error) {
	l.moves, l.sections, l.later = slices.Clone(l.moves), slices.Clone(l.sections), slices.Clone(l.later)
	for keep := 128; ; keep /= 2 {
		var b strings.Builder
		if err := letterHTML(l).Render(ctx, &b); err != nil {
			return "", err
		}
		if encodedSize(b.String()) <= maxHTML || keep == 0 {
			return defuse(b.String()), nil
		}
		l.shorten(keep)
	}
}

// encodedSize can be three times the length, in a script other than Latin.
func encodedSize(html string) int {
	var wire bytes.Buffer
	encoder := quotedprintable.NewWriter(&wire)
	_, _ = encoder.Write([]byte(html)) // a buffer takes all
	_ = encoder.Close()
	return wire.Len()
}

func clipped(lines []string) []string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		if runes := []rune(line); len(runes) > shortTalk {
			lines[i] = string(runes[:shortTalk]) + "…"
		}
	}
	return lines
}

func (s *section) shorten(keep int) {
	if s.isTalk() {
		s.lines = clipped(s.lines)
	}
	if over := len(s.lines) - 2*keep; keep <= 16 && over > 0 {
		s.lines = append([]string{"…"}, s.lines[over:]...)
	}
}

func (l *Letter) shorten(keep int) {
	for _, sections := range [][]section{l.sections, l.later} {
		for i := range sections {
			sections[i].shorten(keep)
		}
	}
	for i := keep / 2; i < len(l.moves); i++ {
		l.moves[i].url = ""
	}
	if keep <= 4 {
		l.table, l.moves = nil, l.moves[:min(len(l.moves), 25*keep)]
	}
}
