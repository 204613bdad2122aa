package web

import (
	"crypto/rand"
	"maps"
	"net/http"
	"net/url"
	"path"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
)

const (
	// draftLife outlasts a redirect, and a reload soon after.
	draftLife = 10 * time.Minute
	// maxDrafts bounds the memory, since each is part of one request's body.
	maxDrafts = 256
)

// draftShelf holds unsent text between a button and the page that it leads to,
// for browsers with no script. The newest takes the place of the oldest.
type draftShelf struct {
	mu    sync.Mutex
	slots [maxDrafts]shelved
	next  int
}

type shelved struct {
	key    draftKey
	drafts templates.Drafts
	until  time.Time
}

// draftKey names a player too, so that the address of a page shows nothing to anyone else.
// It names no game, since a rematch leads to another.
type draftKey struct {
	token   string
	account int64
}

func (s *draftShelf) put(key draftKey, drafts templates.Drafts, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slots[s.next] = shelved{key, drafts, now.Add(draftLife)}
	s.next = (s.next + 1) % maxDrafts
}

func (s *draftShelf) get(key draftKey, now time.Time) templates.Drafts {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, slot := range &s.slots {
		if slot.key == key && slot.until.After(now) {
			return slot.drafts
		}
	}
	return templates.Drafts{}
}

// carryDrafts has a redirect lead to whatever the form held besides what it was sent for.
func (s *site) carryDrafts(c echo.Context, d door) {
	drafts := templates.DraftsIn(c.Request().PostForm)
	switch path.Base(c.Path()) {
	case "chat":
		drafts.Chat = ""
	case "notes":
		drafts.Notes, drafts.NotesFrom = "", ""
	case "plan":
		drafts.Plan = ""
	case "invite", "offer":
		delete(drafts.Addresses, postedAddressField(c))
	}
	if len(drafts.Texts()) == 0 || d.seat < 1 {
		return
	}
	response := c.Response()
	response.Before(func() {
		next, err := url.Parse(response.Header().Get(echo.HeaderLocation))
		if err != nil || response.Status != http.StatusSeeOther {
			return
		}
		key, query := draftKey{rand.Text(), d.holder.ID}, next.Query()
		s.drafts.put(key, drafts, s.store.Now())
		query.Set("draft", key.token)
		next.RawQuery = query.Encode()
		response.Header().Set(echo.HeaderLocation, next.String())
	})
}

// carriedDrafts are those that the page's address leads to.
func (s *site) carriedDrafts(c echo.Context, d door) templates.Drafts {
	token := c.QueryParam("draft")
	if token == "" {
		return templates.Drafts{}
	}
	return s.drafts.get(draftKey{token, d.holder.ID}, s.store.Now())
}

// postedAddressField is the address box of the seat that the pressed button names.
func postedAddressField(c echo.Context) string {
	return templates.AddressField(games.Seat(postedInt(c, "seat")))
}

var errUnclearEnter = refusal.New(refusal.Invalid, "Nothing was sent yet. Press the button beside what you want to send.")

// enterIsUnclear is true if the Enter key may have been meant for an address. With no
// script it sends the same form from every box, and is otherwise taken to be for the chat.
func enterIsUnclear(c echo.Context) bool {
	return !isAPI(c) && posted(c, "enter") != "" && len(templates.DraftsIn(c.Request().PostForm).Addresses) > 0
}

// unfoldButton adds to a form the fields that its pressed button holds as its value.
func unfoldButton(form url.Values) {
	fields, _ := url.ParseQuery(form.Get("press")) // what cannot be read is missed by the handler
	maps.Copy(form, fields)
}
