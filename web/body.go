package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/refusal"
)

const (
	maxBody = 64 << 10
	// maxDeckBody has room for a deck once JSON has escaped it, or for an
	// upload beside the last deck. Standing orders name each card of one.
	maxDeckBody = 3 << 20
	// A few bytes of JSON can stand for far more in memory, so these bound a large body's shape.
	maxJSONValues = 50_000
	maxJSONDepth  = 8

	// bodyBudget is how many bytes of each sort of body are taken in at once.
	bodyBudget = 12 << 20
	// budgetPatience is how long a body waits for room.
	budgetPatience = 10 * time.Second
)

// bodyBudgets bound the memory that slow or many requests can hold. They are
// apart so that strangers cannot hold up players, nor uploads a move.
type bodyBudgets struct{ strangers, uploads *semaphore.Weighted }

func newBodyBudgets() bodyBudgets {
	return bodyBudgets{semaphore.NewWeighted(bodyBudget), semaphore.NewWeighted(bodyBudget)}
}

func onlyReads(c echo.Context) bool {
	method := c.Request().Method
	return method == http.MethodGet || method == http.MethodHead
}

func bodyLimit(c echo.Context) int64 {
	switch path := c.Path(); {
	case strings.HasSuffix(path, "/games"), strings.HasSuffix(path, "/orders"), strings.HasSuffix(path, "/house"), strings.HasSuffix(path, "/seasons"):
		return maxDeckBody
	case strings.HasSuffix(path, "decks"):
		return maxDeckBody
	case path == inboundPath:
		return intake.MaxBytes
	}
	return maxBody
}

// bodySize is the most that the body can come to.
func bodySize(c echo.Context) int64 {
	if stated := c.Request().ContentLength; stated >= 0 {
		return min(stated, bodyLimit(c))
	}
	return bodyLimit(c)
}

// limitBody reads nothing: that waits until it is known who is asking.
func limitBody(c echo.Context) error {
	if onlyReads(c) {
		return nil
	}
	r, limit := c.Request(), bodyLimit(c)
	// A mail that is too large has its header read, so that its writer can be told.
	if r.ContentLength > limit && c.Path() != inboundPath {
		return bodyError(&http.MaxBytesError{Limit: limit})
	}
	// On a copy: the server refuses a large body without waiting for it only if it finds the one that it made.
	limited := *r
	limited.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
	c.SetRequest(&limited)
	return nil
}

// public is for a form that anyone may send.
func (s *site) public(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		return s.withBody(c, s.bodies.strangers, func() error { return next(c) })
	}
}

// withPlayersBody is withBody for someone who has shown who they are.
func (s *site) withPlayersBody(c echo.Context, next func() error) error {
	switch {
	case onlyReads(c):
		return next()
	case bodySize(c) > maxBody:
		return s.withBody(c, s.bodies.uploads, next)
	}
	if err := s.parseForm(c); err != nil {
		return err
	}
	return s.oneTap(c, next)
}

// withBody waits for room in a budget, and holds it until next is done.
func (s *site) withBody(c echo.Context, budget *semaphore.Weighted, next func() error) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), budgetPatience)
	defer cancel()
	size := bodySize(c)
	if budget.Acquire(ctx, size) != nil {
		return refusal.New(refusal.TooFast, "Turnpost is taking in too much at once, so nothing was done. Wait a moment and send it again.")
	}
	defer budget.Release(size)
	if err := s.parseForm(c); err != nil {
		return err
	}
	return s.oneTap(c, next)
}

// parseForm reads a page's form up front, since FormValue would hide the error.
func (s *site) parseForm(c echo.Context) error {
	if isAPI(c) {
		return nil
	}
	r := c.Request()
	if err := r.ParseForm(); err != nil {
		return bodyError(err)
	}
	if err := r.ParseMultipartForm(bodyLimit(c)); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return bodyError(err)
	}
	r.Form = r.PostForm // a field in the query is no part of the form
	unfoldButton(r.PostForm)
	return s.refuseScanners(c)
}

func readBody(c echo.Context) ([]byte, error) {
	body, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return nil, bodyError(err)
	}
	return body, nil
}

// read takes a command's input from the API's JSON, or from a page's form.
func read[Input any](c echo.Context) (in Input, _ error) {
	if isAPI(c) {
		return readJSON[Input](c)
	}
	if new(echo.DefaultBinder).BindBody(c, &in) != nil {
		return in, refusal.New(refusal.Malformed, "That form cannot be read, so nothing was done. Go back, reload the page and use its buttons.")
	}
	return in, nil
}

func readJSON[T any](c echo.Context) (body T, _ error) { return readJSONOver(c, body) }

// readJSONOver refuses unknown fields, so that a misspelt one is not ignored.
func readJSONOver[T any](c echo.Context, body T) (T, error) {
	text, err := readBody(c)
	if err == nil && len(text) > maxBody {
		err = checkShape(text)
	}
	if err != nil {
		return body, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&body)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return body, refusal.New(refusal.Malformed, "The JSON has a %s where none belongs, at %q.", wrong.Value, wrong.Field)
	}
	switch {
	case errors.Is(err, io.EOF):
		return body, refusal.New(refusal.Malformed, "The request needs a JSON body.")
	case err != nil:
		return body, bodyError(err)
	case len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0:
		return body, refusal.New(refusal.Malformed, "The body must be one JSON object, with nothing after it.")
	}
	return body, nil
}

// checkShape walks JSON without building it. Bad syntax is left for the decoder to name.
func checkShape(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // or a huge number would end the walk early
	for values, depth := 0, 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return nil //nolint:nilerr // the end, or bad syntax
		}
		switch token {
		case json.Delim('}'), json.Delim(']'):
			depth--
			continue
		case json.Delim('{'), json.Delim('['):
			depth++
		}
		values++
		if values > maxJSONValues || depth > maxJSONDepth {
			return refusal.New(refusal.TooLarge, "That JSON is too large. The limit is %d keys and values, nested %d deep.", maxJSONValues, maxJSONDepth)
		}
	}
}

func bodyError(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		if tooLarge.Limit == maxDeckBody {
			return refusal.New(refusal.TooLarge, "That is too much to send at once. The limit for a deck file is 1 MB.")
		}
		return refusal.New(refusal.TooLarge, "That is too much to send at once. The limit is %d KB.", tooLarge.Limit>>10)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refusal.New(refusal.TooSlow, "The request took too long to arrive, so nothing was done. The limit is a minute.")
	}
	return refusal.New(refusal.Malformed, "The request cannot be read: %v.", err)
}
