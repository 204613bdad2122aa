package events

import (
	"cmp"
	"database/sql"
	"time"
)

// Tx is one command's transaction. It is valid only inside [Store.Write].
type Tx struct {
	// Now is the command's one time.
	Now time.Time

	writer *writer
	// failure is sticky. SQLite may answer an error by ending the transaction,
	// and a later statement would then commit on its own.
	failure     error
	wrote       bool
	afterCommit []func()
}

// Exec runs a statement. After an error the command can only fail.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.Change(query, args...)
	return err
}

// Change is [Tx.Exec] that reports whether any row changed. RETURNING would build a temporary table to say so.
func (tx *Tx) Change(query string, args ...any) (changed bool, _ error) {
	var rows int64
	if tx.failure == nil {
		tx.wrote = true
		rows, tx.failure = tx.writer.statements.change(query, args)
	}
	return rows > 0, tx.failure
}

// Query implements [Reader], and sees what the transaction has written.
func (tx *Tx) Query(query string, args ...any) (rows *sql.Rows, _ error) {
	if tx.failure == nil {
		rows, tx.failure = tx.writer.statements.query(query, args)
	}
	return rows, tx.failure
}

// AfterCommit runs f once the command is on disk, and never if it is undone.
// It runs on the writer, so it must not block.
func (tx *Tx) AfterCommit(f func()) { tx.afterCommit = append(tx.afterCommit, f) }

// Attempt runs a part of the command. If that fails, it alone is undone.
func (tx *Tx) Attempt(part func() error) error {
	if err := tx.Exec("SAVEPOINT part"); err != nil {
		return err
	}
	hooks := len(tx.afterCommit)
	err := part()
	if err != nil {
		tx.afterCommit = tx.afterCommit[:hooks]
		tx.writer.heads.forget()
		_ = tx.Exec("ROLLBACK TO part") // a failure is sticky, so the release reports it
	}
	return cmp.Or(tx.Exec("RELEASE part"), err)
}

func (tx *Tx) committed() {
	for _, f := range tx.afterCommit {
		f()
	}
}
