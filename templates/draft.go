package templates

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/projections"
)

// Drafts are what a player has typed on a table, and not yet sent or saved.
//
// A browser sends only the fields of the pressed button's form. So that no
// button loses them, these fields and the table's buttons all belong to the
// form "play", wherever they stand. The page's script keeps drafts by itself,
// and gives each field and button back to the form that it stands in.
type Drafts struct{ Chat, Notes, Plan string }

// DraftsIn reads a table's form. Notes or a plan that are as they were saved are no draft.
func DraftsIn(form url.Values) Drafts {
	changed := func(name string) string {
		if text := form.Get(name); text != "" && fingerprint(text) != form.Get("saved-"+name) {
			return text
		}
		return ""
	}
	return Drafts{Chat: form.Get("text"), Notes: changed("notes"), Plan: changed("plan")}
}

// fingerprint ignores line ends and the space around a text, which browsers change.
func fingerprint(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(strings.TrimSpace(text), "\r", ""))))
}

// placeOf is [placeFields] as the value of a button named "press", since the form "play" has no room for each seat's own.
func placeOf(player projections.Player) url.Values {
	return url.Values{"seat": {strconv.Itoa(int(player.Seat))}, "ticket": {strconv.Itoa(player.Ticket)}}
}
