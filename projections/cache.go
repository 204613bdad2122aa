package projections

import (
	"container/list"
	"errors"
	"sync"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
)

// The cache is measured in steps, of about 400 bytes.
const (
	// usualSteps is its size while it has an idle game to drop.
	usualSteps = 16_000
	// mostSteps is how far it grows for games that are all in use. Dropping
	// one of those would only have it folded again a moment later.
	mostSteps = 160_000
	// idleAfter is how long a game counts as in use.
	idleAfter = time.Second
)

// weight is a game's size in memory, measured in steps. Its deck and position take as much as 80.
func (g *Game) weight() int { return 80 + g.Step() + g.Remarks() }

// ErrNoGame is the answer for an id that the log does not have.
var ErrNoGame = errors.New("no such game")

// Cache keeps the most recently used games folded. Every load is checked
// against the log, since another process may have written to it.
type Cache struct {
	Catalog games.Catalog
	store   *events.Store
	now     func() time.Time

	mu     sync.Mutex
	byID   map[string]*list.Element
	recent list.List
	weight int
}

// kept is an element of [Cache.recent].
type kept struct {
	game   *Game
	usedAt time.Time
}

// isInUse is false of a finished game, which no move will ask for again.
func (k *kept) isInUse(now time.Time) bool {
	return !k.game.Status.Over() && now.Sub(k.usedAt) < idleAfter
}

// NewCache returns an empty cache.
func NewCache(store *events.Store, catalog games.Catalog) *Cache {
	return &Cache{Catalog: catalog, store: store, now: store.Now, byID: map[string]*list.Element{}}
}

// Load returns a game as it is committed.
func (c *Cache) Load(id string) (*Game, error) {
	cached := c.get(id)
	g, err := catchUp(c.store, c.Catalog, cached)
	if err == nil && g != cached {
		c.Keep(g)
	}
	return g, err
}

// Recall returns a game that may be out of date, for [Cache.CatchUp]. If it is not
// in memory it is folded here, so that the one writer need not do that.
func (c *Cache) Recall(id string) (*Game, error) {
	if g := c.get(id); g.version > 0 {
		return g, nil
	}
	return c.Load(id)
}

// CatchUp is [Cache.LoadIn] from a version that is at hand.
func (c *Cache) CatchUp(tx *events.Tx, g *Game) (*Game, error) {
	if tx.IsKnownLatest(g.ID, g.version) {
		return g, nil
	}
	return catchUp(tx, c.Catalog, g)
}

// LoadIn returns a game as a command sees it, with the work of earlier
// commands that are still to be committed.
func (c *Cache) LoadIn(tx *events.Tx, id string) (*Game, error) {
	return c.CatchUp(tx, c.get(id))
}

// catchUp returns g itself if the log has nothing new.
func catchUp(r events.Reader, catalog games.Catalog, g *Game) (*Game, error) {
	records, err := events.Read(r, g.ID, g.version)
	switch {
	case err != nil:
		return nil, err
	case len(records) == 0 && g.version == 0:
		return nil, ErrNoGame
	case len(records) == 0:
		return g, nil
	}
	g = g.Clone()
	for _, record := range records {
		if err := g.Fold(catalog, record); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (c *Cache) get(id string) *Game {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.byID[id]
	if !ok {
		return &Game{ID: id}
	}
	c.recent.MoveToFront(entry)
	k := entry.Value.(*kept)
	k.usedAt = c.now()
	return k.game
}

// Keep shares a game, all of whose records must be committed.
func (c *Cache) Keep(g *Game) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry, ok := c.byID[g.ID]; ok {
		if entry.Value.(*kept).game.version >= g.version {
			return
		}
		c.drop(entry)
	}
	now := c.now()
	c.byID[g.ID] = c.recent.PushFront(&kept{g, now})
	c.weight += g.weight()
	for c.weight > usualSteps && c.recent.Len() > 1 {
		oldest := c.recent.Back()
		if oldest.Value.(*kept).isInUse(now) && c.weight <= mostSteps {
			return
		}
		c.drop(oldest)
	}
}

func (c *Cache) drop(entry *list.Element) {
	g := c.recent.Remove(entry).(*kept).game
	delete(c.byID, g.ID)
	c.weight -= g.weight()
}
