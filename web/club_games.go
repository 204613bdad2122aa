package web

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// termsInput is how a request differs from the house rules. A form's is read by [termsInput.variation].
type termsInput struct {
	Game        string       `json:"game"`
	Options     settingsJSON `json:"options"`
	TurnLimit   string       `json:"turn_limit"`
	WeekendsOff *bool        `json:"weekends_off"`
	Deck        *string      `json:"deck"`
}

func (in termsInput) variation(c echo.Context) referee.Variation {
	if isAPI(c) {
		return referee.Variation{Game: in.Game, Options: games.Settings(in.Options), TurnLimit: in.TurnLimit, WeekendsOff: in.WeekendsOff, Deck: in.Deck}
	}
	return referee.Variation{
		Game: posted(c, "game"), Options: postedSettings(c, "option."), TurnLimit: posted(c, "turn_limit"), WeekendsOff: new(posted(c, "weekends_off") != ""),
	}
}

// chosenPlayers finds members by their numbers, and by addresses that the caller knows.
func (s *site) chosenPlayers(club clubs.Club, numbers []int, addresses []string) ([]int, error) {
	for _, typed := range addresses {
		email, err := accounts.ParseAddress(typed)
		if err != nil {
			return nil, err
		}
		account, _, err := accounts.Find(s.store, email)
		if err != nil {
			return nil, err
		}
		member := club.MemberOf(account.ID)
		if member.State != clubs.Joined {
			return nil, refusal.New(refusal.Invalid, "%s is not a member of the club, or has yet to accept.", email)
		}
		numbers = append(numbers, member.Number)
	}
	return numbers, nil
}

// clubForm starts from the house rules, and has whatever was posted.
func (s *site) clubForm(c echo.Context, d clubDoor) (form templates.ClubForm, _ error) {
	game, err := s.games.Catalog.Find(cmp.Or(posted(c, "game"), c.QueryParam("game"), s.games.Catalog[0].Info().ID))
	if err != nil {
		return form, refusal.From(refusal.NotFound, err)
	}
	house, err := s.Referee.HouseRules(s.store, d.club, game.Info().ID)
	form = templates.ClubForm{ClubView: s.clubView(d), Info: game.Info(), House: house, Options: house.Options, WeekendsOff: house.WeekendsOff}
	if !onlyReads(c) {
		typed := termsInput{}.variation(c)
		form.Options, form.TurnLimit, form.WeekendsOff = typed.Options, typed.TurnLimit, *typed.WeekendsOff
	}
	return form, err
}

func (s *site) newClubGamePage(c echo.Context, d clubDoor) error {
	form, err := s.clubForm(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.NewClubGame(s.clubFrame(c, d), form))
}

// clubFormAgain shows a form once more with its refusal, unless the caller is a program or may not see it.
func (s *site) clubFormAgain(c echo.Context, d clubDoor, refused error, page func(templates.Frame, templates.ClubForm) templ.Component) error {
	if isAPI(c) || refusal.Is(refused, refusal.Forbidden) {
		return refused
	}
	form, err := s.clubForm(c, d)
	if err != nil {
		return err
	}
	return again(c, refused, s.clubFrame(c, d), func(f templates.Frame) templ.Component { return page(f, form) })
}

func (s *site) startClubGame(c echo.Context, d clubDoor) error {
	in, err := read[struct {
		termsInput
		Members []int  `json:"members" form:"members"`
		Bots    int    `json:"bots" form:"bots"`
		Once    string `json:"-" form:"once"`
	}](c)
	var g *projections.Game
	if err == nil {
		err = s.visit(c, &d, func(v *referee.Visit) (err error) {
			g, err = v.StartGame(referee.ClubGame{Variation: in.variation(c), Others: in.Members, Bots: in.Bots, Once: in.Once})
			return err
		})
	}
	switch {
	case err != nil:
		return s.clubFormAgain(c, d, err, func(f templates.Frame, form templates.ClubForm) templ.Component {
			form.Chosen, form.Bots = in.Members, in.Bots
			return templates.NewClubGame(f, form)
		})
	case isAPI(c):
		return s.answerGame(c, created(c, "/games/"+g.ID), g, d.holder, deckWarnings(g.Rules, in.Deck)...)
	}
	return seeOther(c, "/games/"+g.ID)
}

func (s *site) housePage(c echo.Context, d clubDoor) error {
	form, err := s.clubForm(c, d)
	if err != nil {
		return err
	}
	if form.Deck.Kept, err = s.keptDecks(d.holder.ID, form.Info.ID); err != nil {
		return err
	}
	form.Deck.Chosen = templates.SavedHouse(form)["cards"]
	return render(c, http.StatusOK, templates.HouseRules(s.clubFrame(c, d), form))
}

func (s *site) setHouseRules(c echo.Context, d clubDoor) error {
	if !isAPI(c) {
		// A game that is not known is refused below.
		if form, err := s.clubForm(c, d); err == nil {
			keepUntouched(c, templates.SavedHouse(form))
		}
	}
	in, err := read[termsInput](c)
	change := in.variation(c)
	var choice templates.DeckChoice
	if err == nil && !isAPI(c) {
		change.Deck, choice, err = s.postedHouseDeck(c, d)
	}
	if err == nil {
		err = s.visit(c, &d, func(v *referee.Visit) error { return v.SetHouseRules(change) })
	}
	switch {
	case err != nil:
		return s.clubFormAgain(c, d, err, func(f templates.Frame, form templates.ClubForm) templ.Component {
			form.Deck = choice
			return templates.HouseRules(f, form)
		})
	case isAPI(c):
		game, err := s.games.Catalog.Find(change.Game)
		if err != nil {
			return err
		}
		return s.answerHouseRules(c, d, deckWarnings(game, change.Deck))
	}
	return s.seeOtherWarned(c, houseSaved.on(d.path), choice.Warnings())
}

// postedHouseDeck is nil if the form leaves the deck as it is.
func (s *site) postedHouseDeck(c echo.Context, d clubDoor) (_ *string, choice templates.DeckChoice, _ error) {
	game, err := s.games.Catalog.Find(posted(c, "game"))
	if err != nil {
		return nil, choice, refusal.From(refusal.Invalid, err)
	}
	choice, err = s.postedDeckChoice(c, d.holder.ID, game, "nothing was saved")
	if err != nil || choice.Chosen == "" || choice.Chosen == templates.HouseCards {
		return nil, choice, err
	}
	clean, _, err := s.chosenDeck(d.holder.ID, game.Info().ID, choice)
	return &clean, choice, err
}

func numbersOf(members []clubs.Member) []int {
	numbers := make([]int, len(members))
	for i, m := range members {
		numbers[i] = m.Number
	}
	return numbers
}
