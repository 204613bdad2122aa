package phrase

import (
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// withoutFrame reads an order inside words that would otherwise make a story or
// a condition of it: "I said yes", "summon if I can". The rules say whether one can.
func (s *Script) withoutFrame(c clause) (_ instruction, isPlain bool) {
	n, framed := len(c.words), c
	isInsisting := n > 2 && c.words[0].text == "i" && c.words[1].text == "said"
	switch {
	case isInsisting:
		c.words = c.words[2:]
	case n > 3 && c.words[n-3].text == "if" && c.words[n-1].text == "can" && (c.words[n-2].text == "i" || s.isInAPurpose(c)):
		c.words = c.words[:n-3]
	default:
		return instruction{}, false
	}
	c.typed = framed.text()
	in := s.understand(c)
	// "I said take!" may be a complaint about the last turn.
	in.doubted = in.doubted || in.mood == ordering && isInsisting
	return in, in.mood == agreeing || in.mood == ordering && in.fits[0].strays|in.fits[0].guessed == 0
}

// isInAPurpose reports whether a clause was copied from one of the mail's whole turns.
func (s *Script) isInAPurpose(c clause) bool {
	return slices.ContainsFunc(s.purposes(), func(p games.Purpose) bool { return strings.Contains(p.Does, strings.ToLower(c.text())) })
}
