package events

// maxHeads bounds the list, at under a megabyte.
const maxHeads = 10_000

// heads spares a command a read of the log: it has the last version of the games that this
// writer has appended to. It forgets them all when anything is undone, or another program commits.
type heads struct {
	versions map[string]int
	// dataVersion is SQLite's number that changes with each commit by another connection.
	dataVersion int64
}

func (h *heads) note(game string, version int) {
	if h.versions == nil || len(h.versions) >= maxHeads {
		h.versions = map[string]int{}
	}
	h.versions[game] = version
}

func (h *heads) forget() { h.versions = nil }

// check forgets all if another program has committed. Once a transaction is enough, since that holds the write lock.
func (h *heads) check(writes Reader) error {
	now, _, err := One(writes, Column[int64], `PRAGMA data_version`)
	if now != h.dataVersion {
		h.dataVersion = now
		h.forget()
	}
	return err
}

// IsKnownLatest reports that a game has no record after this version. False means that the log must be read.
func (tx *Tx) IsKnownLatest(game string, version int) bool {
	latest, known := tx.writer.heads.versions[game]
	return known && latest == version
}
