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

// Directory remembers accounts, their names and whose each API token is, so
// that a request reads one number in place of them. Triggers raise that number
// whenever any program changes an account or a token. The zero Directory is ready.
type Directory struct {
	reads  singleflight.Group
	latest atomic.Pointer[Edition]
}

// Edition is the directory as one request found it. It must not be kept for the next.
type Edition struct {
	store  *events.Store
	number int64

	mu     sync.RWMutex
	owners map[[sha256.Size]byte]Account
	people map[int64]Account
	names  map[int64]string
}

// Current returns an edition that has every change committed before the call.
// Callers share a read, but never one that had begun before they came.
func (d *Directory) Current(store *events.Store) (*Edition, error) {
	const key = "edition"
	edition, err, _ := d.reads.Do(key, func() (any, error) {
		runtime.Gosched() // lets other requests that have arrived join in
		d.reads.Forget(key)
		return d.read(store)
	})
	return edition.(*Edition), err
}

func (d *Directory) read(store *events.Store) (*Edition, error) {
	number, err := editionNumber(store)
	if err != nil {
		return nil, err
	}
	e := d.latest.Load()
	if e == nil || e.number != number {
		e = &Edition{store: store, number: number, owners: map[[sha256.Size]byte]Account{}, people: map[int64]Account{}, names: map[int64]string{}}
		d.latest.Store(e)
	}
	return e, nil
}

func editionNumber(r events.Reader) (int64, error) {
	number, _, err := events.One(r, events.Column[int64], `SELECT edition FROM directory`)
	return number, err
}

// NamesIn is [Names] inside a command. It uses the latest edition, unless anything has changed since.
func (d *Directory) NamesIn(tx *events.Tx, ids []int64) ([]string, error) {
	number, err := editionNumber(tx)
	if err != nil {
		return nil, err
	}
	if e := d.latest.Load(); e != nil && e.number == number {
		return e.namesFrom(tx, ids)
	}
	return Names(tx, ids)
}

// Lookup is [Lookup]. An id that has no account is not remembered.
func (e *Edition) Lookup(id int64) (Account, error) {
	e.mu.RLock()
	person, remembered := e.people[id]
	e.mu.RUnlock()
	if remembered {
		return person, nil
	}
	person, err := Lookup(e.store, id)
	if person.ID != 0 {
		e.mu.Lock()
		defer e.mu.Unlock()
		remember(e.people, id, person)
	}
	return person, err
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
func (e *Edition) Names(ids []int64) ([]string, error) { return e.namesFrom(e.store, ids) }

func (e *Edition) namesFrom(r events.Reader, ids []int64) ([]string, error) {
	if names, remembered := e.rememberedNames(ids); remembered {
		return names, nil
	}
	names, err := Names(r, ids)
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
