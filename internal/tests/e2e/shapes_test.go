package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnpost/turnpost/internal/intake"
)

// The mails in testdata/shapes are model-written, each after a fault that users
// of other services have met. Its index gives the right result in words.
func TestMailsOfAwkwardShapes(t *testing.T) {
	t.Parallel()
	index, err := os.ReadFile("testdata/shapes/index.tsv")
	if err != nil {
		t.Fatal(err)
	}
	_, rows, _ := strings.Cut(string(index), "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		file, result := cells[0], cells[2]
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			d := o.duel()
			shape, err := os.ReadFile(filepath.Join("testdata/shapes", file))
			o.must(err)
			raw := strings.NewReplacer("{{TO}}", d.first.GetHeader("Reply-To"), "{{FROM}}", d.first.To, "{{IN_REPLY_TO}}", d.first.GetHeader("Message-ID")).Replace(string(shape))
			hand := func() { o.must(o.service.Load().Desk.Accept(t.Context(), intake.Message{Raw: []byte(raw)})) }
			switch {
			case strings.Contains(result, "names the format"):
				hand()
				contains(t, o.expectMail("answer ann")[0].Text, "winmail.dat", "plain text or HTML")
				o.expectPlayed(d.ann, d.id, "")
			case strings.HasPrefix(result, "plays draw and nothing else"):
				o.expectOnlyADraw(d, hand)
			case result == "nothing is done and no answer is sent":
				o.unchanged(hand)
			case strings.HasSuffix(result, "one hard bounce is counted"):
				hand()
				hand()
				o.expectMail()
				o.expectPlayed(d.ann, d.id, "")
				o.expectBounces("ann", 1)
			default:
				t.Fatalf("no check for the result %q", result)
			}
		})
	}
}

// expectOnlyADraw demands that a reply leaves the very log and settings that the bare word would.
func (o *office) expectOnlyADraw(d duel, hand func()) {
	o.Helper()
	plain := newOffice(o.T)
	plain.write(plain.duel().first, "draw")
	settings := o.dump("accounts", "chat")
	hand()
	o.expectPlayed(d.ann, d.id, "draw")
	lacks(o.T, strings.ToLower(o.expectMail("answer ann", "turn bo")[0].Text), "not played", "not understood", "not a legal", "did you mean")
	const kinds = `SELECT group_concat(kind) FROM events`
	if got, want := o.ask(kinds), plain.ask(kinds); got != want || o.dump("accounts", "chat") != settings {
		o.Errorf("more was done than a draw: the log has %s, want %s", got, want)
	}
}
