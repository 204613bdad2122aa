package web

import (
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/templates"
)

// keepUntouched puts what is saved now into each posted field that was left as the form showed it,
// so that an older tab undoes nothing. A field that comes without its shown value is taken as it is.
func keepUntouched(c echo.Context, now templates.Saved) {
	form := c.Request().PostForm
	sent, shown := settingsIn(form, ""), settingsIn(form, templates.WasPrefix)
	for name, value := range now {
		if form.Has(templates.WasPrefix+name) && sent[name] == shown[name] {
			form.Set(name, value)
		}
	}
}
