package main

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

// This shows that each measure runs. It judges no speed.
func TestEveryMeasureGivesItsFigures(t *testing.T) {
	built := trial{dir: t.TempDir()}
	if err := built.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	for measure, names := range map[string]string{
		"moves":         "moves_per_s p50_ms p99_ms rss_mb bytes_per_move",
		"replies":       "replies_per_s moves_per_s",
		"page":          "pages_per_s gzip_pages_per_s",
		"replay":        "table_ms slowest_step_ms",
		"scale":         "idle_sweep_ms start_up_ms dashboard_ms",
		"rebuild":       "rebuild_s verify_s",
		"deadlines":     "timeout_moves_per_s",
		"mail":          "mails_per_s connections",
		"streams":       "kb_per_table",
		"http2-streams": "kb_per_table",
		"experts":       "usual_p99_ms p99_ms still_thinking",
	} {
		var out strings.Builder
		o := options{Measure: measure, Duration: 300 * time.Millisecond, Tables: 2, Turns: 8, Count: 10, Archive: 10, Cache: cache, Binary: built.Binary, JSON: true}
		if err := run(t.Context(), o, &out, t.Output()); err != nil {
			t.Fatal(measure, err)
		}
		var figures map[string]float64
		if err := json.Unmarshal([]byte(out.String()), &figures); err != nil {
			t.Fatal(measure, err)
		}
		for name := range strings.FieldsSeq(names) {
			if _, given := figures[name]; !given {
				t.Errorf("%s has no %s: %s", measure, name, out.String())
			}
		}
	}
}

func TestAMoveThatIsNotInTheLogFailsTheRun(t *testing.T) {
	err := openOffice(t.TempDir(), time.Now, func(o *office) error {
		four, err := o.enrol(t.Context(), "player", seats)
		if err != nil {
			return err
		}
		g, err := o.begin(t.Context(), time.Hour, four...)
		if err != nil {
			return err
		}
		return room{{acknowledged: map[string]int{g.ID: 1}}}.check(o)
	})
	if err == nil || !strings.Contains(err.Error(), "1 were acknowledged") {
		t.Fatal(err)
	}
}
