package projections

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/turnpost/turnpost/games"
)

// What an [Export] says that it is.
const (
	ExportFormat = "turnpost-game"
	// ExportVersion is the newest, which only a fork needs.
	ExportVersion = 2
	// plainVersion is any other game's, so that earlier releases can read it.
	plainVersion = 1
)

// ErrRunning refuses what would give away the cards.
var ErrRunning = errors.New("the game is not over")

// Export is a finished game as one JSON file. It has no address, account,
// token, chat or note. docs/formats.md describes it.
type Export struct {
	Format  string      `json:"format"`
	Version int         `json:"version"`
	ID      string      `json:"id"`
	Game    string      `json:"game"`
	Setup   games.Setup `json:"setup"`
	// TurnLimit is in seconds, or 0 for none.
	TurnLimit int64          `json:"turn_limit"`
	Players   []ExportPlayer `json:"players"`
	Winners   []games.Seat   `json:"winners"`
	Ending    string         `json:"ending"`
	Seed      games.Seed     `json:"seed"`
	SeedHash  string         `json:"seed_hash"`
	// FirstSeed is what a fork's deal followed from. Seed is then its last.
	FirstSeed *games.Seed  `json:"first_seed,omitempty"`
	Steps     []ExportStep `json:"steps"`
}

// ExportPlayer is one seat of an [Export].
type ExportPlayer struct {
	Seat games.Seat `json:"seat"`
	Name string     `json:"name"`
	// Bot means that the seat never had a person.
	Bot bool `json:"bot"`
}

// ExportStep is the deal, one move or one undo of an [Export].
type ExportStep struct {
	Step     int          `json:"step"`
	At       time.Time    `json:"at"`
	Seat     games.Seat   `json:"seat,omitempty"`
	Source   Source       `json:"source,omitempty"`
	Move     games.Move   `json:"move,omitempty"`
	Secret   bool         `json:"secret,omitempty"`
	Harmless bool         `json:"harmless,omitempty"`
	Undo     bool         `json:"undo,omitempty"`
	Facts    []games.Fact `json:"facts"`
	// ForkSeed and ForkFacts are a [Forked] that came after the step.
	ForkSeed  *games.Seed  `json:"fork_seed,omitempty"`
	ForkFacts []games.Fact `json:"fork_facts,omitempty"`
	Checksum  string       `json:"checksum,omitempty"`
}

// Export writes out a finished game, with all its secrets.
func (g *Game) Export(names games.Names) (Export, error) {
	if g.Status != Finished {
		return Export{}, ErrRunning
	}
	file := Export{
		Format: ExportFormat, Version: plainVersion, ID: g.ID, Game: g.kind, Setup: g.Setup, TurnLimit: int64(g.TurnLimit / time.Second),
		Winners: append([]games.Seat{}, g.Play.Result.Winners...), Ending: g.Play.Result.Ending, Seed: g.seed, SeedHash: g.seed.Hash(),
	}
	if g.Forked() {
		file.Version, file.FirstSeed = ExportVersion, new(g.firstSeed())
	}
	for seat, s := range g.Seats {
		file.Players = append(file.Players, ExportPlayer{Seat: seat, Name: names.Of(seat), Bot: s.Account == 0})
	}
	for i, s := range g.steps(0, g.Step()) {
		written, err := g.exportStep(s)
		if err != nil {
			return Export{}, err
		}
		file.Steps = append(file.Steps, written)
		if file.Steps[i].Checksum, err = file.Checksum(i); err != nil {
			return Export{}, err
		}
	}
	return file, nil
}

func (g *Game) exportStep(s *step) (ExportStep, error) {
	facts, err := g.outcome(s).Facts()
	written := ExportStep{
		Step: s.number, At: s.at, Seat: s.seat, Source: s.source, Move: s.move,
		Secret: s.secret, Harmless: s.harmless, Undo: s.undoes != nil, Facts: facts,
	}
	if f := g.forkAfter(s.number); f != nil && err == nil {
		written.ForkSeed = new(f.seed)
		written.ForkFacts, err = f.outcome.Facts()
	}
	return written, err
}

// Checksum is what step i should carry. It finds the damage that neither the
// seed nor a count of the cards can, and does not mind how the JSON is laid out.
func (file Export) Checksum(i int) (string, error) {
	step := file.Steps[i]
	step.Checksum = ""
	covered := struct {
		Setup *games.Setup `json:"setup,omitempty"`
		Step  ExportStep   `json:"step"`
	}{Step: step}
	if i == 0 {
		covered.Setup = &file.Setup
	}
	text, err := json.Marshal(covered)
	if err != nil {
		return "", err
	}
	// Going through plain values sorts the keys of every object.
	var plain any
	if err := json.Unmarshal(text, &plain); err != nil {
		return "", err
	}
	var canonical bytes.Buffer
	encoder := json.NewEncoder(&canonical)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(plain)
	sum := sha256.Sum256(bytes.TrimSpace(canonical.Bytes()))
	return hex.EncodeToString(sum[:8]), err
}

// Opening is the first event of the game when it is imported. accounts has
// one for each seat that is not a bot's.
func (file Export) Opening(accounts []int64) Created {
	return Created{Game: file.Game, Setup: file.Setup, TurnLimit: file.TurnLimit, Accounts: accounts, Imported: true, Seed: *cmp.Or(file.FirstSeed, &file.Seed)}
}

// Bots follows the opening of a fork, whose bots are not named in seat order.
func (file Export) Bots() (seated []Event) {
	for i, player := range file.Players {
		if player.Bot && file.FirstSeed != nil {
			seated = append(seated, BotSeated{Seat: games.Seat(i + 1), Number: slices.Index(botNames, player.Name) + 1})
		}
	}
	return seated
}

// Events is the step as the log holds it.
func (s ExportStep) Events() []Event {
	if s.ForkSeed != nil {
		return []Event{s.event(), Forked{Seed: *s.ForkSeed, Facts: s.ForkFacts}}
	}
	return []Event{s.event()}
}

func (s ExportStep) event() Event {
	switch {
	case s.Step == 0:
		return Started{Facts: s.Facts}
	case s.Undo:
		return Undone{Seat: s.Seat, Source: s.Source}
	}
	return Moved{Seat: s.Seat, Source: s.Source, Move: s.Move, Secret: s.Secret, Harmless: s.Harmless, Facts: s.Facts}
}
