package replies

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
)

// Words at the end of a quoted line are never played without a question: they could be our own, or another player's.

// pointer is what people write beside a choice to pick it: "<-- this one", "yes please", an arrow or a cross.
var pointer = regexp.MustCompile(`(?i)^(?:[<←⬅👈✓✔✅👍]\W*|\W*(?:x+|yes|ok|please|(?:.* )?th(?:is|at)(?: one)?)(?:,? (?:please|thanks))?[^\w?]*)$`)

// throughEndings finds what was written after our own words.
func (s *search) throughEndings() {
	for _, ending := range s.mail.Endings {
		if text := s.addedIn(ending); text != "" && !s.hasFound(text) && !s.opensWithName(text+" ") {
			s.weighAdded(text, ending.Choice)
		}
	}
}

// addedIn is the part of an ending that may be the writer's. Amid text that looks like ours, only a second thought is.
func (s *search) addedIn(ending mailread.Ending) string {
	switch ending.Look {
	case mailread.Label:
		return s.afterLabel(ending)
	case mailread.Row:
		return phrase.SecondThoughtIn(ending.Text)
	case mailread.Sentence:
		// Ours may well have an "instead", but none opens with it.
		if phrase.SecondThoughtIn(ending.Text) != ending.Text {
			return ""
		}
	case mailread.Added:
	}
	return ending.Text
}

func (s *search) weighAdded(text, choice string) {
	isSecondThought := phrase.SecondThoughtIn(text) != ""
	if choice != "" && !isSecondThought && pointer.MatchString(text) {
		s.asking = append(s.asking, find{typed: text, means: choice, isDoubted: true})
		return
	}
	switch _, asks := s.weigh(mailread.Misplaced{Text: text, Doubtful: couldBeOurs(text)}); {
	case !asks && !isSecondThought, !s.isWordForWord(text) && s.isStock(text):
	case asks:
		s.asking = append(s.asking, find{typed: text, means: text, isDoubted: true})
	default:
		s.secondThoughts = append(s.secondThoughts, text)
	}
}

// afterLabel is what follows a move's label and note. It is "" for a line that no longer says what we would print.
func (r *reading) afterLabel(ending mailread.Ending) string {
	number, _ := strconv.Atoi(ending.Choice)
	if number < 1 || number > len(r.answered.Printed) {
		return ""
	}
	choice := r.answered.Printed[number-1]
	rest, isSame := strings.CutPrefix(ending.Text, choice.Label)
	if rest = strings.TrimSpace(rest); isSame && choice.Note != "" {
		rest, isSame = strings.CutPrefix(rest, "("+choice.Note+")")
	}
	if !isSame {
		return ""
	}
	return strings.TrimSpace(rest)
}
