package web

import (
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// A deck is stored in its clean form, which has lost the rows that were left
// out. So what the reader said of an upload crosses the redirect in a cookie,
// which unlike a link cannot put someone else's words on a page.
const (
	warningsCookie = "turnpost_warnings"
	// warningsLife is in seconds.
	warningsLife = 10 * 60
	// maxWarningBytes fits a cookie once it is encoded.
	maxWarningBytes = 2800
)

// seeOtherWarned redirects to a page that shows the warnings below its flash.
func (s *site) seeOtherWarned(c echo.Context, address string, warnings []string) error {
	lines := address
	for _, warning := range warnings {
		if len(lines)+len(warning) > maxWarningBytes {
			lines += "\nThere are more warnings than fit here."
			break
		}
		lines += "\n" + warning
	}
	c.SetCookie(&http.Cookie{
		Name: s.cookieName(warningsCookie), Value: base64.RawURLEncoding.EncodeToString([]byte(lines)), Path: "/", MaxAge: warningsLife,
		HttpOnly: true, Secure: s.secure(), SameSite: http.SameSiteLaxMode,
	})
	return seeOther(c, address)
}

// withWarnings adds to a flash what [site.seeOtherWarned] left for this very page.
func (s *site) withWarnings(c echo.Context, flash string) string {
	if flash == "" {
		return ""
	}
	lines, _ := base64.RawURLEncoding.DecodeString(s.cookie(c, warningsCookie)) // a spoilt one matches no page
	if warnings, here := strings.CutPrefix(string(lines), c.Request().URL.RequestURI()+"\n"); here {
		return flash + "\n" + warnings
	}
	return flash
}
