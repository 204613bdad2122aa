package web

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/internal/webhook"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) settingsPage(c echo.Context, account accounts.Account) error {
	return s.showSettings(c, account, nil, func(*templates.SettingsPage) {})
}

// showSettings draws the page with a refusal, if there is one, and what was typed.
func (s *site) showSettings(c echo.Context, account accounts.Account, mistake error, fill func(*templates.SettingsPage)) error {
	held, noTokens := accounts.APITokens(s.store, account.ID)
	aliases, noAliases := accounts.Aliases(s.store, account.ID)
	hook, noHook := accounts.WebhookOf(s.store, account.ID)
	asked, noAsked := accounts.AskedAddress(s.store, account.ID, s.store.Now())
	if err := errors.Join(noTokens, noAliases, noAsked, noHook); err != nil {
		return err
	}
	page := templates.SettingsPage{Email: account.Email, AskedEmail: asked, Preferences: preferencesForm(account), NoRelay: s.roster.NoRelay}
	for _, token := range held {
		page.Tokens = append(page.Tokens, templates.Token(token))
	}
	for _, alias := range aliases {
		if alias.Approved {
			page.Aliases = append(page.Aliases, templates.Token{ID: alias.ID, Label: alias.Email})
		}
	}
	page.Webhook = templates.Webhook{Host: webhook.Hook{URL: hook.URL}.Host(), Format: hook.Format, Problem: hook.Problem, Off: hook.Off}
	fill(&page)
	if mistake == nil {
		return render(c, http.StatusOK, templates.Settings(s.frame(c), page))
	}
	return again(c, mistake, s.frame(c), func(f templates.Frame) templ.Component { return templates.Settings(f, page) })
}

func (s *site) saveSettings(c echo.Context, account accounts.Account) error {
	profile, mailing, typed, err := readPreferences(c, account)
	if err == nil {
		err = s.Referee.SaveSettings(c.Request().Context(), account.ID, profile, mailing)
	}
	if err == nil {
		return seeOther(c, saved.on("/"))
	}
	return s.showSettings(c, account, err, func(p *templates.SettingsPage) { p.Preferences = typed })
}

// ownsAccount reports whether a seat's visitor is signed in as its holder, and does not merely have the seat.
func (s *site) ownsAccount(c echo.Context, d door) bool {
	account, _, _ := s.session(c)
	return account.ID == d.holder.ID
}

func (s *site) seatSettingsPage(c echo.Context, d door) error {
	if err := referee.MaySaveSettings(d.game, d.seat); err != nil && !s.ownsAccount(c, d) {
		return err
	}
	return render(c, http.StatusOK, templates.SeatSettings(s.seatFrame(c, d), d.path, preferencesForm(d.holder)))
}

func (s *site) saveSeatSettings(c echo.Context, d door) error {
	owns := s.ownsAccount(c, d)
	if err := referee.MaySaveSettings(d.game, d.seat); err != nil && !owns {
		return err
	}
	profile, mailing, typed, err := readPreferences(c, d.holder)
	switch {
	case err != nil:
	case owns:
		if err = s.pace(c, d.holder); err == nil {
			err = s.Referee.SaveSettings(c.Request().Context(), d.holder.ID, profile, mailing)
		}
	default:
		_, err = s.Referee.Sit(c.Request().Context(), s.actor(c, d), func(at *referee.Sitting) error { return at.SaveSettings(profile, mailing) })
	}
	if err == nil {
		return seeOther(c, saved.on(d.path))
	}
	if errors.Is(err, referee.ErrOldLink) {
		return err
	}
	return again(c, err, s.seatFrame(c, d), func(f templates.Frame) templ.Component { return templates.SeatSettings(f, d.path, typed) })
}

