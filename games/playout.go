package games

import (
	"fmt"
	"math"
	"slices"
)

// maxPlayoutMoves stops a playout that goes round in circles.
const maxPlayoutMoves = 100_000

// Playout is a copy of a game that is played on in memory, by the same rules
// as a real one. It changes in place and keeps no events, which makes it fast.
// Every seat has the default standing orders. After an error it must be thrown away.
type Playout interface {
	Status() Status
	// Ask is [Position.Ask], with no names.
	Ask(seat Seat) (Prompt, bool)
	// Play makes a move, or returns [ErrIllegal].
	Play(by Seat, m Move) error
	// Step has an awaited seat's orders, or else the quick bot, make one move.
	// It reports whether the orders left it to the bot.
	Step(seat Seat) (asked bool, err error)
	// Finish has the quick bot play every seat to the end.
	Finish() (Result, error)
	// Forecast has the quick bot play until so many more turns have begun, and
	// returns each seat's chance of winning. Unless the rules are a [Forecaster],
	// it plays to the end, and returns the [Result.Shares].
	Forecast(players, turns int) ([]float64, error)
	// Keep notes in a tally what becomes of the [Game.Cards] from now on.
	Keep(t Tally)
	// Position returns a copy of the game as it now stands.
	Position() Position
}

// Forecaster is implemented by [Rules] that can judge a game without playing it
// to the end. Their playouts are shorter, and far less noisy.
type Forecaster[S any] interface {
	// Forecast is each seat's chance of winning, as a turn begins.
	Forecast(s *S) []float64
}

// Autoplaying is implemented by [Rules] that have a faster way to make the
// quick bot's move than by a view, a prompt and the move's text.
type Autoplaying[S any] interface {
	Autoplayer(t *Table[S]) Autoplayer
}

// Autoplayer makes the quick bot's moves at the table of one [Playout].
type Autoplayer interface {
	// Play does just what Obey with no orders, or else Advise, and then the
	// rules' Play would do. It reports whether Advise was needed.
	Play(by Seat, r Rand) (asked bool)
}

type playout[S any, V View] struct {
	rules Rules[S, V]
	// autoplayer is nil unless the rules have one.
	autoplayer Autoplayer
	table      Table[S]
	whim       Rand
	// madeUp is the source of chance, if this game is only imagined.
	madeUp *madeUpChance
}

func (p *position[S, V]) Playout(chance Source, whim Rand) Playout {
	return p.playOn(p.rules.Clone(p.state), chance, whim)
}

// playOn starts a playout that owns its state.
func (p *position[S, V]) playOn(state *S, chance Source, whim Rand) *playout[S, V] {
	game := &playout[S, V]{
		rules: p.rules, whim: whim,
		table: Table[S]{State: state, hidden: Hidden{Chance: chance}, drawn: p.chances, recorded: p.chances, forgetful: true},
	}
	if rules, fast := p.rules.(Autoplaying[S]); fast {
		game.autoplayer = rules.Autoplayer(&game.table)
	}
	return game
}

// now is the game as it stands, and not a copy.
func (p *playout[S, V]) now() *position[S, V] {
	return &position[S, V]{rules: p.rules, state: p.table.State, chances: p.table.drawn}
}

func (p *playout[S, V]) Status() Status               { return p.rules.Status(p.table.State) }
func (p *playout[S, V]) Ask(seat Seat) (Prompt, bool) { return p.now().Ask(seat, nil) }
func (p *playout[S, V]) Position() Position           { return p.now().Clone() }

func (p *playout[S, V]) Play(by Seat, m Move) (err error) {
	defer catch(&err)
	p.table.begin(by)
	if _, legal := try(p.rules, &p.table, by, m); !legal {
		return fmt.Errorf("%q by seat %d: %w", m, by, ErrIllegal)
	}
	return nil
}

func (p *playout[S, V]) Step(seat Seat) (asked bool, err error) {
	defer catch(&err)
	p.table.begin(seat)
	if p.autoplayer != nil {
		return p.autoplayer.Play(seat, p.whim), nil
	}
	v := p.rules.View(p.table.State, seat)
	m, covered := p.rules.Obey(v, nil)
	if !covered {
		m = p.rules.Advise(v, p.rules.Ask(v, nil), p.whim)
	}
	p.rules.Play(&p.table, seat, m)
	return !covered, nil
}

func (p *playout[S, V]) Finish() (Result, error) {
	result, err := p.playUntil(math.MaxInt)
	if err != nil {
		return Result{}, err
	}
	return *result, nil
}

func (p *playout[S, V]) Forecast(players, turns int) ([]float64, error) {
	forecaster, forecasts := p.rules.(Forecaster[S])
	until := math.MaxInt
	if forecasts {
		until = p.Status().Turn + turns
	}
	switch result, err := p.playUntil(until); {
	case err != nil:
		return nil, err
	case result != nil:
		return result.Shares(players), nil
	}
	return forecaster.Forecast(p.table.State), nil
}

// playUntil plays until a turn begins, or returns the result if that comes first.
func (p *playout[S, V]) playUntil(turn int) (*Result, error) {
	for range maxPlayoutMoves {
		status := p.Status()
		if status.Result != nil || status.Turn >= turn {
			return status.Result, nil
		}
		if p.madeUp != nil {
			p.madeUp.enter(status.Turn)
		}
		if _, err := p.Step(status.Waits[0].Seat); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the game had not ended after %d moves", maxPlayoutMoves)
}

// Shares is each seat's part of the win, in seat order. They add up to 1: a
// draw is shared by all.
func (r Result) Shares(players int) []float64 {
	if len(r.Winners) == 0 {
		return slices.Repeat([]float64{1 / float64(players)}, players)
	}
	shares := make([]float64, players)
	for _, seat := range r.Winners {
		shares[seat-1] = 1 / float64(len(r.Winners))
	}
	return shares
}
