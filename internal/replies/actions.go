package replies

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/turnpost/turnpost/games"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/internal/refusal"
	"github.com/turnpost/turnpost/notify"
	"github.com/turnpost/turnpost/projections"
)

func (r *reading) confirm(err error, done string) error {
	if err == nil {
		r.done("%s", done)
	}
	return err
}

func (r *reading) tell(topic notify.Topic) error {
	if !slices.Contains(r.answer.Topics, topic) {
		r.answer.Topics = append(r.answer.Topics, topic)
	}
	return nil
}

func tells(topic notify.Topic) func(*reading, string) error {
	return func(r *reading, _ string) error { return r.tell(topic) }
}

// status has nothing to do, since every answer shows the table.
func (*reading) status(string) error { return nil }

// say confirms all of a reply's lines in one sentence.
func (r *reading) say(text string) error {
	if err := r.Say(text); err != nil {
		return err
	}
	r.answer.Done = slices.DeleteFunc(r.answer.Done, func(done string) bool { return done == inTheChat(r.linesSaid) })
	r.linesSaid++
	r.done("%s", inTheChat(r.linesSaid))
	return nil
}

func inTheChat(lines int) string {
	if lines == 1 {
		return "Your line is in the chat."
	}
	return strconv.Itoa(lines) + " of your lines are in the chat."
}

func (r *reading) comeBack(string) error {
	return r.confirm(r.Return(), "Welcome back. The seat is yours.")
}

func (r *reading) pause(string) error {
	err := r.Pause()
	if r.Game().Status == projections.Paused {
		return r.confirm(err, "You are for a pause, and so is everyone else. It holds until anyone ends it.")
	}
	return r.confirm(err, "You are for a pause. It holds once everyone is, until anyone ends it.")
}

func (r *reading) resume(string) error { return r.confirm(r.Resume(), "The game goes on.") }

func (r *reading) unsubscribe(string) error {
	wishes := r.slip.holder.Mailing
	wishes.Often = accounts.Never
	return r.confirm(notify.SetMailing(r.Tx(), r.slip.holder.ID, wishes), "You get no more mail about your games. Your tables are told, and their clocks still run.")
}

// join takes a name from "join as Bo" or "call me Bo", from the account, or else from the From line.
func (r *reading) join(rest string) error {
	if r.Game().Seat(r.Seat).Joined {
		return r.confirm(nil, "You have already joined.")
	}
	if rest == "" && r.calledName != "" {
		rest, r.calledName = "as "+r.calledName, ""
	}
	profile, err := joiningProfile(r.slip.holder, r.mail.Name, rest)
	if err != nil {
		return err
	} else if profile == nil {
		return r.confirm(r.Join(nil), "You have joined. To give the others your name, reply “call me” and the name.")
	}
	return r.confirm(r.Join(profile), "You have joined as "+profile.Name+".")
}

// joiningProfile has the name after "join as", or else the account's, or else the From line's. It is nil if there is none.
func joiningProfile(person accounts.Account, fromName, rest string) (*accounts.Profile, error) {
	name := person.Name
	if name == "" && !strings.Contains(fromName, "@") {
		name = fromName
	}
	if word, chosen, _ := strings.Cut(rest, " "); strings.EqualFold(word, "as") {
		name = strings.TrimRight(chosen, ".! ")
	}
	if name == "" {
		return nil, nil
	}
	profile, err := accounts.ParseProfile(name, "")
	if err != nil {
		return nil, refusal.New(refusal.Invalid, "%v Reply “join as” and your name.", err)
	}
	return &profile, nil
}

func (r *reading) decline(string) error {
	if r.Game().Seat(r.Seat).Joined && r.Game().Dealt() {
		return refusal.New(refusal.WrongMoment, "You are already playing. To give your seat to a bot for good, reply “leave”.")
	}
	return r.leave("")
}

func (r *reading) leave(string) error {
	done := "You have left the game, and the table is told."
	if !r.Game().Seat(r.Seat).Joined {
		done = "You have declined, and the table is told."
	}
	err := r.Leave()
	r.gone = err == nil
	return r.confirm(err, done)
}

// whyNoUndo is nil if there is a move to take back.
func (r *reading) whyNoUndo() error {
	if r.halt != "" {
		return refusal.New(refusal.Stale, "Nothing was undone. %s", r.halt)
	}
	return r.MayUndo()
}

func (r *reading) undo(string) error {
	if err := r.whyNoUndo(); err != nil {
		return err
	}
	step := r.Game().Step() + 1
	if err := r.Undo(r.Game().Seat(r.Seat).Prompt); err != nil {
		return err
	}
	r.answer.FirstStep = cmp.Or(r.answer.FirstStep, step)
	return nil
}

func (r *reading) plan(moves string) error {
	switch strings.ToLower(strings.TrimRight(moves, ".! ")) {
	case "":
		return refusal.New(refusal.Invalid, "Put the moves on the same line as “plan”, split by commas. “plan none” drops a plan.")
	case "none", "nothing", "off":
		return r.confirm(r.MakePlan(""), "You have no plan now.")
	}
	err := r.MakePlan(moves)
	steps := strings.Join(r.withNames(r.Game().Seat(r.Seat).Plan.Steps), ", then ")
	return r.confirm(err, "Your plan is saved: "+steps+". It runs when your turn comes, and no one else can see it.")
}

func (r *reading) goAway(when string) error {
	r.wentAway = true
	dates, err := parseAway(when, r.Tx().Now.In(r.slip.holder.Location()))
	if err != nil {
		return err
	}
	if err := r.GoAway(dates); err != nil {
		return err
	}
	r.done("You are away from %s to %s, and your clock stands still on those days. You have %d days away left in this game.",
		dates.First.Format("Mon 2 Jan"), dates.Last.Format("Mon 2 Jan"), projections.MaxAwayDays-r.Game().Seat(r.Seat).Away.Days)
	others, err := r.OthersUnderWay()
	if others > 0 {
		r.done("That is for this game only, and your clock still runs in your other games (%d). To stop it there too, reply “away %s to %s from all my games”.",
			others, dates.First.Format("2 Jan"), dates.Last.Format("2 Jan"))
	}
	return err
}

var lettersOf = strings.NewReplacer("_", "", "-", "", ".", "").Replace

// setOrder reads "back out 2", "tithe = booze" or "wild to auto", and leaves the other orders as they are.
func (r *reading) setOrder(typed string) error {
	words := strings.FieldsFunc(strings.ToLower(typed), func(c rune) bool { return strings.ContainsRune(" \t=:_.!\"“”'‘’", c) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "to" || word == "order" })
	last := max(len(words)-1, 0)
	g, named := r.Game(), lettersOf(strings.Join(words[:last], ""))
	for _, field := range g.Rules.Orders(g.Setup) {
		if named == lettersOf(field.Word()) || named == lettersOf(field.Key) {
			orders := games.Settings{}
			maps.Copy(orders, g.Seat(r.Seat).Orders)
			orders[field.Key] = words[last]
			if err := r.GiveOrders(orders); err != nil {
				return err
			}
			r.done("Your standing order is changed. %s: %s.", field.Label, field.LabelOf(r.Game().Seat(r.Seat).Orders[field.Key]))
			return nil
		}
	}
	return cmp.Or(r.tell(notify.OrdersTopic), refusal.New(refusal.Invalid, "%s is not one of your standing orders, which are listed below.", quoted([]string{typed})))
}
