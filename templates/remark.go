package templates

import (
	"time"

	"github.com/turnpost/turnpost/projections"
)

// Remark is what was said, or the news in a sentence.
func (c Clock) Remark(line projections.Line) string {
	who, whom := line.WhoName, line.WhomName
	switch line.Kind {
	case projections.RemarkDeclined:
		return "An invitation was declined, so a seat is open."
	case projections.RemarkExpired:
		return "An invitation went unanswered for " + span(projections.InvitationLife) + ", so a seat is open."
	case projections.RemarkSpareSeat:
		return "One player had two seats here, so one is open again."
	case projections.RemarkPowers:
		return "The table has waited a week, so anyone here can now fill its seats or start the game."
	case projections.RemarkLeft:
		return who + " left the game."
	case projections.RemarkRelinked:
		return who + " made a new link for " + whom + "'s seat. The old one no longer works."
	case projections.RemarkOffered:
		if whom == "" {
			return who + " offered a seat to someone new."
		}
		return who + " offered " + whom + "'s seat to someone new."
	case projections.RemarkTookSeat:
		return who + " took over a seat."
	case projections.RemarkNotTaken:
		return "The seat on offer was not taken, so the bot keeps it."
	case projections.RemarkRematch:
		return who + " set up a rematch."
	case projections.RemarkShared:
		return who + " made a link that shows this game to anyone who has it, with your names and all cards, but no chat or notes. Any player can withdraw it, from the game's summary."
	case projections.RemarkUnshared:
		return who + " withdrew the link to this game."
	case projections.RemarkChat:
		return line.Text
	case projections.RemarkNudged:
		return who + " nudged " + whom + "."
	case projections.RemarkGaveTime:
		return who + " gave " + whom + " more time, until " + c.at(line.Until) + "."
	case projections.RemarkAway:
		return who + " is away " + c.between(line.From, line.Until) + "."
	case projections.RemarkBack:
		return who + " is back."
	case projections.RemarkPauseAsked:
		return who + " would like to pause the game."
	case projections.RemarkPauseRefused:
		return who + " would rather play on than pause."
	case projections.RemarkPaused:
		return "The game is paused until someone ends the pause, or until " + c.at(line.Until) + "."
	case projections.RemarkResumed:
		if who == "" {
			return "The pause has run out."
		}
		return who + " ended the pause."
	case projections.RemarkVoted:
		return who + " voted for a caretaker to play for " + whom + "."
	case projections.RemarkCaretaker:
		return "A caretaker plays for " + who + " until they are back."
	}
	return ""
}

// between names whole days where the reader shares them, and otherwise times.
func (c Clock) between(from, until time.Time) string {
	if local := from.In(c.Zone); local.Hour() != 0 || local.Minute() != 0 {
		return "from " + c.at(from) + " until " + c.at(until)
	}
	return from.In(c.Zone).Format("from Mon 2 Jan") + until.Add(-time.Second).In(c.Zone).Format(" to Mon 2 Jan")
}

// quote is a remark on one line, with its speaker.
func (c Clock) quote(line projections.Line) string {
	if line.Kind == projections.RemarkChat {
		return line.WhoName + ": “" + line.Text + "”"
	}
	return c.Remark(line)
}

// silences finish a sentence that starts with a player's name.
var silences = map[projections.Silence]string{
	projections.NoAddress: "is a guest with no address, and gets no mail.",
	projections.NoRelay:   "gets no mail, because this Turnpost has no mail relay.",
	projections.MailOff:   "has turned mail off.",
	projections.Bouncing:  "gets no mail, because it keeps bouncing.",
}

var causes = map[projections.Cause]string{
	projections.Cancelled:   "The game was cancelled",
	projections.Unfilled:    "The table never filled",
	projections.Deserted:    "The game was abandoned",
	projections.EndedByClub: "An organiser of the club ended the game",
	projections.Ended:       "The host ended the game",
}
