package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnpost/turnpost/templates"
)

func get(e *echo.Echo, path string, h echo.HandlerFunc) {
	e.Match([]string{http.MethodGet, http.MethodHead}, path, h)
}

func (s *site) routePages(e *echo.Echo) {
	get(e, "/", s.home)
	get(e, "/healthz", s.health)
	for _, asset := range templates.Assets(s.games.Catalog) {
		get(e, asset.Path, serveAsset(asset))
	}
	get(e, "/manifest.webmanifest", serveManifest)
	get(e, "/worker.js", serveWorker)
	get(e, "/rules/:game", s.publicRules)
	e.POST("/try", s.public(s.tryAsGuest))

	get(e, "/sign-in", s.signInPage)
	e.POST("/sign-in", s.public(s.mailSignIn))
	e.POST("/sign-in/code", s.public(s.signInByCode))
	get(e, "/s/:token", s.signInLinkPage)
	e.POST("/s/:token", s.public(s.signInByLink))
	e.POST("/sign-out", s.public(s.signOut))

	get(e, "/profile", s.signedIn(s.profilePage))
	get(e, "/away", s.signedIn(s.awayFromAllPage))
	e.POST("/away", s.signedIn(s.goAwayFromAll))
	e.POST("/back", s.signedIn(s.comeBackToAll))
	get(e, "/settings", s.signedIn(s.settingsPage))
	e.POST("/settings", s.signedIn(s.saveSettings))
	e.POST("/settings/address", s.signedIn(s.askAddress))
	e.POST("/settings/aliases/forget", s.signedIn(s.forgetAlias))
	e.POST("/settings/webhook", s.signedIn(s.saveWebhook))
	get(e, "/settings/push", s.signedIn(s.pushInSettings))
	e.POST("/settings/push", s.signedIn(s.pushInSettings))
	e.POST("/settings/tokens", s.signedIn(s.issueToken))
	e.POST("/settings/tokens/revoke", s.signedIn(s.revokeToken))
	e.POST("/settings/sign-out", s.signedIn(s.signOutEverywhere))
	get(e, "/settings/data", s.signedIn(s.downloadData))
	get(e, "/settings/delete", s.signedIn(s.deletePage))
	e.POST("/settings/delete", s.signedIn(s.deleteAccount))

	get(e, "/admin", s.asHost(s.adminPage))
	e.POST("/admin/mail/retry", s.asHost(s.retryMail))
	get(e, "/admin/players", s.asHost(s.adminPlayers))
	e.POST("/admin/players/block", s.asHost(s.block))
	get(e, "/admin/games", s.asHost(s.adminGames))
	e.POST("/admin/games/end", s.asHost(s.endGame))

	get(e, "/games/new", s.signedIn(s.newGamePage))
	get(e, "/games/new/length", s.signedIn(s.gameLength))
	e.POST("/games", s.signedIn(s.createGame))

	s.routeClubs(e)
	s.routeDecks(e)

	get(e, "/j/:join", s.joinLinkPage)
	e.POST("/j/:join", s.public(s.takeOpenSeat))
	get(e, "/i/:token", s.atDoor(s.invitationPage))
	e.POST("/i/:token", s.atDoor(s.join))
	e.POST("/decoy", s.public(s.decoy))
	e.POST("/t/:token/fresh", s.public(s.mailFreshLink))
	for _, door := range []string{"/t/:token", "/games/:id", "/games/:id/seat/:seat"} {
		s.routeView(e, door)
		s.routeSeat(e, door)
	}
	s.routeView(e, "/watch/:watch")
	get(e, "/shared/:shared", s.atDoor(s.summaryPage))
	get(e, "/shared/:shared/replay", s.atDoor(s.replayPage))
	get(e, "/shared/:shared/review", s.atDoor(s.reviewPage))

	get(e, "/u/:stamp", s.unsubscribe)
	e.POST("/u/:stamp", s.public(s.unsubscribe))
	get(e, "/a/:alias", s.approveAlias)
	e.POST("/a/:alias", s.public(s.approveAlias))
	if s.InboundSecret != "" {
		e.POST(inboundPath, s.inbound)
	}
	if s.Mailbox != nil {
		get(e, "/mailbox/:secret", s.withMailboxSecret(s.mailboxPage))
		get(e, "/mailbox/:secret/:mail", s.withMailboxSecret(s.mailboxMail))
	}
}

// routeView is what players and spectators share.
func (s *site) routeView(e *echo.Echo, door string) {
	get(e, door, s.atDoor(s.tablePage))
	get(e, door+liveSuffix, s.atDoor(s.live))
	get(e, door+"/rules", s.atDoor(s.tableRules))
	get(e, door+"/deck.csv", s.atDoor(downloadDealtDeck))
	get(e, door+"/replay", s.atDoor(s.replayPage))
	get(e, door+"/summary", s.atDoor(s.summaryPage))
	get(e, door+"/review", s.atDoor(s.reviewPage))
	get(e, door+"/export", s.atDoor(s.export))
	get(e, door+"/transcript", s.atDoor(s.transcript))
}

func (s *site) routeSeat(e *echo.Echo, door string) {
	for _, command := range s.commands() {
		e.POST(door+command.form, s.atSeat(command.handle))
	}
	get(e, door+"/away", s.atSeat(s.awayPage))
	get(e, door+"/orders", s.atSeat(s.ordersPage))
	get(e, door+"/chat", s.atSeat(s.chatPage))
	get(e, door+"/leave", s.atSeat(s.leavePage))
	e.POST(door+"/notes", s.atSeat(s.saveNotes))
	get(e, door+"/push", s.atSeat(s.pushAtSeat))
	e.POST(door+"/push", s.atSeat(s.pushAtSeat))
	get(e, door+"/me", s.atSeat(s.seatSettingsPage))
	e.POST(door+"/me", s.atSeat(s.saveSeatSettings))
}
