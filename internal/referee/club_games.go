package referee

import (
	"cmp"
	"maps"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// clubOrigin is the one rule for playing with no invitation: a table at which all the
// people belong to one club, and no seat is open, is that club's. It is nil for any other.
// chosen is the club that the table was asked for in, if any.
func clubOrigin(r events.Reader, created projections.Created, chosen *clubs.Club) (*projections.Origin, error) {
	if len(created.Open) > 0 {
		return nil, nil
	}
	if chosen == nil {
		people := slices.DeleteFunc(slices.Clone(created.Accounts), func(account int64) bool { return account == 0 })
		shared, found, err := clubs.Shared(r, people)
		if !found {
			return nil, err
		}
		chosen = &shared
	}
	origin := &projections.Origin{Club: chosen.ID}
	for _, account := range created.Accounts {
		origin.Members = append(origin.Members, chosen.MemberOf(account).Number)
	}
	return origin, nil
}

// HouseRules are a club's terms for a game, or the usual ones if it has set none.
func (r *Referee) HouseRules(reader events.Reader, club clubs.Club, game string) (clubs.Terms, error) {
	rules, err := r.Games.Catalog.Find(game)
	if err != nil {
		return clubs.Terms{}, refusal.From(refusal.Invalid, err)
	}
	terms, found, err := club.House(reader, rules.Info().ID)
	if !found {
		terms = clubs.Terms{Game: rules.Info().ID, TurnLimit: defaultLimit}
	}
	return terms, err
}

// OnUsualTerms gives a table that was asked for with no terms the house rules of the club
// that it will count for, or else the usual ones.
func (r *Referee) OnUsualTerms(reader events.Reader, n NewGame) (NewGame, error) {
	n.TurnLimit, n.LimitYields = defaultLimit, true
	people := []int64{n.Creator.ID}
	for _, other := range n.Others {
		switch {
		case other.Open:
			return n, nil
		case other.Friend != 0:
			people = append(people, other.Friend)
		case other.Email != "":
			person, found, err := accounts.Find(reader, other.Email)
			if !found {
				return n, err
			}
			people = append(people, person.ID)
		}
	}
	club, found, err := clubs.Shared(reader, people)
	if !found {
		return n, err
	}
	house, err := r.HouseRules(reader, club, n.Game)
	n.TurnLimit, n.WeekendsOff, n.Options, n.Deck = house.TurnLimit, house.WeekendsOff, house.Options, house.Deck
	return n, err
}

// Variation is how terms differ from the house rules. What it leaves out is as the house has it.
type Variation struct {
	Game      string
	Options   games.Settings
	TurnLimit string
	// WeekendsOff and Deck are nil to leave them be. A Deck of "" is the game's own.
	WeekendsOff *bool
	Deck        *string
}

// terms are the house rules with a variation, and have yet to be checked.
func (c *clubChange) terms(v Variation) (clubs.Terms, games.Game, error) {
	terms, err := c.referee.HouseRules(c.tx, c.club, v.Game)
	if err == nil && v.TurnLimit != "" {
		terms.TurnLimit, err = ParseTurnLimit(v.TurnLimit)
	}
	if err != nil {
		return terms, nil, err
	}
	options := games.Settings{}
	maps.Copy(options, terms.Options)
	maps.Copy(options, v.Options)
	terms.Options, terms.WeekendsOff, terms.Deck = options, *cmp.Or(v.WeekendsOff, &terms.WeekendsOff), *cmp.Or(v.Deck, &terms.Deck)
	rules, err := c.referee.Games.Catalog.Find(terms.Game)
	return terms, rules, err
}

// checked returns terms in their clean form, if a table of some size can play by them.
func checked(terms clubs.Terms, rules games.Game, players int) (clubs.Terms, error) {
	setup, err := rules.Prepare(terms.Setup(players))
	if err != nil {
		return terms, RefuseSetup(err)
	}
	terms.Options, terms.Deck = setup.Options, setup.Deck
	return terms, nil
}

// SetHouseRules changes how the club plays a game from now on. Seasons that have begun keep their terms.
func (v *Visit) SetHouseRules(change Variation) error {
	if err := v.requireOrganiser(); err != nil {
		return err
	}
	terms, rules, err := v.terms(change)
	if err != nil {
		return err
	}
	if terms, err = checked(terms, rules, rules.Info().MinPlayers); err != nil {
		return err
	}
	return v.club.SaveHouse(v.tx, terms)
}

// ClubGame is a table that a member asks for.
type ClubGame struct {
	Variation
	// Others are members' numbers.
	Others []int
	Bots   int
	// Once is as in [NewGame].
	Once string
}

// StartGame deals the visitor a game with other members.
func (v *Visit) StartGame(asked ClubGame) (*projections.Game, error) {
	if err := v.requireMember(); err != nil {
		return nil, err
	}
	terms, rules, err := v.terms(asked.Variation)
	if err != nil {
		return nil, err
	}
	others, err := v.players(asked.Others)
	switch {
	case err != nil:
		return nil, err
	case len(others) == 0 || slices.Contains(others, v.number):
		return nil, refusal.New(refusal.Invalid, "Choose the other members to play with. You have a seat already.")
	case asked.Bots < 0 || asked.Bots >= rules.Info().MaxPlayers:
		return nil, refusal.New(refusal.Invalid, "Choose from 0 to %d bots.", rules.Info().MaxPlayers-2)
	}
	setup, err := rules.Prepare(terms.Setup(1 + len(others) + asked.Bots))
	if err != nil {
		return nil, RefuseSetup(err)
	}
	creator, err := accounts.Get(v.tx, v.own().Account)
	if err != nil {
		return nil, err
	}
	n := NewGame{
		Creator: creator, Game: terms.Game, TurnLimit: terms.TurnLimit, LimitYields: v.referee.NoRelay, WeekendsOff: terms.WeekendsOff,
		Options: terms.Options, Others: make([]Opponent, len(others)+asked.Bots), Once: asked.Once, club: &v.club,
	}
	for i, number := range others {
		n.Others[i].account = v.club.Member(number).Account
	}
	if err := v.referee.countAgainstLimits(n); err != nil {
		return nil, err
	}
	return v.referee.create(v.tx, n, rules, setup)
}

// players checks that numbers are members', and gives each once.
func (c *clubChange) players(numbers []int) ([]int, error) {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	for _, number := range numbers {
		if _, err := c.joined(number); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
