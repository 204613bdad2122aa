package gametest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
)

// performance is one scenario being acted out.
type performance struct {
	game    games.Game
	setup   games.Setup
	script  script
	orders  []games.Settings
	stageOf func(games.Position) Stage

	// position and stage are nil before the deal.
	position games.Position
	stage    Stage
	// latest is all that came of the last move.
	latest     []games.Outcome
	assertions int
}

func newPerformance(game games.Game, stageOf func(games.Position) Stage) *performance {
	info := game.Info()
	return &performance{
		game: game, stageOf: stageOf,
		setup:  games.Setup{Players: info.MinPlayers, Options: games.Settings{}},
		orders: make([]games.Settings, info.MaxPlayers),
	}
}

func (p *performance) perform(line string) error {
	verb, rest, _ := strings.Cut(line, " ")
	if done, err := p.prepare(verb, rest); done {
		return err
	}
	if p.position == nil {
		if err := p.deal(); err != nil {
			return err
		}
	}
	if seat, isSeat := games.SeatFromWord(verb); isSeat {
		return p.act(seat, rest)
	}
	subject, value, _ := strings.Cut(rest, ":")
	value = strings.TrimSpace(value)
	switch verb {
	case "given":
		if err := p.stage.Set(subject, value); err != nil {
			return err
		}
		return p.position.Check()
	case "order":
		return p.order(strings.Fields(rest))
	}
	p.assertions++
	return p.assert(verb, subject, value)
}

// prepare handles the lines that need no table.
func (p *performance) prepare(verb, rest string) (done bool, err error) {
	if p.position != nil && (verb == "players" || verb == "option" || verb == "card") {
		return true, errors.New("the cards have already been dealt")
	}
	switch verb {
	case "players":
		p.setup.Players, err = strconv.Atoi(rest)
	case "option":
		key, value, _ := strings.Cut(rest, " ")
		p.setup.Options[key] = value
	case "card":
		if p.setup.Deck == "" {
			p.setup.Deck = p.game.Info().Deck
		}
		p.setup.Deck += rest + "\n"
	case "refused:":
		p.assertions++
		if _, refusal := p.game.Prepare(p.setup); refusal == nil || !strings.Contains(refusal.Error(), rest) {
			err = fmt.Errorf("the answer was: %w", refusal)
		}
	case "shuffle":
		p.script.reversals++
	case "dice":
		for word := range strings.FieldsSeq(rest) {
			die, bad := strconv.Atoi(word)
			p.script.dice, err = append(p.script.dice, die), errors.Join(err, bad)
		}
	default:
		return false, nil
	}
	return true, err
}

func (p *performance) deal() (err error) {
	if p.setup, err = p.game.Prepare(p.setup); err != nil {
		return err
	}
	scripted := p.script
	for die := 1; die <= p.setup.Players; die++ {
		if p.script = scripted; len(scripted.dice) == 0 {
			p.script.dice = []int{die}
		}
		p.position, p.latest = p.game.Empty(), nil
		if err := p.apply(p.position.Start(p.setup, p.hidden())); err != nil {
			return err
		}
		if _, first := p.position.Status().Wait(1); first || len(scripted.dice) > 0 {
			break
		}
	}
	if len(scripted.dice) == 0 {
		p.script.dice = nil // a game need not roll for who goes first
	}
	p.stage = p.stageOf(p.position)
	return nil
}

func (p *performance) hidden() games.Hidden { return games.Hidden{Chance: &p.script, Orders: p.orders} }

func (p *performance) apply(outcome games.Outcome, err error) error {
	if err == nil {
		outcome, err = roundTrip(p.game, outcome)
	}
	if err != nil {
		return err
	}
	p.latest = append(p.latest, outcome)
	return errors.Join(p.position.Apply(outcome), p.position.Check())
}

func (p *performance) order(words []string) error {
	if len(words) != 3 {
		return errors.New("an order has a seat, a key and a value")
	}
	seat, _ := games.SeatFromWord(words[0])
	orders := games.Settings{}
	maps.Copy(orders, p.orders[seat-1])
	orders[words[1]] = words[2]
	var err error
	if p.orders[seat-1], err = orders.Complete(p.game.Orders(p.setup)); err != nil {
		return err
	}
	return p.obey()
}

