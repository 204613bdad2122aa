package replies

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
)

// maxQuoted texts are listed in a sentence.
const maxQuoted = 6

// subject opens a sentence about a move with the player's words for it, if they typed any.
func subject(step phrase.Step) string {
	if step.Text == "" {
		return "A move that you confirmed"
	}
	return quoted([]string{step.Text})
}

// unplayedMoves lists the player's words for some moves. Those that they only confirmed have none.
func unplayedMoves(texts []string) string {
	const confirmed = "the rest of what you confirmed"
	typed := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	switch len(typed) {
	case len(texts):
		return quoted(typed)
	case 0:
		return confirmed
	}
	return confirmed + ", and " + quoted(typed)
}

// quoted lists what the player typed, and marks what was too long to show whole.
func quoted(texts []string) string {
	clean := make([]string, len(texts))
	for i, text := range texts {
		clean[i] = accounts.CleanName(text)
		if whole := strings.Join(strings.Fields(text), " "); len(whole) > len(clean[i]) && strings.HasPrefix(whole, clean[i]) {
			clean[i] += "…"
		}
	}
	return listed(clean)
}

func listed(texts []string) string {
	shown := slices.Clone(texts[:min(len(texts), maxQuoted)])
	for i, text := range shown {
		shown[i] = "“" + text + "”"
	}
	if more := len(texts) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}
