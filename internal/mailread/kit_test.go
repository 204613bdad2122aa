package mailread_test

import (
	"html"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/mailread"
)

var marks = mailread.Marks{Start: "[Turnpost]", End: "Sent by Turnpost."}

const (
	envelope = "From: Ada <ada@example.org>\nTo: play+k7@example.net\nSubject: Re: Your turn\n"
	us       = "Turnpost <play+k7@example.net>"
	ourText  = "[Turnpost] Your turn in Trashed\n\nRound: 2\nBo said: good luck\n\n1. Draw a card\n2. Take the 7\nEnd your turn\n\nSent by Turnpost.\n"
	ourHTML  = "<table><tr><td><p>[Turnpost] Your turn in Trashed</p><ol><li>Draw a card</li><li>Take the 7</li></ol>" +
		"<a href=\"https://example.net/t\">End your turn</a></td></tr><tr><td>Sent by Turnpost.</td></tr></table>"
	wrote = "On Fri, 4 Dec 2026 at 09:15, " + us + " wrote:"
)

func quote(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

func escape(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") }

func entity(contentType, body string) string { return "Content-Type: " + contentType + "\n\n" + body }

func unencoded(mediaType, body string) string { return entity(mediaType+"; charset=utf-8", body) }

func plain(body string) string { return unencoded("text/plain", body) }

func markup(body string) string { return unencoded("text/html", body) }

// multipart takes its boundary from the subtype, so that they can be nested.
func multipart(subtype string, parts ...string) string {
	boundary, _, _ := strings.Cut(subtype, ";")
	divider := "\n--" + boundary
	return entity("multipart/"+subtype+"; boundary="+boundary, divider+"\n"+strings.Join(parts, divider+"\n")+divider+"--\n")
}

func read(t *testing.T, raw string, ours mailread.Marks) mailread.Mail {
	t.Helper()
	mail, err := mailread.Read([]byte(raw), ours)
	if err != nil {
		t.Fatalf("Read: %v", err)
	}
	return mail
}

func wantTyped(t *testing.T, raw string, ours mailread.Marks, want string) {
	t.Helper()
	if mail := read(t, raw, ours); mail.Kind != mailread.Personal || mail.Typed != want {
		t.Errorf("got %s mail with %q, want personal mail with %q, from:\n%.1500s", mail.Kind, mail.Typed, want, raw)
	}
}
