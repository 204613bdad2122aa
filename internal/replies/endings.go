package replies

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/internal/phrase"
)

// Words at the end of a quoted line are never played without a question: they could be our own, or another player's.

// pointer is what people write beside a choice to pick it: "<-- this one", "yes please", an arrow or a cross.
var pointer = regexp.MustCompile(`(?i)^(?:[<←⬅👈✓✔✅👍]\W*|\W*(?:x+|me|yes|ok|please|sounds \w+(?: to me)?|(?:.* )?th(?:is|at)(?: one)?)(?:,? (?:please|thanks))?[^\w?]*)$`)

// throughPointers finds the choices that are pointed at.
func (s *search) throughPointers() {
	for _, ending := range s.mail.Endings {
		if ending.Choice == "" {
			continue
		}
		if text := s.addedIn(ending); pointer.MatchString(text) && phrase.SecondThoughtIn(text) == "" {
			s.asking = append(s.asking, find{typed: text, means: ending.Choice, isDoubted: true})
		}
	}
}

// throughEndings finds whatever else was written after our own words.
func (s *search) throughEndings() {
	for _, ending := range s.mail.Endings {
		if text := s.addedIn(ending); text != "" && !s.hasFound(text) && !s.opensWithName(text+" ") {
			s.weighAdded(text)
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
		if thought := phrase.SecondThoughtIn(ending.Text); thought == "" || !isWritersOwn(thought, ending.Text) {
			return ""
		}
	case mailread.Added:
	}
	return ending.Text
}

func (s *search) weighAdded(text string) {
	_, asks := s.weigh(mailread.Misplaced{Text: text})
	// With a capital, a mere attempt at a move is more likely ours: "Trash Lords with Bo".
	if asks && !opensInLowerCase(text) && !s.isWordForWord(strings.TrimRight(text, ".! ")) {
		asks = slices.ContainsFunc(s.stepsOf(text), func(step phrase.Step) bool {
			return step.Kind == phrase.Move || step.Kind == phrase.Turn || step.Kind == phrase.Explain
		})
	}
	switch {
	case asks && (s.isWordForWord(text) || !s.isStock(text)):
		s.asking = append(s.asking, find{typed: text, means: text, isDoubted: true})
	case s.isSecondThought(text):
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
