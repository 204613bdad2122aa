package phrase

// opening drops the words that anyone may start with: "Oh, sorry but".
func opening(words []word) []word {
	for len(words) > 1 && (words[0].aside || interjections.hasWord(words[0].text) || among(words[0].text, "hi", "hey", "sorry", "please", "just", "only", "now", "also", "yes")) {
		words = words[1:]
	}
	return words
}

func isQuestion(in instruction) bool {
	words := opening(in.words)
	isRequest := requests.opens(words) || offers.opens(words) && in.has("please")
	switch {
	case isRequest && len(in.fits) > 0 && in.fits[0].isClean(), courtesy.opens(words) && !in.asked, only(words, 0):
		return false
	case (words[0].text == "what" && among(textAt(words, 1), "a", "an") || words[0].text == "how" && len(words) == 2) && !in.asked:
		return false // "What a name!", "How exciting!"
	case len(words) > 1 && words[0].possessive && questionWords.hasWord(words[0].text):
		return true
	}
	return in.asked || questionWords.opens(words) || offers.opens(words) || aboutWords.opens(words)
}

func (s *Script) understandQuestion(in *instruction) {
	words := opening(in.words)
	topic, isTopic := s.purposeAskedAbout(words)
	if !isTopic {
		topic, isTopic = s.lexicon.topicIn(words)
	}
	advice, advises := s.command(Hint)
	isOffer := offers.opens(words) || requests.opens(words) || !questionWords.opens(words) && len(in.fits) > 0 && in.fits[0].isClean()
	_, isPick := s.pickIn(*in)
	switch {
	case conditions.in(words)&^filler(words) != 0:
		in.mood = asking
	case isPick && !questionWords.opens(words):
		in.mood, in.doubted = picking, true
	case isOffer && !in.has("even", "ever") && len(in.fits) > 0 && negations.in(words)&^courtesy.in(words) == 0:
		in.mood, in.doubted = suggesting, true
	case advises && askingAdvice.in(words) != 0:
		in.mood, in.command = commanding, advice
	case isTopic && aboutWords.in(words) != 0:
		in.mood, in.topic = enquiring, topic
	default:
		in.mood = asking
	}
}
