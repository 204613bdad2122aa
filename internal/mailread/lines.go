package mailread

import (
	"regexp"
	"slices"
	"strings"
)

// A role is what a line has been found to be.
type role uint8

const (
	fresh     role = iota // typed, as far as is known
	quoted                // behind a quote mark or in a quote container
	signature             // in a signature container
	caption               // in a container for the attribution
	dropped               // not typed, for any other reason
)

type line struct {
	text  string // tidy, and without quote marks
	width int    // as sent, or 0 where nothing can have wrapped it
	role  role
	flows bool // format=flowed: the next line goes on from it
	glued bool // and with no space between
}

func (l line) hasText() bool  { return l.text != "" }
func (l line) isQuoted() bool { return l.role == quoted }
func (l line) isTyped() bool  { return l.role == fresh && l.hasText() }

// Some programs put the writer's initials before the mark.
var initials = regexp.MustCompile(`^\pL{1,12}>+(?: |$)`)

func newLine(raw string) line {
	l := line{text: strings.TrimSpace(raw), width: len(raw)}
	if !isPrintableASCII(raw) {
		l.text, l.width = tidy(raw), columns(raw)
	}
	rest := l.text
	if strings.Contains(clip(rest, 26), ">") {
		rest = rest[len(initials.FindString(rest)):]
	}
	if rest = strings.TrimLeft(rest, ">＞|│ "); rest != l.text {
		l.text, l.role = rest, quoted
	}
	return l
}

// withUsualLineEnds leaves only "\n" and "\r\n", and does not copy a text that has no others.
func withUsualLineEnds(text string) string {
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u2028", "\n"), "\u2029", "\n")
}

// appendPlainLines leaves flowed lines apart: a move with a stray space after it
// must not be joined to the attribution below.
func appendPlainLines(lines []line, text string, params map[string]string) []line {
	flowed := strings.EqualFold(params["format"], "flowed")
	delSp := strings.EqualFold(params["delsp"], "yes")
	text = withUsualLineEnds(text)
	lines = slices.Grow(lines, strings.Count(text, "\n")+1)
	armoured := false
	for raw := range strings.SplitSeq(text, "\n") {
		raw = strings.TrimSuffix(raw, "\r")
		if raw == "-----BEGIN PGP SIGNED MESSAGE-----" || (armoured && strings.HasPrefix(raw, "Hash: ")) {
			armoured = true
			continue
		}
		if armoured {
			raw = strings.TrimPrefix(raw, "- ")
		}
		l := newLine(raw)
		l.flows = flowed && l.hasText() && strings.HasSuffix(raw, " ")
		l.glued = l.flows && delSp && !strings.HasSuffix(raw, "  ")
		lines = append(lines, l)
	}
	return lines
}
