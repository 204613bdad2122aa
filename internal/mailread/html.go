package mailread

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// An element is an open tag, with what it inherits from those around it.
type element struct {
	name    string
	role    role
	hidden  bool
	pre     bool
	breaks  bool // it begins and ends a line
	wrapper bool // it is a quote unless it holds or follows one
	first   int  // its first line
	number  int  // of an ordered list's next item
}

// A renderer turns HTML into lines. It works on tokens, since building the
// tree takes far more than linear time on some input.
type renderer struct {
	lines   []line
	stack   []element // the first stands for the document
	open    map[string]int
	current strings.Builder
	role    role // of current
	spaced  bool // white space is due before more text
	quoting bool // a quote has begun, here or earlier
	size    int
}

func htmlLines(markup string) ([]line, error) {
	if markup == "" {
		return nil, nil
	}
	r := renderer{stack: []element{{}}, open: map[string]int{}}
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			r.closeTo(1)
			r.endLine(false)
			return r.lines, nil
		case html.TextToken:
			r.text(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken:
			t := readTag(tokens)
			r.start(t)
			if len(r.stack) > maxHTMLDepth+1 {
				return nil, errTooDeep
			}
			// As in a browser, the slash in <div/> means nothing.
			if kind == html.SelfClosingTagToken && !blockTags[t.name] && !voidTags[t.name] {
				tokens.NextIsNotRawText()
				r.end(t.name)
			}
		case html.EndTagToken:
			name, _ := tokens.TagName()
			r.end(string(name))
		case html.CommentToken, html.DoctypeToken:
		}
	}
}

func (r *renderer) top() *element { return &r.stack[len(r.stack)-1] }

func (r *renderer) start(t tag) {
	r.closeImplied(t.name)
	parent := r.top()
	e := element{
		name:    t.name,
		role:    parent.role,
		hidden:  parent.hidden || t.isHidden(),
		pre:     parent.pre || t.keepsLineEnds(),
		wrapper: t.isNamed(quoteWrappers),
	}
	if own := t.role(); own != fresh && e.role != quoted {
		e.role = own
		r.quoting = r.quoting || own == quoted
	}
	e.breaks = !e.hidden && (blockTags[t.name] || e.role != parent.role)
	if e.breaks || (t.name == "br" && !e.hidden) {
		r.endLine(t.name == "br")
	}
	e.first = len(r.lines)
	switch t.name {
	case "td", "th":
		r.spaced = true
	case "hr":
		if !e.hidden {
			r.write("___", e.role)
			r.endLine(false)
		}
	case "ol":
		e.number = max(t.number, 1)
	case "li":
		// The list took the place of a number that was typed.
		if parent.number > 0 && !e.hidden {
			parent.number = max(t.number, parent.number)
			r.write(strconv.Itoa(parent.number)+". ", e.role)
			parent.number++
		}
	}
	if !voidTags[t.name] {
		r.stack = append(r.stack, e)
		r.open[t.name]++
	}
}

// closeImplied closes the elements whose end tags may be left out.
func (r *renderer) closeImplied(name string) {
	// Formatting that was left open may stand in between.
	for i := len(r.stack) - 1; i > 0 && i > len(r.stack)-8; i-- {
		open := r.stack[i].name
		if impliesEnd(name, open) {
			r.closeTo(i)
		} else if blockTags[open] || open == "td" || open == "th" {
			return
		}
	}
}

func (r *renderer) end(name string) {
	if r.open[name] == 0 {
		return
	}
	i := len(r.stack) - 1
	for r.stack[i].name != name {
		// A stray </font> must not end the quote that it stands in.
		if !blockTags[name] && name != "td" && r.stack[i].breaks && r.stack[i].role == quoted && r.stack[i-1].role != quoted {
			r.forget(name)
			return
		}
		i--
	}
	r.closeTo(i)
}

// forget makes the innermost element of that name deaf to end tags.
func (r *renderer) forget(name string) {
	i := len(r.stack) - 1
	for r.stack[i].name != name {
		i--
	}
	r.stack[i].name = ""
	r.open[name]--
}

func (r *renderer) closeTo(depth int) {
	for len(r.stack) > depth {
		e := *r.top()
		r.stack = r.stack[:len(r.stack)-1]
		r.open[e.name]--
		if e.breaks {
			r.endLine(false)
		}
		if e.wrapper && !r.quoting {
			r.quoting = true
			for i := e.first; i < len(r.lines); i++ {
				r.lines[i].role = quoted
			}
		}
	}
}

func (r *renderer) text(text string) {
	e := r.top()
	if e.hidden || r.size >= maxTextBytes {
		return
	}
	for _, c := range clip(text, maxTextBytes) {
		switch {
		case c == '\n' && e.pre:
			r.endLine(true)
		case c == ' ' || c == '\n' || c == '\t' || c == '\f':
			r.spaced = true
		default:
			r.write(string(c), e.role)
		}
	}
}

func (r *renderer) write(text string, as role) {
	if r.size >= maxTextBytes {
		return
	}
	if r.spaced && r.current.Len() > 0 && !strings.HasSuffix(r.current.String(), " ") {
		r.current.WriteByte(' ')
	}
	r.current.WriteString(text)
	r.size += len(text)
	r.role, r.spaced = as, false
}

func (r *renderer) endLine(evenIfEmpty bool) {
	if r.current.Len() == 0 {
		if evenIfEmpty && r.size < maxTextBytes {
			r.lines = append(r.lines, line{})
			r.size++
		}
		return
	}
	l := newLine(r.current.String())
	r.current.Reset()
	if l.role == fresh {
		// Word writes its bullets out, and pads them and its numbers.
		l.text, l.width = strings.Join(strings.Fields(strings.TrimLeft(l.text, "·•")), " "), 0
	}
	if r.role != fresh && l.hasText() {
		l.role, l.width = r.role, 0
	}
	r.lines = append(r.lines, l)
}
