package events

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"
)

// NoticeKind is what a notice is for. Package notify has the list.
type NoticeKind string

// Channel is the way by which a notice leaves.
type Channel string

// The channels.
const (
	ByMail    Channel = "mail"
	ByWebhook Channel = "webhook"
	ByPush    Channel = "push"
)

// NoticeState is how far a notice has got.
type NoticeState string

// The states of a notice.
const (
	Queued NoticeState = "queued"
	// Held means that it waits for a digest or, as an invitation, for its addressee to accept another.
	Held NoticeState = "held"
	Sent NoticeState = "sent"
	// Dropped means that it was out of date or unwanted.
	Dropped NoticeState = "dropped"
	// Failed means that the recipient's server refused it for good.
	Failed NoticeState = "failed"
)

// relayTrouble is the setting that says why the relay takes no mail, if it takes none.
const relayTrouble = "relay_trouble"

// Notice is a row of the outbox: something that one person is to be told. It
// holds ids, and is put into words when it is sent, from the game as it then stands.
type Notice struct {
	Kind    NoticeKind
	Account int64
	Game    string
	// About means what its Kind says.
	About string
	// Due is the earliest time to send it. The zero time means at once.
	Due time.Time

	// The outbox fills in the rest.
	ID int64
	// MessageID stays the same on every try.
	MessageID string
	QueuedAt  time.Time
	Attempts  int
	// Problem is what has held it up.
	Problem string
	// Subscription is the browser that a push is for.
	Subscription int64
}

const noticeColumns = `id, kind, account, game, about, message_id, queued_at, due_at, attempts, problem, subscription`

func (n *Notice) fields() []any {
	return []any{&n.ID, &n.Kind, &n.Account, &n.Game, &n.About, &n.MessageID, Time(&n.QueuedAt), Time(&n.Due), &n.Attempts, &n.Problem, &n.Subscription}
}

// Queue adds a notice to the outbox, if and only if this command commits. It
// makes a row for each of the channels by which the person can be reached,
// and for push, one for each of their browsers.
func (tx *Tx) Queue(n Notice, channels ...Channel) error {
	if n.Due.IsZero() {
		n.Due = tx.Now
	}
	tx.wakeSender()
	return tx.Exec(`INSERT OR IGNORE INTO outbox (channel, subscription, problem, kind, account, game, about, message_id, queued_at, due_at)
		SELECT 'mail', 0, coalesce((SELECT value FROM settings WHERE name = ?8), ''), ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE ?9
		UNION ALL SELECT 'webhook', 0, '', ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM webhooks WHERE ?10 AND account = ?2
		UNION ALL SELECT 'push', id, '', ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM push_subscriptions WHERE ?11 AND account = ?2`,
		n.Kind, n.Account, n.Game, n.About, cmp.Or(n.MessageID, strings.ToLower(rand.Text())), tx.Now.UnixMilli(), n.Due.UnixMilli(), relayTrouble,
		slices.Contains(channels, ByMail), slices.Contains(channels, ByWebhook), slices.Contains(channels, ByPush))
}

func (tx *Tx) wakeSender() {
	tx.AfterCommit(func() {
		select {
		case tx.writer.noticeQueued <- struct{}{}:
		default:
		}
	})
}

// NoticeQueued wakes its one receiver after this process has queued a notice.
func (s *Store) NoticeQueued() <-chan struct{} { return s.writer.noticeQueued }

// DueNotices returns up to limit rows that are ready to send, oldest first.
func (s *Store) DueNotices(channel Channel, limit int) ([]Notice, error) {
	return All(s, (*Notice).fields, `SELECT `+noticeColumns+` FROM outbox
		WHERE state = 'queued' AND channel = ? AND due_at <= ? ORDER BY due_at, id LIMIT ?`, channel, s.now().UnixMilli(), limit)
}

