package replies

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

// rematch is of the game with this id, or else of the last that the player finished.
func (s *serving) rematch(id string) (err error) {
	if id == "" {
		if id, err = projections.LastFinished(s.tx, s.person.ID); err != nil {
			return err
		}
	}
	if id == "" {
		return refusal.New(refusal.WrongMoment, "You have finished no game yet, so there is none to play again.")
	}
	var next *projections.Game
	_, err = s.Referee.SitIn(s.tx, referee.Actor{Game: id, Account: s.person.ID, Source: projections.FromMail}, func(at *referee.Sitting) (err error) {
		if g := s.game; g != nil && g.IsRematch && g.Status == projections.Waiting {
			return at.Join(nil) // "rematch" in answer to an invitation to one
		}
		next, err = at.Rematch()
		return err
	})
	if err != nil {
		return err
	}
	if next == nil {
		s.done("You have joined the rematch.")
		return nil
	}
	return s.announce("The rematch", next)
}

func (s *serving) announce(what string, g *projections.Game) error {
	title, err := s.title(g)
	if s.started = g.ID; g.Dealt() {
		s.done("%s has begun: %s.", what, title)
	} else {
		s.done("%s is set up: %s. It starts when everyone has accepted.", what, title)
	}
	return err
}

var (
	withPlayers = regexp.MustCompile(`(?i) (?:with|against) `)
	someBots    = regexp.MustCompile(`(?i)^(?:(an?|the|one|two|three|four|[1-4]) )?(?:(gentle|normal|expert) )?(?:bots?|computers?)$`)
	botCounts   = map[string]int{"two": 2, "2": 2, "three": 3, "3": 3, "four": 4, "4": 4}
	unbracketed = strings.NewReplacer("(", "", ")", "").Replace
)

// newGame reads "trashed with Bo, a bot". Bots fill a table that would be too small.
func (s *serving) newGame(typed string) error {
	parts := append(withPlayers.Split(typed, 2), "")
	info, err := s.gameCalled(parts[0])
	if err != nil {
		return err
	}
	n := referee.NewGame{Creator: s.person, Game: info.ID, ByReply: true}
	if n.Others, err = s.opponents(parts[1]); err != nil {
		return err
	}
	for len(n.Others) < info.MinPlayers-1 {
		n.Others = append(n.Others, referee.Opponent{})
	}
	if n, err = s.Referee.OnUsualTerms(s.tx, n); err != nil {
		return err
	}
	g, err := s.Referee.CreateIn(s.tx, n)
	if err != nil {
		return err
	}
	return s.announce("Your new game", g)
}

// gameCalled takes a title or an id. With none, it is the game whose mail is answered.
func (s *serving) gameCalled(typed string) (games.Info, error) {
	squeezed := func(text string) string {
		return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(text, " ", "")), "game")
	}
	if squeezed(typed) == "" && s.game != nil {
		return s.game.Rules.Info(), nil
	}
	var examples []string
	for _, game := range s.Referee.Games.Catalog {
		info := game.Info()
		if name := squeezed(typed); name == squeezed(info.Title) || name == info.ID {
			return info, nil
		}
		examples = append(examples, "“new "+info.Title+"”")
	}
	return games.Info{}, refusal.New(refusal.Invalid, "No game was started. Write %s, and then “with” and who plays.", strings.Join(examples, " or "))
}

func (s *serving) opponents(typed string) (others []referee.Opponent, _ error) {
	circle, err := s.Referee.CircleOf(s.tx, s.person.ID)
	if err != nil || typed == "" {
		return nil, err
	}
	for name := range strings.SplitSeq(strings.ReplaceAll(typed, " & ", ", "), ", ") {
		bots := someBots.FindStringSubmatch(strings.ToLower(name))
		switch {
		case strings.EqualFold(name, "me"):
		case bots != nil:
			others = append(others, slices.Repeat([]referee.Opponent{{Level: games.Level(bots[2])}}, max(botCounts[bots[1]], 1))...)
		case strings.Contains(name, "@"):
			// Outlook writes an address's link out after it.
			name, _, _ = strings.Cut(name, "<mailto:")
			email, err := accounts.ParseAddress(name)
			if err != nil {
				return nil, err
			}
			others = append(others, referee.Opponent{Email: email})
		default:
			friend, err := s.friendCalled(circle, name)
			if err != nil {
				return nil, err
			}
			others = append(others, referee.Opponent{Friend: friend.ID})
		}
	}
	return others, nil
}

// friendCalled takes a whole name, or the start of one that no other friend shares. It never guesses.
func (s *serving) friendCalled(circle referee.Circle, typed string) (referee.Friend, error) {
	plain := func(name string) string { return strings.ToLower(unbracketed(accounts.CleanName(name))) }
	var exact, near []referee.Friend
	for _, friend := range circle.Friends {
		if plain(friend.Name) == plain(typed) {
			exact = append(exact, friend)
		} else if strings.HasPrefix(plain(friend.Name), plain(typed)+" ") {
			near = append(near, friend)
		}
	}
	if len(exact) > 0 {
		near = exact
	}
	switch {
	case len(near) == 1:
		return near[0], nil
	case len(near) > 1:
		return referee.Friend{}, refusal.New(refusal.Invalid, "No game was started, because %s could be %s. Write the one that you mean.",
			quoted([]string{typed}), strings.Join(s.describe(near), " or "))
	}
	known := ""
	if len(circle.Friends) > 0 {
		known = " You can name " + strings.Join(s.describe(circle.Friends), ", ") + "."
	}
	return referee.Friend{}, refusal.New(refusal.Invalid, "No game was started, because you have played nobody called %s. For someone new, write their address.%s",
		quoted([]string{typed}), known)
}

func (s *serving) describe(friends []referee.Friend) (all []string) {
	for _, f := range friends[:min(len(friends), maxQuoted)] {
		knownFrom := cmp.Or(f.Club, f.LastGame+", "+f.LastPlayed.In(s.person.Location()).Format("2 Jan"))
		all = append(all, fmt.Sprintf("“%s” (%s)", f.Name, knownFrom))
	}
	return all
}
