package mailread_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnpost/turnpost/internal/mailread"
)

func nested(levels int, inner string) string {
	for level := range levels {
		inner = multipart(fmt.Sprint("x-", level), inner)
	}
	return inner
}

func TestLimits(t *testing.T) {
	small := envelope + plain("dig\n\n> ")
	full := small + strings.Repeat("x", mailread.MaxBytes-len(small))
	for name, c := range map[string]struct {
		raw  string
		want error
	}{
		"largest":          {full, nil},
		"too large":        {full + "x", mailread.ErrTooLarge},
		"endless header":   {strings.Repeat("To: a@b\n", 100_000), mailread.ErrTooLarge},
		"deepest":          {nested(20, plain("dig")), nil},
		"too deep":         {nested(21, plain("dig")), mailread.ErrTooDeep},
		"nested messages":  {strings.Repeat(entity("message/rfc822", ""), 30), mailread.ErrTooDeep},
		"too many parts":   {multipart("mixed", slices.Repeat([]string{plain("")}, 501)...), mailread.ErrTooDeep},
		"deepest HTML":     {markup(strings.Repeat("<div>", 512) + "dig"), nil},
		"HTML is too deep": {markup(strings.Repeat("<div>", 513)), mailread.ErrTooDeep},
		"empty":            {"", mailread.ErrNoHeader},
		"no header":        {"just some words: here\n", mailread.ErrNoHeader},
	} {
		t.Run(name, func(t *testing.T) {
			mail, err := mailread.Read([]byte(c.raw), marks)
			if !errors.Is(err, c.want) || (err == nil && mail.Typed != "dig") {
				t.Errorf("Read: got %.20q and %v, want %v", mail.Typed, err, c.want)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range attributions {
		f.Add([]byte(envelope + plain("2\n"+text+"\n"+quote("> ", ourText))))
	}
	for _, text := range headerBlocks {
		f.Add([]byte(envelope + plain("2\n"+text+"\n"+ourText)))
	}
	for _, style := range htmlStyles {
		f.Add([]byte(envelope + multipart("alternative", plain(""), markup(strings.ReplaceAll(style, "OURS", ourHTML)))))
	}
	f.Add([]byte(envelope + multipart("alternative", printable("text/plain", "dig"+markedQuote), printable("text/html", "dig<blockquote>"+ourHTML))))
	f.Add([]byte(statusReport("failed", "5.1.1", "550 no")))
	f.Add([]byte(proseReport("failure notice", "ada@example.org: 550 5.1.1")))
	f.Add([]byte("Content-Transfer-Encoding: base64\n" + entity("text/plain; charset=utf-16", "//4yAA==")))
	f.Add([]byte(envelope + smime(2, plain("dig"))))
	f.Add([]byte(envelope + plain("[EXT]\ndigSent from my phone"+outlookHead+ourText)))
	f.Add([]byte(envelope + plain(">[Turnpost]\n[Turnpost]")))
	f.Add([]byte(envelope + plain("> [Turnpost]\n> A. Dig. x <http://a> y\n> Bo: “a” b\n> 1. Draw\n> Sent by Turnpost.")))
	f.Fuzz(func(t *testing.T, raw []byte) {
		mail, _ := mailread.Read(raw, marks)
		text := mail.Typed
		if !utf8.ValidString(text) || len(text) > 16<<10 || text != strings.TrimSpace(text) || strings.ContainsAny(text, "\r\x00") {
			t.Errorf("untidy text %q", text)
		}
		if text != "" && mail.Kind != mailread.Personal {
			t.Errorf("%s mail has the text %q", mail.Kind, text)
		}
		if strings.Contains(text, marks.Start) {
			t.Errorf("our own mark is in %q", text)
		}
	})
}

func BenchmarkHostile(b *testing.B) {
	fill := func(unit string) string { return strings.Repeat(unit, (mailread.MaxBytes-20_000)/len(unit)) }
	each := func(part string) string { return multipart("mixed", slices.Repeat([]string{part}, 499)...) }
	both := func(text string) string {
		text = strings.Repeat(text, (4<<20)/len(escape(text)))
		return multipart("alternative", plain("> x\n"+text), markup("<blockquote>x</blockquote>"+escape(text)))
	}
	for name, build := range map[string]func() string{
		"blank lines":      func() string { return plain(fill("\n")) },
		"one line":         func() string { return plain(fill("a@1 ")) },
		"near boundaries":  func() string { return nested(20, plain(fill("--x-a\n"))) },
		"fields":           func() string { return both("From: a 1\n") },
		"attributions":     func() string { return both("On 1 a@b 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1:\n>\n") },
		"rules":            func() string { return both("---a---\n>\n") },
		"marks":            func() string { return both("> [Turnpost] Sent by Turnpost.\n") },
		"bad base64":       func() string { return "Content-Transfer-Encoding: base64\n" + plain(fill("!")) },
		"bad escapes":      func() string { return "Content-Transfer-Encoding: quoted-printable\n" + markup(fill("=\xff")) },
		"unknown charsets": func() string { return each(plain(strings.Repeat("\xf0\xe1", 2000))) },
		"parameters":       func() string { return each(entity("text/plain"+strings.Repeat(`;a="`, 240), "")) },
		"deep HTML":        func() string { return markup(fill("<div>")) },
		"stray end tags":   func() string { return markup(strings.Repeat("<b>", 500) + fill("</i><p>")) },
		"attributes":       func() string { return markup("<p " + strings.Repeat("id=a ", 400_000) + ">" + fill("<p>")[:7<<20]) },
		"entities":         func() string { return markup(fill("&notit")) },
		"addresses":        func() string { return strings.Repeat("To: "+strings.Repeat("a@é,", 3000)+"\n", 34) + plain("") },
		"banners":          func() string { return both("External sender\n") },
		"signed":           func() string { return "Content-Type: application/pkcs7-mime\n\n" + fill("\x30\x80") },
		"inside a quote":   func() string { return plain("[Turnpost]\n" + strings.Repeat("a?\n", 80_000) + "1. x\n") },
		"report":           func() string { return daemon + plain(fill("a@b 5.5.5 message-id: x\n")) },
	} {
		b.Run(name, func(b *testing.B) {
			raw := []byte(build())
			for b.Loop() {
				if _, err := mailread.Read(raw, marks); err != nil && !errors.Is(err, mailread.ErrTooDeep) {
					b.Fatal(err)
				}
			}
		})
	}
}
