package notify

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/turnpost/turnpost/events"
	"github.com/turnpost/turnpost/internal/accounts"
	"github.com/turnpost/turnpost/templates"
)

// Topic is something that a reply can ask to be told.
type Topic string

// The topics.
const (
	HelpTopic      Topic = "help"
	RulesTopic     Topic = "rules"
	OrdersTopic    Topic = "orders"
	GamesTopic     Topic = "games"
	StandingsTopic Topic = "standings"
)

// Answer is what a reply came to, as it waits in the outbox. It quotes the
// player, so it is wiped once it has left the queue.
type Answer struct {
	// Subject and MessageID are the reply's.
	Subject   string `json:"subject"`
	MessageID string `json:"message_id"`
	// FirstStep is the first that the reply played, or 0.
	FirstStep int `json:"first_step,omitempty"`
	// Done and Refused are sentences.
	Done    []string `json:"done,omitempty"`
	Refused []string `json:"refused,omitempty"`
	Topics  []Topic  `json:"topics,omitempty"`
	// Proposal is the tag of what the answer asks its reader to confirm.
	Proposal string `json:"proposal,omitempty"`
	// Mandate means that a reply to it may change the account, and Fresh that it answers a mail with no token.
	Mandate bool `json:"mandate,omitempty"`
	Fresh   bool `json:"fresh,omitempty"`
	// Asks means that it waits for a "yes" to a request, which a list of others would only distract from.
	Asks bool `json:"asks,omitempty"`
}

// Queue puts the answer in the outbox. game is "" if the reply was about none.
func (a Answer) Queue(tx *events.Tx, account int64, game string) error {
	about, _ := json.Marshal(a) // strings and numbers always encode
	return Queue(tx, events.Notice{Kind: answer, Account: account, Game: game, About: string(about)})
}

// QueueWithMandate queues an answer about no one game, whose reply may change the account.
func (a Answer) QueueWithMandate(tx *events.Tx, account int64, mandate accounts.Mandate) error {
	a.Mandate, a.Fresh = true, mandate.Fresh
	about, _ := json.Marshal(a)
	serial := accounts.NewSecret()
	return errors.Join(mandate.Grant(tx, account, serial), Queue(tx, events.Notice{Kind: answer, Account: account, About: string(about), MessageID: serial}))
}

func (d *draft) answerLetter() (none templates.Letter, err error) {
	var queued Answer
	if err := json.Unmarshal([]byte(d.row.About), &queued); err != nil {
		return none, err
	}
	d.answers, d.isAnswer, d.proposal = queued.MessageID, true, queued.Proposal
	words := templates.Answer{Subject: queued.Subject, Done: queued.Done, Refused: queued.Refused}
	if slices.Contains(queued.Topics, GamesTopic) {
		if words.Games, err = d.gamesList(); err != nil {
			return none, err
		}
	}
	if slices.Contains(queued.Topics, StandingsTopic) {
		if words.Standings, err = d.currentStandings(); err != nil {
			return none, err
		}
	}
	words.Fresh = queued.Fresh
	if queued.Mandate && (queued.Fresh || !queued.Asks) {
		words.Help = d.WishHelp
	}
	if d.row.Game == "" {
		return words.Alone(), nil
	}
	s, err := d.seatOf(d.row.Game, d.row.Account)
	if errors.Is(err, errObsolete) {
		return words.Alone(), nil
	} else if err != nil {
		return none, err
	}
	mail, err := d.seatMail(s)
	if err != nil {
		return none, err
	}
	if queued.FirstStep > 0 {
		words.Played = s.game.Story(s.number, mail.Table.Names, queued.FirstStep, s.game.Step())
		// A move may lead to nothing but a question for someone else.
		if len(words.Played) == 1 && len(words.Played[0].Lines) == 0 {
			words.Played[0].Lines = []string{"You played “" + string(words.Played[0].Move) + "”."}
		}
	}
	if slices.Contains(queued.Topics, HelpTopic) {
		words.Help = d.ReplyHelp
	}
	if slices.Contains(queued.Topics, RulesTopic) {
		words.Rules = &s.game.Setup
	}
	if slices.Contains(queued.Topics, OrdersTopic) && (s.Joined || !s.game.Dealt()) {
		words.OrderFields, words.Orders = s.game.Rules.Orders(s.game.Setup), s.Orders
	}
	return d.takeReplies(s, mail.Answer(words)), nil
}
