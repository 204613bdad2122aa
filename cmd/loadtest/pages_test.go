package main

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/catalog"
	"github.com/turnpost/turnpost/internal/service"
)

// BenchmarkTablePage is --measure page with no network, and the same games on each run.
func BenchmarkTablePage(b *testing.B) {
	must := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx := b.Context()
	data, err := service.OpenData(b.TempDir(), time.Now)
	must(err)
	b.Cleanup(func() { must(data.Store.Close()) })
	site, err := service.New(ctx, data, service.Config{Catalog: catalog.All(), BaseURL: &url.URL{Scheme: "http", Host: "localhost"}, Log: slog.New(slog.DiscardHandler)})
	must(err)
	o := &office{site.Referee, data.Key}
	four, err := o.enrol(ctx, "reader", 4)
	must(err)
	requests := make([]*http.Request, 8)
	for i := range requests {
		o.NewSeed = func() games.Seed { return games.Seed{byte(i)} }
		g, err := o.begin(ctx, 48*time.Hour, four...)
		must(err)
		g, err = o.playUntil(ctx, g, midGame)
		must(err)
		link, err := o.turnLink(g)
		must(err)
		requests[i] = httptest.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		answer := &httptest.ResponseRecorder{} // with no Body, it keeps none
		site.Handler.ServeHTTP(answer, requests[i%len(requests)])
		if answer.Code != http.StatusOK {
			b.Fatal(answer.Code)
		}
	}
}
