package accounts

import (
	"crypto/sha256"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/turnpost/turnpost/events"
)

// maxRemembered bounds each of an edition's lists, at a few megabytes.
const maxRemembered = 10_000

// Directory remembers whose each API token is and what people are called, so
// that a request reads one number in place of them. Triggers raise that number
// whenever any program changes an account or a token.
type Directory struct {
	Store  *events.Store
	reads  singleflight.Group
	latest atomic.Pointer[Edition]
}

// Edition is the directory as one request found it. It must not be kept for the next.
type Edition struct {
	store  *events.Store
	number int64

	mu     sync.RWMutex
	owners map[[sha256.Size]byte]Account
	names  map[int64]string
}

// Current returns an edition that has every change committed before the call.
// Callers share a read, but never one that had begun before they came.
func (d *Directory) Current() (*Edition, error) {
	const key = "edition"
	edition, err, _ := d.reads.Do(key, func() (any, error) {
		runtime.Gosched() // lets other requests that have arrived join in
		d.reads.Forget(key)
		return d.read()
	})
	return edition.(*Edition), err
}

func (d *Directory) read() (*Edition, error) {
	number, _, err := events.One(d.Store, events.Column[int64], `SELECT edition FROM directory`)
	if err != nil {
		return nil, err
	}
	e := d.latest.Load()
	if e == nil || e.number != number {
		e = &Edition{store: d.Store, number: number, owners: map[[sha256.Size]byte]Account{}, names: map[int64]string{}}
		d.latest.Store(e)
	}
	return e, nil
}

// Owner is [TokenKind.Owner] for an API token. One that is not valid is not remembered.
func (e *Edition) Owner(secret string) (Account, bool, error) {
	key := sha256.Sum256([]byte(secret))
	e.mu.RLock()
	owner, remembered := e.owners[key]
	e.mu.RUnlock()
	if remembered {
		return owner, true, nil
	}
	owner, valid, err := APIToken.Owner(e.store, secret)
	if valid {
		e.mu.Lock()
		defer e.mu.Unlock()
		remember(e.owners, key, owner)
	}
	return owner, valid, err
}

// Names is [Names].
func (e *Edition) Names(ids []int64) ([]string, error) {
	if names, remembered := e.rememberedNames(ids); remembered {
		return names, nil
	}
	names, err := Names(e.store, ids)
	if err != nil {
		return names, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for i, id := range ids {
		remember(e.names, id, names[i])
	}
	return names, nil
}

func (e *Edition) rememberedNames(ids []int64) (names []string, all bool) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	names = make([]string, len(ids))
	for i, id := range ids {
		if names[i], all = e.names[id]; !all {
			return nil, false
		}
	}
	return names, true
}

// remember starts a full list afresh.
func remember[K comparable, V any](list map[K]V, key K, value V) {
	if len(list) >= maxRemembered {
		clear(list)
	}
	list[key] = value
}
