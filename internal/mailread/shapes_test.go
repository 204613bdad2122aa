package mailread_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/mailread"
)

// All the examples here are model-written, after the forms that mail programs and gateways use.

var (
	markedQuote = "\n\n" + wrote + "\n" + quote("> ", ourText)
	outlookHead = "\n" + headerBlocks["under a rule"] + "\n\n"
)

func TestBanners(t *testing.T) {
	for name, banner := range map[string]string{
		"game words": "External sender. Pause, check the address, then decide.",
		"two lines":  "EXTERNAL EMAIL\nTake care, and discard it if in doubt.",
		"wrapped": "CAUTION: This email originated from outside of the organization. Do not\n" +
			"click links or open attachments unless you recognize the sender and know\nthe content is safe.",
		"like a device":  "Sent from outside the council's network: think before you act on any of it",
		"titled rule":    "----- EXTERNAL MESSAGE -----",
		"between rules":  "**********\nWarning: take care with this one\n**********",
		"first contact":  "[You don't often get email from ada@example.org. Learn why this is important at https://example.com/why ]",
		"fenced":         "ZjQcmQRYFpfptBannerStart\nBe Careful\nLeave\nZjQcmQRYFpfptBannerEnd",
		"tag":            "[EXTERNAL]",
		"German":         "ACHTUNG: Diese E-Mail stammt von einem externen Absender.",
		"French":         "Ce courriel provient de l'extérieur de l'entreprise.",
		"one over other": "[EXT]\n\nThis message came from outside. Please resume with care.",
	} {
		for gap, between := range map[string]string{"apart": "\n\n", "close": "\n"} {
			tryMoves(t, name+"/"+gap, true, func(move string) string { return plain(banner + between + move + markedQuote) })
		}
		tryMoves(t, name+"/HTML", true, func(move string) string {
			return markup("<table><tr><td>" + escape(banner) + "</table><p>" + escape(move) + "<blockquote>" + ourHTML)
		})
		tryMoves(t, name+"/own part", true, func(move string) string { return multipart("mixed", plain(banner), plain(move+markedQuote)) })
	}
	const unknown = "Varoitus: viesti tuli muualta"
	for _, body := range []string{
		plain("[External] dig" + markedQuote),
		multipart("mixed", plain(unknown), plain("dig"+markedQuote)),
		multipart("mixed", plain(unknown), markup("dig<blockquote>"+ourHTML)),
		multipart("mixed", plain(unknown), multipart("alternative", plain("dig"), markup("dig"))),
	} {
		wantTyped(t, envelope+body, marks, "dig")
	}
	for _, own := range []string{"I sent this from outside, dig", "say Warning: external forces", "dig\nThe mail came from outside"} {
		wantTyped(t, envelope+plain(own+markedQuote), marks, own)
	}
}

func TestFooters(t *testing.T) {
	for name, footer := range map[string]string{
		"rule":       "__________\nLeave\nUnsubscribe",
		"long dash":  "—\nSay no to plastic",
		"disclaimer": "This e-mail and its attachments are private.\nPause\nbefore printing",
		"list":       "You received this message because you are in the group.\nUnsubscribe",
	} {
		tryMoves(t, name+"/below the quote", true, func(move string) string { return plain(move + markedQuote + "\n" + footer) })
		tryMoves(t, name+"/above the quote", true, func(move string) string { return plain(move + "\n" + footer + markedQuote) })
	}
	tryMoves(t, "own part", true, func(move string) string { return multipart("mixed", plain(move+markedQuote), plain("Unsubscribe")) })
	wantTyped(t, envelope+markup("dig<hr>Unsubscribe<blockquote>"+ourHTML), marks, "dig")
}

func TestBelowATrimmedQuote(t *testing.T) {
	for _, kept := range []string{"[Turnpost] Your turn\n\nRound: 2", "[Turnpost] Your turn\n\n1. Draw a card\n2. Take the 7"} {
		tryMoves(t, kept, true, func(move string) string { return plain(wrote + "\n" + quote("> ", kept) + "\n" + move) })
	}
	wantTyped(t, envelope+plain("> [Turnpost] Your turn\n\ndig"), marks, "dig")
	wantTyped(t, envelope+markup("<blockquote>[Turnpost]<h1>Your turn</h1>Draw?</blockquote>Dig"), marks, "Dig")
	wantTyped(t, envelope+plain("> [Turnpost] Your turn\n>\n> Round: 2\n\nEnd your turn\n1. Draw a card"), marks, "")
}

