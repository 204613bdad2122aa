package templates

import "github.com/turnpost/turnpost/games"

// Restored tells a player that the site has gone back to a backup.
func (m SeatMail) Restored() Letter {
	return m.newLink("This site was restored from a backup, and anything played since that backup is undone. Earlier mails no longer work, so use this one.",
		"You are signed out. If you had an API token, a webhook or another address to reply from, set it up again.")
}

// RestoredAlone is [SeatMail.Restored] for a site that cannot tell what was revoked after its backup.
func (m SeatMail) RestoredAlone() Letter {
	l := m.Restored()
	l.notes = append(l.notes, "The links to join or watch a table have changed too.",
		"If you have lately changed your address or your mail, removed a player or given a guest a new link, check that it still stands.")
	return l
}

// KeyReplaced tells a player that the site's links have all changed.
func (m SeatMail) KeyReplaced() Letter {
	return m.newLink("This site's links have changed. Earlier mails no longer work, so use this one.")
}

// AskToPassOn adds to an organiser's letter that the players in these seats depend on them for a new link.
func (m SeatMail) AskToPassOn(l Letter, seats []games.Seat) Letter {
	for _, seat := range seats {
		l.warnings = append(l.warnings, m.Table.Names.Of(seat)+" cannot be mailed, and needs a new link from you. It is on the table's page.")
	}
	return l
}

func (m SeatMail) newLink(why string, notes ...string) Letter {
	l := m.atTable("Your new link")
	l.warnings, l.notes = append(l.warnings, why), append(l.notes, notes...)
	return l
}
