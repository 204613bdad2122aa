package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	fastjson "github.com/goccy/go-json"
	"golang.org/x/sync/errgroup"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// table is four players who play one game after another over the JSON API.
type table struct {
	caller
	players []player
	turns   int
	dice    *rand.Rand
	game    gameJSON
	// acknowledged counts the moves of each game that were answered with 200.
	acknowledged map[string]int
	took         latencies
}

type gameJSON struct {
	ID        string `json:"id"`
	Status    string `json:"status"`
	Seat      int    `json:"seat"`
	WaitingOn []int  `json:"waiting_on"`
	Prompt    *struct {
		ID    string `json:"id"`
		Moves []struct {
			Move games.Move `json:"move"`
		} `json:"moves"`
	} `json:"prompt"`
}

func (t *table) api(seat int, method, path, body string) error {
	answer, err := t.call(method, "/api/v1/games"+path, "Authorization: Bearer "+t.players[seat-1].token+"\r\n", body)
	if t.game = (gameJSON{}); err != nil {
		return err
	}
	// Random play needs no view, and reading it would take cores from the server.
	if at := bytes.Index(answer, []byte(`,"view":`)); at >= 0 {
		answer = append(answer[:at], '}')
	}
	return fastjson.Unmarshal(answer, &t.game)
}

// ready starts a game if need be, and fetches the prompt of whoever is awaited.
func (t *table) ready() error {
	if t.game.Status != "playing" {
		others := make([]string, 0, seats-1)
		for _, p := range t.players[1:] {
			others = append(others, fmt.Sprintf(`{"email":%q}`, p.Email))
		}
		err := t.api(1, "POST", "", fmt.Sprintf(`{"game":"trashlords","options":{"max_turns":%d},"players":[%s]}`, t.turns, strings.Join(others, ",")))
		for seat := 2; seat <= seats && err == nil; seat++ {
			err = t.api(seat, "POST", "/"+t.game.ID+"/join", "")
		}
		if err != nil {
			return err
		}
	}
	if t.game.Prompt != nil {
		return nil
	}
	return t.api(t.game.WaitingOn[0], "GET", "/"+t.game.ID, "")
}

// choose picks a legal verb at random, and then one of its moves. It ends a
// turn only when nothing else is left, as players mostly do.
func (t *table) choose() games.Move {
	var verbs, moves []games.Move
	for _, m := range t.game.Prompt.Moves {
		if verb := m.Move.Verb(); verb != "end" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	if len(verbs) == 0 {
		return t.game.Prompt.Moves[len(t.game.Prompt.Moves)-1].Move
	}
	verb := verbs[t.dice.IntN(len(verbs))]
	for _, m := range t.game.Prompt.Moves {
		if m.Move.Verb() == verb {
			moves = append(moves, m.Move)
		}
	}
	return moves[t.dice.IntN(len(moves))]
}

func (t *table) move(m games.Move) error {
	id := t.game.ID
	err := t.api(t.game.Seat, "POST", "/"+id+"/moves", fmt.Sprintf(`{"prompt":%q,"move":%q}`, t.game.Prompt.ID, m))
	if err == nil {
		t.acknowledged[id]++
	}
	return err
}

// play moves until ctx ends. At a pace, a move is timed from when it was due,
// so that a slow answer cannot hide the wait of the moves behind it.
func (t *table) play(ctx context.Context, pace time.Duration) error {
	for due := time.Now().Add(time.Duration(t.dice.Float64() * float64(pace))); ctx.Err() == nil; due = due.Add(pace) {
		last := t.game.ID
		if err := t.ready(); err != nil {
			return err
		}
		// Setting up the next game is no part of its first move.
		if now := time.Now(); pace == 0 || t.game.ID != last && due.Before(now) {
			due = now
		}
		time.Sleep(time.Until(due))
		if err := t.move(t.choose()); err != nil {
			return err
		}
		t.took = append(t.took, time.Since(due))
	}
	return nil
}

type room []*table

func (t *trial) newRoom(s server, players []player) (r room) {
	for four := range slices.Chunk(players, seats) {
		r = append(r, &table{
			caller: caller{address: s.address}, players: four, turns: t.Turns,
			dice: rand.New(rand.NewPCG(1, uint64(len(r)))), acknowledged: map[string]int{},
		})
	}
	return r
}

func (r room) each(work func(*table) error) error {
	return sideBySide(len(r), func(i int) error { return work(r[i]) })
}

func sideBySide(count int, work func(i int) error) error {
	var all errgroup.Group
	for i := range count {
		all.Go(func() error { return work(i) })
	}
	return all.Wait()
}

// play returns the latencies of all moves until ctx ends, and their rate.
func (r room) play(ctx context.Context, rate float64) (took latencies, perSecond float64, _ error) {
	var pace time.Duration
	if rate > 0 {
		pace = time.Duration(float64(len(r)) / rate * float64(time.Second))
	}
	began := time.Now()
	err := r.each(func(t *table) error { return t.play(ctx, pace) })
	for _, t := range r {
		took, t.took = append(took, t.took...), nil
	}
	return took, float64(len(took)) / time.Since(began).Seconds(), err
}

func (r room) playFor(ctx context.Context, d time.Duration, rate float64) (latencies, float64, error) {
	playing, stop := context.WithTimeout(ctx, d)
	defer stop()
	took, perSecond, err := r.play(playing, rate)
	return took, perSecond, errors.Join(err, ctx.Err())
}

// check fails unless the log has exactly the moves that were acknowledged.
func (r room) check(o *office) error {
	for _, t := range r {
		t.hangUp()
		for id, acknowledged := range t.acknowledged {
			g, err := o.Games.Load(id)
			if err != nil {
				return err
			}
			if logged := countMoves(g, projections.FromAPI); logged != acknowledged {
				return fmt.Errorf("game %s has %d of the players' moves in its log, but %d were acknowledged", id, logged, acknowledged)
			}
		}
	}
	return nil
}

func countMoves(g *projections.Game, source projections.Source) (n int) {
	for _, step := range g.Story(games.AllSeeing, nil, 1, g.Step()) {
		if step.Source == source {
			n++
		}
	}
	return n
}

func (t *trial) moves(ctx context.Context) error {
	var (
		players []player
		r       room
		before  int64
		moves   int
	)
	if err := t.inOffice(time.Now, func(o *office) (err error) {
		if players, err = o.enrol(ctx, "player", seats*t.Tables); err == nil {
			before, err = o.bytesUsed()
		}
		return err
	}); err != nil {
		return err
	}
	if err := t.serve(ctx, func(s server) error {
		idle, _ := memory(ctx, s.pid)
		r = t.newRoom(s, players)
		if err := r.each((*table).ready); err != nil {
			return err
		}
		return t.profiled(s, func() error {
			used := cpuTime(s.pid)
			took, perSecond, err := r.playFor(ctx, t.Duration, t.Rate)
			used = cpuTime(s.pid) - used
			_, peak := memory(ctx, s.pid)
			moves = len(took)
			t.report("moves_per_s", perSecond)
			t.report("p50_ms", took.percentile(50))
			t.report("p99_ms", took.percentile(99))
			t.report("cpu_us_per_move", microseconds(used)/float64(moves))
			t.report("rss_mb", peak)
			t.report("rss_idle_mb", idle)
			return err
		})
	}); err != nil {
		return err
	}
	return t.inOffice(time.Now, func(o *office) error {
		after, err := o.bytesUsed()
		t.report("bytes_per_move", float64(after-before)/float64(moves))
		t.report("moves", float64(moves))
		return errors.Join(err, r.check(o))
	})
}
