package mailread

import (
	"slices"
	"strings"
	"sync"
)

// A body is one text, in the one or two forms that it came in.
type body struct {
	plain, html []line
	// ownPlain is plain with no banners on top.
	ownPlain []line
}

// bodies are a message's own texts in order: the writer's, and any banner or
// footer that a server added as a part of its own.
type bodies []body

const maxBodies = 4

func (p *part) isOwnText() bool {
	if p.enclosed || (p.mediaType != "text/plain" && p.mediaType != "text/html") {
		return false
	}
	named := p.params["name"] != "" || strings.Contains(strings.ToLower(p.header.Get("Content-Disposition")), "filename")
	return p.depth == 0 || (!named && keyword(p.header, "Content-Disposition") != "attachment")
}

// groupTexts gathers the forms of one text, and the pieces into which some
// programs cut it around a picture.
func groupTexts(parts []*part) (groups [][]*part) {
	var last *part
	for i, p := range parts {
		if !p.isOwnText() {
			continue
		}
		aroundPicture := last != nil && last != parts[i-1] && last.mediaType == p.mediaType && parts[i-1].delimiter == ""
		if last == nil || p.alternative != last.alternative || p.alternative == 0 && !aroundPicture {
			groups = append(groups, nil)
		}
		groups[len(groups)-1], last = append(groups[len(groups)-1], p), p
	}
	return groups[:min(len(groups), maxBodies)]
}

// readBodies reads only the top of the HTML of a reply that is all above our mail. With no marks, it reads everything.
func readBodies(parts []*part, ours Marks) (all bodies, err error) {
	var plainLeft, htmlLeft budget = maxBodyBytes, maxBodyBytes
	room := maxTextBytes
	for _, group := range groupTexts(parts) {
		var (
			b      body
			markup strings.Builder
		)
		// Only a plain text in one piece can show that the HTML has nothing to add.
		inOnePiece := len(group) == 1 || len(group) == 2 && group[1].mediaType != group[0].mediaType
		for _, p := range group {
			switch {
			case p.mediaType == "text/html" && inOnePiece && endsInOurQuote(b.plain, ours):
				markup.WriteString(htmlLeft.htmlTop(p, b.plain, ours))
			case p.mediaType == "text/html" && inOnePiece && repeatsUnmarkedReply(p, b.plain, ours):
			case p.mediaType == "text/html":
				markup.WriteString(htmlLeft.text(p))
			default:
				text := clip(plainLeft.text(p), room)
				room -= len(text)
				b.plain = appendPlainLines(b.plain, text, p.params)
			}
		}
		if b.html, err = htmlLines(markup.String()); err != nil {
			return nil, err
		}
		b.ownPlain = withoutBanners(b.plain)
		all = append(all, b)
	}
	return all, nil
}

// read looks first in the body that quotes our mail, or else in the one that
// came in two forms, as a mail program writes it. What follows that is a footer.
func (all bodies) read(ours Marks) writing {
	main := slices.IndexFunc(all, func(b body) bool { return b.quotes(ours) })
	if main < 0 {
		main = slices.IndexFunc(all, func(b body) bool { return b.plain != nil && b.html != nil })
	}
	if main < 0 {
		main = slices.IndexFunc(all, func(b body) bool { return b.ownLines() != nil })
	}
	if main < 0 {
		return writing{}
	}
	b := all[main]
	b.ownPlain, b.html = withoutUntouchedQuote(b.ownPlain, ours), withoutUntouchedQuote(b.html, ours)
	w := b.read(ours)
	w.endings = endingsIn(b.ownLines(), ours)
	if w.typed == "" && main > 0 {
		w.typed = all[main-1].read(ours).typed
	}
	return w
}

func (all bodies) quote(ours Marks) bool {
	return slices.ContainsFunc(all, func(b body) bool { return b.quotes(ours) })
}

func (b body) quotes(ours Marks) bool {
	return slices.ContainsFunc(b.lines(), func(l line) bool { return ours.Start != "" && strings.Contains(l.text, ours.Start) })
}

// read takes the plain text, unless the HTML shows more of the structure.
func (b body) read(ours Marks) writing {
	html := sync.OnceValue(func() writing { return b.readHTML(ours) })
	htmlQuotes := slices.ContainsFunc(b.html, line.isQuoted)
	if !slices.ContainsFunc(b.plain, line.hasText) ||
		(htmlQuotes && !slices.ContainsFunc(b.plain, line.isQuoted)) ||
		slices.ContainsFunc(b.html, func(l line) bool { return l.role == signature }) ||
		(!b.opensAlike() && runsOn(b.ownPlain, html().typed)) {
		return html()
	}
	plain := readLines(b.ownPlain, ours)
	if plain.typed == "" && htmlQuotes {
		return html()
	}
	return plain
}

func (b body) readHTML(ours Marks) writing {
	own := withoutBanners(b.html)
	w := readLines(own, ours)
	w.misplaced = append(topOfSignature(own), w.misplaced...)
	return w
}

// opensAlike reports whether both forms have the very same first line, so that the plain one cannot run on.
func (b body) opensAlike() bool {
	first := slices.IndexFunc(b.html, line.hasText)
	return first >= 0 && len(b.ownPlain) > 0 && !b.ownPlain[0].flows && b.ownPlain[0].text == b.html[first].text
}

// lines are the plain ones, if there are any.
func (b body) lines() []line {
	if slices.ContainsFunc(b.plain, line.hasText) {
		return b.plain
	}
	return b.html
}

// ownLines are [body.lines] with no banners on top.
func (b body) ownLines() []line {
	if slices.ContainsFunc(b.plain, line.hasText) {
		return b.ownPlain
	}
	return withoutBanners(b.html)
}

// opening is the first line that has any text.
func (all bodies) opening() string {
	for _, b := range all {
		if first := slices.IndexFunc(b.lines(), line.hasText); first >= 0 {
			return b.lines()[first].text
		}
	}
	return ""
}

// prose is all of the text, quoted or not.
func (all bodies) prose() string {
	var text strings.Builder
	for _, b := range all {
		for _, l := range b.lines() {
			text.WriteString(l.text)
			text.WriteByte('\n')
		}
	}
	return text.String()
}