func (p *performance) act(seat games.Seat, line string) error {
	verb, move, _ := strings.Cut(line, " ")
	switch verb {
	case "cannot":
		p.assertions++
		if _, err := p.position.Play(seat, games.Move(move), p.hidden()); !errors.Is(err, games.ErrIllegal) {
			return errors.New("that move is legal")
		}
		return nil
	case "can":
		p.assertions++
		if prompt, _ := p.position.Ask(seat, nil); !slices.ContainsFunc(prompt.Choices, func(c games.Choice) bool { return c.Move == games.Move(move) }) {
			return fmt.Errorf("legal: %s", prompt.Moves())
		}
		return nil
	case "plays":
		p.latest = nil
		if err := p.apply(p.position.Play(seat, games.Move(move), p.hidden())); err != nil {
			prompt, _ := p.position.Ask(seat, nil)
			return fmt.Errorf("%w\nlegal: %s", err, prompt.Moves())
		}
		return p.obey()
	case "times":
		p.latest = nil
		for turn := p.position.Status().Turn; ; {
			status := p.position.Status()
			if _, awaited := status.Wait(seat); !awaited || status.Turn != turn {
				return nil
			}
			move := p.position.StandIn(seat, p.orders[seat-1])
			if err := errors.Join(p.apply(p.position.Play(seat, move, p.hidden())), p.obey()); err != nil {
				return err
			}
		}
	}
	return errors.New("a seat plays, can, cannot or times out")
}

// obey lets standing orders answer for as long as they can.
func (p *performance) obey() error {
	for _, wait := range p.position.Status().Waits {
		if move, covered := p.position.Obey(wait.Seat, p.orders[wait.Seat-1]); covered {
			if err := p.apply(p.position.Play(wait.Seat, move, p.hidden())); err != nil {
				return err
			}
			return p.obey()
		}
	}
	return nil
}

func (p *performance) assert(verb, subject, want string) (err error) {
	seat, isSeat := games.SeatFromWord(subject)
	if !isSeat && subject != "spectator" && verb != "then" && verb != "waiting" && verb != "result" {
		return fmt.Errorf("%q is neither a seat nor the spectator", subject)
	}
	var got string
	switch verb {
	case "then":
		got, err = p.stage.Get(subject)
	case "moves":
		prompt, _ := p.position.Ask(seat, nil)
		got = prompt.Moves()
	case "bot":
		got = string(p.position.Advise(seat, rand.New(rand.NewPCG(1, 1))))
	case "waiting":
		got, want = describeWaits(p.position.Status().Waits), subject
	case "result":
		got, want = describeResult(p.position.Status().Result), subject
	case "asked":
		if got = p.question(seat); want != "" && strings.Contains(got, want) {
			return nil
		}
		return fmt.Errorf("the prompt was: %s", got)
	case "story":
		got = p.story(seat)
	case "told", "untold":
		if got = p.story(seat); strings.Contains(got, want) == (verb == "told") {
			return nil
		}
		return fmt.Errorf("the story was: %s", got)
	default:
		return fmt.Errorf("no line starts with %q", verb)
	}
	if err == nil && got != want {
		err = fmt.Errorf("got: %s", got)
	}
	return err
}

func (p *performance) story(seat games.Seat) string {
	var story []string
	for _, outcome := range p.latest {
		story = append(story, p.position.Tell(outcome, games.Reader{Seat: seat})...)
	}
	return strings.Join(story, " ")
}

// question is a seat's prompt as "Question [Label: note] [Label]".
func (p *performance) question(seat games.Seat) string {
	prompt, _ := p.position.Ask(seat, nil)
	parts := []string{prompt.Question}
	for _, c := range prompt.Choices {
		parts = append(parts, "["+strings.TrimSuffix(c.Label+": "+c.Note, ": ")+"]")
	}
	return strings.Join(parts, " ")
}

func (p *performance) finish() error {
	switch {
	case p.assertions == 0:
		return errors.New("the scenario asserts nothing")
	case len(p.script.dice) > 0 || p.script.reversals > 0:
		return fmt.Errorf("scripted chance was left unused: %+v", p.script)
	}
	return nil
}

func describeWaits(waits []games.Wait) string {
	words := make([]string, len(waits))
	for i, w := range waits {
		words[i] = w.Seat.Word()
		if w.OutOfTurn {
			words[i] += " out of turn"
		}
		if w.Spent {
			words[i] += " spent"
		}
	}
	return strings.Join(words, ", ")
}

func describeResult(result *games.Result) string {
	switch {
	case result == nil:
		return "none"
	case len(result.Winners) == 0:
		return "nobody by " + result.Ending
	}
	return result.Winners[0].Word() + " by " + result.Ending
}
