package accounts

import (
	"context"
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
)

// scrubDue is the setting that says so. Its value is random, so that a scrub
// does not take the credit for an erasure that came after it began.
const scrubDue = "scrub_due"

const lastErasure = "last_erasure"

// eraseBatch rows are deleted in one command, which is all that a move waits for.
const eraseBatch = 500

// unscrubbed are the tables that hold only ids, seats and cards, and the chat, which leaves no copies: see [blankLines].
var unscrubbed = []string{"events", "games", "seats", "results", "relinks", "reviews", "club_games", "chat"}

// FormerSelves lists the guests that became this account.
func FormerSelves(r events.Reader, id int64) ([]int64, error) {
	return events.All(r, events.Column[int64], `SELECT id FROM accounts WHERE became = ?`, id)
}

// EraseWords deletes a person's chat and notes in one game, or in all for "". It takes as many commands as it needs.
func EraseWords(ctx context.Context, store *events.Store, account int64, game string) error {
	for more := true; more; {
		if err := store.Write(ctx, func(tx *events.Tx) error {
			lines, err := events.All(tx, events.Column[int], blankLines+`id IN
				(SELECT id FROM chat WHERE account = ? AND ? IN ('', game) LIMIT ?) RETURNING number`, account, game, eraseBatch)
			more = len(lines) == eraseBatch
			return errors.Join(err, tx.Exec(`DELETE FROM notes WHERE account = ? AND ? IN ('', game)`, account, game), tx.SetSetting(scrubDue, NewSecret()))
		}); err != nil {
			return err
		}
	}
	return nil
}

// HasWords reports whether any chat or notes of an account's are kept.
func HasWords(r events.Reader, id int64) (bool, error) {
	_, found, err := events.One(r, events.Column[int], `SELECT 1 FROM chat WHERE account = ?1 UNION ALL SELECT 1 FROM notes WHERE account = ?1 LIMIT 1`, id)
	return found, err
}

// Erase deletes an account and all that hangs on it. It is quick once [EraseWords]
// has run, and [Scrub] finishes the job.
func Erase(tx *events.Tx, a Account) error {
	return errors.Join(
		noteErasure(tx, a.ID),
		tx.Exec(blankLines+`account = ?`, a.ID),
		tx.Exec(`DELETE FROM sign_ins WHERE account = ? OR email = ? AND email <> ''`, a.ID, a.Email),
		tx.Exec(`DELETE FROM aliases WHERE email = ?`, a.Email),
		// Anyone's mail may name them, under any name that they have had.
		tx.Exec(`DELETE FROM mailbox`),
		tx.SetSetting(lastErasure, NewSecret()),
		tx.Exec(`DELETE FROM accounts WHERE id = ?`, a.ID),
		tx.SetSetting(scrubDue, NewSecret()))
}

// LastErasure is a mark that changes whenever an account is erased.
func LastErasure(r events.Reader) (string, error) { return events.Setting(r, lastErasure) }

// Scrub clears erased accounts out of the outbox and the database's bytes, if that is still to do.
// After [events.ErrWALInUse], a later call finishes the job.
func Scrub(ctx context.Context, store *events.Store) error {
	due, err := events.Setting(store, scrubDue)
	if due != "" {
		err = scrubTables(ctx, store, due)
	}
	if err != nil {
		return err
	}
	return store.CleanWAL(ctx)
}

func scrubTables(ctx context.Context, store *events.Store, due string) error {
	if err := dropErasedMail(ctx, store); err != nil {
		return err
	}
	if err := store.Scrub(ctx, unscrubbed...); err != nil {
		return err
	}
	return store.Write(ctx, func(tx *events.Tx) error {
		return tx.Exec(`DELETE FROM settings WHERE name = ? AND value = ?`, scrubDue, due)
	})
}

// dropErasedMail looks as a reader, since the outbox has no index by account: that would slow every move.
func dropErasedMail(ctx context.Context, store *events.Store) error {
	const ofErased = `account <> 0 AND NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.id = account)`
	ids, err := events.All(store, events.Column[int64], `SELECT id FROM outbox WHERE `+ofErased)
	for batch := range slices.Chunk(ids, eraseBatch) {
		err = errors.Join(err, store.Write(ctx, func(tx *events.Tx) error {
			for _, id := range batch {
				if err := tx.Exec(`DELETE FROM outbox WHERE id = ? AND `+ofErased, id); err != nil {
					return err
				}
			}
			return nil
		}))
	}
	return err
}
