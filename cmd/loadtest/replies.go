package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jhillyerd/enmime/v2"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/projections"
)

const (
	replyAddress  = "play@example.org"
	inboundSecret = "a secret that only this load test knows"
)

// correspondence is one game, and the replies that will play it.
type correspondence struct {
	game    string
	replies []reply
}

// reply is one move, as the answer to the mail that asked for it.
type reply struct {
	from, token string
	// answers is the Message-ID of that mail.
	answers string
	move    games.Move
}

// replies plays over the API, and then by mail on the same server, to compare their costs.
func (t *trial) replies(ctx context.Context) error {
	var players []player
	post := make([]correspondence, t.Tables)
	if err := t.inOffice(time.Now, func(o *office) (err error) {
		players, err = o.enrol(ctx, "player", seats*t.Tables)
		for i := 0; i < len(post) && err == nil; i++ {
			post[i].game, err = o.beginByMail(ctx, t.Turns, players[seats*i:][:seats])
		}
		return err
	}); err != nil {
		return err
	}
	quoted, err := t.turnMail(ctx)
	if err != nil {
		return err
	}
	if err := t.rehearse(ctx, post); err != nil {
		return err
	}
	// The outbox must start empty. Otherwise the sender's first pass runs on into the answers, and is timed with them.
	if err := t.inOffice(time.Now, func(o *office) error { return o.markSent(ctx, "") }); err != nil {
		return err
	}
	r := room{}
	if err := t.serve(ctx, func(s server) error {
		r = t.newRoom(s, players)
		return t.compareReplies(ctx, s, r, post, quoted)
	}, "--reply-address", replyAddress, "--inbound-secret", inboundSecret); err != nil {
		return err
	}
	return t.inOffice(time.Now, func(o *office) error { return errors.Join(o.checkReplies(post), r.check(o)) })
}

// beginByMail deals a game and plays the first moves, whose mails are unlike the rest.
func (o *office) beginByMail(ctx context.Context, turns int, four []player) (id string, _ error) {
	g, err := o.beginWith(ctx, 48*time.Hour, games.Settings{"max_turns": fmt.Sprint(turns)}, four)
	if err != nil {
		return "", err
	}
	_, err = o.playUntil(ctx, g, 3*seats)
	return g.ID, err
}

// rehearse plays the games on a copy of the data. They have the same seeds
// there, so it learns each reply's token with no mail to read.
func (t *trial) rehearse(ctx context.Context, post []correspondence) error {
	stage := filepath.Join(t.dir, "rehearsal")
	if err := os.CopyFS(stage, os.DirFS(t.data())); err != nil {
		return err
	}
	return openOffice(stage, time.Now, func(o *office) error {
		return sideBySide(len(post), func(i int) (err error) {
			post[i].replies, err = o.playByMail(ctx, post[i].game, cmp.Or(t.Count, 100))
			return err
		})
	})
}

func (o *office) playByMail(ctx context.Context, id string, most int) (replies []reply, _ error) {
	g, err := o.Games.Load(id)
	for err == nil && !g.Status.Over() && len(replies) < most {
		number := g.Play.Waits[0].Seat
		seat, move := g.Seat(number), g.Hint(number, referee.Whim(g))
		holder, missing := accounts.Get(o.Store, seat.Account)
		if missing != nil {
			return nil, missing
		}
		asked := accounts.Reply{Link: accounts.Link{Game: id, Ticket: seat.Ticket, Turn: seat.Turn}, Prompt: seat.PromptNumber()}
		token := o.key.ReplyToken(asked, holder)
		replies = append(replies, reply{holder.Email, token, mailid.NewMessageID(o.key, accounts.NewSecret(), holder, token).String(), move})
		g, err = o.Sit(ctx, referee.Actor{Game: id, Account: holder.ID, Source: projections.FromMail}, func(at *referee.Sitting) error {
			_, err := at.MoveOn(move)
			return err
		})
	}
	return replies, err
}

