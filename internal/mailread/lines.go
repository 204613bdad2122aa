package mailread

import (
	"regexp"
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

var lineEnds = []string{"\r\n", "\r", "\u2028", "\u2029"}

// plainLines leaves flowed lines apart: a move with a stray space after it
// must not be joined to the attribution below.
func plainLines(text string, params map[string]string) []line {
	flowed := strings.EqualFold(params["format"], "flowed")
	delSp := strings.EqualFold(params["delsp"], "yes")
	for _, end := range lineEnds {
		text = strings.ReplaceAll(text, end, "\n")
	}
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	armoured := false
	for raw := range strings.SplitSeq(text, "\n") {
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
