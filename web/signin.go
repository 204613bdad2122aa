package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/templates"
)

// post is what becomes of mail just now. It is the same for every address.
func (s *site) post() templates.Post {
	// A page can still be drawn when the database cannot be read.
	trouble, _ := events.RelayTrouble(s.store)
	switch {
	case s.Referee.NoRelay:
		return templates.NoPost
	case s.Mailbox != nil:
		return templates.PostToMailbox
	case trouble != "":
		return templates.PostHeldUp
	}
	return templates.PostWorks
}

func (s *site) signInForm(c echo.Context, email, next string) templates.SignInForm {
	guest, _ := s.loneGuest(c) // as in post
	return templates.SignInForm{
		Email: email, Next: localPath(next), Post: s.post(), Invited: !s.OpenSignUp, Guest: guest.Name, GuestApart: posted(c, "apart") != "",
	}
}

func (s *site) signInPage(c echo.Context) error {
	return render(c, http.StatusOK, templates.SignIn(s.frame(c), s.signInForm(c, "", c.QueryParam("next"))))
}

func (s *site) mailSignIn(c echo.Context) error {
	s.browser(c)
	form := s.signInForm(c, posted(c, "email"), posted(c, "next"))
	email, err := accounts.ParseAddress(form.Email)
	if form.Post == templates.NoPost {
		err = refusal.New(refusal.WrongMoment, "No mail was sent.")
	}
	if err == nil {
		err = s.Referee.Limits.SignIn.Take(client(c))
	}
	if err == nil {
		err = s.write(c, func(tx *events.Tx) error { return notify.MailSignIn(tx, email, form.Next, s.OpenSignUp) })
	}
	if errors.Is(err, accounts.ErrEnoughMail) {
		return s.askForCode(c, err, email)
	}
	if err != nil {
		return again(c, err, s.frame(c), func(f templates.Frame) templ.Component { return templates.SignIn(f, form) })
	}
	form.Email = email
	return render(c, http.StatusOK, templates.CheckMail(s.frame(c), form))
}

func (s *site) signInByCode(c echo.Context) error {
	email, err := accounts.ParseAddress(posted(c, "email"))
	if err == nil {
		err = s.Referee.Limits.SignIn.Take(client(c))
	}
	if err == nil {
		err = s.startSession(c, func(tx *events.Tx) (accounts.SignIn, bool, error) {
			return s.Key.SignInByCode(tx, email, posted(c, "code"), s.browser(c))
		}, nil)
	}
	return s.askForCode(c, err, posted(c, "email"))
}

// askForCode follows a refusal after which a mailed code may still work.
func (s *site) askForCode(c echo.Context, why error, email string) error {
	return again(c, why, s.frame(c), func(f templates.Frame) templ.Component { return templates.TypeCode(f, s.signInForm(c, email, "")) })
}

func (s *site) signInLinkPage(c echo.Context) error {
	signIn, err := s.Key.SignInByToken(s.store, c.Param("token"), s.browser(c), s.store.Now())
	switch {
	case errors.Is(err, accounts.ErrLinkUsed):
		return s.askForCode(c, err, signIn.Email)
	case err != nil:
		return err
	case signIn.Asker != 0:
		return s.confirmAddressPage(c, signIn)
	case signIn.SetsUpHost():
		return render(c, http.StatusOK, templates.HostSetup(s.frame(c), c.Request().URL.Path, "", templates.Profile{Guessed: true}))
	}
	return render(c, http.StatusOK, templates.ConfirmSignIn(s.frame(c), c.Request().URL.Path, s.signInForm(c, signIn.Email, "")))
}

// confirmAddressPage offers no button that could only be refused.
func (s *site) confirmAddressPage(c echo.Context, signIn accounts.SignIn) error {
	asker, noAsker := accounts.Get(s.store, signIn.Asker)
	owner, _, noOwner := accounts.Find(s.store, signIn.Email)
	if err := cmp.Or(noAsker, noOwner, referee.CheckAddress(asker, owner)); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.ConfirmAddress(s.frame(c), c.Request().URL.Path, asker.Name, signIn.Email))
}

