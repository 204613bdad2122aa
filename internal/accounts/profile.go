package accounts

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a small server may have no zone files
	"unicode"
	"unicode/utf8"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/refusal"
)

const maxName = 40

// Profile is what a person says about themselves.
type Profile struct {
	// Name is what the other players see.
	Name string
	// Zone is an IANA name such as "Europe/Oslo", or "" while it is unknown.
	Zone string
}

// CleanName makes one line of a name, and cuts off one that is far too long.
func CleanName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || isBlank(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(name, ""))
	return fmt.Sprintf("%.*s", 2*maxName, strings.Join(strings.Fields(name), " "))
}

// ParseNameOf cleans the name of something that a person makes, such as a "club". limit is in characters.
func ParseNameOf(thing, typed string, limit int) (string, error) {
	name := CleanName(typed)
	switch {
	case !IsVisible(name):
		return "", refusal.New(refusal.Invalid, "Type a name for the %s.", thing)
	case utf8.RuneCountInString(name) > limit:
		return "", refusal.New(refusal.Invalid, "That name is too long. Use %d characters at most.", limit)
	}
	return name, nil
}

// ParseProfile cleans a name and a zone as they were typed.
func ParseProfile(name, zone string) (Profile, error) {
	p := Profile{Name: CleanName(name), Zone: strings.TrimSpace(zone)}
	switch {
	case !IsVisible(p.Name):
		return p, refusal.New(refusal.Invalid, "Type a name, so that the others know who you are.")
	case utf8.RuneCountInString(p.Name) > maxName:
		return p, refusal.New(refusal.Invalid, "That name is too long. Use %d characters at most.", maxName)
	}
	if _, err := loadZone(p.Zone); err != nil {
		return p, refusal.New(refusal.Invalid, "%.40q is not a time zone. Use a name such as Europe/London or America/Chicago.", zone)
	}
	return p, nil
}

// SetProfile stores a profile from [ParseProfile]. An empty zone keeps the old one.
func SetProfile(tx *events.Tx, id int64, p Profile) error {
	return errors.Join(Accept(tx, id),
		tx.Exec(`UPDATE accounts SET name = ?, zone = coalesce(nullif(?, ''), zone) WHERE id = ?`, p.Name, p.Zone, id))
}

// zones saves reading a zone file for every page.
var zones sync.Map

func loadZone(name string) (*time.Location, error) {
	if location, ok := zones.Load(name); ok {
		return location.(*time.Location), nil
	}
	// "Local" is the server's zone, and paths could name one zone in endless ways.
	if name == "Local" || strings.Contains(name, ".") || strings.Contains(name, "//") {
		return nil, errors.New("not an IANA zone")
	}
	location, err := time.LoadLocation(name)
	if err == nil {
		zones.Store(name, location)
	}
	return location, err
}
