package mailread

import (
	"net/textproto"
	"regexp"
	"slices"
	"strings"
)

var (
	// What servers put before the subject when they mark a notice in no other way.
	noticeSubjects = []string{
		"auto", "auto reply", "autoreply", "auto-reply", "automatic reply", "auto response", "autoresponse",
		"auto-response", "automated response", "out of office", "out of the office", "out of office autoreply",
		"out of office reply", "vacation reply", "read", "not read", "read receipt", "return receipt",
		"automatische antwort", "abwesenheitsnotiz", "abwesend", "gelesen", "réponse automatique", "lu",
		"respuesta automática", "resposta automática", "risposta automatica", "automatisch antwoord",
		"autosvar", "automatiskt svar", "automatisk svar", "automaattinen vastaus", "odpowiedź automatyczna",
		"automatická odpověď", "automatikus válasz", "otomatik yanıt", "автоматический ответ", "автоответ",
		"自動応答", "自動返信", "自动回复", "自动答复", "自動回覆", "자동 회신",
	}
	noticePhrases = []string{
		"out of office", "out of the office", "away from", "on leave", "on holiday", "on vacation", "automatic", "automated",
		"auto-reply", "my return", "will return", "will be back", "limited access", "received your", "been received", "ticket",
	}
	// What a gateway or a list puts before a subject: "[Staff]", "**SPAM**", "EXT:".
	subjectTag = regexp.MustCompile(`^(?:[\[({<【][^\])}>】]{0,60}[\])}>】]|[*!#+]+[^*!#+]{1,60}[*!#+]+|` +
		`(?:ext|extern\pL*|outside|caution|warning|(?:possible |suspected )?spam|suspicious|unverified|bulk)` +
		`(?: e?-?mail| message| sender)?\b)[ :：|!_–-]*`)
	// Outlook marks a reaction in no way but by this line.
	reactionLine = regexp.MustCompile(`(?i)^.{1,200} reacted (?:to your message:?|via \pL+(?: ?<\S+>)?)$`)
)

// isAutomatic knows the mail that no person typed, though [isNotice] finds no sign of that: reactions and bulk mail.
func isAutomatic(parts []*part, text bodies, ours Marks) bool {
	header := parts[0].header
	switch {
	case isReaction(parts, text):
		return true
	case !isBulk(header):
		return false
	case !isPassedOn(header):
		return true
	}
	// The forwarder may have added the marks of bulk mail, so the text decides.
	// A notice seldom quotes what it answers.
	return !text.quote(ours) && containsAny(wording(text.prose()), noticePhrases...)
}

// isNotice goes by the signs that only the writer of a mail gives it.
func isNotice(parts []*part) bool {
	header := parts[0].header
	return slices.Contains([]string{"auto-replied", "auto-notified"}, keyword(header, "Auto-Submitted")) ||
		hasNullSender(header) ||
		parts[0].mediaType == "multipart/report" ||
		slices.ContainsFunc(parts, func(p *part) bool { return !p.enclosed && strings.HasSuffix(p.mediaType, "disposition-notification") }) ||
		keyword(header, "Precedence") == "auto_reply" ||
		keyword(header, "X-Precedence") == "auto_reply" ||
		keyword(header, "X-Apple-Action") == "vacation" ||
		hasField(header, "X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vacation", "X-QQ-Auto-Reply") ||
		hasField(header, "X-Turnpost-Kind") || // our own mail has come round
		slices.ContainsFunc(ruleOwners(header), func(owner string) bool { return owner == sender(header) }) ||
		hasNoticeSubject(header)
}

// isBulk goes by the signs that a forwarder may add as well.
func isBulk(header textproto.MIMEHeader) bool {
	submitted := keyword(header, "Auto-Submitted")
	return (submitted != "" && submitted != "no") || isFromList(header) ||
		slices.Contains([]string{"bulk", "junk"}, keyword(header, "Precedence"))
}

func isFromList(header textproto.MIMEHeader) bool {
	return keyword(header, "Precedence") == "list" || hasField(header, "List-Id", "List-Unsubscribe", "List-Post", "Mailing-List")
}

// isPassedOn finds the trace of a forwarder, or of a list that carries
// someone's reply: a list's own mail answers nothing.
func isPassedOn(header textproto.MIMEHeader) bool {
	return hasField(header, "Resent-From", "Resent-To", "Resent-Sender", "X-Forwarded-To", "X-Forwarded-For",
		"X-Sieve-Redirected-From", "X-MS-Exchange-ForwardingLoop") ||
		keyword(header, "Auto-Submitted") == "auto-forwarded" ||
		len(ruleOwners(header)) > 0 ||
		(isFromList(header) && (len(answered(header)) > 0 || strings.Contains(subject(header), "re:")))
}

// ruleOwners are the Exchange mailboxes whose rules wrote the mail or passed it on.
func ruleOwners(header textproto.MIMEHeader) []string {
	return addressesIn(header, "X-MS-Exchange-Inbox-Rules-Loop")
}

func hasNullSender(header textproto.MIMEHeader) bool {
	path := strings.ToLower(strings.Trim(header.Get("Return-Path"), "<> "))
	return hasField(header, "Return-Path") && (path == "" || path == "mailer-daemon")
}

// hasNoticeSubject looks at each tag too, since "[Auto-Reply]" is one.
func hasNoticeSubject(header textproto.MIMEHeader) bool {
	for text := subject(header); ; {
		lead := strings.TrimLeft(text, "[({*")
		if end := strings.IndexAny(lead, ":：[](){}*"); end >= 0 {
			lead = lead[:end]
		}
		lead, _, _ = strings.Cut(lead, " - ")
		if slices.Contains(noticeSubjects, strings.TrimSuffix(strings.TrimSpace(lead), " re")) {
			return true
		}
		tag := subjectTag.FindString(text)
		if tag == "" {
			return false
		}
		text = text[len(tag):]
	}
}

// isReaction knows the mail that a tap on an emoji sends: Gmail's, that of RFC 9078, and Outlook's.
func isReaction(parts []*part, text bodies) bool {
	if slices.ContainsFunc(parts, func(p *part) bool {
		return !p.enclosed && (strings.Contains(p.mediaType, "email-reaction") || keyword(p.header, "Content-Disposition") == "reaction")
	}) {
		return true
	}
	// Only the emoji, or the name of its picture, may stand above that line.
	for _, b := range text {
		for _, l := range b.ownLines() {
			if !l.isQuoted() && !isChat(l.text) && reactionLine.MatchString(l.text) {
				return true
			}
			if strings.ContainsFunc(l.text, isWordy) && !strings.HasPrefix(l.text, "[") && !strings.ContainsRune(l.text, keycap) {
				break
			}
		}
	}
	return false
}

// keycap makes an emoji of the digit before it.
const keycap = '\u20e3'
