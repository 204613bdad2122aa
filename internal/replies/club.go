package replies

import (
	"context"
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/phrase"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
)

// clubAwaitingAnswer returns the club whose invitation a reply answers, or "".
// Once someone has joined, a reply that does not answer it again is like any other.
func (d Desk) clubAwaitingAnswer(from origin, m incoming) (string, error) {
	if from.slip.token != "" {
		return "", nil
	}
	id, err := notify.ClubInvitedTo(d.Referee.Store, from.person.ID, from.serial)
	if id == "" {
		return "", err
	}
	club, err := clubs.Load(d.Referee.Store, id)
	if err != nil && !errors.Is(err, clubs.ErrNotYours) {
		return "", err
	}
	word, _ := readClubAnswer(from, m)
	answersIt := word == phrase.Join || word == phrase.Decline
	if word == "unsubscribe" || !answersIt && club.MemberOf(from.person.ID).State == clubs.Joined {
		return "", nil
	}
	return id, nil
}

// answerClub accepts or declines an invitation to a club.
func (d Desk) answerClub(ctx context.Context, from origin, m incoming, club string) error {
	return d.Referee.Store.Write(ctx, func(tx *events.Tx) error {
		idle, first, err := receiveOwn(tx, from, m)
		if !first || err != nil {
			return err
		}
		var said string
		err = tx.Attempt(func() error {
			return d.Referee.VisitIn(tx, club, from.person.ID, func(v *referee.Visit) (err error) {
				said, err = joinOrDecline(v, from, m)
				return err
			})
		})
		if errors.Is(err, clubs.ErrNotYours) {
			said, err = "That invitation is no longer open, so nothing was done. An organiser of the club can send a new one.", nil
		} else if refused, theirs := errors.AsType[*refusal.Error](err); theirs {
			said, err = refused.Message, nil
		}
		if err != nil || tooOften(idle) {
			return err
		}
		word, _ := readClubAnswer(from, m)
		return notify.QueueClubAnswer(tx, club, from.person.ID, notify.ClubAnswer{Said: said, MessageID: m.MessageID, Help: word == "help"})
	})
}

// clubAnswers are the commands that a club's invitation takes.
var clubAnswers = []string{phrase.Join, phrase.Decline, "help", "unsubscribe"}

// readClubAnswer gives the first of those that a reply surely says, and what followed it.
func readClubAnswer(from origin, m incoming) (word, rest string) {
	answered := phrase.Mail{Invitation: true, Commands: vocabulary(), Signature: []string{from.person.Name, m.Name}}
	script := phrase.OutsideGames().Read(m.Typed, answered)
	for step := script.Next(phrase.Now{}); step.Kind != phrase.End; step = script.Next(phrase.Now{}) {
		if step.Kind == phrase.Run && slices.Contains(clubAnswers, step.Word) {
			return step.Word, step.Rest
		}
	}
	return "", ""
}

func joinOrDecline(v *referee.Visit, from origin, m incoming) (said string, err error) {
	word, rest := readClubAnswer(from, m)
	givesName := word == phrase.Join && rest != "" && from.person.Name == ""
	switch {
	case v.Club().MemberOf(from.person.ID).State == clubs.Joined && !givesName:
		return "You have already joined, so nothing was changed. To leave, reply “leave the club”.", nil
	case word == phrase.Decline:
		return "You have declined, and will hear no more from this club unless you are invited again.", v.Leave()
	case word == "help":
		return "The invitation is still open. Reply “join” to accept it, “join as” and your name to give that too, or “decline”. “unsubscribe” stops all mail.", nil
	case word != phrase.Join:
		return "The invitation is still open, and nothing was done. Reply “join” or “decline”.", nil
	}
	profile, err := joiningProfile(from.person, m.Name, rest)
	if err != nil {
		return "", err
	} else if profile == nil {
		return "You have joined. To give the others your name, reply “join as” and the name.", v.Join(accounts.Profile{})
	}
	// A reply has come from the person's own address, so it may change their name.
	return "You have joined as " + profile.Name + ".", errors.Join(v.Join(*profile), v.SetName(profile.Name))
}
