// Loadtest measures the real turnpost binary on loopback, and stops by itself.
// docs/performance.md says what each figure means.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/turnpost/turnpost/internal/tests/authority"
)

type options struct {
	Measure  string        `default:"moves" enum:"moves,replies,page,replay,scale,rebuild,deadlines,mail,streams,http2-streams,experts" help:"What to measure: ${enum}."`
	Duration time.Duration `default:"10s" help:"How long a load runs."`
	Tables   int           `default:"64" help:"Tables that are played at once."`
	Turns    int           `default:"32" help:"Turns after which a table starts a new game. Random play would seldom end one."`
	Rate     float64       `help:"Moves a second to offer (default: as many as are taken)."`
	Count    int           `help:"Deadlines (default 10000), mails (2000), open tables (2000), games with experts (50) or replies at each table (100)."`
	HTML     bool          `help:"Replies quote the mail in HTML as well as in plain text."`
	Outlook  bool          `help:"Replies quote the mail with no marks, as Outlook does."`
	Changed  bool          `help:"Replies change a word of the quote, so that it has to be searched."`
	Archive  int           `placeholder:"N" help:"Start from a database of N games, which is made once and kept."`
	Cache    string        `placeholder:"DIR" help:"Where archives are kept (default: the user's cache folder)."`
	Binary   string        `type:"existingfile" placeholder:"FILE" help:"The binary to measure (default: built from this checkout)."`
	Profile  string        `placeholder:"FILE" help:"Write the server's CPU profile of the load."`
	JSON     bool          `help:"Print one line of JSON."`
}

// trial is one measurement, with a data folder of its own.
type trial struct {
	options
	dir      string
	progress io.Writer
	figures  []figure
	// authority is nil unless the server does its own HTTPS.
	authority *authority.Authority
}

type figure struct {
	name  string
	value float64
}

func (t *trial) report(name string, value float64) {
	t.figures = append(t.figures, figure{name, math.Round(value*1000) / 1000})
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("loadtest"), kong.Description("Measure the turnpost binary on loopback."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout, os.Stderr)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out, progress io.Writer) error {
	if o.Duration <= 0 || o.Duration > time.Hour || o.Tables < 1 || o.Tables > 4096 || o.Rate < 0 || o.Archive < 0 || o.Count < 0 {
		return errors.New("--duration must be up to 1h, --tables from 1 to 4096, and no number below zero")
	}
	dir, err := os.MkdirTemp("", "turnpost-loadtest")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	t := &trial{options: o, dir: dir, progress: progress}
	measure := map[string]func(context.Context) error{
		"moves": t.moves, "replies": t.replies, "page": t.page, "replay": t.replay, "scale": t.scale, "rebuild": t.rebuild,
		"deadlines": t.deadlines, "mail": t.mail, "streams": t.streams, "http2-streams": t.http2Streams, "experts": t.experts,
	}[o.Measure]
	for _, step := range []func(context.Context) error{t.build, t.copyArchive, measure} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return t.print(out)
}

func (t *trial) print(out io.Writer) error {
	fields := make([]string, len(t.figures))
	for i, f := range t.figures {
		value, err := json.Marshal(f.value)
		if err != nil {
			return fmt.Errorf("%s could not be measured: %w", f.name, err)
		}
		if fields[i] = fmt.Sprintf("%-24s %s", f.name, value); t.JSON {
			fields[i] = fmt.Sprintf("%q:%s", f.name, value)
		}
	}
	text := strings.Join(fields, "\n")
	if t.JSON {
		text = "{" + strings.Join(fields, ",") + "}"
	}
	_, err := fmt.Fprintln(out, text)
	return err
}
