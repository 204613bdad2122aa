package web

import (
	"context"
	"crypto/sha256"
	"maps"
	"net/http"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// doubleTap is how long the same form, sent again, is taken for a slip.
	doubleTap = 10 * time.Second
	// maxTaps bounds the answers that are kept for that long.
	maxTaps = 500
)

// taps remembers the answers to forms that have the oneTap or oneTapAt component. A page that is
// drawn afresh has another value there, so its form is a new request.
type taps struct {
	mu     sync.Mutex
	recent map[[sha256.Size]byte]*tap
}

// tap is one form as it was sent, and its answer.
type tap struct {
	at time.Time
	// answering is held until the rest is filled in. status stays 0 if the form was refused.
	answering sync.Mutex
	status    int
	header    http.Header
	body      []byte
}

// find returns the tap for a form, which is new unless the form has just been sent.
func (t *taps) find(form [sha256.Size]byte, now time.Time) *tap {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.recent, func(_ [sha256.Size]byte, old *tap) bool { return now.Sub(old.at).Abs() >= doubleTap })
	if t.recent == nil {
		t.recent = map[[sha256.Size]byte]*tap{}
	}
	found, known := t.recent[form]
	if !known {
		found = &tap{at: now}
	}
	if len(t.recent) < maxTaps {
		t.recent[form] = found
	}
	return found
}

// raiseRevision are a table's commands that mail or make something. Each changes the game for all to see,
// so the same one from the same revision is a second tap.
var raiseRevision = []string{"nudge", "offer", "relink", "invite", "resend", "withdraw", "seat-bot", "change-join-link", "start"}

// tapper tells whoever sent a form from others who might send the same, if a second tap is to be looked for.
func (s *site) tapper(c echo.Context) (who string, guarded bool) {
	switch {
	case isAPI(c):
		return "", false
	case len(posted(c, "tap")) >= minCookie:
		return s.cookie(c, sessionCookie), true
	}
	guarded = posted(c, "revision") != "" && slices.Contains(raiseRevision, path.Base(c.Path()))
	return s.cookie(c, sessionCookie) + " " + s.cookie(c, browserCookie), guarded
}

// oneTap runs a parsed form's handler, but gives the second half of a double tap the first half's answer.
func (s *site) oneTap(c echo.Context, handle func() error) error {
	asker, guarded := s.tapper(c)
	if !guarded {
		return handle()
	}
	r, response := c.Request(), c.Response()
	form := sha256.Sum256([]byte(asker + " " + r.URL.RequestURI() + " " + r.PostForm.Encode()))
	t := s.taps.find(form, s.store.Now())
	t.answering.Lock()
	defer t.answering.Unlock()
	if t.status != 0 {
		maps.Copy(response.Header(), t.header.Clone())
		response.WriteHeader(t.status)
		_, err := response.Write(t.body)
		return err
	}
	// The second tap hangs up on the first, which must go on, since its answer is the one that will be shown.
	c.SetRequest(r.WithContext(context.WithoutCancel(r.Context())))
	answer := &copiedAnswer{ResponseWriter: response.Writer}
	response.Writer = answer
	defer func() { response.Writer = answer.ResponseWriter }()
	err := handle()
	if response.Committed && response.Status < http.StatusBadRequest {
		t.status, t.header, t.body = response.Status, answer.header, answer.body
	}
	return err
}

// copiedAnswer keeps what is written, as it was before any compression.
type copiedAnswer struct {
	http.ResponseWriter
	header http.Header
	body   []byte
}

func (a *copiedAnswer) WriteHeader(status int) {
	a.header = a.Header().Clone()
	a.ResponseWriter.WriteHeader(status)
}

func (a *copiedAnswer) Write(part []byte) (int, error) {
	a.body = append(a.body, part...)
	return a.ResponseWriter.Write(part)
}
