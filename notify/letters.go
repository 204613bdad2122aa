package notify

import (
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/roster"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
)

// seatMail gathers what any mail about a game is written from.
func (d *draft) seatMail(s seated) (templates.SeatMail, error) {
	table, err := roster.Roster{Store: d.Store}.Table(s.game, s.number)
	if err != nil {
		return templates.SeatMail{}, err
	}
	token := d.Key.LinkToken(s.link(), d.person)
	mail := templates.SeatMail{
		Clock:   templates.Clock{Now: d.date, Zone: d.person.Location()},
		Table:   table,
		News:    s.game.News(s.number, table.Names),
		URL:     d.BaseURL + "/t/" + token,
		Midway:  s.Prompt != s.FirstPrompt,
		Replies: d.ReplyAddress.IsSet(),
	}
	if !s.Joined {
		mail.URL = d.BaseURL + "/i/" + token
		if table.IsRematch && s.Returning {
			mail.Rivalries, err = roster.Roster{Store: d.Store}.Rivalries(s.game, s.number, table.Names)
		}
		return mail, err
	}
	if mail.Occasion, err = d.occasion(s.game.Origin); err != nil {
		return mail, err
	}
	mail.Befell = s.game.Befell(s.number, table.Names, mail.News)
	mail.Blows = s.game.Blows(s.number, table.Names, mail.News)
	mail.Losses = s.game.Losses(s.number, table.Names, mail.News)
	mail.Recaps = s.game.Recaps(s.number, table.Names, mail.News)
	if mail.Talk, err = d.talk(s.game, mail); err == nil && s.game.Status == projections.Finished {
		err = d.lookBack(s, &mail)
	}
	return mail, err
}

// takeReplies gives the mail a token. It can play only if the letter lists the moves.
func (d *draft) takeReplies(s seated, letter templates.Letter) templates.Letter {
	d.game, d.showsTalk = s.game.ID, letter.ShowsTalk()
	if d.ReplyAddress.IsSet() {
		reply := accounts.Reply{Link: s.link(), Proposal: d.proposal}
		if letter.Asks() {
			reply.Prompt = s.PromptNumber()
		}
		d.token = d.Key.ReplyToken(reply, d.person)
	}
	return letter
}

// aboutSeat writes a letter about the draft's seat.
func (d *draft) aboutSeat(words func(templates.SeatMail) templates.Letter) (templates.Letter, error) {
	mail, err := d.seatMail(d.seat)
	if err != nil {
		return templates.Letter{}, err
	}
	return d.takeReplies(d.seat, words(mail)), nil
}

// seatLetter is for a kind whose words need nothing but the seat.
func seatLetter(words func(templates.SeatMail) templates.Letter) func(*draft) (templates.Letter, error) {
	return func(d *draft) (templates.Letter, error) { return d.aboutSeat(words) }
}

func (d *draft) turnLetter() (templates.Letter, error) {
	var err error
	if d.seat, err = d.makeUpFor(d.seat, d.row.QueuedAt); err != nil {
		return templates.Letter{}, err
	}
	return d.aboutSeat(templates.SeatMail.Turn)
}

func (d *draft) reminderLetter() (templates.Letter, error) {
	last := d.seat.Clock.Reminded == len(d.seat.Clock.Reminders)
	return d.aboutSeat(func(mail templates.SeatMail) templates.Letter { return mail.Reminder(last) })
}

func (d *draft) nudgeLetter() (templates.Letter, error) {
	_, by := clockAndNumber(d.row)
	return d.aboutSeat(func(mail templates.SeatMail) templates.Letter { return mail.Nudge(games.Seat(by)) })
}

func (d *draft) timeoutLetter() (templates.Letter, error) {
	g := d.seat.game
	return d.aboutSeat(func(mail templates.SeatMail) templates.Letter {
		return mail.Timeout(g.Story(d.seat.number, mail.Table.Names, numberOf(d.row), g.Step()))
	})
}

func (d *draft) outLetter() (templates.Letter, error) {
	return d.aboutSeat(func(mail templates.SeatMail) templates.Letter { return mail.Out(numberOf(d.row)) })
}

func (d *draft) remarkLetter() (templates.Letter, error) {
	g := d.seat.game
	mail, err := d.seatMail(d.seat)
	if err == nil {
		mail.Talk, err = roster.Roster{Store: d.Store}.Talk(g, mail.Table, g.TalkWithCause(numberOf(d.row)))
	}
	if err != nil {
		return templates.Letter{}, err
	}
	return d.takeReplies(d.seat, mail.Remark()), nil
}

// freshLinkLetter is the invitation, for someone who has yet to accept.
func (d *draft) freshLinkLetter() (templates.Letter, error) {
	if !d.seat.Joined {
		return d.aboutSeat(templates.SeatMail.Invitation)
	}
	if d.seat.Clock.Running() {
		d.kind = notices[Turn].public
	}
	return d.aboutSeat(templates.SeatMail.FreshLink)
}
