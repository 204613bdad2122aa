package replies

import (
	"cmp"
	"errors"
	"slices"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/mailread"
	"github.com/turnpost/turnpost/projections"
)

// maxTokens bounds the tokens and ids that are checked in one mail.
const maxTokens = 8

// origin is the mail of ours that an incoming one answers or returns, as far as that is proved.
type origin struct {
	// person is whom it was sent to. Their ID is 0 if nothing is proved.
	person accounts.Account
	// serial opens its Message-ID. It is "" if only a slip came back.
	serial string
	// slip has no token if the mail was about no one game. Its state may still be linksEnded.
	slip slip
}

// name is the same for all that comes back from one mail of ours.
func (o origin) name() string { return cmp.Or(o.slip.token, o.serial) }

// slip is a reply token that has been checked.
type slip struct {
	accounts.Reply
	token  string
	holder accounts.Account
	state  slipState
}

// slipState is whether a token that we really made still opens its seat.
type slipState int

const (
	opensSeat slipState = iota
	// linksEnded means that its holder has since ended their links.
	linksEnded
	seatLeft
	// seatGone means that it is someone else's now, or that the game is no more.
	seatGone
)

func (d Desk) findOrigin(m mailread.Mail) (origin, error) {
	people, err := d.Referee.People()
	if err != nil {
		return origin{}, err
	}
	s, err := d.findSlip(people, m)
	if err != nil {
		return origin{}, err
	}
	from, err := d.findAddressee(people, m)
	if s.token == "" {
		return from, err
	}
	if from.slip = s; s.holder.ID != from.person.ID {
		from.person, from.serial = s.holder, ""
	}
	return from, err
}

// addressTokens are the plus parts of where a reply went, or of the Reply-To that a bounce returns.
func (d Desk) addressTokens(m mailread.Mail) (tokens []string) {
	for _, address := range slices.Concat(m.ReturnedReplyTo, m.Recipients) {
		// A forwarder may have changed the domain, and the token proves itself.
		if token, _ := d.Address.Token(address); token != "" && len(tokens) < maxTokens {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// seatTokens adds that of the mail that is answered. Older mail in the thread
// counts only if nothing of ours is nearer.
func (d Desk) seatTokens(m mailread.Mail) []string {
	for _, answered := range m.Answers {
		if id, ours := mailid.ParseMessageID(answered); ours {
			return append(d.addressTokens(m), id.Token)
		}
	}
	return d.addressTokens(m)
}

func (d Desk) findSlip(people *accounts.Edition, m mailread.Mail) (slip, error) {
	for _, token := range d.seatTokens(m) {
		if s, err := d.check(people, token, m.From); s.token != "" || err != nil {
			return s, err
		}
	}
	return slip{}, nil
}

// check gives the zero slip for a token that we never made.
func (d Desk) check(people *accounts.Edition, token, from string) (slip, error) {
	claim, wellFormed := accounts.ParseReply(token)
	if !wellFormed {
		return slip{}, nil
	}
	// The referee checks a reply against the log, so a seat that is in memory spares it a read.
	if g, err := d.Referee.Games.Recall(claim.Game); err == nil {
		if s, err := d.checkIn(people, g, claim, token, from); s.token != "" && s.state == opensSeat {
			return s, err
		}
	}
	g, err := d.Referee.Games.Load(claim.Game)
	if errors.Is(err, projections.ErrNoGame) {
		return d.checkForWriter(token, from)
	} else if err != nil {
		return slip{}, err
	}
	return d.checkIn(people, g, claim, token, from)
}

func (d Desk) checkIn(people *accounts.Edition, g *projections.Game, claim accounts.Reply, token, from string) (slip, error) {
	number, _ := g.FindSeat(func(seat projections.Seat) bool { return seat.Account != 0 && seat.Ticket == claim.Ticket })
	seat := g.Seat(number)
	holder, err := people.Lookup(seat.Account)
	made, current := d.Key.MadeReplyToken(token, holder)
	switch {
	case err != nil:
		return slip{}, err
	case !made:
		return d.checkForWriter(token, from)
	case !current:
		return slip{claim, token, holder, linksEnded}, nil
	case seat.Left:
		return slip{claim, token, holder, seatLeft}, nil
	}
	return slip{claim, token, holder, opensSeat}, nil
}

// checkForWriter tries a token on the account that it came from, where no seat says whose it was.
func (d Desk) checkForWriter(token, from string) (slip, error) {
	writer, _, err := accounts.Find(d.Referee.Store, from)
	if made, _ := d.Key.MadeReplyToken(token, writer); !made {
		return slip{}, err
	}
	claim, _ := accounts.ParseReply(token)
	return slip{claim, token, writer, seatGone}, err
}

// findAddressee returns whom our mail was sent to, and its serial, by its
// Message-ID or else by the token of a mail that is about no one game.
func (d Desk) findAddressee(people *accounts.Edition, m mailread.Mail) (origin, error) {
	for _, claim := range d.postmarks(m) {
		switch person, current, err := claim.Addressee(d.Key, people); {
		case current || err != nil:
			return origin{person: person, serial: claim.Serial}, err
		case person.ID != 0:
			return origin{person, claim.Serial, slip{state: linksEnded}}, nil
		}
	}
	return origin{}, nil
}

// postmarks are those that a mail claims to answer or return.
func (d Desk) postmarks(m mailread.Mail) (claims []mailid.Postmark) {
	for _, text := range slices.Concat(m.Returned, m.Answers) {
		if id, ours := mailid.ParseMessageID(text); ours && len(claims) < maxTokens {
			claims = append(claims, id.Postmark)
		}
	}
	for _, token := range d.addressTokens(m) {
		claims = append(claims, mailid.ParseAddressToken(token))
	}
	return claims
}
