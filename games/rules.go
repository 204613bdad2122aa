// Package games is the contract between a card game and the rest of Turnpost.
//
// A game's author implements [Rules] and passes it to [New]. Everything else
// works with the resulting [Game] and its [Position], which hide the game's
// own types.
//
// Nothing in or below this package does I/O, reads a clock or uses global
// randomness, so the same seed and moves always give the same game.
package games

// Rules is a game. S is the whole truth and V is what one seat may know.
// The zero S is a table on which nothing has been dealt.
type Rules[S any, V View] interface {
	// Info describes the game, and drives the forms.
	Info() Info
	// Events lists one value of every event type that the game has ever stored.
	Events() []Event[S]
	// Accept refuses, in words fit for a player, a setup that fits Info and
	// yet cannot be played. It may put free text into a clean form.
	Accept(setup *Setup) error
	// Orders lists the standing orders that a seat can give.
	Orders(setup Setup) []Field

	// Start records the setup, shuffles and deals.
	Start(t *Table[S], setup Setup)
	// Play makes a move that Ask listed, and every forced move that follows.
	Play(t *Table[S], by Seat, m Move)

	// Status must depend on public facts alone.
	Status(s *S) Status
	// View shares no memory with s, and holds no [Card].
	View(s *S, seat Seat) V
	// Ask lists the legal moves of a seat that Status waits for.
	Ask(v V, names Names) Prompt

	// Obey answers a prompt from the seat's standing orders, if they cover it.
	Obey(v V, orders Settings) (Move, bool)
	// Unattended reports whether these orders answer every prompt.
	Unattended(orders Settings) bool
	// Advise is the bot.
	Advise(v V, p Prompt, r Rand) Move
	// StandIn answers, for a person whose time has run out, a prompt that Obey
	// does not. It takes no risk that they might not have taken.
	StandIn(v V, p Prompt, orders Settings) Move

	// Check is bookkeeping, never rules: each card is in one place.
	Check(s *S) error
	// Clone copies all that an event can change.
	Clone(s *S) *S
}

// DeckReader is implemented by [Rules] whose Info has a Deck.
type DeckReader interface {
	// ReadDeck checks a deck file. Its errors are fit for a player, and may come with warnings.
	ReadDeck(file []byte) (Deck, error)
}

// Deck is a deck file that has been checked.
type Deck struct {
	// Clean is the same cards in the form of the default deck.
	Clean string
	Cards int
	// Warnings are about what can be played but may not have been meant.
	Warnings []string
}

// Event is something that happened. It is stored as JSON and holds outcomes,
// so that a change of the rules never changes a game's history.
type Event[S any] interface {
	// Kind is the stored name.
	Kind() string
	// Apply is bookkeeping only: no rules and no chance.
	Apply(s *S)
	// Tell says what the reader learns, or "" for nothing. The state is any
	// later one, so Tell may look up only what never changes, such as the
	// face of a card.
	Tell(s *S, to Reader) string
}

// Harmless is implemented by an [Event] that may show the mover nothing new.
// Any other event is a barrier to undo, so forgetting this is safe.
type Harmless interface {
	Harmless() bool
}

// Disturbing is implemented by an [Event] that can attack, rob or move a
// player. A turn that they had planned is then theirs to play again.
type Disturbing interface {
	Disturbs(seat Seat) bool
}

// Costly is implemented by an [Event] that can take from a player what they did
// not choose to spend. It leads their news, even if it came of their own move.
type Costly interface {
	Costs(seat Seat) bool
}

// Trier is implemented by [Rules] that can check a move as they play it, which
// spares putting every other move into words.
type Trier[S any] interface {
	// Try does what Play does and returns the choice, if Ask lists the move for
	// this awaited seat. Otherwise it does nothing.
	Try(t *Table[S], by Seat, m Move) (Choice, bool)
}

// Reactive is implemented by [Rules] whose standing orders all act inside Play.
// Their Obey must answer nothing, and no view is made to ask it after each move.
type Reactive interface {
	OrdersActInPlay()
}

// Estimator is implemented by [Rules] that know how long they take.
type Estimator interface {
	// TypicalTurns is the median for a prepared setup, over all players' turns.
	TypicalTurns(setup Setup) int
}

// View is what one seat may know. It is also that seat's JSON.
type View interface {
	Viewer() Seat
}

// Rand is a bot's source of whim. It is never the game's seed.
type Rand interface {
	IntN(n int) int
}

// Status is where a game stands, as everyone can see.
type Status struct {
	// Turn counts the turns begun, from 1.
	Turn int
	// Round is 0 in a game whose rounds are just once around the table.
	Round int
	// Waits is empty exactly when there is a Result.
	Waits []Wait
	// Out lists the seats that will never be asked again.
	Out    []Seat
	Result *Result
}

// Wait returns what the game awaits from a seat.
func (s Status) Wait(seat Seat) (Wait, bool) {
	for _, w := range s.Waits {
		if w.Seat == seat {
			return w, true
		}
	}
	return Wait{}, false
}

// Wait is a decision that the game needs before it can go on.
type Wait struct {
	Seat Seat
	// OutOfTurn marks a question during someone else's turn.
	OutOfTurn bool
	// Spent marks a turn with nothing left but optional extras, which may be
	// ended for a player who has walked away.
	Spent bool
}

// Result is how a game ended.
type Result struct {
	// Winners is empty after a draw.
	Winners []Seat
	// Ending is one word, such as "rounds" or "draw".
	Ending string
}
