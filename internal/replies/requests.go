package replies

import (
	"slices"
	"strings"
	"sync"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/phrase"
)

// maxRequests in one mail are read.
const maxRequests = 8

// requestReaders are by the catalog's titles, since making one is slow.
var requestReaders sync.Map

func (d Desk) requestReader() phrase.RequestReader {
	var titles []string
	for _, game := range d.Referee.Games.Catalog {
		titles = append(titles, game.Info().Title, game.Info().ID)
	}
	key := strings.Join(titles, "\n")
	reader, made := requestReaders.Load(key)
	if !made {
		reader, _ = requestReaders.LoadOrStore(key, phrase.NewRequestReader(titles))
	}
	return reader.(phrase.RequestReader)
}

// asks is what a mail wants that is about its writer, and no one game.
type asks struct {
	requests []phrase.Request
	// rest is the other text, for the game that the mail answers.
	rest string
}

func scriptOf(person accounts.Account, m incoming, proposal []string) *phrase.Script {
	answered := phrase.Mail{Commands: vocabulary(), Proposal: proposal, Signature: []string{person.Name, m.Name}}
	return phrase.OutsideGames().Read(m.Typed, answered)
}

func (d Desk) asksIn(from origin, m incoming) asks {
	requests, rest := d.requestReader().Read(scriptOf(from.person, m, nil), from.slip.token != "")
	if len(requests) > 0 && d.acceptsInvitation(from, m, requests) {
		return asks{}
	}
	return asks{requests[:min(len(requests), maxRequests)], rest}
}

// acceptsInvitation knows that "I'd love to play Trashed" asks for no second game, if it answers an invitation.
func (d Desk) acceptsInvitation(from origin, m incoming, requests []phrase.Request) bool {
	g, err := d.Referee.Games.Load(from.slip.Game)
	if err != nil {
		return false
	}
	seat, _ := g.SeatOf(from.person.ID)
	return !g.Seat(seat).Joined && slices.ContainsFunc(requests, func(r phrase.Request) bool {
		return r.Wish == phrase.Rematch && !g.IsRematch || r.Wish == phrase.NewGame && !strings.Contains(strings.ToLower(m.Typed), "new ") && !d.namesAnother(r.Rest, g.Rules.Info())
	})
}

// namesAnother reports whether a request for a game opens with the title of a different one.
func (d Desk) namesAnother(request string, than games.Info) bool {
	squeezed := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	return slices.ContainsFunc(d.Referee.Games.Catalog, func(game games.Game) bool {
		return game.Info().ID != than.ID && strings.HasPrefix(squeezed(request), squeezed(game.Info().Title))
	})
}
