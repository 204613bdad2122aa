package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) frame(c echo.Context) templates.Frame {
	f := templates.Frame{
		Clock: templates.Clock{Now: s.store.Now(), Zone: time.UTC},
		Flash: s.withWarnings(c, s.wordsOf(flash(c.QueryParam("notice")))),
	}
	// An error page must still be drawn when the database cannot be read.
	if account, signedIn, _ := s.session(c); signedIn {
		f.SignedIn, f.Host, f.Zone = true, account.Host, account.Location()
	} else {
		f.Visitor = s.visitor(c)
	}
	return f
}

// render buffers the page, so that a failure halfway is still a clean error.
func render(c echo.Context, status int, page templ.Component) error {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	// A body that timed out has ended the context, and its sender must still be told.
	if err := page.Render(context.WithoutCancel(c.Request().Context()), buffer); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(buffer.Len())) // saves a write
	return c.HTMLBlob(status, buffer.Bytes())
}

// again shows a form once more, with what was refused. Other errors pass on.
func again(c echo.Context, err error, frame templates.Frame, page func(templates.Frame) templ.Component) error {
	f, ok := refused(err)
	if !ok {
		return err
	}
	frame.Problem = f.Message
	return render(c, f.status, page(frame))
}

func seeOther(c echo.Context, path string) error { return c.Redirect(http.StatusSeeOther, path) }

// posted is a field of the form's body, and never of the query.
func posted(c echo.Context, name string) string { return c.Request().PostFormValue(name) }

func postedSettings(c echo.Context, prefix string) games.Settings {
	return settingsIn(c.Request().PostForm, prefix)
}

// settingsIn gathers the fields whose names start with prefix. Of several
// with one name, the last that is filled in wins.
func settingsIn(form url.Values, prefix string) games.Settings {
	settings := games.Settings{}
	for name, values := range form {
		key, ok := strings.CutPrefix(name, prefix)
		for _, value := range values {
			if ok && strings.TrimSpace(value) != "" {
				settings[key] = value
			}
		}
	}
	return settings
}

// localPath returns next if it is a path on this site, and otherwise "/".
func localPath(next string) string {
	u, err := url.Parse(next)
	if err != nil || u.Host != "" || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) || len(next) > 200 {
		return "/"
	}
	return next
}

func postedInt(c echo.Context, name string) int {
	n, _ := strconv.Atoi(posted(c, name))
	return n
}
