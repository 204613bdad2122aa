// Package referee is the one write path for games. Whatever a seat can do is a
// method of [Sitting], whether it was asked for on a page, by the API or in a
// reply. The events, the projections and the notices that come of it are stored
// in one transaction, after bots and standing orders have played on.
package referee

import (
	"crypto/rand"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/limits"
	"github.com/turnpost/turnpost/internal/live"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/projections"
)

// Referee changes games. A method that returns an error has stored nothing.
type Referee struct {
	Store  *events.Store
	Games  *projections.Cache
	Limits limits.Limits
	// Live is woken by every change that all can see.
	Live live.Hub
	// NoRelay means that nobody can be mailed.
	NoRelay bool
	// NewSeed is for tests. If it is nil, seeds are random.
	NewSeed func() games.Seed

	thinking  thinkingQueue
	shelf     phrase.Shelf
	directory accounts.Directory
}

// People is the accounts as they now stand. It is for one request, and must not be kept.
func (r *Referee) People() (*accounts.Edition, error) { return r.directory.Current(r.Store) }

func (r *Referee) seed() (seed games.Seed) {
	if r.NewSeed != nil {
		return r.NewSeed()
	}
	_, _ = rand.Read(seed[:]) // it never fails
	return seed
}
