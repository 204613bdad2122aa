package replies

import (
	"context"
	"slices"
	"time"

	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/intake"
	"github.com/turnpost/turnpost/internal/mailid"
)

// lossMemory outlasts the longest turn.
const lossMemory = 35 * 24 * time.Hour

// answerUnproved is for a reply whose token cannot be checked. Soon after a restore or a new key
// that is no fault of its writer's, so one who sits in the game that it names, or whose account it names,
// is sent mail that works. That goes to the address on file, and nothing is played.
func (d Desk) answerUnproved(ctx context.Context, m incoming) error {
	store := d.Referee.Store
	lostAt, err := accounts.LinksLastLost(store)
	if err != nil {
		return err
	} else if store.Now().Sub(lostAt) > lossMemory {
		return intake.ErrNotOurs
	}
	writer, _, err := accounts.Find(store, m.From)
	if err != nil {
		return err
	}
	for _, token := range d.seatTokens(m.Mail) {
		claim, _ := accounts.ParseReply(token)
		if g, err := d.Referee.Games.Load(claim.Game); err == nil {
			if _, seated := g.SeatOf(writer.ID); seated {
				return d.reply(ctx, origin{person: writer}, m)
			}
		}
	}
	if slices.ContainsFunc(d.postmarks(m.Mail), func(p mailid.Postmark) bool { return p.Claims(writer) }) {
		return d.reply(ctx, origin{person: writer, slip: slip{state: linksEnded}}, m)
	}
	return intake.ErrNotOurs
}
