package mailread

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"io"
	"mime/quotedprintable"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// onlyBase64 drops what RFC 2045 has a reader ignore.
func onlyBase64(c rune) rune {
	if c > unicode.MaxASCII || !isWordy(c) && c != '+' && c != '/' {
		return -1
	}
	return c
}

// transferEncoding is "" for a body that needs no decoding.
func (p *part) transferEncoding() string {
	if name := keyword(p.header, "Content-Transfer-Encoding"); name == "base64" || name == "quoted-printable" {
		return name
	}
	return ""
}

// spareReaders have room for the text of a usual reply.
var spareReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 16<<10) }}

// A budget is how many more bytes may be decoded.
type budget int

// content undoes the transfer encoding of as much of p as the budget allows.
// Of a damaged body, it returns what stands before the damage.
func (b *budget) content(p *part) []byte {
	content := p.body[:min(len(p.body), int(*b))]
	*b -= budget(len(content))
	switch p.transferEncoding() {
	case "base64":
		content, _ = base64.RawStdEncoding.AppendDecode(nil, bytes.Map(onlyBase64, content))
	case "quoted-printable":
		spare := spareReaders.Get().(*bufio.Reader)
		defer spareReaders.Put(spare)
		spare.Reset(bytes.NewReader(content))
		// The decoder stops at a line that is longer than its buffer.
		encoded := bufio.NewReaderSize(spare, len(content)+1)
		content = make([]byte, len(content))
		n, _ := io.ReadFull(quotedprintable.NewReader(encoded), content)
		content = content[:n]
	}
	return content
}

// text is the content in UTF-8.
func (b *budget) text(p *part) string { return p.inUTF8(b.content(p)) }

func (p *part) inUTF8(content []byte) string {
	text := string(content)
	// Programs that know no better label UTF-8 as ASCII or Latin-1.
	if !utf8.Valid(content) || isASCII(text) {
		encoding, _, _ := charset.DetermineEncoding(content, "text/plain; charset="+p.params["charset"])
		text, _ = encoding.NewDecoder().String(text) // bad bytes are replaced, not refused
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	return strings.TrimPrefix(text, "\ufeff")
}
