package mailread

import (
	"bufio"
	"bytes"
	"net/textproto"
	"slices"
	"strings"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"
)

// A part is a MIME entity, its body still encoded. A container has no body.
type part struct {
	header      textproto.MIMEHeader
	mediaType   string
	params      map[string]string
	delimiter   string // of a multipart
	body        []byte
	depth       int
	enclosed    bool // it belongs to an attached message
	alternative int  // which multipart/alternative holds it, or 0
}

// An outliner finds the parts in one pass. enmime's own walk decodes every
// attachment and copies each byte once for every level above it.
type outliner struct {
	raw         []byte
	at          int
	parts       []*part
	open        []*part // the multiparts around at
	headerBytes int
}

// outline lists a message's parts in order, the message itself first.
func outline(raw []byte) ([]*part, error) {
	if len(raw) > maxBytes {
		return nil, ErrTooLarge
	}
	raw = bytes.TrimLeft(bytes.TrimPrefix(raw, []byte("\ufeff")), "\r\n")
	if bytes.HasPrefix(raw, []byte("From ")) && !opensWithField(raw) {
		_, raw, _ = bytes.Cut(raw, []byte("\n"))
	}
	if !opensWithField(raw) {
		return nil, errNoHeader
	}
	o := outliner{raw: raw}
	for next := new(part); next != nil; {
		if err := o.readHeader(next); err != nil {
			return nil, err
		}
		next = o.after(next)
	}
	return o.parts, nil
}

func opensWithField(text []byte) bool {
	name, _, found := bytes.Cut(text[:min(len(text), 100)], []byte(":"))
	name = bytes.TrimRight(name, " ")
	return found && len(name) > 0 && !bytes.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' })
}

// line returns the line at the current place, with its line end.
func (o *outliner) line() []byte {
	rest := o.raw[o.at:]
	if end := bytes.IndexByte(rest, '\n'); end >= 0 {
		return rest[:end+1]
	}
	return rest
}

func (o *outliner) readHeader(p *part) error {
	if p.depth > maxMIMEDepth || len(o.parts) > maxParts {
		return errTooDeep
	}
	start := o.at
	for o.at < len(o.raw) {
		line := o.line()
		blank := len(bytes.TrimRight(line, "\r\n")) == 0
		if level, _ := o.boundary(line); level >= 0 || (o.at == start && !blank && !opensWithField(line)) {
			break
		}
		o.at += len(line)
		if o.headerBytes += len(line); o.headerBytes > maxHeaderBytes {
			return ErrTooLarge
		}
		if blank {
			break
		}
	}
	p.header = parseHeader(o.raw[start:o.at])
	p.mediaType, p.params = parseMediaType(p.header.Get("Content-Type"))
	o.parts = append(o.parts, p)
	return nil
}

// after passes p's body and returns the part that begins next, if any.
func (o *outliner) after(p *part) *part {
	switch {
	case strings.HasPrefix(p.mediaType, "multipart/") && p.params["boundary"] != "":
		if p.mediaType == "multipart/alternative" && p.alternative == 0 {
			p.alternative = len(o.parts)
		}
		p.delimiter = strings.TrimSpace(p.params["boundary"])
		o.open = append(o.open, p)
	case p.isMessage() && p.transferEncoding() == "":
		return &part{depth: p.depth + 1, enclosed: true}
	default:
		start := o.at
		o.skipToBoundary()
		p.body = o.raw[start:o.at]
	}
	for o.skipToBoundary(); o.at < len(o.raw); o.skipToBoundary() {
		line := o.line()
		o.at += len(line)
		level, closing := o.boundary(line)
		if closing {
			o.open = o.open[:level]
			continue
		}
		o.open = o.open[:level+1]
		parent := o.open[level]
		return &part{
			depth:       parent.depth + 1,
			enclosed:    parent.enclosed || parent.mediaType == "multipart/digest",
			alternative: parent.alternative,
		}
	}
	return nil
}

func (o *outliner) skipToBoundary() {
	for o.at < len(o.raw) {
		if level, _ := o.boundary(o.line()); level >= 0 {
			return
		}
		next := bytes.Index(o.raw[o.at:], []byte("\n--"))
		if next < 0 {
			break
		}
		o.at += next + 1
	}
	o.at = len(o.raw)
}

// boundary says which open multipart the line divides or closes, or -1.
func (o *outliner) boundary(line []byte) (level int, closing bool) {
	name, found := bytes.CutPrefix(line, []byte("--"))
	if !found {
		return -1, false
	}
	name = bytes.TrimSpace(name)
	closed, closes := bytes.CutSuffix(name, []byte("--"))
	for level, p := range slices.Backward(o.open) {
		if string(name) == p.delimiter {
			return level, false
		}
		if closes && string(closed) == p.delimiter {
			return level, true
		}
	}
	return -1, false
}

func (p *part) isMessage() bool {
	return p.mediaType == "message/rfc822" || p.mediaType == "message/global"
}

// quiet drops enmime's remarks on a damaged header: the rest is still of use.
type quiet struct{}

func (quiet) AddError(string, string, ...any)   {}
func (quiet) AddWarning(string, string, ...any) {}

func parseHeader(text []byte) textproto.MIMEHeader {
	// With an error come the fields that stood before it.
	header, _ := enmime.ReadHeader(bufio.NewReaderSize(bytes.NewReader(text), len(text)), quiet{})
	return header
}

func parseMediaType(value string) (string, map[string]string) {
	// enmime's repairs are not linear, and no honest value is this long.
	value = clip(value, 600)
	mediaType, params, _, err := mediatype.Parse(value)
	if err != nil {
		mediaType, _, _ = strings.Cut(strings.ToLower(value), ";")
	}
	if !strings.Contains(mediaType, "/") {
		mediaType = "text/plain"
	}
	return strings.TrimSpace(mediaType), params
}
