package events

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"slices"
)

const (
	// scrubBatch pages are cleared in one command, which is all that a move waits for.
	scrubBatch = 128
	// scrubPasses bounds the chase after pages that other commands change meanwhile.
	scrubPasses = 8
)

// Scrub leaves nothing of deleted rows in the database's pages, and [Store.CleanWAL] must follow it.
// The tables named are spared but for their first page, where rows lie until a table outgrows it.
//
// SQLite zeroes a row that is deleted. But when it moves rows between pages it leaves copies
// in a page's unused space, and no statement short of rewriting the table clears those. So
// Scrub finds such pages as a reader, and zeroes that space in a few at a time.
func (s *Store) Scrub(ctx context.Context, except ...string) error {
	type tree struct {
		name, table string
		root        int
	}
	trees, err := All(s, func(t *tree) []any { return []any{&t.name, &t.table, &t.root} }, `SELECT name, tbl_name, rootpage FROM sqlite_schema WHERE rootpage > 1`)
	if err != nil {
		return err
	}
	var roots []soiledPage
	for _, t := range trees {
		if slices.Contains(except, t.table) {
			roots = append(roots, soiledPage{number: t.root})
		} else if err := s.scrubTree(ctx, t.name); err != nil {
			return err
		}
	}
	return s.Write(ctx, func(tx *Tx) error {
		_, err := tx.clearPages(roots)
		return errors.Join(err, tx.markWALSoiled())
	})
}

// soiledPage has something in its unused space.
type soiledPage struct {
	number int
	// sum tells whether the page has changed since it was found.
	sum uint64
}

var pageSeed = maphash.MakeSeed()

// scrubTree looks again if a page changed before it was cleared, since SQLite may have renumbered it.
func (s *Store) scrubTree(ctx context.Context, name string) error {
	for range scrubPasses {
		soiled, err := s.soiledPages(name)
		if err != nil {
			return err
		}
		settled := true
		for batch := range slices.Chunk(soiled, scrubBatch) {
			if err := s.Write(ctx, func(tx *Tx) error {
				unchanged, err := tx.clearPages(batch)
				settled = settled && unchanged
				return err
			}); err != nil {
				return err
			}
		}
		if settled {
			break
		}
	}
	return nil
}

// soiledPages reads one table or index, a page at a time.
func (s *Store) soiledPages(tree string) (soiled []soiledPage, _ error) {
	rows, err := s.Query(`SELECT pageno, (SELECT data FROM sqlite_dbpage WHERE pgno = pageno) FROM dbstat WHERE name = ? AND pagetype <> 'overflow'`, tree)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var number int
		var page []byte
		if err := rows.Scan(&number, &page); err != nil {
			return nil, err
		}
		if unused := unusedSpace(page); bytes.Count(unused, []byte{0}) < len(unused) {
			soiled = append(soiled, soiledPage{number, maphash.Bytes(pageSeed, page)})
		}
	}
	return soiled, rows.Err()
}

// maxScrubbedPages is 128 GB. Every other kind of page starts with a page number, and
// from here on such a number's first byte could be taken for the type of a tree's page.
const maxScrubbedPages = 1 << 25

func (tx *Tx) clearPages(soiled []soiledPage) (unchanged bool, _ error) {
	count, _, err := One(tx, Column[int], `PRAGMA page_count`)
	if err != nil {
		return false, err
	} else if count >= maxScrubbedPages {
		return false, errors.New("the database is too large to be scrubbed in place: stop Turnpost and run VACUUM on it")
	}
	unchanged = true
	for _, found := range soiled {
		page, _, err := One(tx, Column[[]byte], `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, found.number)
		if err != nil {
			return false, err
		}
		unchanged = unchanged && maphash.Bytes(pageSeed, page) == found.sum
		if unused := unusedSpace(page); len(unused) > 0 {
			clear(unused)
			if err := tx.Exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, found.number); err != nil {
				return false, err
			}
		}
	}
	return unchanged, nil
}

// unusedSpace is what lies between a page's cell pointers and its cells, or nil if it is
// no page of a tree. See "B-tree Pages" in https://sqlite.org/fileformat2.html.
func unusedSpace(page []byte) []byte {
	const indexBranch, tableBranch, indexLeaf, tableLeaf = 2, 5, 10, 13
	if len(page) == 0 {
		return nil
	}
	var header int
	switch page[0] {
	case indexBranch, tableBranch:
		header = 12
	case indexLeaf, tableLeaf:
		header = 8
	default:
		return nil
	}
	cells, firstCell := int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if pointersEnd := header + 2*cells; pointersEnd < firstCell && firstCell <= len(page) {
		return page[pointersEnd:firstCell]
	}
	return nil
}
