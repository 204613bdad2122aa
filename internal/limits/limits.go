// Package limits is how often one account, or one client, may do the things
// that cause mail or store something. docs/hosting.md lists them.
package limits

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/turnpost/turnpost/internal/refusal"
)

// Limits are the rates. The zero Limits allows everything.
type Limits struct {
	SignIn *Limit[netip.Prefix]
	// These are by account.
	NewGame, Invite, Chat, Change, FreshLink, Download, Share, SeatSettings *Limit[int64]
	NewDeck, DeckChange, Trial                                              *Limit[int64]
}

// New returns the limits that a service has unless its host lifts them.
func New() Limits {
	return Limits{
		SignIn:    newLimit[netip.Prefix](30, 10*time.Second, "There have been too many sign-in tries from here. Wait a minute and try again."),
		NewGame:   newLimit[int64](30, time.Minute, "You have started a lot of games. Wait a minute before the next."),
		Invite:    newLimit[int64](40, 10*time.Minute, "You have sent a lot of invitations. Try again in ten minutes, or leave a seat open and pass on the join link."),
		Chat:      newLimit[int64](20, 3*time.Second, "You are chatting faster than anyone can read. Wait a moment and send it again."),
		Change:    newLimit[int64](500, 50*time.Millisecond, "That is more than 20 moves a second. Wait a moment and send it again."),
		FreshLink: newLimit[int64](3, 20*time.Minute, "You have just asked for fresh links. Look in your mail and its spam folder, or try again in 20 minutes."),
		Share:     newLimit[int64](10, 10*time.Minute, "You have made a lot of links to share. Try again in ten minutes."),
		Download:  newLimit[int64](5, time.Minute, "You have just downloaded your data. Wait a minute before the next time."),

		NewDeck:    newLimit[int64](30, time.Minute, "You have made a lot of decks. Wait a minute before the next."),
		Trial:      newLimit[int64](10, 3*time.Minute, "The bots have tried a lot of decks for you. Ask again in three minutes."),
		DeckChange: newLimit[int64](60, time.Second, "You are changing cards very fast. Wait a moment and send it again."),

		SeatSettings: newLimit[int64](10, 20*time.Minute, "Your settings have been changed a lot through links. Sign in to change them again, or wait 20 minutes."),
	}
}

// Limit allows each key a burst, and then one more at a steady rate.
type Limit[Key comparable] struct {
	burst     int
	thenEvery time.Duration
	refusal   error

	mu       sync.Mutex
	buckets  map[Key]*rate.Limiter
	prunedAt time.Time
}

func newLimit[Key comparable](burst int, thenEvery time.Duration, message string) *Limit[Key] {
	return &Limit[Key]{burst: burst, thenEvery: thenEvery, refusal: refusal.New(refusal.TooFast, "%s", message), buckets: map[Key]*rate.Limiter{}}
}

// Take counts one use, or returns a refusal that says how long to wait.
func (l *Limit[Key]) Take(key Key) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.prunedAt) > time.Minute {
		// A full bucket is as good as none.
		maps.DeleteFunc(l.buckets, func(_ Key, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(l.burst) })
		l.prunedAt = time.Now()
	}
	bucket := l.buckets[key]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Every(l.thenEvery), l.burst)
		l.buckets[key] = bucket
	}
	if !bucket.Allow() {
		return l.refusal
	}
	return nil
}
