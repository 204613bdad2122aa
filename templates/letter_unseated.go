package templates

import "github.com/turnpost/turnpost/projections"

// Unseated tells someone that their seat or invitation is gone. Its Table is a spectator's.
type Unseated struct {
	Table projections.Table
	// LastOrganiser is the name of whoever left a waiting room empty, or "".
	LastOrganiser string
}

func (u Unseated) letter(heading, what string) Letter {
	return Letter{Subject: heading + ": " + u.Table.Info.Title, heading: heading, intro: []string{what, "There is nothing that you need to do."}}
}

// game names the table by its organiser.
func (u Unseated) game() string {
	organiser := u.LastOrganiser
	if u.Table.Organiser != 0 {
		organiser = u.Table.Names.Of(u.Table.Organiser)
	}
	if organiser == "" {
		return "the game of " + u.Table.Info.Title
	}
	return organiser + "'s game of " + u.Table.Info.Title
}

// Removed is for a player who had accepted.
func (u Unseated) Removed() Letter {
	return u.letter("You no longer have a seat", "You were removed from "+u.game()+" before it began, so your links to it no longer work.")
}

// Withdrawn is for someone who had yet to answer.
func (u Unseated) Withdrawn() Letter {
	return u.letter("An invitation was withdrawn", "Your invitation to "+u.game()+" was withdrawn, so its link no longer works.")
}

// StartedWithout is for someone who answered too late.
func (u Unseated) StartedWithout() Letter {
	return u.letter("The game has begun without you", "You were invited to "+u.game()+". It has begun with those who had accepted.")
}

// CalledOff is for someone who was invited to a game that will not be played.
func (u Unseated) CalledOff() Letter {
	return u.letter("The game is off", "You were invited to "+u.game()+". It has been called off.")
}

// OfferedOn is for a player whose caretaker had held the seat for a week.
func (u Unseated) OfferedOn() Letter {
	return u.letter("You no longer have a seat", "A caretaker had played for you in "+u.game()+" for a week or more, so your seat was offered to someone new.")
}

// Replaced is for a player in a club's season.
func (u Unseated) Replaced() Letter {
	return u.letter("You no longer have a seat", "An organiser of your club has given your place in the season to another member, and with it your seat in a game of "+u.Table.Info.Title+".")
}
