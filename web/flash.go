package web

import "github.com/turnpost/turnpost/templates"

// flash is news that a redirect carries. It is a code, so that no link can
// put words on a page.
type flash string

const (
	noFlash     flash = ""
	saved       flash = "saved"
	ordersSaved flash = "orders"
	notesSaved  flash = "notes"
	notesJoined flash = "notes-joined"
	planSaved   flash = "plan"
	planDropped flash = "no-plan"
	ownCards    flash = "deck"
	oldLink     flash = "old-link"

	invited         flash = "invited"
	resent          flash = "resent"
	offered         flash = "offered"
	declined        flash = "declined"
	relinked        flash = "relinked"
	joinLinkChanged flash = "join-link"
	left            flash = "left"
	leftAndEnded    flash = "left-last"
	unshared        flash = "unshared"

	awaySaved        flash = "away"
	awayFromAllSaved flash = "away-all"
	awayCancelled    flash = "away-cancelled"
	welcomeBack      flash = "back"
	pauseAsked       flash = "pause"
	nudged           flash = "nudged"
	nudgeUnheard     flash = "nudge-unheard"
	timeGiven        flash = "time"
	voted            flash = "voted"

	invitedToClub flash = "invited-to-club"
	invitedNobody flash = "invited-nobody"
	joinedClub    flash = "joined-club"
	leftClub      flash = "left-club"
	declinedClub  flash = "declined-club"
	removedMember flash = "removed-member"
	uninvited     flash = "uninvited"
	appointed     flash = "appointed"
	steppedDown   flash = "stepped-down"
	madePlain     flash = "made-plain"
	renamedClub   flash = "renamed-club"
	houseSaved    flash = "house"
	entered       flash = "entered"
	satOut        flash = "sat-out"
	replaced      flash = "replaced"
	tableEnded    flash = "table-ended"
	seasonEnded   flash = "season-ended"

	deckCopied  flash = "deck-copied"
	deckDeleted flash = "deck-deleted"
	deckBack    flash = "deck-back"

	addressAsked       flash = "address-asked"
	addressSet         flash = "address"
	revoked            flash = "revoked"
	signedOutAll       flash = "signed-out"
	signedOutAndMailed flash = "signed-out-mailed"
	othersSignedOut    flash = "others-signed-out"
	deleted            flash = "deleted"
	retried            flash = "retried"
)

// flashWords are what was done, and any mail that it promises. The promise is
// kept apart, since it is made only while mail goes out.
type flashWords struct{ done, promise string }

const signedOut = "You are signed out everywhere, and your old links and API tokens no longer work."

var flashes = map[flash]flashWords{
	saved:       {done: "Saved."},
	ordersSaved: {done: "Your standing orders are saved."},
	notesSaved:  {done: "Your notes are saved."},
	notesJoined: {done: "Your notes are saved. They had changed in another tab or device, so those lines are kept too, at the end."},
	planSaved:   {done: "Your plan is saved."},
	planDropped: {done: "You have no plan now."},
	ownCards:    {done: "This game uses your own deck."},
	oldLink:     {done: "That link is from an earlier turn. This is the table as it stands."},

	invited:         {"The seat is kept for them.", templates.InvitationPromise},
	resent:          {"The invitation is renewed, which can be done once.", templates.InvitationPromise},
	offered:         {"The seat is kept for them, and a caretaker plays it until they answer.", templates.OfferPromise},
	declined:        {done: "You have declined the invitation, and the table's chat says so."},
	relinked:        {done: "The new link is below, ready to pass on. The table's chat says that you made it."},
	joinLinkChanged: {done: "The old join link no longer works. Pass on the new one."},
	left:            {done: "You have left that game, and its chat says so."},
	leftAndEnded:    {done: "You have left that game. Nobody else was playing it, so it is called off."},
	unshared:        {done: "That link is withdrawn, and will never work again."},

	awaySaved:        {done: "Your days away are saved, and the table can see them."},
	awayFromAllSaved: {done: "Your days away are saved in each of your games, and for any that is dealt before you are back."},
	awayCancelled:    {done: "Those dates are cancelled, and you have the days back."},
	welcomeBack:      {done: "Welcome back."},
	pauseAsked:       {done: "The table can see that you are for a pause. It begins when everyone agrees."},
	nudged:           {"Your nudge is in the chat.", "It is mailed to them too, outside their quiet hours, or with their daily mail if they chose that."},
	nudgeUnheard:     {done: "Your nudge is in the chat. They get no mail, so they will see it only if they open the table."},
	timeGiven:        {done: "They have more time."},
	voted:            {done: "Your vote is counted. A caretaker comes when more than half of the others have voted."},

	invitedToClub: {"They have two weeks to accept.", templates.ClubInvitationPromise},
	invitedNobody: {done: "Nobody was invited: each of those is a member, or has an invitation that is still open."},
	joinedClub:    {done: "Welcome to the club."},
	leftClub:      {done: "You have left the club."},
	declinedClub:  {done: "You have declined the club's invitation."},
	removedMember: {done: "They are out of the club. Their games in play go on, and their results stay."},
	uninvited:     {done: "The invitation is withdrawn, and its link no longer works."},
	appointed:     {done: "They are now an organiser."},
	madePlain:     {done: "They are now a plain member."},
	steppedDown:   {done: "You are now a plain member."},
	renamedClub:   {done: "The club has its new name."},
	houseSaved:    {done: "The house rules are saved. Games and seasons that have begun keep theirs."},
	entered:       {done: "Entered from the next round on."},
	satOut:        {done: "Withdrawn from the rounds to come. Games in play go on."},
	replaced:      {done: "The substitute has taken their place."},
	tableEnded:    {done: "That table is over."},
	seasonEnded:   {done: "The season is over, and its standings are final."},

	deckCopied:  {done: "This copy is yours, to change as you like."},
	deckDeleted: {done: "That deck is deleted. You can still bring it back, below."},
	deckBack:    {done: "This deck is back among your decks."},

	addressAsked:       {"Your address changes once you open the link that is mailed to the new one, within the hour.", "Unless that address refuses our mail, the link is on its way."},
	addressSet:         {done: "Your address is confirmed."},
	revoked:            {done: "That token no longer works."},
	signedOutAll:       {done: signedOut},
	signedOutAndMailed: {signedOut, "A new link is on its way for each game that waits for you."},
	othersSignedOut:    {done: "Your old links and API tokens no longer work, and no other browser has your seats. This one stays signed in, since a guest has no other way back."},
	deleted:            {done: "Your account is deleted."},
	retried:            {done: "That mail is being tried again."},
}

func (s *site) wordsOf(f flash) string {
	words := flashes[f]
	if words.promise == "" {
		return words.done
	}
	return words.done + " " + s.post().Promise(words.promise)
}

func (f flash) on(path string) string {
	if f == noFlash {
		return path
	}
	return path + "?notice=" + string(f)
}
