package main

import (
	"os"
	"runtime/debug"
)

// headroom is never touched, so it takes no memory.
var headroom []byte //nolint:unused // it only has to exist

// tuneCollector lets garbage reach 18 MB plus three quarters of what is live. By default
// a small heap is collected many times a second, and a large one doubles.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		headroom = make([]byte, 24<<20)
		debug.SetGCPercent(75)
	}
}
