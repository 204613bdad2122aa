package events

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	// A checkpoint holds up moves while it waits for readers, so it waits briefly and often.
	checkpointPatience = 100 * time.Millisecond
	checkpointTries    = 10

	// soiledWAL is the setting that names a round of the write-ahead log which has pages from before a scrub.
	soiledWAL = "soiled_wal"
)

// ErrWALInUse means that [Store.CleanWAL] must be called again later.
var ErrWALInUse = errors.New("another program, such as Litestream, is still reading the database's write-ahead log")

// CleanWAL drops the pages from before a [Store.Scrub] that the write-ahead log still has.
//
// The log is written in rounds, each over the last from the start of the file. A checkpoint
// ends a round, unless another program is reading. Litestream always is, but ends the rounds
// itself. Either way, what lies beyond the new round is then dead, and can be cut off.
func (s *Store) CleanWAL(ctx context.Context) error {
	for range checkpointTries {
		if soiled, err := Setting(s, soiledWAL); soiled == "" {
			return err
		}
		if err := s.writer.checkpoint(); err != nil {
			return err
		}
		if err := s.Write(ctx, (*Tx).cutWAL); !errors.Is(err, ErrWALInUse) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(checkpointPatience):
		}
	}
	return ErrWALInUse
}

// checkpoint empties the log, unless it is being read.
func (w *writer) checkpoint() error {
	w.turn.Lock()
	defer w.turn.Unlock()
	run := func(pragma string) error {
		_, err := w.conn.ExecContext(context.Background(), "PRAGMA "+pragma)
		return err
	}
	if err := run(fmt.Sprint("busy_timeout = ", checkpointPatience.Milliseconds())); err != nil {
		return err
	}
	return errors.Join(run("wal_checkpoint(TRUNCATE)"), run(fmt.Sprint("busy_timeout = ", lockPatience)))
}

func (tx *Tx) markWALSoiled() error {
	round, err := readRound(tx.walPath())
	return errors.Join(err, tx.SetSetting(soiledWAL, round.salt))
}

// cutWAL is a command because no program can add to the log while one runs.
func (tx *Tx) cutWAL() error {
	soiled, unread := Setting(tx, soiledWAL)
	round, err := readRound(tx.walPath())
	if err := errors.Join(unread, err); err != nil || soiled == "" {
		return err
	}
	if round.salt == soiled {
		return ErrWALInUse
	}
	return errors.Join(os.Truncate(tx.walPath(), round.length), tx.Exec(`DELETE FROM settings WHERE name = ?`, soiledWAL))
}

func (tx *Tx) walPath() string { return tx.writer.place.path + "-wal" }

// walRound is the part of the log that is in use. It is zero for an empty log.
type walRound struct {
	// salt is new for each round, and is repeated in each of its frames.
	salt   string
	length int64
}

// readRound follows "WAL File Format" in https://sqlite.org/fileformat2.html.
func readRound(path string) (round walRound, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return round, err
	}
	defer func() { _ = file.Close() }()
	var header [32]byte
	var frame [24]byte
	if _, err = file.ReadAt(header[:], 0); err == nil {
		salt, pageSize := header[16:24], binary.BigEndian.Uint32(header[8:])
		round = walRound{hex.EncodeToString(salt), int64(len(header))}
		for {
			if _, err = file.ReadAt(frame[:], round.length); err != nil || !bytes.Equal(frame[8:16], salt) {
				break
			}
			round.length += int64(len(frame)) + int64(pageSize)
		}
	}
	if errors.Is(err, io.EOF) {
		return round, nil
	}
	return round, err
}
