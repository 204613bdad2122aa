package browser

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const (
	sessionCookie = "turnpost_session"
	// patience only ends a test that has already failed. Nothing waits it out.
	patience = time.Minute
)

type screen struct {
	name          string
	width, height int64
	touch         bool
}

var (
	// A turn must fit each of these screens.
	phone      = screen{"phone", 390, 720, true}
	smallPhone = screen{"small", 360, 640, true}
	desktop    = screen{"desktop", 1280, 800, false}
)

// tab is a browser window with cookies of its own.
type tab struct {
	*world
	ctx    context.Context
	screen screen

	mu sync.Mutex
	// faults are console errors and requests to other sites.
	faults []string
}

func (w *world) tab(s screen) *tab {
	w.Helper()
	ctx, closeTab := chromedp.NewContext(w.chromium, chromedp.WithNewBrowserContext())
	b := &tab{world: w, ctx: ctx}
	w.Cleanup(func() {
		closeTab()
		for _, fault := range b.takeFaults() {
			w.Error(fault)
		}
	})
	w.must(chromedp.Listen(ctx, b.hear))
	// Windows of parallel tests would take the focus from one another.
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return b.resize(s).prefer("color-scheme", "light")
}

func (b *tab) hear(event any) {
	var fault string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault = "a script threw: " + (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			fault = "console.error: " + quoted(e.Args)
		}
	case *log.EventEntryAdded:
		// Chromium says this now and then of a sound manifest, as if its page had been left while it loaded.
		if e.Entry.Text == "Manifest: Line: 1, column: 1, Syntax error." {
			return
		}
		// Refusals are pages too, but no asset may be missing.
		if e.Entry.Level == "error" && (e.Entry.Source != "network" || strings.Contains(e.Entry.URL, "/assets/")) {
			fault = "the console says: " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, b.url+"/") && !strings.HasPrefix(e.Request.URL, "data:") {
			fault = "a request to another site: " + e.Request.URL
		}
	}
	if fault != "" {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.faults = append(b.faults, fault)
	}
}

func (b *tab) takeFaults() (faults []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults, b.faults = b.faults, nil
	return faults
}

func try[T any](b *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.Helper()
	result, err := try(b, action)
	b.must(err)
	return result
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.Helper()
	return run(b, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, command, params) })
}

// eval gives the value of a JavaScript expression, even with the page's scripts off.
func eval[T any](b *tab, expression string) T {
	b.Helper()
	return run(b, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// script runs statements for their effect.
func (b *tab) script(statements string) *tab {
	b.Helper()
	run(b, chromedp.Evaluate[chromedp.Void](statements))
	return b
}

func (b *tab) resize(s screen) *tab {
	b.Helper()
	if s == b.screen {
		return b
	}
	var options []chromedp.EmulateViewportOption
	if b.screen = s; s.touch {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateMobile, chromedp.EmulatePortrait)
	}
	run(b, chromedp.EmulateViewport(s.width, s.height, options...))
	return b
}

// prefer sets one prefers-… media feature, and resets the others.
func (b *tab) prefer(feature, value string) *tab {
	b.Helper()
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-" + feature, Value: value}}})
	return b
}

func (b *tab) scripts(on bool) *tab {
	b.Helper()
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !on})
	return b
}

// network cuts the connection, or brings it back.
func (b *tab) network(on bool) *tab {
	b.Helper()
	call(b, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: []*network.Conditions{{Offline: !on, DownloadThroughput: -1, UploadThroughput: -1}}})
	call(b, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: !on, DownloadThroughput: -1, UploadThroughput: -1})
	return b.until(fmt.Sprint("navigator.onLine === ", on))
}

// as signs a player in. The zero player is signed out.
func (b *tab) as(p player) *tab {
	b.Helper()
	call(b, network.SetCookie, network.SetCookieParams{Name: sessionCookie, Value: p.session, URL: b.url})
	return b
}

// open takes a path or a whole address.
func (b *tab) open(address string) *tab {
	b.Helper()
	run(b, chromedp.Navigate(b.url+strings.TrimPrefix(address, b.url)))
	return b
}

// until waits for a JavaScript expression to be true.
func (b *tab) until(condition string) *tab {
	b.Helper()
	tick := time.NewTicker(10 * time.Millisecond)
	defer tick.Stop()
	for end := time.Now().Add(patience); ; <-tick.C {
		// It fails while one page gives way to the next.
		holds, err := try(b, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return b
		}
		if time.Now().After(end) {
			b.Fatalf("never true (%v): %s\non: %s", err, condition, b.text("body"))
		}
	}
}

// sees waits for words to show in an element.
func (b *tab) sees(selector, words string) *tab {
	b.Helper()
	return b.until(fmt.Sprintf("%s?.innerText.includes(%s)", first(selector), quoted(words)))
}

// check demands that a JavaScript expression is true now.
func (b *tab) check(condition string) *tab {
	b.Helper()
	if !eval[bool](b, "Boolean("+condition+")") {
		b.Errorf("not true: %s\non: %s", condition, b.text("body"))
	}
	return b
}

func (b *tab) text(selector string) string {
	b.Helper()
	return eval[string](b, first(selector)+".innerText")
}

func (b *tab) value(selector string) string {
	b.Helper()
	return eval[string](b, first(selector)+".value")
}

// first is JavaScript for the first element that a selector matches.
func first(selector string) string { return "document.querySelector(" + quoted(selector) + ")" }
