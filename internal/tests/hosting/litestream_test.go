//go:build unix

package hosting

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/internal/service"
)

func TestAnErasureClearsTheWALBesideLitestreamAndHarmsNoReplica(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("litestream"); err != nil {
		t.Skip("Litestream is not installed")
	}
	s := newHost(t).serve("--sweep", "@every 1s")
	ann := s.player("ann")
	replica := "file://" + t.TempDir()
	config := s.write(fmt.Sprintf("dbs:\n  - path: %s\n    checkpoint-interval: 2s\n    replica:\n      url: %s\n", s.database(), replica))
	litestream := exec.CommandContext(t.Context(), "litestream", "replicate", "-config", config)
	s.must(litestream.Start())
	replicate := func(games string) {
		ann.Create(againstBot)
		s.eventually("the replica caught up", func() bool {
			recovered := filepath.Join(t.TempDir(), "turnpost.db")
			_ = exec.CommandContext(t.Context(), "litestream", "restore", "-o", recovered, replica).Run()
			said, _ := s.command("verify", "--data", filepath.Dir(recovered)).Output()
			return strings.Contains(string(said), "Sound: "+games)
		})
	}
	replicate("1")
	s.crowd(2000) // so that later rounds of the log do not reach as far
	s.player("quillfeather")

	s.run("erase", "quillfeather@example.org")

	// The server does this by itself, but only once a minute.
	data, err := service.OpenData(s.dir, time.Now)
	s.must(err)
	s.eventually("the log was cleaned", func() bool { return data.Store.CleanWAL(t.Context()) == nil })
	s.must(data.Store.Close())
	s.lacks(s.stored(), "quillfeather")
	replicate("2")
	s.must(errors.Join(litestream.Process.Signal(os.Interrupt), litestream.Wait()))
}
