package accounts

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/turnpost/turnpost/events"
)

const (
	// proposalLife is as long as the longest turn.
	proposalLife = 30 * 24 * time.Hour
	// proposalMark is in no signature, and opens the tag in a reply token.
	proposalMark      = "0"
	proposalTagLength = 3
)

// Proposal is what one mail asked a player to confirm with "yes".
type Proposal struct {
	// Prompt is the number of the decision that its moves are for, or 0 for a command.
	Prompt int
	// Steps are moves or a command. Only a line for the chat has the player's own words.
	Steps []string
}

// Propose stores a proposal, and returns the tag for its mail's [Reply].
func Propose(tx *events.Tx, account int64, game string, p Proposal) (tag string, _ error) {
	tag = strings.ToLower(rand.Text()[:proposalTagLength])
	return tag, tx.Exec(`INSERT OR REPLACE INTO proposals (account, game, tag, prompt, steps, at) VALUES (?, ?, ?, ?, ?, ?)`,
		account, game, tag, p.Prompt, strings.Join(p.Steps, "\n"), tx.Now.UnixMilli())
}

// Proposed returns the steps that a mail proposed, or nil if it proposed none or they have lapsed.
func Proposed(r events.Reader, account int64, mail Reply) ([]string, error) {
	if mail.Proposal == "" {
		return nil, nil
	}
	steps, found, err := events.One(r, events.Column[string],
		`SELECT steps FROM proposals WHERE account = ? AND game = ? AND tag = ? AND prompt IN (0, ?)`, account, mail.Game, mail.Proposal, mail.Prompt)
	if !found {
		return nil, err
	}
	return strings.Split(steps, "\n"), err
}
