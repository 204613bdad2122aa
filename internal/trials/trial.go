// Package trials has bots play a kept deck in the background, and keeps the report.
package trials

import (
	"encoding/json"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/simulate"
)

// Trial is the latest trial of a deck.
type Trial struct {
	Deck string `json:"-"`
	Game string `json:"-"`
	// Clean is the file that is tried.
	Clean   string    `json:"file"`
	Players int       `json:"players"`
	AskedAt time.Time `json:"asked_at"`
	// Report is nil while the trial is pending, and after a Failure.
	Report  *simulate.Report `json:"report,omitempty"`
	Failure string           `json:"failure,omitempty"`
}

// IsPending reports whether the trial waits or is under way.
func (t Trial) IsPending() bool { return t.Report == nil && t.Failure == "" }

// pending is [Trial.IsPending] in SQL.
const pending = `report IS NULL AND failure = ''`

// Load returns a deck's trial, or nil if it has had none.
func Load(r events.Reader, deck string) (*Trial, error) {
	var report string
	t, found, err := events.One(r, func(t *Trial) []any {
		return []any{&t.Deck, &t.Game, &t.Clean, &t.Players, events.Time(&t.AskedAt), &t.Failure, &report}
	}, `SELECT deck, game, trials.clean, players, asked_at, failure, coalesce(report, 'null') FROM trials JOIN kept_decks ON id = deck WHERE deck = ?`, deck)
	if !found {
		return nil, err
	}
	return &t, json.Unmarshal([]byte(report), &t.Report)
}
