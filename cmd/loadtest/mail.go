package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"sync/atomic"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/jhillyerd/enmime/v2"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/notify"
)

// sink is a relay that takes everything.
type sink struct {
	connections atomic.Int64
	arrived     chan arrival
}

type arrival struct {
	at  time.Time
	raw []byte
}

func (s *sink) NewSession(*smtp.Conn) (smtp.Session, error) {
	s.connections.Add(1)
	return s, nil
}

func (*sink) Reset()                               {}
func (*sink) Logout() error                        { return nil }
func (*sink) Mail(string, *smtp.MailOptions) error { return nil }
func (*sink) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (s *sink) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	s.arrived <- arrival{time.Now(), raw}
	return err
}

func (s *sink) next() (arrival, error) {
	select {
	case mail := <-s.arrived:
		return mail, nil
	case <-time.After(time.Minute):
		return arrival{}, errors.New("not all mail arrived")
	}
}

// mail sends the turn mails of games that are not in memory.
func (t *trial) mail(ctx context.Context) error {
	count := max(cmp.Or(t.Count, 2000), 2)
	if _, err := t.turnLinks(ctx, count, 12); err != nil {
		return err
	}
	return t.sendTurnMails(ctx, count, func(s server, relay *sink) error {
		return t.profiled(s, func() error {
			var first, last time.Time
			size := 0
			for range count {
				mail, err := relay.next()
				if err != nil {
					return err
				}
				first, last, size = cmp.Or(first, mail.at), mail.at, size+len(mail.raw)
			}
			t.report("mails_per_s", float64(count-1)/last.Sub(first).Seconds())
			t.report("connections", float64(relay.connections.Load()))
			t.report("mail_bytes", float64(size)/float64(count))
			return nil
		})
	})
}

// turnMail is one of the turn mails that are waiting, as it is really sent.
func (t *trial) turnMail(ctx context.Context) (*enmime.Envelope, error) {
	var mail arrival
	if err := t.sendTurnMails(ctx, t.Tables, func(_ server, relay *sink) (err error) {
		mail, err = relay.next()
		return err
	}, "--reply-address", replyAddress, "--inbound-secret", inboundSecret); err != nil {
		return nil, err
	}
	return enmime.ReadEnvelope(bytes.NewReader(mail.raw))
}

// sendTurnMails runs the server with a relay, and one mail queued for each of so many games.
func (t *trial) sendTurnMails(ctx context.Context, count int, work func(server, *sink) error, flags ...string) error {
	if err := t.inOffice(time.Now, func(o *office) error {
		return errors.Join(o.markSent(ctx, notify.Turn), o.Store.Write(ctx, func(tx *events.Tx) error {
			// Each game's latest call is sent as a fresh link is, which is written alike and never dropped.
			return errors.Join(
				tx.Exec(`UPDATE outbox SET kind = 'link', due_at = 0 WHERE id IN (SELECT max(id) FROM outbox WHERE state = 'queued' GROUP BY game)`),
				tx.Exec(`UPDATE outbox SET state = 'sent' WHERE kind = 'turn'`))
		}))
	}); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	relay := &sink{arrived: make(chan arrival, 2*count)}
	smtpServer := smtp.NewServer(relay)
	smtpServer.ErrorLog = log.New(io.Discard, "", 0) // the server is killed in mid-connection
	defer func() { _ = smtpServer.Close() }()
	go func() { _ = smtpServer.Serve(listener) }()
	flags = append(flags, "--smtp", "smtp+insecure://"+listener.Addr().String(), "--mail-from", replyAddress)
	return t.serve(ctx, func(s server) error { return work(s, relay) }, flags...)
}
