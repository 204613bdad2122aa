package referee

import (
	"context"
	"errors"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

// SignOutEverywhere ends the sessions, tokens and links of a person and of their
// former selves. It mails new links for the games that wait for them, and counts
// those. A guest keeps the browser that asked, since they have no other way back in.
func (r *Referee) SignOutEverywhere(ctx context.Context, person accounts.Account, asking accounts.Browser) (freshLinks int, _ error) {
	err := r.Store.Write(ctx, func(tx *events.Tx) error {
		selves, err := accounts.FormerSelves(tx, person.ID)
		for _, id := range append(selves, person.ID) {
			err = errors.Join(err, accounts.RevokeAll(tx, id), accounts.EndLinks(tx, id))
			if id == person.ID && person.IsGuest() {
				err = errors.Join(err, asking.Adopt(tx, id))
			}
			err = errors.Join(err, accounts.NoteRevocation(tx, id))
		}
		if err != nil || person.IsGuest() {
			return err
		}
		pressing, err := projections.Pressing(tx, person.ID)
		freshLinks = len(pressing)
		return errors.Join(err, mailFreshLinks(tx, person.ID, pressing))
	})
	return freshLinks, err
}

func mailFreshLinks(tx *events.Tx, account int64, games []string) error {
	for _, game := range games {
		if err := notify.Queue(tx, events.Notice{Kind: notify.FreshLink, Game: game, Account: account}); err != nil {
			return err
		}
	}
	return nil
}

// ConfirmAddress gives the asker an address whose owner has agreed. If it has
// an account already, a guest's seats move there. If that account holds nothing
// but invitations, they move to the asker.
func (r *Referee) ConfirmAddress(tx *events.Tx, asker int64, email string) error {
	person, err := accounts.Get(tx, asker)
	if err != nil || person.Email == email {
		return err
	}
	owner, taken, err := accounts.Find(tx, email)
	switch {
	case err != nil:
		return err
	case !taken:
		return readdress(tx, person, email)
	case person.IsGuest():
		return r.mergeAndMail(tx, person, owner)
	}
	if err := CheckAddress(person, owner); err != nil {
		return err
	}
	if _, err := r.merge(tx, owner, person); err != nil {
		return err
	}
	return readdress(tx, person, email)
}

// CheckAddress refuses the asker an address that another player uses. Its owner is the zero
// Account if it is free. Only someone who has read its mail may be shown the refusal.
func CheckAddress(asker, owner accounts.Account) error {
	if !asker.IsGuest() && owner.ID != asker.ID && (owner.Accepted || owner.Blocked) {
		return refusal.New(refusal.WrongMoment, "This address already has an account here, so nothing was changed. Sign in with it to reach that account.")
	}
	return nil
}

// readdress tells the old address, and mails the new one its links.
func readdress(tx *events.Tx, person accounts.Account, email string) error {
	if err := accounts.Readdress(tx, person, email); err != nil {
		return err
	}
	if !person.IsGuest() {
		if err := notify.Queue(tx, events.Notice{Kind: notify.AddressChanged, Account: person.ID, About: person.Email}); err != nil {
			return err
		}
	}
	pressing, err := projections.Pressing(tx, person.ID)
	return errors.Join(err, mailFreshLinks(tx, person.ID, pressing))
}
