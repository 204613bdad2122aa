package e2e

import (
	"net/http"
	"testing"
)

func TestTheHostSeesWhereAStuckConfirmationIsGoing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	hal, bo := w.signIn("hal"), w.signIn("bo")
	w.exec(`UPDATE accounts SET host = (email = 'hal@example.org')`)
	w.inbox.Refuse(answer("RCPT", "new@example.org", 451, "try later"))

	bo.Open(w.url+"/settings").Press("Mail me a link to confirm it", "email", "new@example.org")
	_ = w.service.Load().Sender.Flush(t.Context()) // the relay's refusal is the point

	hal.Open(w.url+"/admin").Expect(http.StatusOK, "sign-in mail to new@example.org")
}

func TestAnAddressThatAnotherPlayerUsesIsRefusedAsSoonAsItsLinkIsOpened(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	bo := w.signIn("bo")
	bo.Open(w.url+"/settings").Press("Mail me a link to confirm it", "email", "cy@example.org")
	link := w.expectMail("sign-in cy")[0].Link()
	openedWhileFree := bo.Open(link).Expect(http.StatusOK, "Confirm my address")
	w.player("cy")

	bo.Open(link).Expect(http.StatusConflict, "already has an account")
	openedWhileFree.Press("Confirm").Expect(http.StatusConflict, "already has an account")
}
