package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// mood is what a clause is doing.
type mood int

const (
	// chatting is greetings and thanks, and rambling anything with no word of the game.
	chatting mood = iota
	rambling

	// ordering is a move that accounts for every word, and suggesting one that leaves a few over.
	ordering
	suggesting
	// mentioning is a remark with a move's word in it, worth asking about if nothing else was said.
	mentioning
	// picking is a number or a letter from the mail.
	picking
	commanding
	enquiring

	agreeing
	disagreeing
	correcting
	delaying
	negating
	supposing
	asking
	// telling is about the past, the future or someone else.
	telling
)

// instruction is a clause that has been made sense of.
type instruction struct {
	clause
	// place counts the clauses of a text from 1.
	place int
	mood  mood
	fits  []fit
	// exact is the move whose label was copied.
	exact   games.Move
	pick    pick
	command Command
	rest    string
	topic   games.Topic

	// times is how often it is to be done, if that was said, and again that it is a repeat.
	times int
	again bool
	// doubted keeps it from being sure, and confirmed means that the writer has said yes to it.
	doubted, confirmed bool
	// proposed marks a step of the mail's proposal, and travels a clause that goes somewhere by no plain move.
	proposed, travels bool
	// target is the answer that was named with a move, and isTarget marks that answer's own instruction.
	target   games.Move
	isTarget bool
	// relayed marks words for another player, which go into the chat only after a yes.
	relayed bool
	// excepts marks the "slot 3" of "anywhere but slot 3".
	excepts bool
	// bullet is the number that stood before a move, and rival another whole turn that was named beside this one.
	bullet int
	rival  string
	// ruledOut are the objects that the writer said no to.
	ruledOut []string
}

func (in instruction) isMove() bool {
	return in.mood == ordering || in.mood == suggesting || in.mood == picking
}

// isWished reports whether the clause says that this is the writer's choice.
func (in instruction) isWished() bool { return wishes.in(in.words) != 0 }

func (in instruction) has(texts ...string) bool {
	return slices.ContainsFunc(in.words, func(w word) bool { return among(w.text, texts...) })
}

// verb is that of the move that fits best, if any does.
func (in instruction) verb() string {
	if len(in.fits) == 0 {
		return ""
	}
	return in.fits[0].verb
}

// firstMove is the move that fits best, if any does.
func (in instruction) firstMove() games.Move {
	if len(in.fits) == 0 {
		return ""
	}
	return in.fits[0].Move
}

// maxTimes bounds "dig nine times".
const maxTimes = 8

// understand gives a clause its mood, by its own words alone.
func (s *Script) understand(c clause) instruction {
	if in, isPlain := s.withoutFrame(c); isPlain {
		return in
	}
	in := instruction{clause: c, again: repeatWords.in(c.words) != 0}
	if rest, times := s.lexicon.withoutCount(c.words); times > 0 && len(rest) > 0 {
		in.words, in.times, in.typed = rest, min(times, maxTimes), c.text()
	} else if times > 0 {
		return instruction{clause: c, times: min(times, maxTimes)}
	}
	words := in.words
	in.fits = s.overlookStrays(words, slices.DeleteFunc(s.lexicon.fits(words), s.isFarFetched))
	isClean := len(in.fits) > 0 && in.fits[0].isClean()
	var isPick, isCommand bool
	in.pick, isPick = s.pickIn(in)
	in.command, isCommand = s.commandIn(words)
	switch {
	case corrections.in(words) == whole(words):
		in.mood = correcting
	case c.joint == byReason:
		in.mood = unlessDelaying(words, telling)
	case isPlainNo(words):
		in.mood = disagreeing
	case s.agrees(in, isClean), s.isEmphaticYes(words):
		in.mood = agreeing
	case isCommand:
		in.mood, in.doubted = commanding, in.command.Word == Undo && in.has("back")
	case isQuestion(in):
		s.understandQuestion(&in)
	case s.isIdiom(words):
		in.mood, in.fits = telling, nil
	case s.onlySoundsLikeMove(in):
		if in.mood = moodOfRest(in); in.mood == suggesting || in.mood == mentioning || in.mood == chatting {
			in.mood = telling
		}
	case contrasts.opens(opening(words)) && len(in.fits) > 0:
		in.mood = negating // "instead of digging"
	case isPick:
		in.mood, in.doubted = picking, handovers.in(words) != 0
	case isClean && in.fits[0].isAboutAnother(words):
		in.mood = mentioning
	case isClean:
		in.mood = ordering
	default:
		in.mood = moodOfRest(in)
	}
	in.doubted = in.doubted || c.asked && (in.mood == agreeing || in.mood == picking && !requests.opens(opening(words)))
	return in
}

// isFarFetched knows a word of the long name of a card that is not on offer, with little else to go by: the "bin" of "back in the bin".
func (s *Script) isFarFetched(f fit) bool {
	isLongName := len(f.objects) == 1 && strings.Contains(f.objects[0], "-")
	return isLongName && f.verbAt == 0 && (!f.isClean() || f.guessed != 0 || f.helperAt == 0 && !f.Bare) && len(s.mail.Printed) > 0 && !s.printed(f.Move)
}

func isPlainNo(words []word) bool {
	no := plainNo.in(words)
	return no&^courtesy.in(words) != 0 && no|courtesy.in(words)|interjections.in(words) == whole(words)
}

func (s *Script) isIdiom(words []word) bool {
	idioms := s.lexicon.idioms
	words = without(words, emphasis.in(words))
	return idioms.opens(words) && conditions.in(words) == 0 || idioms.says(words)
}

