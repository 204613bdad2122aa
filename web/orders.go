package web

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/referee"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/templates"
)

func (s *site) ordersOf(d door) (templates.OrdersPage, error) {
	t, err := s.tableFor(d.game, d.holder.ID)
	return templates.OrdersPage{Table: t, Door: d.path, Fields: d.game.Rules.Orders(d.game.Setup), Orders: d.game.Seat(d.seat).Orders, Saved: savedOrders(d)}, err
}

func savedOrders(d door) templates.Saved {
	return templates.SavedOrders(d.game.Rules.Orders(d.game.Setup), d.game.Seat(d.seat).Orders)
}

func (s *site) ordersPage(c echo.Context, d door) error {
	page, err := s.ordersOf(d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Orders(s.seatFrame(c, d), page))
}

func (s *site) apiOrders(c echo.Context, d door) error {
	fields := d.game.Rules.Orders(d.game.Setup)
	orders, err := games.Settings{}.Complete(fields)
	if err != nil {
		return err
	}
	maps.Copy(orders, d.game.Seat(d.seat).Orders)
	return c.JSON(http.StatusOK, struct {
		Orders games.Settings `json:"orders"`
		Fields []games.Field  `json:"fields"`
	}{orders, fields})
}

func readOrders(c echo.Context, d door) (games.Settings, error) {
	if !isAPI(c) {
		keepUntouched(c, savedOrders(d))
		return postedSettings(c, "order."), nil
	}
	in, err := readJSON[struct {
		Orders *settingsJSON `json:"orders"`
		// Fields is taken, so that what GET gave can be sent back.
		Fields json.RawMessage `json:"fields"`
	}](c)
	if err != nil {
		return nil, err
	}
	if in.Orders == nil {
		return nil, refusal.New(refusal.Malformed, `Send {"orders":{…}}, as GET gives them.`)
	}
	return games.Settings(*in.Orders), nil
}

func (s *site) giveOrders(c echo.Context, d door) error {
	typed, err := readOrders(c, d)
	if err != nil {
		return err
	}
	g, mistake := s.Referee.Sit(c.Request().Context(), s.actor(c, d), func(at *referee.Sitting) error { return at.GiveOrders(typed) })
	switch {
	case mistake == nil && isAPI(c):
		return s.apiOrders(c, d.in(g))
	case mistake == nil:
		return s.answer(c, d, g, ordersSaved)
	case isAPI(c) || errors.Is(mistake, referee.ErrOldLink):
		return mistake
	}
	page, err := s.ordersOf(d)
	if err != nil {
		return err
	}
	page.Orders = typed
	return again(c, mistake, s.seatFrame(c, d), func(f templates.Frame) templ.Component { return templates.Orders(f, page) })
}