func TestGluedText(t *testing.T) {
	flat := strings.ReplaceAll(ourText, "\n", " ")
	for _, rest := range []string{
		"Sent from my Galaxy\n" + headerBlocks["Samsung"] + flat,
		"Sent from my Galaxy" + headerBlocks["Samsung"] + flat,
		"Von meinem Samsung gesendet" + markedQuote,
		"Get Outlook for Android" + outlookHead + ourText,
		headerBlocks["Samsung"] + flat,
		headerBlocks["Outlook"] + "\n\n" + ourText,
		wrote + "\n" + quote("> ", ourText),
	} {
		for _, move := range []string{"2", "skitch to the altar.", "say hello"} {
			wantTyped(t, envelope+plain(move+rest), marks, move)
		}
	}
	wantTyped(t, envelope+plain("say Sent from my sickbed"), marks, "say Sent from my sickbed")
	wantTyped(t, envelope+multipart("alternative", plain("digendAda"), markup("dig<br>end<br>Ada")), marks, "dig\nend\nAda")
}

func TestMisplacedLines(t *testing.T) {
	inside := func(before, typed string) string {
		return plain(outlookHead + strings.Replace(ourText, before, typed+before, 1))
	}
	longChat := "Bo said: " + strings.Repeat("ha ", 20) + "\n"
	for name, c := range map[string]struct {
		body, line string
		found      string
	}{
		"signature box":      {markup(`<div class="gmail_signature">dig<br>Ada</div><blockquote>` + ourHTML), "dig", "sure"},
		"Outlook's box":      {markup(`<div id="Signature"><p>2</p><p>Ada</p></div>`), "2", "sure"},
		"lower in the box":   {markup(`<div class="gmail_signature">Ada<br>dig</div>`), "dig", ""},
		"below dashes":       {markup(`<span class="gmail_signature_prefix">-- </span><br><div class="gmail_signature">dig</div>`), "dig", ""},
		"under a rule":       {plain("_____\ndig" + markedQuote), "dig", "sure"},
		"above the menu":     {inside("1. Draw", "dig\n"), "dig", "sure"},
		"number in the menu": {inside("2. Take", "1\n"), "1", "sure"},
		"with a name":        {inside("Round", "[Ada Byron] Dig\n"), "Dig", "sure"},
		"after the question": {inside("1. Draw", "Draw, or take? take\n"), "take", "sure"},
		"in HTML":            {markup(escape(outlookHead) + strings.Replace(ourHTML, "<ol>", "<p>dig<ol>", 1)), "dig", "sure"},
		"wrapped chat":       {inside("\n1. Draw", longChat+"dig\n"), "dig", "doubtful"},
		"question in chat":   {inside("Round", "Bo said: why? dig\n"), "dig", ""},
		"card on the board":  {inside("Round", "Your cards\n2\n"), "2", "doubtful"},
		"row of cards":       {inside("1. Draw", "7\n2\n"), "2", ""},
		"under a full line":  {inside("Round", "Risk: "+strings.Repeat("very ", 12)+"low.\nB\n"), "B", "sure"},
		"end of a sentence":  {inside("Round", "Risk: "+strings.Repeat("so ", 20)+"far\ndig.\n"), "dig.", ""},
		"sentence in chat":   {inside("Round", "Bo: “"+strings.Repeat("ha ", 20)+"ha.\ndig\n"), "dig", "doubtful"},
		"in an older mail":   {plain(outlookHead + ourText + outlookHead + strings.Replace(ourText, "1. Draw", "dig\n1. Draw", 1)), "dig", ""},
	} {
		mail, found := read(t, envelope+c.body, marks), ""
		for _, line := range mail.Misplaced {
			if line.Text == c.line {
				found = map[bool]string{false: "sure", true: "doubtful"}[line.Doubtful]
			}
		}
		if mail.Typed != "" || found != c.found {
			t.Errorf("%s: typed %q, misplaced %v", name, mail.Typed, mail.Misplaced)
		}
	}
}

func TestForwardedMail(t *testing.T) {
	for _, fields := range []string{
		"Auto-Submitted: auto-generated\nX-MS-Exchange-Inbox-Rules-Loop: play@example.net",
		"Auto-Submitted: auto-forwarded",
		"Precedence: bulk\nResent-From: play@example.net",
		"Precedence: list\nList-Id: <play.example.net>\nList-Unsubscribe: <mailto:stop@example.net>",
	} {
		wantTyped(t, fields+"\n"+envelope+plain("dig"), marks, "dig")
		wantTyped(t, fields+"\n"+envelope+plain("dig, I am on leave"+markedQuote), marks, "dig, I am on leave")
		for _, notice := range []string{
			envelope + plain("I am out of the office until Monday."),
			"X-Autoreply: yes\n" + envelope + plain("dig"+markedQuote),
			"X-Turnpost-Kind: turn\n" + envelope + plain(ourText),
		} {
			wantAutomatic(t, fields+"\n"+notice)
		}
	}
	const group = "List-Id: <play.example.net>\nFrom: Ada via Play <play@example.net>\nX-Original-From: Ada <ada@example.org>\nIn-Reply-To: <1@x>\n\ndig"
	if mail := read(t, group, marks); mail.From != "ada@example.org" || mail.Name != "Ada" || mail.Typed != "dig" {
		t.Errorf("by way of a group: %+v", mail)
	}
}

