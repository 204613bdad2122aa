package mailread

import "bytes"

// Most replies are a few words on top of a long quote. These find the top without decoding the rest.

// plainTop is a plain part as far as our start mark, if that is quoted and nothing is typed below the first quote mark.
func plainTop(p *part, ours Marks) (top *part, found bool) {
	opening := []byte("\n> " + ours.Start)
	at := bytes.Index(p.body, opening)
	if at < 0 || ours.Start == "" || !endsInOneQuote(p) {
		return p, false
	}
	top = new(*p)
	top.body = p.body[:at+len(opening)]
	return top, true
}

// endsInOneQuote reads a part as it was sent. In quoted-printable a line that
// ends in "=" goes on, and "=0A" or "=0D" hides a line end.
func endsInOneQuote(p *part) bool {
	encoded := p.transferEncoding() == "quoted-printable"
	var quoting, goesOn bool
	for l := range bytes.Lines(p.body) {
		l = bytes.TrimRight(l, " \r\n")
		if bytes.IndexByte(l, '\r') >= 0 || encoded && bytes.Contains(l, []byte("=0")) {
			return false
		}
		if len(l) > 0 && !goesOn {
			if quoting && l[0] != '>' {
				return false
			}
			quoting = l[0] == '>'
		}
		goesOn = encoded && bytes.HasSuffix(l, []byte("="))
	}
	return quoting
}

// htmlTop is the other form of a text that has a [plainTop], ended in the same way. It is "" if it could add nothing.
func (b *budget) htmlTop(p *part, plain line, ours Marks) string {
	for size := budget(512); size < *b; size *= 4 {
		head := size // a copy, since decoding uses a budget up
		if top, _, found := bytes.Cut(head.content(p), []byte("<blockquote")); found {
			if *b -= size; addsNothing(top, plain) {
				return ""
			}
			return p.inUTF8(top) + "<blockquote>" + ours.Start
		}
		if int(size) >= len(p.body) {
			break
		}
	}
	return b.text(p)
}

// addsNothing reports that some HTML has no signature box, and shows that the plain text's first line does not run on.
func addsNothing(markup []byte, first line) bool {
	return first.hasText() && !first.flows && bytes.Contains(markup, []byte(">"+first.text+"<")) &&
		!bytes.Contains(bytes.ToLower(markup), []byte(signatureHallmark))
}
