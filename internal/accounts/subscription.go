package accounts

import (
	"crypto/ecdh"
	"errors"
	"strconv"

	"github.com/turnpost/turnpost/events"
)

const maxSubscriptions = 10

// Subscription is one browser's wish for web push.
//
// It belongs to the cookie that it was made with, and hears of just the games
// that this cookie opens. So whoever has a forwarded link learns of no other
// game, and a tap on a notification opens the seat with no token in its link.
type Subscription struct {
	Endpoint, P256dh, Auth string
	// Problem is why the latest push failed, if it did.
	Problem string
}

const selectSubscriptions = `SELECT endpoint, p256dh, auth, problem FROM push_subscriptions AS s WHERE `

func (s *Subscription) fields() []any {
	return []any{&s.Endpoint, &s.P256dh, &s.Auth, &s.Problem}
}

// PushKey is the site's name to push services. It follows from the secret key, so backups have it.
func (k Key) PushKey() *ecdh.PrivateKey {
	// One hash in four billion is too large for the curve.
	for try := 0; ; try++ {
		if key, err := ecdh.P256().NewPrivateKey(k.mac("push " + strconv.Itoa(try))); err == nil {
			return key
		}
	}
}

// Subscribe replaces any subscription of the same browser. Past the limit, the account's oldest gives way.
func Subscribe(tx *events.Tx, account int64, cookie string, s Subscription) error {
	return errors.Join(
		tx.Exec(`INSERT OR REPLACE INTO push_subscriptions (account, cookie, endpoint, p256dh, auth, created_at) VALUES (?, ?, ?, ?, ?, ?)`,
			account, hash(cookie), s.Endpoint, s.P256dh, s.Auth, tx.Now.UnixMilli()),
		tx.Exec(`DELETE FROM push_subscriptions WHERE id IN (SELECT id FROM push_subscriptions WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
			account, maxSubscriptions))
}

// EndSubscription ends the one that was made with a cookie, if there is one.
func EndSubscription(tx *events.Tx, account int64, cookie string) error {
	return errors.Join(tx.Exec(`DELETE FROM push_subscriptions WHERE cookie = ? AND account = ?`, hash(cookie), account), noteIfGuest(tx, account))
}

// CarrySubscription moves a browser's subscription to the session that it has
// just begun, from its own cookie or its last session. Whoever else had that session is gone from it.
func CarrySubscription(tx *events.Tx, account int64, browser Browser, lastSession, session string) error {
	return errors.Join(
		tx.Exec(`UPDATE OR REPLACE push_subscriptions SET cookie = ? WHERE cookie IN (?, ?) AND account = ?`,
			hash(session), hash(string(browser)), hash(lastSession), account),
		tx.Exec(`DELETE FROM push_subscriptions WHERE cookie = ?`, hash(lastSession)))
}

// SubscriptionBy returns the one that was made with a cookie, or the zero Subscription.
func SubscriptionBy(r events.Reader, account int64, cookie string) (Subscription, error) {
	s, _, err := events.One(r, (*Subscription).fields, selectSubscriptions+`cookie = ? AND account = ?`, hash(cookie), account)
	return s, err
}

// SubscriptionFor returns the one that a notice was queued for, if its cookie opens the notice's seat.
func SubscriptionFor(r events.Reader, n events.Notice) (Subscription, bool, error) {
	return events.One(r, (*Subscription).fields, selectSubscriptions+`id = ? AND account = ? AND (
		EXISTS (SELECT 1 FROM tokens WHERE hash = s.cookie AND account = s.account) OR
		EXISTS (SELECT 1 FROM browser_seats WHERE browser = s.cookie AND game = ? AND account = s.account))`, n.Subscription, n.Account, n.Game)
}

// NotePush records how the latest push went, with "" for well.
func NotePush(tx *events.Tx, subscription int64, problem string) error {
	return tx.Exec(`UPDATE push_subscriptions SET problem = ?1 WHERE id = ?2 AND problem <> ?1`, problem, subscription)
}

// DropSubscription forgets one that its push service no longer knows.
func DropSubscription(tx *events.Tx, subscription int64) error {
	return tx.Exec(`DELETE FROM push_subscriptions WHERE id = ?`, subscription)
}

// PruneSubscriptions forgets those whose cookie opens nothing any more, as after signing out. They were silent already.
func PruneSubscriptions(tx *events.Tx) error {
	return tx.Exec(`DELETE FROM push_subscriptions AS s WHERE
		NOT EXISTS (SELECT 1 FROM tokens WHERE hash = s.cookie AND account = s.account) AND
		NOT EXISTS (SELECT 1 FROM browser_seats WHERE browser = s.cookie AND account = s.account)`)
}
