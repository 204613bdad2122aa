package notify

import (
	"errors"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/roster"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// Why a seat or an invitation was lost, as an [Unseated] notice's About.
const (
	Removed        = "removed"
	Withdrawn      = "withdrawn"
	StartedWithout = "started"
	CalledOff      = "called-off"
	OfferedOn      = "offered"
	Replaced       = "replaced"
)

var unseatedWords = map[string]func(templates.Unseated) templates.Letter{
	Removed:        templates.Unseated.Removed,
	Withdrawn:      templates.Unseated.Withdrawn,
	StartedWithout: templates.Unseated.StartedWithout,
	CalledOff:      templates.Unseated.CalledOff,
	OfferedOn:      templates.Unseated.OfferedOn,
	Replaced:       templates.Unseated.Replaced,
}

// unseatedLetter has no link, since its reader has no way into the game.
func (d *draft) unseatedLetter() (none templates.Letter, _ error) {
	g, err := d.Games.Load(d.row.Game)
	if err != nil {
		return none, err
	}
	if _, seatedAgain := g.SeatOf(d.person.ID); seatedAgain && d.row.About != CalledOff {
		return none, errObsolete
	}
	table, err := roster.Roster{Store: d.Store}.Table(g, games.Spectator)
	last, _ := g.LastDeparture(func(d projections.Departure) bool { return d.Exit == projections.ExitGaveUp && !g.Dealt() })
	leaver, unread := accounts.Lookup(d.Store, last.Account)
	return unseatedWords[d.row.About](templates.Unseated{Table: table, LastOrganiser: leaver.Name}), errors.Join(err, unread)
}