// onlySoundsLikeMove knows a clause in which small words add up to a "later" or a "no".
func (s *Script) onlySoundsLikeMove(in instruction) bool {
	words, own := in.words, courtesy.in(in.words)
	clean := cleanFits(in.fits)
	for _, f := range clean {
		own |= f.verbAt
	}
	isPrinted := slices.ContainsFunc(clean, func(f fit) bool { return s.printed(f.Move) })
	// "Leave the 1 where it is" turns down a move that is on offer, though it fits one that is not.
	leavesOffer := in.has("leave") && slices.ContainsFunc(in.fits, func(f fit) bool { return s.printed(f.Move) && f.aboutAt != 0 })
	isRefusal := len(clean) > 0 && !isPrinted && len(s.mail.Printed) > 0 && (negations.in(words).count() > 1 || leavesOffer) && !in.has("no", "not")
	isPutOff := func(p phrases) bool { return p.in(words)&^own != 0 }
	return len(in.fits) > 0 && neverMoves.in(words) != 0 || isRefusal || in.wantsAnotherPlace() || in.comesFromPlace() || isPutOff(laterWords) || isPutOff(delays) && len(clean) > 0
}

func (s *Script) printed(move games.Move) bool {
	_, found := games.Prompt{Choices: s.mail.Printed}.Find(move)
	return found
}

func unlessDelaying(words []word, otherwise mood) mood {
	if delays.in(words) != 0 && wonderings.in(words) == 0 {
		return delaying
	}
	return otherwise
}

// agrees knows a yes. A phrase like "that's it" may be a move too, unless a yes was asked for.
func (s *Script) agrees(in instruction, isMove bool) bool {
	yes := firmYes.in(in.words) | softYes.in(in.words)
	if yes&^courtesy.in(in.words) == 0 && !in.has("why") {
		return false // "good morning"
	}
	isBare := (only(in.words, 0) || in.has("yes")) && (!isMove || in.fits[0].verbAt.count() < 3)
	isAlone := delays.in(in.words) == 0 && yes|asides(in.words)|courtesy.in(in.words)|interjections.in(in.words)|aroundYes.in(in.words) == whole(in.words)
	isFirm := firmYes.in(in.words) != 0 && only(in.words, yes) && delays.in(in.words)|laterWords.in(in.words) == 0
	return (isAlone || isFirm) && (!isMove || isBare || s.mail.Proposal != nil)
}

// moodOfRest is for a clause that is no clean move.
func moodOfRest(in instruction) mood {
	words := in.words
	// A marker inside a politeness is none: "if possible", "why not".
	has := func(p phrases) bool { return p.in(words)&^courtesy.in(words) != 0 }
	isStory := storyWords.in(words)&^filler(words) != 0 || slices.ContainsFunc(words, isPast) || len(in.fits) > 0 && in.fits[0].isAboutAnother(words)
	isOwnWish := wishes.opens(opening(words)) && words[0].text != "it"
	left := whole(words) &^ filler(words)
	if len(in.fits) > 0 && in.fits[0].isComplete() && len(in.fits[0].objects) > 1 {
		left = in.fits[0].left // the "until" of "fight until 2" is no condition
	}
	switch {
	case conditions.in(words)&left != 0:
		return supposing
	case has(delays), laterWords.in(words) != 0 && only(words, laterWords.in(words)|negations.in(words)):
		return delaying
	case only(words, 0):
		return chatting
	case has(negations):
		return negating
	case has(laterWords), isStory && !isOwnWish && !in.has("please"):
		return telling
	case len(in.fits) == 0:
		return rambling
	case isPassingWord(in), realLife.in(words)&in.fits[0].left != 0 && !in.has("please"):
		return telling
	case isOwnWish || in.has("please") || has(hedges):
		return suggesting
	case has(remarkWords) || in.fits[0].left.count() > 2 || !in.fits[0].hasVerb() && !in.has("to"):
		return mentioning
	}
	return suggesting
}

// isPassingWord knows a verb deep in a sentence about something else: "Maisie wants to draw you a picture".
func isPassingWord(in instruction) bool {
	f := in.fits[0]
	isOwn := in.has("i", "me", "my", "let", "please") || wishes.opens(opening(in.words))
	return !isOwn && f.things() == 0 && f.left.count() > 2 && f.left.first() < f.verbAt.first()
}

// withoutCount takes "twice", "3 times" or the "two" of "two digs" out of a clause.
func (x *Lexicon) withoutCount(words []word) (rest []word, times int) {
	for i, w := range words {
		n, _ := strconv.Atoi(w.text)
		end := i + 1
		if textAt(words, end) == "more" {
			end++
		}
		next := textAt(words, end)
		switch {
		case w.text == "twice" || w.text == "thrice":
			return slices.Concat(words[:i], words[i+1:]), map[string]int{"twice": 2, "thrice": 3}[w.text]
		case w.text == "couple" && next == "of" && textAt(words, end+1) == "times":
			return slices.Concat(words[:i], words[end+2:]), 2
		case w.text == "couple" && next == "of" && x.isVerb(strings.TrimSuffix(textAt(words, end+1), "s")):
			return slices.Concat(words[:i], words[end+1:]), 2
		case n > 0 && !w.ordinal && next == "times":
			return slices.Concat(words[:i], words[end+1:]), n
		case n > 0 && !w.ordinal && (n == 1 && w.spelt && x.isVerb(next) || strings.HasSuffix(next, "s") && x.isVerb(strings.TrimSuffix(next, "s"))):
			return slices.Concat(words[:i], words[i+1:]), n
		}
	}
	return words, 0
}
