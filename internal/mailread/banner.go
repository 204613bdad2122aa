package mailread

import (
	"regexp"
	"slices"
	"strings"
)

// A banner is the warning that a company's gateway puts above mail from outside.
var (
	bannerOpening = regexp.MustCompile(`(?i)` +
		`\bextern\pL*\W{1,3}(?:e-?mail|mail|message|nachricht|sender|absender|source|address|origin|domain)|` +
		`\b(?:e-?mail|mail|message|courriel|correo|mensaje|nachricht|bericht|sender|expéditeur|originated|sent|came)\b.{0,50}` +
		`(?:\boutside\b|\bextern|extérieur|außerhalb|\bfuera de|\bbuiten\b)|` +
		`^\W*(?:ext|extern\pL*|caution|warning)\W*$|^\W*(?:caution|warning|attention|achtung|external)\W*[:!]|` +
		`often get e-?mail from|(?:untrusted|unverified|unknown|first.time) sender|previously corresponded|` +
		`(?:not|never|n't) (?:click|open) .{0,30}(?:links?|attachments?)\b`)
	// bannerOpening is slow, and matches no text that has none of these.
	bannerHallmarks = []string{
		"ext", "outside", "außerhalb", "fuera de", "buiten", "caution", "warning", "attention", "achtung", "often get", "sender", "corresponded", "click", "open",
	}
	bannerWording = regexp.MustCompile(`(?i)\b(?:links?|attachments?|phishing|suspicious|senders?|passwords?|is safe|learn why)\b`)
	bannerTag     = regexp.MustCompile(`(?i)^[\[(*]+ ?ext(?:ern\pL*)?(?: e-?mail| sender)? ?[\])*]+:? *`)
	firstPerson   = regexp.MustCompile(`(?i)\b(?:i|my)\b`)
)

// Proofpoint fences its banner with lines that end so.
const fenceStart, fenceEnd = "BannerStart", "BannerEnd"

// withoutBanners cuts them from the top of a body. Further down, such words are the writer's own.
func withoutBanners(lines []line) []line {
	var above line // the banner's last line, until a blank one ends it
	top := slices.IndexFunc(lines, line.hasText)
	if top < 0 {
		return nil
	}
	found := false
	for i := top; i < len(lines); i++ {
		l := lines[i]
		fenced := 0
		if strings.HasSuffix(l.text, fenceStart) {
			fenced = slices.IndexFunc(lines[i:min(len(lines), i+40)], func(l line) bool { return strings.HasSuffix(l.text, fenceEnd) })
		}
		switch tag := bannerTag.FindString(l.text); {
		case fenced > 0:
			i, found = i+fenced, true
		case !l.hasText(), isRule(l.text):
			above = line{}
		case tag != "" && !isBanner(l.text[len(tag):]):
			l.text = l.text[len(tag):]
			return append([]line{l}, lines[i+1:]...)
		case l.role == fresh && (isBanner(l.text) || continuesBanner(above, l)):
			above, found = l, true
		case found:
			return lines[i:]
		default:
			return lines[top:] // a rule with no banner opens a signature
		}
	}
	return nil
}

func isBanner(text string) bool {
	text = clip(text, maxShapedBytes)
	return text == "" || !isChat(text) && containsAny(strings.ToLower(text), bannerHallmarks...) && bannerOpening.MatchString(text) && !firstPerson.MatchString(text)
}

// continuesBanner must not take a move that stands right under the banner.
func continuesBanner(above, l line) bool {
	if !above.hasText() || isChat(l.text) || firstPerson.MatchString(l.text) || endsInColon(l.text) || strings.HasPrefix(l.text, "[") {
		return false
	}
	wrapped := above.width >= minWrapWidth && !endsInAny(above.text, ".!")
	sentence := endsInAny(l.text, ".!") && strings.Count(l.text, " ") >= 5
	return bannerWording.MatchString(l.text) || isLink(l.text) || sentence || wrapped && (endsInAny(l.text, ".!") || l.width >= minWrapWidth)
}
