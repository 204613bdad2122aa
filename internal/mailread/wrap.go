package mailread

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Programs wrap between these columns, or else near SMTP's limit on a line.
const (
	minWrapWidth  = 60
	maxWrapWidth  = 132
	smtpWrapWidth = 900
)

// dropContinuations drops the ends of quoted lines that were wrapped again
// and given no quote mark.
func (r *reply) dropContinuations() {
	for i := 1; i < len(r.lines); i++ {
		above := r.lines[i-1]
		if r.lines[i].isTyped() && above.hasText() && (above.isQuoted() || above.role == dropped) && r.wrapsInto(above, r.lines[i].text) {
			r.drop(i, i+1)
		}
	}
}

func (r *reply) wrapsInto(above line, text string) bool {
	if above.width == 0 || isChat(text) || (above.role == dropped && endsInColon(above.text) && !r.isEnd(above)) {
		return false
	}
	// An item of a list, parted from its number.
	if strings.HasSuffix(above.text, ".") && isItemNumber(above.text) {
		return true
	}
	if isLink(text) {
		return true
	}
	word, _, _ := strings.Cut(text, " ")
	lastWord := above.text[strings.LastIndexByte(above.text, ' ')+1:]
	if above.width+1+columns(word) <= minWrapWidth || (above.width > maxWrapWidth && above.width < smtpWrapWidth && !isLink(lastWord)) {
		return false
	}
	// A link of ours ends its paragraph, so little runs on from it but its own end.
	if lastWord == above.text && strings.HasPrefix(lastWord, "http") {
		return endsInAny(lastWord, "=%-&?+") || isMenuItem(line{text: text})
	}
	if !endsInAny(above.text, ".!?") && !isLink(lastWord) {
		return true
	}
	// After a full stop or a link, our text would go on with a new sentence.
	initial, _ := utf8.DecodeRuneInString(text)
	brief := r.isEnd(above) && strings.Count(text, " ") < 4 && !endsInAny(text, ".:")
	return !brief && !unicode.IsLower(initial) && strings.ContainsFunc(text, unicode.IsLetter)
}

func (r *reply) isEnd(l line) bool { return r.ours.End != "" && strings.Contains(l.text, r.ours.End) }

func isLink(text string) bool {
	return opensWithAny(strings.TrimLeft(text, "<[("), "http://", "https://", "mailto:")
}
