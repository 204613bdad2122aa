package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/templates"
)

// saveNotes replaces the notes that the page began with. If others have been
// saved since, from another tab or device, it loses nothing of either.
func (s *site) saveNotes(c echo.Context, d door) error {
	typed, from := posted(c, "notes"), posted(c, "saved-notes")
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) {
		stored, err := at.Notes()
		if err != nil {
			return noFlash, err
		}
		if unseen := linesMissing(typed, stored); unseen != "" && from != "" && from != templates.Fingerprint(stored) {
			return notesJoined, at.SaveNotes(typed + "\n" + unseen)
		}
		return notesSaved, at.SaveNotes(typed)
	})
}

// linesMissing is the lines of other that are nowhere in text, however they are spaced.
func linesMissing(text, other string) string {
	spaced := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	text = spaced(text)
	var missing strings.Builder
	for line := range strings.Lines(other) {
		if !strings.Contains(text, spaced(line)) {
			missing.WriteString(line)
		}
	}
	return missing.String()
}
