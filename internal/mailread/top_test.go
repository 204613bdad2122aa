package mailread_test

import (
	"encoding/base64"
	"io"
	"mime/quotedprintable"
	"strings"
	"testing"
)

func printable(mediaType, body string) string {
	var encoded strings.Builder
	w := quotedprintable.NewWriter(&encoded)
	_, _ = io.WriteString(w, body)
	_ = w.Close()
	return "Content-Transfer-Encoding: quoted-printable\n" + unencoded(mediaType, encoded.String())
}

// withLineEndsEncoded writes quoted-printable as Exchange does.
func withLineEndsEncoded(mediaType, body string) string {
	return "Content-Transfer-Encoding: quoted-printable\n" + unencoded(mediaType, strings.NewReplacer("=", "=3D", "\n", "=0A=\n").Replace(body))
}

func inBase64(mediaType, body string) string {
	return "Content-Transfer-Encoding: base64\n" + unencoded(mediaType, base64.StdEncoding.EncodeToString([]byte(body)))
}

func TestReadingOnlyTheTopOfTheHTMLLosesNothing(t *testing.T) {
	encodings := []func(mediaType, body string) string{unencoded, printable, withLineEndsEncoded, inBase64}
	const gmail = `<div>MOVE</div><div class="gmail_quote">WROTE<blockquote>OURS</blockquote></div>`
	for name, form := range map[string]struct{ plain, html string }{
		"on top":           {"MOVE\n\nWROTE\nOURS", gmail},
		"run on":           {"MOVEAda\n\nWROTE\nOURS", strings.Replace(gmail, "</div>", `</div><div class="signature">Ada</div>`, 1)},
		"run on, no box":   {"MOVEsent from my phone\n\nWROTE\nOURS", strings.Replace(gmail, "</div>", `</div><div>Sent from my phone</div>`, 1)},
		"signed above":     {"MOVE\nAda\n\nWROTE\nOURS", htmlStyles["signature"]},
		"signed below":     {"MOVE\n\nWROTE\nOURS\nAda", gmail + `<div class="gmail_signature">Ada</div>`},
		"quoted name":      {"MOVE\n\n> WROTE\n>\nOURS", htmlStyles["Apple"]},
		"no blockquote":    {"MOVE\n\nWROTE\nOURS", htmlStyles["Yahoo"]},
		"below":            {"WROTE\nOURS\nMOVE", htmlStyles["Gmail, below"]},
		"below, HTML only": {"WROTE\nOURS", htmlStyles["Gmail, below"]},
		"under the name": {
			"Ada\n\n> WROTE\n\nMOVE\n\nOURS",
			`<div class="signature">Ada</div><blockquote>WROTE</blockquote>MOVE<blockquote>OURS</blockquote>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, move := range []string{"dig", "say grüß Gott", "say" + strings.Repeat(" très bien", 300)} {
				html := strings.NewReplacer("MOVE", move, "WROTE", escape(wrote), "OURS", ourHTML).Replace(form.html)
				text := strings.NewReplacer("MOVE", move, "WROTE", wrote, "OURS", quote("> ", ourText)).Replace(form.plain)
				for _, encode := range encodings {
					wantTyped(t, envelope+multipart("alternative", encode("text/plain", text), encode("text/html", html)), marks, move)
				}
			}
		})
	}
}

// HTML that is too deep to read shows how far it was read.
func TestTheQuoteInTheHTMLIsNotRead(t *testing.T) {
	tooDeep := "dig<blockquote>" + strings.Repeat("<div>", 1000)
	wantTyped(t, envelope+multipart("alternative", printable("text/plain", "dig"+markedQuote), printable("text/html", tooDeep)), marks, "dig")
	tooDeep = "<p>dig</p>" + escape(outlookHead) + ourHTML + strings.Repeat("<div>", 1000)
	wantTyped(t, envelope+multipart("alternative", printable("text/plain", "dig"+outlookHead+ourText), printable("text/html", tooDeep)), marks, "dig")
}

func TestAnUnmarkedReplyIsReadInHTMLWhereThatShowsMore(t *testing.T) {
	for name, form := range map[string]struct{ plain, html string }{
		"run on":          {"digAda", "<p>dig</p><p>Sent from my phone</p>"},
		"signature box":   {"dig\nAda", `<p>dig</p><div id="Signature">Ada</div>`},
		"quote container": {"dig\nAda skrifaði", `<p>dig</p><div id="mail-editor-reference-message-container">Ada skrifaði`},
	} {
		t.Run(name, func(t *testing.T) {
			wantTyped(t, envelope+multipart("alternative", plain(form.plain+"\n\n"+ourText), markup(form.html+ourHTML)), marks, "dig")
		})
	}
}
