package mailread

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Some phones make their plain text by dropping every line break of the HTML.
// These are what they put after the typed text: a device's line, a rule, a
// header block or an attribution.
var (
	gluedDevice = regexp.MustCompile(`Sent (?:from|via|with|using) |Get \pL+ for |Von meinem |Gesendet (?:von|mit) |Envoyé (?:de|depuis) |` +
		`Enviado d|Inviato da|Verzonden van|Verstuurd van|Skickat från |Sendt fra |Wysłane z |Отправлено `)
	gluedRule        = regexp.MustCompile(`-{4,}|_{8,}|(?:From|Von): .*@`)
	gluedAttribution = regexp.MustCompile(`(?:On|Am|Le|El|Op|Il|Em) (?:\pL{2,10}\.?,? ){0,2}\d.*:$`)
)

// unglue breaks the first line where the typed text runs into one of those.
func unglue(lines []line) []line {
	if len(lines) == 0 || lines[0].role != fresh || !mayBeGlued(lines[0].text) {
		return lines
	}
	l := lines[0]
	at := len(l.text)
	for _, pattern := range []*regexp.Regexp{gluedDevice, gluedRule, gluedAttribution} {
		found := pattern.FindStringIndex(clip(l.text, maxTypedBytes))
		if found == nil || pattern == gluedAttribution && !shapeOf(l.text[found[0]:], "").hasAny(withDate) {
			continue
		}
		at = min(at, found[0])
	}
	typed, rest := l.text[:at], l.text[at:]
	// After a space, these words may be part of a line of chat.
	if rest == "" || !strings.ContainsFunc(typed, isWordy) || isTitledRule(l.text) || isChat(typed) && strings.HasSuffix(typed, " ") {
		return lines
	}
	return slices.Concat([]line{{text: strings.TrimSpace(typed)}}, unglueRest(line{text: rest, flows: l.flows}), lines[1:])
}

// mayBeGlued spares most lines the patterns, each of which opens with a capital or a rule.
func mayBeGlued(text string) bool {
	return strings.LastIndexFunc(text, func(c rune) bool { return unicode.IsUpper(c) || c == '-' || c == '_' }) > 0
}

// unglueRest parts a device's line from the rule after it.
func unglueRest(l line) []line {
	if found := gluedRule.FindStringIndex(l.text); found != nil && isDeviceLine(l.text[:found[0]]) {
		return []line{{text: l.text[:found[0]]}, {text: l.text[found[0]:]}}
	}
	return []line{l}
}

// runsOn reports whether the plain text's first line goes on where that of the HTML ends.
func runsOn(plain []line, typedInHTML string) bool {
	first, _, _ := strings.Cut(typedInHTML, "\n")
	if first == "" || len(plain) == 0 {
		return false
	}
	rest, opens := strings.CutPrefix(plain[0].text, first)
	return opens && (rest != "" || plain[0].flows)
}
