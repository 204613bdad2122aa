package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) newGamePage(c echo.Context, account accounts.Account) error {
	game, err := s.games.Catalog.Find(cmp.Or(c.QueryParam("game"), s.games.Catalog[0].Info().ID))
	if err != nil {
		return refusal.From(refusal.NotFound, err)
	}
	form := s.newGameForm(game, account, c.QueryParam, nil)
	form.Choose(friendIDs(c.QueryParams()["friend"]))
	if err := s.offerFriends(&form, account); err != nil {
		return err
	}
	if form.Deck, err = s.firstDeckChoice(c, account, game); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.NewGame(s.frame(c), form))
}

// newGameForm reads the form's fields, and works out how long such a game takes.
func (s *site) newGameForm(game games.Game, account accounts.Account, field func(string) string, options games.Settings) templates.NewGameForm {
	form := templates.NewGameForm{
		Info: game.Info(), Catalog: s.games.Catalog, Guest: account.IsGuest(), NoRelay: s.roster.NoRelay, Mailbox: s.Mailbox != nil,
		Friends: field("friends"), TurnLimit: field("turn_limit"), Options: options, WeekendsOff: field("weekends_off") != "",
		MayList: s.OpenSignUp, Listed: field("listed") != "",
	}
	form.Bots, _ = strconv.Atoi(field("bots"))
	form.Level = field("level")
	form.Open, _ = strconv.Atoi(field("open"))
	invited, _ := strconv.Atoi(field("invited"))
	form.Length = templates.Length{People: 1 + max(invited, strings.Count(form.Friends, "@")) + form.Open, Bots: form.Bots}
	form.Length.TurnLimit, _ = referee.ParseTurnLimit(form.TurnLimit) // a bad one is refused when the form is sent
	for players := form.Info.MinPlayers; players <= form.Info.MaxPlayers; players++ {
		if setup, err := game.Prepare(games.Setup{Players: players, Options: options}); err == nil {
			form.Length.Turns = append(form.Length.Turns, templates.Turns{Players: players, Typical: game.TypicalTurns(setup)})
		}
	}
	return form
}

// gameLength is the form's estimate alone, for the script to keep it current.
func (s *site) gameLength(c echo.Context, account accounts.Account) error {
	game, err := s.games.Catalog.Find(c.QueryParam("game"))
	if err != nil {
		return refusal.From(refusal.NotFound, err)
	}
	form := s.newGameForm(game, account, c.QueryParam, settingsIn(c.QueryParams(), "option."))
	form.Choose(friendIDs(c.QueryParams()["friend"]))
	return c.String(http.StatusOK, form.Length.String())
}

func (s *site) createGame(c echo.Context, account accounts.Account) error {
	game, err := s.games.Catalog.Find(posted(c, "game"))
	if err != nil {
		return refusal.From(refusal.Invalid, err)
	}
	form := s.newGameForm(game, account, c.Request().PostFormValue, postedSettings(c, "option."))
	form.Choose(friendIDs(c.Request().PostForm["friend"]))
	var g *projections.Game
	if form.Deck, err = s.postedDeckChoice(c, account.ID, game, "no game was started"); err == nil {
		g, err = s.createFromForm(c, account, form)
	}
	if err != nil {
		if err := s.offerFriends(&form, account); err != nil {
			return err
		}
		return again(c, err, s.frame(c), func(f templates.Frame) templ.Component { return templates.NewGame(f, form) })
	}
	// A deck can come to the default one because rows were left out of it.
	if g.Setup.Deck != "" || len(form.Deck.Warnings()) > 0 {
		return s.seeOtherWarned(c, ownCards.on("/games/"+g.ID), form.Deck.Warnings())
	}
	return seeOther(c, "/games/"+g.ID)
}

func (s *site) createFromForm(c echo.Context, account accounts.Account, form templates.NewGameForm) (*projections.Game, error) {
	friends, err := accounts.ParseAddresses(form.Friends)
	if err != nil {
		return nil, err
	}
	if most := form.Info.MaxPlayers - 1; min(form.Bots, form.Open) < 0 || max(form.Bots, form.Open) > most {
		return nil, refusal.New(refusal.Invalid, "Choose from 0 to %d bots, and as many open seats.", most)
	}
	level, err := parseLevel(form.Level)
	if err != nil {
		return nil, err
	}
	n := referee.NewGame{Creator: account, Game: form.Info.ID, Options: form.Options, LimitYields: form.TurnLimit == "", WeekendsOff: form.WeekendsOff}
	n.Others, n.Listed = friendsAsOpponents(form.Circle.Chosen), form.Listed
	for _, email := range friends {
		n.Others = append(n.Others, referee.Opponent{Email: email})
	}
	n.Others = slices.Concat(n.Others, slices.Repeat([]referee.Opponent{{Open: true}}, form.Open), slices.Repeat([]referee.Opponent{{Level: level}}, form.Bots))
	if n.Deck, n.DeckSource, err = s.chosenDeck(account.ID, form.Info.ID, form.Deck); err != nil {
		return nil, err
	}
	return s.create(c, form.TurnLimit, n)
}

// create is the way in for both the form and the API.
func (s *site) create(c echo.Context, turnLimit string, n referee.NewGame) (_ *projections.Game, err error) {
	if n.TurnLimit, err = referee.ParseTurnLimit(turnLimit); err != nil {
		return nil, err
	}
	if n.Listed && !s.OpenSignUp {
		return nil, errNoListing
	}
	if !isAPI(c) {
		n.Once = posted(c, "once")
	}
	return s.Referee.Create(c.Request().Context(), n)
}
