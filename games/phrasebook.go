package games

// Speaker is implemented by [Rules] that know how people talk about their
// moves. Without it, a reply has to use the words of a move or of its label.
type Speaker interface {
	Phrasebook(setup Setup) Phrasebook
}

// Phrases are ways to say one thing, with commas between: "dig, look around".
// Case, plurals and "-ing" need no phrase of their own, nor does a phrase with
// "the", "a" or "my" put into it.
type Phrases string

// AnyPlayer stands in a phrase for the name of any player: "over to " + AnyPlayer.
const AnyPlayer = "anyplayer"

// Phrasebook is a game's everyday words. It holds nothing secret.
type Phrasebook struct {
	// Moves has every move that could ever be legal, the more usual first.
	Moves []Phrasing
	// Names are other names for a word that follows a verb in a move. Such a
	// word is an object. Seats and numbers have their names already.
	Names map[string]Phrases
	// Grid is set if numbered places are drawn in rows.
	Grid Grid
	// Idioms are remarks that only sound like a move: "I dig it".
	Idioms Phrases
	// Formality is the verb of a choice that changes nothing, such as of a
	// character. A plan or a reply that does not make it gets the first on offer.
	Formality Move
	// EndTurn is [Info.EndTurn], and is filled in.
	EndTurn Move
	// Topics answer "What does it do?".
	Topics []Topic
	// Why says in a few words why the bot advises a move. It may be nil.
	Why func(v View, advised Move) string
}

// Grid lets "bottom row, far left" stand for a place's noun and number, such as
// "slot 6". The numbers run along each row in turn, from 1 at the top left.
type Grid struct {
	Noun          string
	Rows, Columns int
}

// Phrasing is how people ask for one move. A move may have several.
type Phrasing struct {
	Move Move
	// Verbs ask for the move by themselves, and Helpers ("use", "go") only
	// together with an object. Extras may come with it, and ask for nothing.
	Verbs, Helpers, Extras Phrases
	// Nouns stand in for an object after a helper: the "bin" of "look in the bin".
	Nouns Phrases
	// Bare means that an object alone asks for it, as a place does for going there.
	Bare bool

	// About is one more object, which the move's text lacks: the 7 of "take the 7".
	About string
	// Holds, if set, limits the phrasing to the positions in which it is true.
	Holds func(View) bool
	// After is the move that leads to About, for "dig at the Bakery" from next door.
	After Move
	// Where names that place in a question, if the move's label does not: "at the Bakery".
	Where string
	// Aim is set if the move leads to a question whose answer can be named with it.
	Aim Aim
}

// Aim lets "play the Chariot to the Squat" be a move, and the answer to the question that follows.
type Aim struct {
	// Verb is that of the answers.
	Verb Move
	// Allows reports, before the move, whether an answer will be possible.
	Allows func(v View, answer Move) bool
}

// Topic is a card or a move that a player can ask about.
type Topic struct {
	Name string
	// Also are its other names. Any telling word of its Name is one already.
	Also Phrases
	// Text is whole sentences.
	Text string
}

func (g *game[S, V]) Phrasebook(setup Setup) Phrasebook {
	if speaker, ok := g.rules.(Speaker); ok {
		book := speaker.Phrasebook(setup)
		book.EndTurn = g.info.EndTurn
		return book
	}
	book := Phrasebook{EndTurn: g.info.EndTurn}
	for _, verb := range g.info.Verbs {
		book.Moves = append(book.Moves, Phrasing{Move: verb})
	}
	return book
}
