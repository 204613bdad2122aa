package trashed

import (
	"fmt"

	"github.com/turnpost/turnpost/games"
)

func (rules) Start(t *table, setup games.Setup) {
	t.Emit(setUp{
		Players: setup.Players,
		Deck:    deck(setup.Options),
		House: house{
			Rounds:      setup.Options.Int("rounds"),
			FixedDealer: setup.Options["dealer"] == "fixed",
			ReplayTrash: setup.Options["covered_trash"] == "replay",
		},
	})
	t.Emit(dealerPicked{t.Roll(1, setup.Players)})
	deal(t, t.State.dealer)
}

func deal(t *table, dealer games.Seat) {
	s := t.State
	sizes := make([]int, len(s.players))
	for i, p := range s.players {
		sizes[i] = fullLayout - p.wins // TR-25
	}
	t.Emit(dealt{Luck: t.Shuffle(len(s.faces)), Round: s.round + 1, Dealer: dealer, Sizes: sizes})
	t.Emit(upturned{Card: s.draw[len(s.draw)-1]})
	t.Emit(turnBegan{Seat: s.leftOf(dealer)})
}

func winRound(t *table) {
	s := t.State
	t.Emit(roundWon{Seat: s.current, Round: s.round})
	switch {
	case s.player(s.current).wins == s.house.Rounds:
		t.Emit(gameWon{Seat: s.current})
	case s.house.FixedDealer:
		deal(t, s.dealer)
	default:
		deal(t, s.leftOf(s.dealer))
	}
}

type setUp struct {
	Players int    `json:"players"`
	Deck    []Face `json:"deck"`
	House   house  `json:"house"`
}

func (setUp) Kind() string                     { return "set_up" }
func (setUp) Tell(*state, games.Reader) string { return "" }

func (e setUp) Apply(s *state) {
	s.players, s.faces, s.house = make([]player, e.Players), e.Deck, e.House
}

type dealerPicked struct{ games.Luck }

func (dealerPicked) Kind() string                     { return "dealer_picked" }
func (e dealerPicked) Apply(s *state)                 { s.dealer = games.Seat(e.Dice()[0]) }
func (dealerPicked) Tell(*state, games.Reader) string { return "" }

type dealt struct {
	games.Luck
	Round  int        `json:"round"`
	Dealer games.Seat `json:"dealer"`
	Sizes  []int      `json:"sizes"`
}

func (dealt) Kind() string { return "dealt" }

func (e dealt) Apply(s *state) {
	cards := make([]games.Card, len(s.faces))
	for i := range cards {
		cards[i] = games.Card(i)
	}
	cards = e.Shuffled(cards)
	for i, size := range e.Sizes {
		s.players[i].slots = make([]slot, size)
		for j := range size {
			s.players[i].slots[j].card = cards[j]
		}
		cards = cards[size:]
	}
	s.draw, s.discard, s.aside, s.steals = cards, nil, nil, nil
	s.round, s.dealer = e.Round, e.Dealer
}

func (e dealt) Tell(_ *state, to games.Reader) string {
	return fmt.Sprintf("%s dealt round %d.", to.Who(e.Dealer), e.Round)
}

type upturned struct {
	Card games.Card `json:"card"`
}

func (upturned) Kind() string { return "upturned" }

func (e upturned) Apply(s *state) {
	s.draw, s.discard = s.draw[:len(s.draw)-1], append(s.discard, e.Card)
}

func (e upturned) Tell(s *state, _ games.Reader) string {
	return "The discard pile started with " + s.faces[e.Card].a() + "."
}

type roundWon struct {
	Seat  games.Seat `json:"seat"`
	Round int        `json:"round"`
}

func (roundWon) Kind() string     { return "round_won" }
func (e roundWon) Apply(s *state) { s.player(e.Seat).wins++ }

func (e roundWon) Tell(s *state, to games.Reader) string {
	if s.house.Rounds == 1 {
		return "" // gameWon tells it
	}
	return fmt.Sprintf("%s filled every slot and won round %d!", to.Who(e.Seat), e.Round)
}

type gameWon struct {
	Seat games.Seat `json:"seat"`
}

func (gameWon) Kind() string     { return "game_won" }
func (e gameWon) Apply(s *state) { s.winner, s.current = e.Seat, 0 }

func (e gameWon) Tell(s *state, to games.Reader) string {
	if s.house.Rounds == 1 {
		return to.Who(e.Seat) + " filled every slot and won the game!"
	}
	return to.Who(e.Seat) + " won the game!"
}