func (t *trial) compareReplies(ctx context.Context, s server, r room, post []correspondence, quoted *enmime.Envelope) error {
	form, err := t.replyForm(quoted)
	if err != nil {
		return err
	}
	if err := r.each((*table).ready); err != nil {
		return err
	}
	used := cpuTime(s.pid)
	took, perSecond, err := r.playFor(ctx, t.Duration, 0)
	if err != nil {
		return err
	}
	forMove := (cpuTime(s.pid) - used) / time.Duration(max(len(took), 1))
	t.report("moves_per_s", perSecond)

	sent := 0
	for _, c := range post {
		sent += len(c.replies)
	}
	return t.profiled(s, func() error {
		began, used := time.Now(), cpuTime(s.pid)
		err := sideBySide(len(post), func(i int) error { return post[i].send(&r[i].caller, form) })
		forReply := (cpuTime(s.pid) - used) / time.Duration(sent)
		t.report("replies_per_s", float64(sent)/time.Since(began).Seconds())
		t.report("reply_bytes", float64(len(form)))
		if forMove > 0 {
			t.report("cpu_us_per_reply", microseconds(forReply))
			t.report("cpu_us_per_move", microseconds(forMove))
			t.report("times_a_move", float64(forReply)/float64(forMove))
		}
		return err
	})
}

// replyForm is a whole reply that quotes a turn mail, with blanks to fill in.
func (t *trial) replyForm(quoted *enmime.Envelope) (string, error) {
	const typed, wrote = "{move} please, and thank you!", "On Mon, 4 Jan 2027 at 09:00, Turnpost wrote:"
	text := typed + "\n\n" + wrote + "\n> " + strings.ReplaceAll(quoted.Text, "\n", "\n> ")
	html := "<div>" + typed + `</div><div class="gmail_quote">` + wrote + "<blockquote>" + quoted.HTML + "</blockquote></div>"
	if t.Outlook {
		fields := "From: Turnpost\nSent: Monday, January 4, 2027 9:00 AM\nTo: A Player\nSubject: " + quoted.GetHeader("Subject") + "\n\n"
		text = typed + "\n\n________________________________\n" + fields + quoted.Text
		html = "<div>" + typed + "</div><hr><div>" + strings.ReplaceAll(fields, "\n", "<br>") + "</div>" + quoted.HTML
	}
	if t.Changed {
		change := strings.NewReplacer("Open the table", "Open table")
		text, html = change.Replace(text), change.Replace(html)
	}
	mail := enmime.Builder().From("A Player", "sender@example.org").To("", "recipient@example.org").
		Subject("Re: "+quoted.GetHeader("Subject")).Header("Message-ID", "<{token}@phone.example>").
		Header("In-Reply-To", "<{answers}@example.org>").Header("References", "<{answers}@example.org>").Text([]byte(text))
	if t.HTML {
		mail = mail.HTML([]byte(html))
	}
	built, err := mail.Build()
	if err != nil {
		return "", err
	}
	var form bytes.Buffer
	err = built.Encode(&form)
	return form.String(), err
}

func (c correspondence) send(by *caller, form string) error {
	for _, r := range c.replies {
		raw := strings.ReplaceAll(form, "{move}", string(r.move))
		raw = strings.Replace(raw, "{token}", r.token, 1)
		raw = strings.Replace(raw, "{answers}", r.answers, 2)
		raw = strings.Replace(raw, "sender@example.org", r.from, 1)
		raw = strings.Replace(raw, "recipient@example.org", strings.Replace(replyAddress, "@", "+"+r.token+"@", 1), 1)
		if _, err := by.call("POST", "/inbound", "Authorization: Bearer "+inboundSecret+"\r\n", raw); err != nil {
			return err
		}
	}
	return nil
}

// checkReplies fails unless each reply has its move in the log and its answer untouched in the outbox.
func (o *office) checkReplies(post []correspondence) error {
	for _, c := range post {
		g, err := o.Games.Load(c.game)
		if err != nil {
			return err
		}
		attempts, err := events.All(o.Store, events.Column[int], `SELECT attempts FROM outbox WHERE kind = 'answer' AND game = ?`, c.game)
		if err != nil {
			return err
		}
		if moves := countMoves(g, projections.FromMail); moves != len(c.replies) || len(attempts) != len(c.replies) {
			return fmt.Errorf("game %s has %d moves and %d answers for %d replies", c.game, moves, len(attempts), len(c.replies))
		}
		if slices.ContainsFunc(attempts, func(n int) bool { return n > 0 }) {
			return errors.New("the server worked on sending answers, which it does once a minute, so its CPU is not the replies' alone: make the run shorter")
		}
	}
	return nil
}
