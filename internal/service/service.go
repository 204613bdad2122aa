package service

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/background"
	"github.com/turnpost/turnpost/internal/certificate"
	"github.com/turnpost/turnpost/internal/jobs"
	"github.com/turnpost/turnpost/internal/limits"
	"github.com/turnpost/turnpost/internal/monitor"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/replies"
	"github.com/turnpost/turnpost/internal/review"
	"github.com/turnpost/turnpost/internal/trials"
	"github.com/turnpost/turnpost/internal/webhook"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
	"github.com/turnpost/turnpost/templates"
	"github.com/turnpost/turnpost/web"
)

// Service is Turnpost, ready to run.
type Service struct {
	Handler web.Handler
	Referee *referee.Referee
	Jobs    jobs.Jobs
	Sender  *notify.Sender
	Desk    replies.Desk
	// Background works out reviews, and tries decks.
	Background *background.Queue

	// SetupURL is "" once there is a host, and MailboxURL unless the mailbox is on.
	SetupURL, MailboxURL string

	config  Config
	dir     string
	monitor monitor.Monitor
}

// New readies the data, and wires the service to it.
func New(ctx context.Context, data Data, config Config) (*Service, error) {
	if err := EnsureProjections(ctx, data.Store, config.Catalog, config.Log); err != nil {
		return nil, err
	}
	base := config.BaseURL.String()
	cache := projections.NewCache(data.Store, config.Catalog)
	s := &Service{Referee: &referee.Referee{Store: data.Store, Games: cache}, config: config, dir: data.Dir}
	if config.RateLimits {
		s.Referee.Limits = limits.New()
	}
	s.Jobs = jobs.Jobs{Referee: s.Referee, Schedule: config.Sweep, Dir: data.Dir, Ledger: &jobs.Ledger{}, Log: config.Log}
	s.Sender = &notify.Sender{
		Store: data.Store, Games: cache, Key: data.Key, From: config.Sender(), ReplyAddress: config.ReplyAddress,
		ReplyHelp: replies.Help(), WishHelp: replies.WishHelp(),
		Hooks: webhook.NewClient(config.PrivateWebhooks), Late: s.Referee.MailIsLate, Awake: s.Referee.Awake, BaseURL: base, Log: config.Log,
	}
	s.Desk = replies.Desk{
		Referee: s.Referee, Key: data.Key, Address: config.ReplyAddress, From: s.Sender.From.Address,
		Marks: notify.Marks, Log: config.Log,
		Stock: replies.Stock{Table: templates.TableText, Rules: templates.RulesText},
	}
	if box := config.IMAP; box != nil {
		box.Ours, box.Accept, box.Log = s.Desk.MayBeOurs, s.Desk.Accept, config.Log
		s.Jobs.Collect, s.Jobs.SetAside = box.Poll, box.SetAside
	}
	if config.Certificate != nil {
		s.Jobs.Certificate = func(context.Context) error { return certificate.Trouble(data.Dir) }
	}
	var mailbox *notify.Mailbox
	switch {
	case config.Relay != nil:
		s.Sender.Carrier = config.Relay
	case IsLoopback(config.BaseURL):
		mailbox = &notify.Mailbox{Store: data.Store}
		s.Sender.Carrier, s.MailboxURL = mailbox, base+"/mailbox/"+data.Key.MailboxSecret()
	default:
		s.Sender.Carrier, s.Referee.NoRelay = notify.NoRelay{}, true
	}
	if s.monitor.Jobs = s.Jobs; config.Metrics {
		s.monitor.Metrics = monitor.NewMetrics()
	}
	s.Background = background.NewQueue(config.Log)
	reviews := &review.Queue{Store: data.Store, Background: s.Background, Playouts: cmp.Or(config.ReviewPlayouts, review.Playouts)}
	deckTrials := &trials.Queue{
		Store: data.Store, Catalog: config.Catalog, Background: s.Background, Limit: s.Referee.Limits.Trial,
		Games: cmp.Or(config.TrialGames, trials.Games), TimeLimit: cmp.Or(config.TrialTime, trials.TimeLimit),
	}
	s.Handler = web.New(web.Config{
		Monitor: s.monitor, TrustedProxies: config.TrustedProxies,
		Referee: s.Referee, Reviews: reviews, Trials: deckTrials, Key: data.Key, BaseURL: config.BaseURL, Mailbox: mailbox,
		Inbound: s.Desk.Accept, InboundSecret: config.InboundSecret,
		OpenSignUp: config.OpenSignUp, Log: config.Log,
	})
	if err := s.Referee.RedoRevocations(ctx, data.Dir); err != nil {
		return nil, err
	}
	if err := accounts.Scrub(ctx, data.Store); err != nil {
		config.Log.Warn("an erased account's old bytes stay until a later try", "error", err)
	}
	if err := errors.Join(s.Referee.RenewLinks(ctx), s.Jobs.StartKeepingTime(ctx), deckTrials.Resume()); err != nil {
		return nil, err
	}
	return s, data.Store.Write(ctx, func(tx *events.Tx) error {
		setup, needed, err := accounts.HostSetup(tx)
		if needed {
			s.SetupURL = base + "/s/" + data.Key.SignInToken(setup)
		}
		return errors.Join(err, s.Sender.NoteCarrier(tx), tx.SetSetting(baseURLSetting, base))
	})
}

// EnsureProjections rebuilds them if they are missing, or another version's.
func EnsureProjections(ctx context.Context, store *events.Store, catalog games.Catalog, log *slog.Logger) error {
	if current, err := projections.Current(store); current || err != nil {
		return err
	}
	done, err := projections.Rebuild(ctx, store, catalog, func(int) {})
	if done.Games > 0 {
		log.Info("the projections were rebuilt", "games", done.Games)
	}
	for _, unreadable := range done.Unreadable {
		log.Error("a game cannot be read", "error", unreadable)
	}
	return err
}
