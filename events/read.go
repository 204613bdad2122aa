package events

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"sync"
)

// Reader runs queries: a [Store] outside a command, a [Tx] inside one. It
// takes no context because queries are short, and a cancelled one would roll
// back the writer's whole transaction.
type Reader interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// All returns every row of a query. fields says where a row's columns go.
func All[T any](r Reader, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := r.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		all = append(all, *new(T))
		if err := rows.Scan(fields(&all[len(all)-1])...); err != nil {
			return nil, err
		}
	}
	return all, rows.Err()
}

// One is [All] for a query with one row at most.
func One[T any](r Reader, fields func(*T) []any, query string, args ...any) (row T, found bool, err error) {
	all, err := All(r, fields, query, args...)
	if len(all) == 0 {
		return row, false, err
	}
	return all[0], true, err
}

// Column is the fields of a row that has one column.
func Column[T any](value *T) []any { return []any{value} }

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// statements prepares each query once. Queries are constants, which bounds it.
type statements struct {
	on       preparer
	mu       sync.RWMutex
	prepared map[string]*sql.Stmt
}

func newStatements(on preparer) *statements {
	return &statements{on: on, prepared: map[string]*sql.Stmt{}}
}

func (s *statements) get(query string) (*sql.Stmt, error) {
	s.mu.RLock()
	stmt := s.prepared[query]
	s.mu.RUnlock()
	if stmt != nil {
		return stmt, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if stmt := s.prepared[query]; stmt != nil {
		return stmt, nil
	}
	stmt, err := s.on.PrepareContext(context.Background(), query)
	if err == nil {
		s.prepared[query] = stmt
	}
	return stmt, err
}

func (s *statements) query(query string, args []any) (*sql.Rows, error) {
	stmt, err := s.get(query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(context.Background(), args...)
}

func (s *statements) exec(query string, args ...any) error {
	_, err := s.change(query, args)
	return err
}

// change runs a statement, and counts the rows that it changed.
func (s *statements) change(query string, args []any) (int64, error) {
	stmt, err := s.get(query)
	if err != nil {
		return 0, err
	}
	result, err := stmt.ExecContext(context.Background(), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (s *statements) list() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Collect(maps.Keys(s.prepared))
}

func (s *statements) close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, stmt := range s.prepared {
		err = errors.Join(err, stmt.Close())
	}
	return err
}
