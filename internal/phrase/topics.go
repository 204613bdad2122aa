package phrase

import (
	"slices"

	"github.com/turnpost/turnpost/games"
)

// topicIn finds the card or move that some words name most fully.
func (x *Lexicon) topicIn(words []word) (best games.Topic, found bool) {
	var said []string
	for _, w := range words {
		// A name that was joined into one word comes apart again.
		said = slices.Concat(said, plainWords(w.text), w.forms, w.slips)
	}
	high := 0
	for _, topic := range x.book.Topics {
		score := 0
		parts := plainWords(topic.Name)
		for _, part := range parts {
			isTelling := !english[part] && !isNumber(part) && part != "card" || len(parts) == 1
			isSaid := slices.ContainsFunc(said, func(text string) bool { return text == part || !x.knows(text) && len(part) > 4 && isSlip(text, part) })
			if isTelling && isSaid {
				score += 2
			}
		}
		// A whole name beats a part of a longer one: "Trash" is not "Trash Lord's Crown".
		if score > 0 && score >= 2*len(parts) || score == 0 && topic.Also != "" && list(topic.Also).in(words) != 0 {
			score++
		}
		if score > high {
			best, high = topic, score
		}
	}
	return best, high > 0
}

// isTopic reports whether some words are the name of a topic, and no more.
func (x *Lexicon) isTopic(words []word) bool {
	_, found := x.topicIn(words)
	return found && !slices.ContainsFunc(words, func(w word) bool { return among(w.text, "from", "off", "please", "in", "into") })
}

// purposeAskedAbout knows "What does B do?"
func (s *Script) purposeAskedAbout(words []word) (_ games.Topic, found bool) {
	around := questionWords.in(words) | aboutWords.in(words) | listWords.in(words) | filler(words)
	for i, w := range words {
		if len(w.text) != 1 || w.isNumber() || around|1<<i != whole(words) {
			continue
		}
		if p, offered := s.purposes().Find(w.text); offered {
			return games.Topic{Name: p.Letter + ". " + p.Title, Text: p.Does + ". The risk: " + p.Risk}, true
		}
	}
	return games.Topic{}, false
}
