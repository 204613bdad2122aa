package mailread_test

import (
	"strings"
	"testing"
)

func TestOnlyAQuoteThatWasTypedIntoIsSearched(t *testing.T) {
	const html = `<title>Your turn</title><p>[Turnpost]</p><h1>Your turn</h1><p>Zoë has 3 ♥. No wait.</p>` +
		`<a href="https://example.net/t?move=draw"><b>1. Draw a card</b></a><p>Sent by Turnpost.</p>`
	sent, err := marks.WithChecksumInHTML(html)
	if err != nil {
		t.Fatal(err)
	}
	lastLine := strings.TrimSuffix(sent[strings.LastIndex(sent, "<p>")+len("<p>"):], "</p>")
	// These are model-written, after the ways in which mail programs make plain text of HTML.
	for name, text := range map[string]string{
		"link below":  "[Turnpost]\nYour turn\n\nZoë has 3 ♥. No\nwait.\n*1. Draw a card*ADDED\n<https://example.net/t?move=draw>\n\n" + lastLine,
		"link beside": "[Turnpost]\n\nYour turn\nZoë has 3 ♥.\u00a0No wait.\n1. Draw a card<https://safe.example/?url=x&data=05>ADDED\n" + lastLine,
		"no link":     "[Turnpost] Your turn\nZoë has 3 ♥. No wait.\n1. Draw a cardADDED\n" + strings.Replace(lastLine, " Turnpost", "\nTurnpost", 1),
	} {
		for _, added := range []string{"", " yes", " <--", " ✓", " 2"} {
			text := strings.Replace(text, "ADDED", added, 1) + "\n"
			for _, body := range []string{outlookHead + text, "\n\n" + wrote + "\n" + quote("> ", text)} {
				mail := read(t, envelope+plain("dig"+body+"\nend"), marks)
				if mail.Typed != "dig\n\nend" || (len(mail.Endings) > 0) != (added != "") {
					t.Errorf("%s with %q: typed %q, endings %v", name, added, mail.Typed, mail.Endings)
				}
			}
		}
	}
}