func wantAutomatic(t *testing.T, raw string) {
	t.Helper()
	if mail := read(t, raw, marks); mail.Kind != mailread.Automatic {
		t.Errorf("got %s mail from:\n%.400s", mail.Kind, raw)
	}
}

func TestTaggedSubjects(t *testing.T) {
	for _, tag := range []string{"EXT: ", "[EXTERNAL] ", "**SPAM** ", "(Extern) ", "External Email - ", "[Staff] [EXT]: ", "EXTERNAL "} {
		wantAutomatic(t, "Subject: "+tag+"Out of Office: Your turn\n\ndig")
		wantAutomatic(t, "Subject: "+tag+"[Auto-Reply] Your turn\n\ndig")
		wantTyped(t, "Subject: "+tag+"Re: Your turn: Out of office\n\ndig", marks, "dig")
	}
}

func TestReactions(t *testing.T) {
	for _, body := range []string{
		multipart("alternative", plain("👍\n\nAda hat reagiert"), entity("text/vnd.google.email-reaction+json", "{}")),
		multipart("mixed", "Content-Disposition: reaction\n"+plain("👍")),
		plain("2\ufe0f\u20e3\n\nAda reacted via Gmail" + markedQuote),
		plain("[like]\tAda Byron reacted to your message:" + outlookHead + ourText),
		markup(`<table><tr><td><img alt="heart"><td>Ada Byron reacted to your message:</table><hr>` + ourHTML),
	} {
		wantAutomatic(t, envelope+body)
	}
	for _, typed := range []string{"👍", "say Bo reacted to your message", "dig\nBo reacted via text"} {
		wantTyped(t, envelope+plain(typed+markedQuote), marks, typed)
	}
}

// smime wraps content as streaming programs do: with no lengths, and in pieces.
func smime(kind byte, content string) string {
	const pkcs7 = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
	ber := []byte("\x30\x80" + pkcs7 + string(kind) + "\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + pkcs7 + "\x01\xa0\x80\x24\x80")
	for piece := range slices.Chunk([]byte(content), 100) {
		ber = append(append(ber, 0x04, byte(len(piece))), piece...)
	}
	ber = append(ber, strings.Repeat("\x00", 6)+"\x31\x05\x04\x03sig"+strings.Repeat("\x00", 6)...)
	return "Content-Transfer-Encoding: base64\n" + entity("application/x-pkcs7-mime; name=smime.p7m", base64.StdEncoding.EncodeToString(ber))
}

func TestSeals(t *testing.T) {
	const signed, enveloped = 2, 3
	winmail := entity("application/ms-tnef", "abc")
	for name, c := range map[string]struct {
		body, typed string
		seal        mailread.Seal
	}{
		"signed":           {smime(signed, multipart("alternative", plain("dig"+markedQuote), markup("dig"))), "dig", mailread.Unsealed},
		"signed, bare":     {smime(signed, "\ndig"), "dig", mailread.Unsealed},
		"signed, footer":   {multipart("mixed", smime(signed, plain("dig")), plain("Scanned")), "dig", mailread.Unsealed},
		"S/MIME":           {smime(enveloped, plain("dig")), "", mailread.Encrypted},
		"PGP":              {multipart("encrypted", entity("application/pgp-encrypted", "Version: 1")), "", mailread.Encrypted},
		"PGP inline":       {plain("-----BEGIN PGP MESSAGE-----\n\nabc"), "", mailread.Encrypted},
		"winmail":          {multipart("mixed", plain(""), winmail), "", mailread.Winmail},
		"text and winmail": {multipart("mixed", plain("dig"), winmail), "dig", mailread.Unsealed},
	} {
		if mail := read(t, envelope+c.body, marks); mail.Typed != c.typed || mail.Seal != c.seal {
			t.Errorf("%s: got %q, sealed as %q", name, mail.Typed, mail.Seal)
		}
	}
}

func TestTheHeaderOfARefusedMessageCanBeRead(t *testing.T) {
	mail, err := mailread.ReadHeader([]byte(envelope + nested(21, plain("dig"))))
	if err != nil || mail.Kind != mailread.Personal || mail.From != "ada@example.org" || mail.Typed != "" {
		t.Errorf("got %+v, %v", mail, err)
	}
}
