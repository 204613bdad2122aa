package trashlords

import (
	"fmt"

	"github.com/turnpost/turnpost/games"
)

// appendActions offers what the player can do between actions, likeliest first.
func (v *View) appendActions(all options) options {
	if v.Actions > 0 {
		all = v.appendSummon(all)
		all = v.appendStashes(all)
		all = v.appendDig(all)
		all = v.appendSkitches(all, v.atlas.neighbours(v.me().At))
		all = v.appendSacrifices(all)
	}
	all = v.appendTrashes(all)
	all = v.appendFreePlays(all)
	all = v.appendPanhandle(all)
	return append(all, option{verb: endTurn})
}

func (p *play) act(seat games.Seat, o *option) {
	s := p.State
	free := o.verb == playCard || o.verb == panhandle || o.verb == endTurn || o.verb == trash && o.fights && freeFights(len(s.players))
	if !free {
		p.Emit(acted{})
	}
	switch o.verb {
	case skitch:
		p.skitch(seat, o.venue)
	case dig:
		p.dig(seat)
	case stash:
		p.stash(seat, o)
	case trash:
		p.trash(seat, o)
	case sacrifice:
		p.sacrifice(seat, o.card)
	case panhandle:
		p.panhandle(seat)
	case summon:
		p.summon(seat)
	case playCard:
		p.playFree(seat, o.card, true)
	case endTurn:
		p.Emit(turnEnded{Seat: seat, Chosen: true, Idle: s.turn.actions == actionsPerTurn})
	}
}

// turnIsOver goes by public facts: any card in hand might be a free play.
func (p *play) turnIsOver() bool {
	s := p.State
	current := s.player(s.turn.seat)
	return s.turn.over || current.hp == 0 ||
		s.turn.actions == 0 && len(current.hand) == 0 && !canPanhandle(s.atlas, current.at, s.turn.panhandles)
}

// cutTurnShort does nothing to someone whose turn it is not.
func (p *play) cutTurnShort(seat games.Seat) {
	if seat == p.State.turn.seat && !p.State.turn.over {
		p.Emit(turnEnded{Seat: seat})
	}
}

func (p *play) nextTurn() {
	s := p.State
	if s.turn.number >= s.maxTurns { // TL-G20
		p.Emit(gameEnded{Ending: drawn})
		return
	}
	p.beginTurn(s.leftOf(s.turn.seat))
}

func (p *play) beginTurn(seat games.Seat) {
	p.Emit(turnBegan{Seat: seat, Actions: actionsPerTurn})
	// Choosing now, and not before the game, saves everyone a round of mail.
	if p.State.player(seat).crusty == "" {
		p.push(frame{Do: chooseCrusty, Seat: seat})
	}
}

type turnBegan struct {
	Seat    games.Seat `json:"seat"`
	Actions int        `json:"actions"`
}

func (turnBegan) Kind() string                     { return "turn_began" }
func (turnBegan) Tell(*state, games.Reader) string { return "" }

func (e turnBegan) Apply(s *state) {
	s.turn = turn{number: s.turn.number + 1, seat: e.Seat, actions: e.Actions}
}

// acted spends an action.
type acted struct{}

func (acted) Kind() string                     { return "acted" }
func (acted) Apply(s *state)                   { s.turn.actions-- }
func (acted) Tell(*state, games.Reader) string { return "" }

type actionsGained struct {
	Seat games.Seat `json:"seat"`
	N    int        `json:"n"`
}

func (actionsGained) Kind() string { return "actions_gained" }

func (e actionsGained) Apply(s *state) {
	s.turn.actions += e.N
	s.turn.extraActions += e.N
}

func (e actionsGained) Tell(_ *state, to games.Reader) string {
	return fmt.Sprintf("%s gained %s.", to.Who(e.Seat), count(e.N, "action"))
}

type turnEnded struct {
	Seat   games.Seat `json:"seat"`
	Chosen bool       `json:"chosen,omitempty"`
	// Idle means that no action was used.
	Idle bool `json:"idle,omitempty"`
}

func (turnEnded) Kind() string   { return "turn_ended" }
func (turnEnded) Apply(s *state) { s.turn.over = true }

func (e turnEnded) Tell(_ *state, to games.Reader) string {
	switch {
	case !e.Chosen:
		return "That ended " + to.Whose(e.Seat) + " turn."
	case to.Seat.Knows(e.Seat) || e.Idle:
		return to.Who(e.Seat) + " ended " + their(to, e.Seat) + " turn."
	}
	return ""
}
