package templates

import "strings"

// Post is what becomes of the mail that a page asks for.
type Post int

// What can become of it.
const (
	PostWorks Post = iota
	// PostToMailbox means the built-in mailbox.
	PostToMailbox
	// PostHeldUp means that the relay is taking no mail.
	PostHeldUp
	// NoPost means that there is neither relay nor mailbox.
	NoPost
)

// Promise returns a promise of mail if it can be kept, and otherwise what becomes of the mail.
func (p Post) Promise(promise string) string {
	switch p {
	case PostToMailbox:
		return "This Turnpost sends no real mail: it lands in the mailbox whose address was printed when it started." + exceptionsIn(promise)
	case PostHeldUp:
		return "Mail from this Turnpost is held up just now, and goes when it can." + exceptionsIn(promise)
	case NoPost:
		return "This Turnpost has no mail relay, so no mail goes out."
	case PostWorks:
	}
	return promise
}

// exceptionsIn keeps the promise of an invitation, since what it rules out holds however mail goes.
func exceptionsIn(promise string) string {
	if strings.HasPrefix(promise, invitationIsMailedUnless) {
		return " " + promise
	}
	return ""
}

// These promises are the same for every address, or they would tell who has an account here.
const (
	invitationIsMailedUnless = "An invitation is mailed unless the address takes no mail from here, or "
	invitationIsMailed       = invitationIsMailedUnless + "has had two and accepted neither. If your friend gets nothing, "
	// InvitationPromise is for a waiting room.
	InvitationPromise = invitationIsMailed + "withdraw it and pass on the join link."
	// OfferPromise is for a seat in a running game.
	OfferPromise = invitationIsMailed + "offer the seat again with no address, for a link to pass on."
)