func (s *site) signInByLink(c echo.Context) error {
	var hostProfile accounts.Profile
	err := s.startSession(c, func(tx *events.Tx) (accounts.SignIn, bool, error) {
		signIn, err := s.Key.SignInByToken(tx, c.Param("token"), s.browser(c), tx.Now)
		if err == nil && signIn.SetsUpHost() {
			var badAddress error
			signIn.Email, badAddress = accounts.ParseAddress(posted(c, "email"))
			hostProfile, err = postedProfile(c)
			err = errors.Join(badAddress, err)
		}
		return signIn, true, err
	}, &hostProfile)
	if errors.Is(err, accounts.ErrLinkUsed) {
		return s.signInLinkPage(c)
	}
	if !refusal.Is(err, refusal.Invalid) {
		return err
	}
	return again(c, err, s.frame(c), func(f templates.Frame) templ.Component {
		return templates.HostSetup(f, c.Request().URL.Path, posted(c, "email"), typedProfile(c))
	})
}

// startSession spends the sign-in that find returns, and redirects. If that is
// the host's set-up, find has filled in hostProfile.
func (s *site) startSession(c echo.Context, find func(*events.Tx) (accounts.SignIn, bool, error), hostProfile *accounts.Profile) error {
	var session, next string
	browser := s.browser(c)
	err := s.write(c, func(tx *events.Tx) error {
		signIn, found, err := find(tx)
		if err != nil || !found {
			return err
		}
		if signIn.Asker != 0 {
			if err := s.Referee.ConfirmAddress(tx, signIn.Asker, signIn.Email); err != nil {
				return err
			}
		}
		account, err := signIn.Use(tx, browser)
		if err == nil && signIn.SetsUpHost() {
			err = accounts.SetProfile(tx, account.ID, *hostProfile)
		}
		if err == nil && signIn.Asker == 0 {
			err = s.gatherSeats(c, tx, account.ID)
		}
		if err != nil {
			return err
		}
		next = signIn.Next
		session, err = accounts.Session.Issue(tx, account.ID)
		return errors.Join(err, accounts.CarrySubscription(tx, account.ID, browser, s.cookie(c, sessionCookie), session))
	})
	switch {
	case err != nil:
		return err
	case session == "":
		return refusal.New(refusal.Invalid, "That code is wrong or has run out. Check it, or ask for a new mail.")
	}
	s.setCookie(c, sessionCookie, session)
	return seeOther(c, localPath(next))
}

// gatherSeats takes the browser's guest for the person who signs in, unless they said otherwise.
func (s *site) gatherSeats(c echo.Context, tx *events.Tx, account int64) error {
	owner, noOwner := accounts.Get(tx, account)
	guest, noGuest := s.browser(c).Guest(tx)
	if err := errors.Join(noOwner, noGuest); err != nil {
		return err
	}
	if posted(c, "apart") != "" {
		guest = accounts.Account{}
	}
	return s.Referee.GatherSeats(tx, owner, guest)
}

// signOut leaves the device to its guest, if that is someone else.
func (s *site) signOut(c echo.Context) error {
	account, _, noAccount := s.session(c)
	guest, noGuest := s.loneGuest(c)
	if err := errors.Join(noAccount, noGuest); err != nil {
		return err
	}
	browser, guestStays := s.knownBrowser(c), guest.ID != 0 && guest.ID != account.ID
	if err := s.write(c, func(tx *events.Tx) error {
		err := errors.Join(accounts.Session.Revoke(tx, s.cookie(c, sessionCookie)), browser.ForgetSeats(tx))
		if err != nil || guestStays {
			return err
		}
		return accounts.Guest.Revoke(tx, string(browser))
	}); err != nil {
		return err
	}
	s.setCookie(c, sessionCookie, "")
	if !guestStays {
		s.setCookie(c, browserCookie, "")
	}
	return seeOther(c, "/")
}
