package service

import (
	"cmp"
	"log/slog"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/certificate"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/mailid"
	"github.com/turnpost/turnpost/internal/oauth"
	"github.com/turnpost/turnpost/notify"
)

// Config is the host's settings, checked.
type Config struct {
	Catalog games.Catalog
	BaseURL *url.URL
	// Domain is "" and Certificate nil unless the service does its own HTTPS.
	Domain      string
	Certificate *certificate.Settings
	// Relay, MailFrom, IMAP and OAuth are nil unless they were given.
	Relay         *notify.Relay
	MailFrom      *mail.Address
	IMAP          *intake.IMAP
	OAuth         *oauth.Source
	ReplyAddress  mailid.Address
	InboundSecret string
	Sweep         cron.Schedule

	TrustedProxies []netip.Prefix
	// ReviewPlayouts is for tests. If it is 0, a review has the usual budget.
	ReviewPlayouts int
	// TrialGames is the games in a trial of a deck, or 0 for the usual number.
	TrialGames int
	// TrialTime is when a trial is given up on, or 0 for the usual time.
	TrialTime time.Duration

	OpenSignUp, RateLimits, PrivateWebhooks, Metrics bool

	Log *slog.Logger
}

// Sender is whom mail comes from. With replies on, bounces then come back the same way.
func (c Config) Sender() *mail.Address {
	from := mail.Address{Address: "turnpost@localhost"}
	switch {
	case c.MailFrom != nil:
		from = *c.MailFrom
	case c.ReplyAddress.IsSet():
		from.Address = c.ReplyAddress.With("")
	case c.BaseURL != nil && net.ParseIP(c.BaseURL.Hostname()) == nil:
		from.Address = "turnpost@" + c.BaseURL.Hostname()
	}
	from.Name = cmp.Or(from.Name, "Turnpost")
	return &from
}
