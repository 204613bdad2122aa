package service

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/sync/errgroup"

	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/live"
)

const (
	// drainTime is how long requests under way get when the service stops.
	drainTime = 10 * time.Second
	// maxConnections leaves room beside the most tables that can be open. One more waits its turn.
	maxConnections = live.MaxInAll + 2000
)

// Listeners are where the service takes connections. All but Web may be nil.
// Redirect takes plain HTTP when Web is HTTPS.
type Listeners struct{ Web, Redirect, SMTP, Metrics net.Listener }

// Serve answers requests, takes in mail, runs the jobs, thinks for the experts and sends mail until
// ctx ends or a listener fails. It returns once all have stopped.
func (s *Service) Serve(ctx context.Context, on Listeners) error {
	workers, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, s.Referee.Live.Close)
	workers.Go(func() error { return s.serveSite(ctx, on) })
	if on.Metrics != nil {
		workers.Go(func() error { return serveHTTP(ctx, s.httpServer(s.monitor.Handler()), on.Metrics) })
	}
	if on.SMTP != nil {
		server := intake.SMTP{
			Domain: s.config.ReplyAddress.Domain, Ours: s.Desk.TakesMailFor, Accept: s.Desk.Accept,
			PostmasterDir: filepath.Join(s.Jobs.Dir, "postmaster"), Log: s.config.Log,
		}
		workers.Go(func() error { return server.Serve(ctx, on.SMTP) })
	}
	workers.Go(func() error {
		if s.Jobs.Run(ctx); s.config.IMAP != nil {
			s.config.IMAP.Close()
		}
		return nil
	})
	workers.Go(func() error {
		s.Referee.Think(ctx, s.config.Log)
		return nil
	})
	workers.Go(func() error {
		s.Background.Run(ctx)
		return nil
	})
	s.Sender.Run(ctx)
	return workers.Wait()
}

func (s *Service) httpServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      90 * time.Second, // it counts from the headers, and a late body must still be told so
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		// HTTP/2 takes in bodies before anyone asks for them, by default a megabyte for each connection.
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: 32, MaxReadFrameSize: 16 << 10, WriteByteTimeout: time.Minute,
			MaxReceiveBufferPerConnection: 128 << 10, MaxReceiveBufferPerStream: 64 << 10,
		},
		ErrorLog: log.New(serverLog{s.config.Log}, "", 0),
	}
}

// serverLog leaves out net/http's complaints about a visitor's TLS or HTTP/2.
// Scanners cause them all day, and they hold the visitor's address.
type serverLog struct{ log *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	if strings.HasPrefix(text, "http: ") && !strings.HasPrefix(text, "http: TLS handshake error") {
		l.log.Warn(text)
	}
	return len(line), nil
}

// serveHTTP returns once ctx has ended and the requests under way have had their time.
func serveHTTP(ctx context.Context, server *http.Server, listener net.Listener) error {
	drained := make(chan struct{})
	context.AfterFunc(ctx, func() {
		defer close(drained)
		drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
		defer cancel()
		if server.Shutdown(drain) != nil {
			_ = server.Close()
		}
	})
	listener = netutil.LimitListener(listener, maxConnections)
	if server.TLSConfig != nil {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	<-drained
	return nil
}
