package projections

import (
	"errors"
	"strconv"
	"testing"
	"time"
)

func TestTheCacheSeesAnotherWriterAndLeavesWhatItLentAlone(t *testing.T) {
	s := givenADeal(t)
	store := s.newStore()
	s.appendTo(store)
	cache := NewCache(store, testCatalog)
	lent, err := cache.Load(s.game.ID)
	s.must(err)
	shown := lent.Table(s.mover(), nil)
	if again, _ := cache.Load(s.game.ID); again != lent {
		t.Error("an unchanged game was folded again")
	}

	s.whenPlayed("be dave").appendTo(store)

	loaded, err := cache.Load(s.game.ID)
	s.must(err)
	then(t, "the game that is loaded", loaded.Table(s.mover(), nil), s.game.Table(s.mover(), nil))
	then(t, "the game that was lent", lent.Table(s.mover(), nil), shown)
	cache.Keep(lent)
	then(t, "the step kept, after an older game is offered", cache.get(s.game.ID).Step(), 1)
	if _, err := cache.Load("another"); !errors.Is(err, ErrNoGame) {
		t.Errorf("a game that is not there gave %v", err)
	}
}

func TestAFullCacheDropsTheGameLongestUnused(t *testing.T) {
	cache, now := NewCache(nil, testCatalog), time.Time{}
	cache.now = func() time.Time { return now }
	room := usualSteps / new(Game).weight()
	keepMany(cache, room)
	now = now.Add(idleAfter)
	cache.get("0")

	cache.Keep(&Game{ID: "new", version: 1})

	then(t, "the games kept", len(cache.byID), room)
	then(t, "the one just used", cache.get("0").version, 1)
	then(t, "the one longest unused", cache.get("1").version, 0)
}

func TestTheCacheGrowsForGamesInUseUpToItsLimitAndShrinksAgain(t *testing.T) {
	cache, now := NewCache(nil, testCatalog), time.Time{}
	cache.now = func() time.Time { return now }
	weight := new(Game).weight()

	keepMany(cache, 2*mostSteps/weight)
	then(t, "the games kept while all are in use", len(cache.byID), mostSteps/weight)

	now = now.Add(idleAfter)
	cache.Keep(&Game{ID: "new", version: 1})
	then(t, "the games kept once they are idle", len(cache.byID), usualSteps/weight)
}

func TestTheCacheDoesNotGrowForFinishedGames(t *testing.T) {
	cache := NewCache(nil, testCatalog)
	cache.now = func() time.Time { return time.Time{} }
	room := usualSteps / new(Game).weight()

	for i := range 2 * room {
		cache.Keep(&Game{ID: strconv.Itoa(i), version: 1, Status: Finished})
	}

	then(t, "the games kept", len(cache.byID), room)
}

func keepMany(cache *Cache, count int) {
	for i := range count {
		cache.Keep(&Game{ID: strconv.Itoa(i), version: 1})
	}
}
