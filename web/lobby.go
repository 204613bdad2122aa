package web

import (
	"net/netip"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// placeInput names a seat for the organiser's commands.
type placeInput struct {
	Seat games.Seat `json:"seat" form:"seat"`
	// Ticket, if given, is who had the seat when it was last seen. Nothing is done if that has changed.
	Ticket *int `json:"ticket" form:"ticket"`
}

func (in placeInput) place(at *referee.Sitting) referee.Place {
	if in.Ticket == nil {
		return referee.Place{Seat: in.Seat, Ticket: at.Game().Seat(in.Seat).Holder()}
	}
	return referee.Place{Seat: in.Seat, Ticket: *in.Ticket}
}

type inviteInput struct {
	Seat   games.Seat `json:"seat" form:"seat"`
	Ticket *int       `json:"ticket" form:"ticket"`
	Email  string     `json:"email"`
}

// readInvite takes the address from the seat's own box, since a page may have several.
func readInvite(c echo.Context) (inviteInput, error) {
	in, err := read[inviteInput](c)
	if !isAPI(c) {
		in.Email = posted(c, postedAddressField(c))
	}
	return in, err
}

func (in inviteInput) place(at *referee.Sitting) referee.Place {
	return placeInput{in.Seat, in.Ticket}.place(at)
}

func (s *site) invite(c echo.Context, d door) error {
	in, err := readInvite(c)
	if err != nil {
		return err
	}
	email, err := accounts.ParseAddress(in.Email)
	if err != nil {
		return s.refuse(c, d, err)
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return invited, at.Invite(in.place(at), email) })
}

func (s *site) resend(c echo.Context, d door) error {
	in, err := read[placeInput](c)
	if err != nil {
		return err
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return resent, at.Resend(in.place(at)) })
}

func (s *site) withdraw(c echo.Context, d door) error {
	in, err := read[placeInput](c)
	if err != nil {
		return err
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return noFlash, at.Withdraw(in.place(at)) })
}

type seatBotInput struct {
	Seat   games.Seat `json:"seat" form:"seat"`
	Ticket *int       `json:"ticket" form:"ticket"`
	Level  string     `json:"level" form:"level"`
}

func (s *site) seatBot(c echo.Context, d door) error {
	in, err := read[seatBotInput](c)
	if err != nil {
		return err
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) {
		level, err := parseLevel(in.Level)
		if err != nil {
			return noFlash, err
		}
		return noFlash, at.SeatBot(placeInput{in.Seat, in.Ticket}.place(at), level)
	})
}

// parseLevel takes no level to mean normal.
func parseLevel(typed string) (games.Level, error) {
	if typed == "" {
		return games.Normal, nil
	}
	level, err := games.ParseLevel(typed)
	if err != nil {
		return "", refusal.From(refusal.Invalid, err)
	}
	return level, nil
}

type addSeatInput struct {
	// Seats is how many the table has, which makes the command safe to repeat.
	Seats int `json:"seats" form:"seats"`
}

func (s *site) addSeat(c echo.Context, d door) error {
	in, err := read[addSeatInput](c)
	if err != nil {
		return err
	}
	if in.Seats == 0 {
		return refusal.New(refusal.Malformed, `Say how many "seats" the table has now.`)
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return noFlash, at.AddSeat(in.Seats) })
}

func (s *site) startNow(c echo.Context, d door) error {
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return noFlash, at.StartNow() })
}

func (s *site) cancel(c echo.Context, d door) error {
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return noFlash, at.Cancel() })
}

// joinURL is "" unless the table has an open seat.
func (s *site) joinURL(g *projections.Game) string {
	if _, open := g.FindSeat(func(s projections.Seat) bool { return s.Open }); !open || g.Status.Over() {
		return ""
	}
	return s.BaseURL.String() + "/j/" + s.Key.TableToken(accounts.JoinLink(g.JoinLinkChanges), g.ID)
}

func (s *site) reach() templates.Reach {
	ip, _ := netip.ParseAddr(s.BaseURL.Hostname())
	switch {
	case ip.IsLoopback() || s.BaseURL.Hostname() == "localhost":
		return templates.ThisComputer
	case ip.IsPrivate() || ip.IsLinkLocalUnicast():
		return templates.ThisNetwork
	}
	return templates.Anywhere
}
