package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/refusal"
)

// headerRoom is how much is read of a mail that is too large: enough to tell its writer so.
const headerRoom = 128 << 10

// inbound answers alike for mail that is ours and mail that is not.
func (s *site) inbound(c echo.Context) error {
	if !accounts.Same(bearer(c), s.InboundSecret) {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		return refusal.New(refusal.Unauthorized, `Send the header "Authorization: Bearer S", where S is the --inbound-secret.`)
	}
	return s.withBody(c, s.bodies.uploads, func() error { return s.acceptMail(c) })
}

func (s *site) acceptMail(c echo.Context) error {
	body := io.Reader(c.Request().Body)
	tooLarge := c.Request().ContentLength > intake.MaxBytes
	if tooLarge {
		body = io.LimitReader(body, headerRoom)
	}
	raw := borrowBuffer()
	defer returnBuffer(raw)
	_, err := raw.ReadFrom(body)
	if _, overflowed := errors.AsType[*http.MaxBytesError](err); overflowed {
		tooLarge = true
	} else if err != nil {
		return bodyError(err)
	}
	// A sender that is cut off while it writes would miss the answer. The body's limit bounds this.
	_, _ = io.Copy(io.Discard, c.Request().Body)
	err = s.Inbound(c.Request().Context(), intake.Message{Raw: raw.Bytes(), TooLarge: tooLarge})
	switch no, final := errors.AsType[intake.Refusal](err); {
	case final && no.TooLarge:
		return refusal.From(refusal.TooLarge, no)
	case final:
		return refusal.From(refusal.Malformed, no)
	case err != nil && !errors.Is(err, intake.ErrNotOurs):
		return err
	}
	return c.NoContent(http.StatusAccepted)
}
