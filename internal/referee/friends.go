package referee

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/clubs"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
)

const (
	// maxFriends are found among the latest maxMeetings.
	maxFriends  = 100
	maxMeetings = 2000
)

// Friend is someone whom a person has played or shares a club with, and may invite without knowing their address.
type Friend struct {
	ID int64
	// Name has a number after it if another friend has the same.
	Name string
	// Guest gets no mail, and finds an invitation on their own home page.
	Guest bool
	// Club is one that they share, if they have no last game.
	Club string
	// LastGame is the title of their latest game together, which began at LastPlayed.
	LastGame   string
	LastPlayed time.Time
}

// Circle is a person's friends, and the tables that they have shared. Both are newest first,
// and members of their clubs whom they have not played come last.
type Circle struct {
	Friends []Friend
	// Tables lists each set of friends once, by their ids.
	Tables [][]int64
}

// Find looks a friend up by their id.
func (c Circle) Find(id int64) (Friend, bool) {
	i := slices.IndexFunc(c.Friends, func(f Friend) bool { return f.ID == id })
	if i < 0 {
		return Friend{}, false
	}
	return c.Friends[i], true
}

// CircleOf leaves out anyone who is blocked or erased, and any game that either left or never accepted.
func (r *Referee) CircleOf(reader events.Reader, account int64) (circle Circle, _ error) {
	meetings, err := projections.Meetings(reader, account, maxMeetings)
	if err != nil {
		return circle, err
	}
	for _, m := range meetings {
		if _, known := circle.Find(m.Account); known || len(circle.Friends) == maxFriends {
			continue
		}
		friend, met, err := r.friendAt(reader, m, account)
		if err != nil {
			return circle, err
		}
		if _, known := circle.Find(friend.ID); met && !known {
			circle.Friends = append(circle.Friends, friend)
		}
	}
	circle.findTables(meetings)
	err = circle.addMembers(reader, account)
	NumberNamesakes(circle.Friends)
	return circle, err
}

// addMembers adds those in a person's clubs whom they have yet to play.
func (c *Circle) addMembers(reader events.Reader, account int64) error {
	all, err := clubs.JoinedBy(reader, account)
	for _, club := range all {
		for _, m := range club.Joined() {
			if _, known := c.Find(m.Account); !known && m.Account != account && len(c.Friends) < maxFriends {
				c.Friends = append(c.Friends, Friend{ID: m.Account, Name: m.Name, Club: club.Name})
			}
		}
	}
	return err
}

func (r *Referee) friendAt(reader events.Reader, m projections.Meeting, account int64) (_ Friend, met bool, _ error) {
	g, err := r.Games.Load(m.Game)
	if _, unreadable := errors.AsType[*projections.UnreadableError](err); unreadable || errors.Is(err, projections.ErrNoGame) {
		return Friend{}, false, nil
	} else if err != nil || !g.PlayedBy(account) || !g.PlayedBy(m.Account) {
		return Friend{}, false, err
	}
	person, err := accounts.Lookup(reader, m.Account)
	if err == nil && person.Became != 0 {
		person, err = accounts.Lookup(reader, person.Became)
	}
	friend := Friend{
		ID: person.ID, Name: cmp.Or(person.Name, "Nameless"), Guest: person.IsGuest(), LastGame: g.Rules.Info().Title, LastPlayed: g.CreatedAt,
	}
	return friend, person.ID != 0 && person.ID != account && !person.Blocked, err
}

// findTables needs the meetings of one game to lie together.
func (c *Circle) findTables(meetings []projections.Meeting) {
	var table []int64
	for i, m := range meetings {
		if _, isFriend := c.Find(m.Account); isFriend {
			table = append(table, m.Account)
		}
		if i+1 < len(meetings) && meetings[i+1].Game == m.Game {
			continue
		}
		slices.Sort(table)
		if len(table) > 0 && !slices.ContainsFunc(c.Tables, func(other []int64) bool { return slices.Equal(other, table) }) {
			c.Tables = append(c.Tables, table)
		}
		table = nil
	}
}

// NumberNamesakes tells friends of one name apart. It counts by id, so that a friend's number does not change with each game.
func NumberNamesakes(friends []Friend) {
	byName := map[string][]int64{}
	for _, f := range friends {
		byName[strings.ToLower(f.Name)] = append(byName[strings.ToLower(f.Name)], f.ID)
	}
	for i, f := range friends {
		if namesakes := byName[strings.ToLower(f.Name)]; len(namesakes) > 1 {
			slices.Sort(namesakes)
			friends[i].Name = fmt.Sprintf("%s (%d)", f.Name, slices.Index(namesakes, f.ID)+1)
		}
	}
}

// seatFriends gives each friend of a new table their account, if they are the creator's to invite.
func (r *Referee) seatFriends(reader events.Reader, n *NewGame) error {
	if !slices.ContainsFunc(n.Others, func(o Opponent) bool { return o.Friend != 0 }) {
		return nil
	}
	circle, err := r.CircleOf(reader, n.Creator.ID)
	if err != nil {
		return err
	}
	n.Others = slices.Clone(n.Others)
	seated := []int64{}
	for i, other := range n.Others {
		id := other.Friend
		if other.Email != "" {
			person, _, err := accounts.Find(reader, other.Email)
			if err != nil {
				return err
			}
			id = person.ID
		} else if _, isFriend := circle.Find(id); id != 0 && !isFriend {
			return refusal.New(refusal.Invalid, "One of those is not among the people you have played, or is no longer here. Choose again.")
		}
		if id != 0 && slices.Contains(seated, id) {
			return refusal.New(refusal.Invalid, "Someone is named twice. Each player has one seat.")
		}
		seated, n.Others[i].account = append(seated, id), other.Friend
	}
	return nil
}