// Dequeue takes a notice out of the queue. Its About is stored too, so that it can be wiped.
func (tx *Tx) Dequeue(n Notice, state NoticeState, problem string) error {
	return tx.Exec(`UPDATE outbox SET state = ?, problem = ?, due_at = ?, about = ? WHERE id = ?`,
		state, problem, tx.Now.UnixMilli(), n.About, n.ID)
}

// DropQueuedMail drops all mail of these kinds that waits to be sent.
func (tx *Tx) DropQueuedMail(kinds ...NoticeKind) (err error) {
	for _, kind := range kinds {
		err = errors.Join(err, tx.Exec(`UPDATE outbox SET state = 'dropped', problem = '', due_at = ?
			WHERE state = 'queued' AND channel = 'mail' AND kind = ?`, tx.Now.UnixMilli(), kind))
	}
	return err
}

// DropQueuedMailTo drops one account's waiting mail about one thing, and wipes what that was.
func (tx *Tx) DropQueuedMailTo(account int64, kind NoticeKind, about string) error {
	return tx.Exec(`UPDATE outbox SET state = 'dropped', problem = '', about = '', due_at = ?
		WHERE state = 'queued' AND channel = 'mail' AND account = ? AND kind = ? AND about = ?`, tx.Now.UnixMilli(), account, kind, about)
}

// Retry notes a failed try, and keeps the notice for another after the delay.
func (tx *Tx) Retry(n Notice, delay time.Duration, problem string) error {
	return tx.Exec(`UPDATE outbox SET attempts = attempts + 1, problem = ?, due_at = ?, message_id = ? WHERE id = ?`,
		problem, tx.Now.Add(delay).UnixMilli(), n.MessageID, n.ID)
}

// RelayFailed notes trouble that holds up all mail, queued now or later. The
// mail that met it goes to the back, in case it is the one that the relay chokes on.
func (tx *Tx) RelayFailed(n Notice, problem string) error {
	return errors.Join(
		tx.Exec(`UPDATE outbox SET problem = ?, due_at = ?, message_id = ? WHERE id = ?`, problem, tx.Now.UnixMilli(), n.MessageID, n.ID),
		tx.Exec(`UPDATE outbox SET problem = ? WHERE state = 'queued' AND channel = 'mail' AND problem = ''`, problem),
		tx.SetSetting(relayTrouble, problem))
}

// RelayWorked undoes [Tx.RelayFailed] for the mail to come.
func (tx *Tx) RelayWorked() error {
	return tx.Exec(`DELETE FROM settings WHERE name = ?`, relayTrouble)
}

// RelayTrouble is why the relay takes no mail, or "".
func RelayTrouble(r Reader) (string, error) { return Setting(r, relayTrouble) }

// StuckMail lists an account's queued mail that the relay has failed to take.
func StuckMail(r Reader, account int64) ([]Notice, error) {
	return All(r, (*Notice).fields, `SELECT `+noticeColumns+` FROM outbox WHERE state = 'queued' AND problem <> '' AND account = ? AND channel = 'mail'`, account)
}

// HeldMail lists an account's mail that is held, oldest first.
func HeldMail(r Reader, account int64) ([]Notice, error) {
	return All(r, (*Notice).fields, `SELECT `+noticeColumns+` FROM outbox WHERE state = 'held' AND account = ? ORDER BY id`, account)
}

// ReleaseHeld queues an account's held mail again. What must still wait is held again when its turn comes.
func (tx *Tx) ReleaseHeld(account int64) error {
	tx.wakeSender()
	return tx.Exec(`UPDATE outbox SET state = 'queued' WHERE state = 'held' AND account = ?`, account)
}

// PruneOutbox forgets the notices that left the queue longer ago than age, and
// those that have had nowhere to go for three times as long.
func (tx *Tx) PruneOutbox(age time.Duration) error {
	return tx.Exec(`DELETE FROM outbox WHERE state <> 'queued' AND due_at < ? OR queued_at < ? AND problem = ''`,
		tx.Now.Add(-age).UnixMilli(), tx.Now.Add(-3*age).UnixMilli())
}
