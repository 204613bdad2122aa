package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// dataJSON is all that is kept about a person, and their games as they may know them.
type dataJSON struct {
	Account meJSON             `json:"account"`
	Aliases []string           `json:"other_addresses"`
	Webhook string             `json:"webhook"`
	Tokens  []string           `json:"api_token_labels"`
	Written []accounts.Written `json:"written"`
	Kept    []accounts.Kept    `json:"records"`
	Decks   []deckJSON         `json:"decks"`
	Games   []ownGameJSON      `json:"games"`
}

type ownGameJSON struct {
	gameJSON
	Orders  games.Settings `json:"orders"`
	History historyJSON    `json:"history"`
}

func (s *site) downloadData(c echo.Context, account accounts.Account) error {
	if err := s.Referee.Limits.Download.Take(account.ID); err != nil {
		return err
	}
	aliases, noAliases := accounts.Aliases(s.store, account.ID)
	hook, noHook := accounts.WebhookOf(s.store, account.ID)
	tokens, noTokens := accounts.APITokens(s.store, account.ID)
	kept, noRecords := accounts.KeptAbout(s.store, account)
	selves, noSelves := accounts.FormerSelves(s.store, account.ID)
	if err := errors.Join(noAliases, noHook, noTokens, noRecords, noSelves); err != nil {
		return err
	}
	data := dataJSON{Account: newMeJSON(account), Webhook: hook.URL, Kept: kept}
	for _, alias := range aliases {
		data.Aliases = append(data.Aliases, alias.Email)
	}
	for _, token := range tokens {
		data.Tokens = append(data.Tokens, token.Label)
	}
	if err := s.addDecks(&data, account); err != nil {
		return err
	}
	for _, id := range append(selves, account.ID) {
		if err := s.addPlay(&data, id); err != nil {
			return err
		}
	}
	download(c, "turnpost-data.json", "application/json")
	return c.JSON(http.StatusOK, data)
}

// addPlay adds the games and words of one of a person's selves.
func (s *site) addPlay(data *dataJSON, account int64) error {
	written, noWords := accounts.WrittenBy(s.store, account)
	ids, noGames := projections.All(s.store, account)
	if err := errors.Join(noWords, noGames); err != nil {
		return err
	}
	data.Written = append(data.Written, written...)
	return s.eachTable(ids, account, func(g *projections.Game, t projections.Table) {
		data.Games = append(data.Games, ownGameJSON{newGameJSON(t), g.Seat(t.Seat).Orders, newHistoryJSON(g, t.Seat, t.Names)})
	})
}

func (s *site) deletePage(c echo.Context, account accounts.Account) error {
	return render(c, http.StatusOK, templates.DeleteAccount(s.frame(c), account.Host))
}

func (s *site) deleteAccount(c echo.Context, account accounts.Account) error {
	err := s.Referee.Limits.SignIn.Take(client(c))
	if account.Host {
		err = refusal.New(refusal.Forbidden, "The host's account is deleted on the command line.")
	} else if !strings.EqualFold(strings.TrimSpace(posted(c, "confirm")), "delete") {
		err = refusal.New(refusal.Invalid, "Type “delete” to confirm. Nothing was deleted.")
	}
	if err == nil {
		err = s.Referee.Erase(c.Request().Context(), account.ID)
	}
	if err != nil {
		return again(c, err, s.frame(c), func(f templates.Frame) templ.Component { return templates.DeleteAccount(f, account.Host) })
	}
	if err := accounts.Scrub(context.WithoutCancel(c.Request().Context()), s.store); err != nil {
		s.Log.Warn("an erased account's old bytes stay until a later try", "error", err)
	}
	// The browser's other cookie stays: it may hold the seats of a guest who shares the device.
	s.setCookie(c, sessionCookie, "")
	return seeOther(c, deleted.on("/"))
}
