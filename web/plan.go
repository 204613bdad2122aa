package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/internal/referee"
)

type planInput struct {
	Plan string `json:"plan" form:"plan"`
	// Drop is the page's button for that. The API sends an empty plan.
	Drop string `json:"-" form:"drop"`
}

func (s *site) makePlan(c echo.Context, d door) error {
	in, err := read[planInput](c)
	if err != nil {
		return err
	}
	done := planSaved
	if in.Drop != "" || strings.TrimSpace(in.Plan) == "" {
		in.Plan, done = "", planDropped
	}
	return s.sit(c, d, func(at *referee.Sitting) (flash, error) { return done, at.MakePlan(in.Plan) })
}
