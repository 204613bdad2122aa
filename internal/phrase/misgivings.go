package phrase

import (
	"cmp"
	"slices"
	"strings"
)

// A clause that names no move can still speak against the one beside it. Such a move is asked about.

var (
	// secondThoughts open a line that may take a move back.
	secondThoughts = list("sorry, oh sorry, oh no, no no, no not, no i, no a, no b, no c, do not, please do not, i do not, not that, not this, not a, not b, not c")
	// misgivings speak against the move before them.
	misgivings = list("too risky, too dangerous, bad idea, do not understand, makes no sense")

	noApostrophes = strings.NewReplacer("'", "", "’", "")
)

// isLedUpTo reports whether the last clause has no move of its own, and so may be about the next: "If it is safe", "Next turn", "Not this one:".
func (d *draft) isLedUpTo(in instruction) bool {
	before := d.previous()
	if before.place == 0 || before.isMove() || before.command.TakesRest {
		return false
	}
	isOpenCondition := before.mood == supposing && governs(before) && len(cleanFits(before.fits)) == 0
	return isOpenCondition || framesTheRest(before) || before.doubtsThis() || before.line != in.line && before.runsOnAgainst()
}

// runsOnAgainst knows a line that has no full stop, and would spoil a choice after it: "Anything but", "I nearly chose".
func (in instruction) runsOnAgainst() bool {
	if !wordyEnd.MatchString(in.source) || in.joint == byReason || len(cleanFits(in.fits)) > 0 || in.mood == correcting || in.mood == disagreeing {
		return false
	}
	against := nots.in(in.words) | laterWords.in(in.words) | misgivings.in(in.words) | vagueAdverbs.in(in.words)
	isOpen := openEnd.MatchString(in.source) && !in.has("then", "will") || in.has("explain") || in.has("would") && !in.has("i")
	return isOpen || against&^courtesy.in(in.words) != 0 && (len(in.words) <= 4 || in.has("this"))
}

// doubtsThis knows a question or a refusal about "this", which is most likely a choice that was pasted beside it.
func (in instruction) doubtsThis() bool {
	at := slices.Index(textsOf(in.words), "this")
	isPronoun := at >= 0 && (among(textAt(in.words, at+1), "", "it", "mean", "means", "do", "does", "option", "choice") || at == 1 && in.words[0].text == "is")
	return isPronoun && (in.asked || questionWords.opens(in.words) || (nots.in(in.words)|aboutWords.in(in.words)|conditions.in(in.words))&^courtesy.in(in.words) != 0)
}

// hasMisgivings knows a clause that speaks against the move before it, and does not name it.
func (in instruction) hasMisgivings() bool {
	isWondering := in.mood == asking && (in.has("that") && among(in.words[0].text, "is", "would", "will") || in.has("what") && in.has("would"))
	return !in.isMove() && !in.command.TakesRest && (isWondering || in.doubtsThis() || misgivings.in(in.words) != 0 && len(in.fits) == 0)
}

// isOnlyQuoted reports whether a pasted turn has any remark beside it. People paste a turn to talk about it, too.
func (d *draft) isOnlyQuoted(in instruction) bool {
	return d.pasted && in.pick.letter != "" && slices.ContainsFunc(d.all, func(other instruction) bool {
		return !other.isMove() && other.mood != chatting && other.mood != agreeing && !other.command.TakesRest
	})
}

// IsSecondThought knows "No wait" and "Actually B". It is asked of many quoted lines, so it looks at plain words only.
func IsSecondThought(text string) bool {
	words := make([]word, 0, 16)
	for typed := range strings.FieldsFuncSeq(strings.ToLower(noApostrophes.Replace(text)), func(c rune) bool { return !isWordy(c) }) {
		for part := range strings.FieldsSeq(cmp.Or(spelledOut[typed], typed)) {
			words = append(words, word{text: part})
		}
	}
	if len(words) == 0 || len(words) > maxClause {
		return false
	}
	// A "no" or a "not" alone is too little: "No road leads there" is the game's.
	return plainNo.in(words) == whole(words) || secondThoughts.opens(words) || corrections.in(words)|rethinks.in(words)|delays.in(words)|misgivings.in(words) != 0
}
