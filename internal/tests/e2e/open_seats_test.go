package e2e

import (
	"net/http"
	"testing"
)

func TestTheHomePageCountsATablesOpenSeats(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.player("ann").Create(`{"game":"trashed","players":[{"open":true},{"email":"bo@example.org"},{"open":true}]}`)
	w.mail()

	w.signIn("ann").Open(w.url+"/").Expect(http.StatusOK, "waits for bo@example.org, 2 open seats")
}
