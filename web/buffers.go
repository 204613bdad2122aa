package web

import (
	"bytes"
	"sync"
)

// maxSpareBuffer keeps one huge mail from holding on to its memory.
const maxSpareBuffer = 128 << 10

var spareBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer { return spareBuffers.Get().(*bytes.Buffer) }

// returnBuffer is for a buffer whose bytes nothing refers to any more.
func returnBuffer(b *bytes.Buffer) {
	if b.Cap() <= maxSpareBuffer {
		b.Reset()
		spareBuffers.Put(b)
	}
}