func (s *site) askAddress(c echo.Context, account accounts.Account) error {
	email, err := accounts.ParseAddress(posted(c, "email"))
	if s.post() == templates.NoPost {
		err = refusal.New(refusal.WrongMoment, "This Turnpost has no mail relay, so no link was sent and your address is as it was.")
	}
	if err == nil {
		err = s.Referee.Limits.Invite.Take(account.ID)
	}
	if err == nil {
		err = s.write(c, func(tx *events.Tx) error { return notify.MailNewAddress(tx, account, email) })
	}
	if err == nil {
		return seeOther(c, addressAsked.on("/settings"))
	}
	return s.showSettings(c, account, err, func(p *templates.SettingsPage) { p.NewEmail = posted(c, "email") })
}

func (s *site) issueToken(c echo.Context, account accounts.Account) error {
	var secret string
	mistake := s.write(c, func(tx *events.Tx) (err error) {
		secret, err = accounts.IssueLabelled(tx, account.ID, posted(c, "label"))
		return err
	})
	return s.showSettings(c, account, mistake, func(p *templates.SettingsPage) { p.NewToken = secret })
}

func (s *site) revokeToken(c echo.Context, account accounts.Account) error {
	if err := s.write(c, func(tx *events.Tx) error { return accounts.RevokeHeld(tx, account.ID, posted(c, "token")) }); err != nil {
		return err
	}
	return seeOther(c, revoked.on("/settings"))
}

func (s *site) signOutEverywhere(c echo.Context, account accounts.Account) error {
	freshLinks, err := s.Referee.SignOutEverywhere(c.Request().Context(), account, s.browser(c))
	if err != nil {
		return err
	}
	s.setCookie(c, sessionCookie, "")
	switch {
	case account.IsGuest():
		return seeOther(c, othersSignedOut.on("/"))
	case freshLinks > 0 && s.post() == templates.PostWorks:
		return seeOther(c, signedOutAndMailed.on("/"))
	}
	return seeOther(c, signedOutAll.on("/"))
}

func (s *site) write(c echo.Context, change func(*events.Tx) error) error {
	return s.store.Write(c.Request().Context(), change)
}

func profileForm(account accounts.Account) templates.Profile {
	form := templates.Profile{Name: account.Name, Zone: account.Zone, Guessed: account.Zone == ""}
	form.Saved = templates.SavedProfile(form)
	return form
}

func typedProfile(c echo.Context) templates.Profile {
	return templates.Profile{Name: posted(c, "name"), Zone: posted(c, "zone")}
}

func postedProfile(c echo.Context) (accounts.Profile, error) {
	return accounts.ParseProfile(posted(c, "name"), posted(c, "zone"))
}

func preferencesForm(account accounts.Account) templates.Preferences {
	form := templates.Preferences{
		Profile: profileForm(account), Guest: account.IsGuest(), Bouncing: account.Bouncing(),
		Often: string(account.Often), DigestHour: account.DigestHour, QuietFrom: account.QuietFrom, QuietTo: account.QuietTo,
	}
	form.Saved = templates.SavedPreferences(form)
	return form
}

// readPreferences keeps the wishes that a form leaves out or untouched. It returns them as they were typed, too.
func readPreferences(c echo.Context, account accounts.Account) (accounts.Profile, accounts.Mailing, templates.Preferences, error) {
	stored := preferencesForm(account).Saved
	keepUntouched(c, stored)
	hour := func(field string, was int) int {
		hour, err := strconv.Atoi(cmp.Or(posted(c, field), strconv.Itoa(was)))
		if err != nil {
			return -1
		}
		return hour
	}
	account.Mailing = accounts.Mailing{
		Often: cmp.Or(accounts.Often(posted(c, "mail")), account.Often), DigestHour: hour("digest_hour", account.DigestHour),
		QuietFrom: hour("quiet_from", account.QuietFrom), QuietTo: hour("quiet_to", account.QuietTo),
	}
	typed := preferencesForm(account)
	typed.Profile = typedProfile(c)
	typed.Saved = stored
	profile, err := postedProfile(c)
	return profile, account.Mailing, typed, err
}
