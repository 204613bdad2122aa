package trashlords

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/games/gametest"
	"github.com/turnpost/turnpost/games/trashlords/deck"
)

// stage draws the table as text. Cards go by the words that moves use, and
// piles are written from the top.
//
//	given p1: bakery, 2 hp, hand snax dope, stash booze   any of the four parts
//	given lord: p2
//	given bakery deck: snax smokes@bowling   on top; "@" says where it started
//	given bakery deck is: snax               the rest is discarded
//	given bakery discards: snax
//	given bakery: empty                      all its cards go under another deck
//	given actions: 1                         also turn, round and extra draws
//
// The first "given" also hands out crusties, so that play can start at once.
type stage struct {
	*state
	// placed cards were named by the scenario, and stay where it put them.
	placed map[games.Card]bool
}

func newStage(s *state) gametest.Stage { return &stage{s, map[games.Card]bool{}} }

func (s *stage) Set(key, value string) (err error) {
	if len(s.stack) > 0 && s.stack[0].Do == chooseCrusty {
		for i := range s.players {
			s.players[i].crusty = crusties[i]
		}
		s.stack = nil
	}
	numbers := map[string]*int{
		"actions": &s.turn.actions, "round": &s.fight.round, "turn": &s.turn.number, "extra draws": &s.turn.extraDraws,
	}
	seat, isSeat := games.SeatFromWord(key)
	venue, part, _ := strings.Cut(key, " ")
	switch {
	case isSeat:
		return s.setPlayer(s.player(seat), value)
	case key == "lord":
		s.lord, _ = games.SeatFromWord(value)
		return nil
	case numbers[key] != nil:
		*numbers[key], err = strconv.Atoi(value)
		return err
	case slices.Contains(decked, Venue(venue)):
		return s.setPile(Venue(venue), part, value)
	}
	return fmt.Errorf("cannot set %q", key)
}

func (s *stage) setPlayer(p *player, value string) error {
	for part := range strings.SplitSeq(value, ", ") {
		first, rest, _ := strings.Cut(part, " ")
		var err error
		switch {
		case rest == "hp":
			p.hp, err = strconv.Atoi(first)
		case first == "hand":
			err = s.add(&p.hand, strings.Fields(rest))
		case first == "stash":
			err = s.add(&p.stash, strings.Fields(rest))
		case slices.Contains(s.roads.venues(), Venue(part)):
			p.at = Venue(part)
		default:
			err = fmt.Errorf("cannot set %q", part)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) setPile(at Venue, part, value string) error {
	p, words := s.pile(at), strings.Fields(value)
	slices.Reverse(words)
	switch {
	case part == "deck":
		return s.add(&p.deck, words)
	case part == "discards":
		return s.add(&p.discards, words)
	case part == "deck is":
		var kept []games.Card
		err := s.add(&kept, words)
		p.deck, p.discards = kept, slices.Concat(p.deck, p.discards)
		return err
	case part == "" && value == "empty":
		other := s.pile(decked[(slices.Index(decked, at)+1)%len(decked)])
		other.deck, *p = slices.Concat(p.deck, p.discards, other.deck), pile{}
		return nil
	}
	return fmt.Errorf("cannot set %q", part)
}

// add takes cards that nobody has named out of the decks, so the game keeps
// its real cards.
func (s *stage) add(to *[]games.Card, words []string) error {
	for _, named := range words {
		word, home, _ := strings.Cut(named, "@")
		var spare []games.Card
		for _, p := range s.piles {
			spare = append(spare, p.deck...)
		}
		i := slices.IndexFunc(spare, func(c games.Card) bool {
			return (s.cards[c].Word == word || s.cards[c].OwnWord == word) && !s.placed[c] && (home == "" || s.cards[c].home == Venue(home))
		})
		if i < 0 {
			return fmt.Errorf("the decks have no %s left", named)
		}
		for j := range s.piles {
			s.piles[j].deck = without(s.piles[j].deck, spare[i])
		}
		*to, s.placed[spare[i]] = with(*to, spare[i]), true
	}
	return nil
}

// Get reads through the views, so it also pins what can be seen. A key such as
// "p2 to p1" is one seat as another sees it.
func (s *stage) Get(key string) (string, error) {
	v := rules{}.View(s.state, games.Spectator)
	first, rest, _ := strings.Cut(key, " ")
	if seat, ok := games.SeatFromWord(first); ok {
		viewer, _ := games.SeatFromWord(cmp.Or(strings.TrimPrefix(rest, "to "), first))
		return describePlayer(rules{}.View(s.state, viewer).Players[seat-1]), nil
	}
	if venue := Venue(first); slices.Contains(s.roads.venues(), venue) {
		return s.describePlace(*v.place(venue), rest)
	}
	if i := slices.IndexFunc(s.cards, func(c card) bool { return c.Word == first }); i >= 0 && rest == "text" {
		return s.cards[i].Text, nil
	}
	switch key {
	case "lord":
		if v.Lord == 0 {
			return "asleep", nil
		}
		return v.Lord.Word(), nil
	case "actions":
		return strconv.Itoa(v.Actions), nil
	case "roads":
		return v.Roads.String(), nil
	case "fight":
		if !v.fighting() {
			return "none", nil
		}
		a, b := v.Fight.Sides[0], v.Fight.Sides[1]
		return fmt.Sprintf("%s with %d dice against %s with %d", a.Seat.Word(), a.DiceCount, b.Seat.Word(), b.DiceCount), nil
	}
	return "", fmt.Errorf("cannot get %q", key)
}

func describePlayer(p Player) string {
	parts := []string{string(p.At), fmt.Sprint(p.HP, " hp")}
	if p.HP == 0 {
		parts = []string{"dead"}
	}
	if p.HandSize > 0 {
		hidden := slices.Concat(slices.Repeat([]string{"?"}, p.HandSize-p.Blessings), slices.Repeat([]string{"blessing"}, p.Blessings))
		parts = append(parts, "hand "+cmp.Or(faceWords(p.Hand), strings.Join(hidden, " ")))
	}
	if p.StashSize > 0 {
		parts = append(parts, "stash "+cmp.Or(faceWords(p.Stash), strings.TrimSpace(strings.Repeat("? ", p.StashSize))))
	}
	return strings.Join(parts, ", ")
}

func faceWords(faces []Face) string {
	words := make([]string, len(faces))
	for i, f := range faces {
		words[i] = f.Word
	}
	return strings.Join(words, " ")
}

func (s *stage) describePlace(place Place, part string) (string, error) {
	switch {
	case !place.HasDeck:
		return "no deck", nil
	case part == "":
		return fmt.Sprintf("%d to draw, %d discarded", place.Deck, len(place.Discards)), nil
	case part == "discards":
		slices.Reverse(place.Discards)
		return cmp.Or(strings.Join(place.Discards, ", "), "none"), nil
	case part == "holds":
		counts := map[string]int{}
		for _, f := range s.faces(s.pile(place.Venue).deck...) {
			if counts[string(f.Kind)]++; f.Trigger == deck.Summon {
				counts["summon"]++
			}
		}
		var parts []string
		for kind := range strings.FieldsSeq("snax smokes dope booze trashling scrap keeper blessing summon") {
			if counts[kind] > 0 {
				parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
			}
		}
		return strings.Join(parts, ", "), nil
	}
	return "", fmt.Errorf("cannot get %q", part)
}
