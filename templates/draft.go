package templates

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/projections"
)

// Drafts are what a player has typed on a table, and not yet sent or saved.
//
// A browser sends only the fields of the pressed button's form. So that no
// button loses them, these fields and the table's buttons all belong to the
// form "play", wherever they stand. The page's script keeps drafts by itself,
// and gives each field and button back to the form that it stands in.
type Drafts struct {
	Chat, Notes, Plan string
	// NotesFrom is the [Fingerprint] of the saved notes from which the draft was begun.
	NotesFrom string
	// Addresses are by the [AddressField] that each was typed in.
	Addresses map[string]string
}

const addressPrefix = "email-"

// AddressField names the box for the address of whoever is to have a seat.
func AddressField(seat games.Seat) string { return addressPrefix + seat.Word() }

// DraftsIn reads a table's form. Notes or a plan that are as they were saved are no draft.
func DraftsIn(form url.Values) Drafts {
	changed := func(name string) string {
		if text := form.Get(name); text != "" && Fingerprint(text) != form.Get("saved-"+name) {
			return text
		}
		return ""
	}
	d := Drafts{Chat: form.Get("text"), Notes: changed("notes"), Plan: changed("plan"), Addresses: map[string]string{}}
	if d.Notes != "" {
		d.NotesFrom = form.Get("saved-notes")
	}
	for name := range form {
		if strings.HasPrefix(name, addressPrefix) && form.Get(name) != "" {
			d.Addresses[name] = form.Get(name)
		}
	}
	return d
}

// Texts lists all that was typed.
func (d Drafts) Texts() []string {
	texts := append([]string{d.Chat, d.Notes, d.Plan}, slices.Sorted(maps.Values(d.Addresses))...)
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Fingerprint stands for a saved text. It ignores line ends and the space around the text, which browsers change.
func Fingerprint(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(strings.TrimSpace(text), "\r", ""))))
}

// placeOf names a seat and who had it, as the value of a button named "press",
// since the form "play" has no room for each seat's own fields.
func placeOf(player projections.Player) url.Values {
	return url.Values{"seat": {strconv.Itoa(int(player.Seat))}, "ticket": {strconv.Itoa(player.Ticket)}}
}
