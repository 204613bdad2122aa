package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnpost/turnpost/games/trashlords"
	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func TestAMemberAcceptsByLinkAndSeesTheClubAndNothingElse(t *testing.T) {
	t.Parallel()
	w := newWorld(t, behindAProxy)
	ann := w.signIn("ann")
	founded := ann.Open(w.url).Follow("Start a club").Press("Start the club", "name", "Bins <b>& Co", "members", "Bo Peep <BO@example.org>,\ncy@example.org").
		Expect(200, "Bins <b>& Co", "1 member", "An invitation is mailed unless")
	mail := w.expectMail("invitation bo", "invitation cy")
	contains(t, mail[0].Text, "Ann invites you to join Bins <b>& Co", "without asking again")
	link := mail[0].Link()
	w.unchanged(func() { w.scan(link) })

	bo := testkit.NewBrowser(t)
	bo.Open(link + "/seasons/1").Expect(404)
	bo.Open(link).Press("Join the club", "name", " ").Expect(422, "Type a name")
	bo.Open(link).Press("Join the club", "name", "Bo").Expect(200, "Welcome to the club", "You are Bo", "2 members")
	game := founded.Follow("Start a game").Press("Start the game", "members", "2").Expect(200, "Bo").URL

	page := bo.Open(link).Expect(200, "In play", "Ann and Bo", "Sign in to start a game")
	lacks(t, page.Body, "example.org", "/watch/", "/games/")
	w.unchanged(func() {
		w.scan(link)
		bo.Open(game.String()).Expect(404)
		bo.Open(founded.URL.String()).Expect(200, "There is no password")
		bo.Open(w.url+"/settings").Expect(200, "There is no password")
		bo.Send(http.MethodPost, link+"/games", url.Values{"members": {"1"}}, nil).Expect(404)
	})
	lacks(t, founded.Follow("manage members").Expect(200, "cy…", "Invited").Body, "example.org")

	page.Press("Leave").Expect(200, "You have left the club")
	contains(t, clubMailTo("bo", w.mail())[0].Text, "You left the club by the link")
	bo.Open(link).Expect(404, "no longer works")
	testkit.NewBrowser(t).Open(mail[1].Link()).Press("Decline").Expect(200, "You have declined")
	lacks(t, founded.Follow("manage members").Words(), "Invited", "Bo")
}

func TestAClubsLinkEndsWithItsHoldersLinksAndIsCutFromChat(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("ann")
	ann.Found("Bins", "bo@example.org")
	link := w.expectMail("invitation bo")[0].Link()
	id := ann.Create(`{"game":"trashed","players":[{"open":true}]}`).ID
	command(ann, id, "chat", `{"text":"see `+link+`"}`, 200)
	lacks(t, w.dump("chat"), link)

	w.signIn("bo").Open(w.url + "/settings").Press("Sign out everywhere").Expect(200)
	testkit.NewBrowser(t).Open(link).Expect(404)
}

func TestAnOrganisersForwardedMailCannotTakeThemOutOfTheClub(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(2)
	c.start(2, 1)
	c.order("end", "")
	reader := testkit.NewBrowser(t)
	page := reader.Open(clubMailTo("ann", w.mail())[0].Link()).Follow("The Bin Divers").Expect(200, "Sign in to run the club")
	lacks(t, page.Words(), "Leave", "Change", "Start a season")
	w.unchanged(func() { reader.Send(http.MethodPost, page.URL.String()+"/leave", nil, nil).Expect(403, "must sign in") })
}

func TestNothingThatAClubDoesScansATable(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.restart() // the first start builds the projections
	c := w.club(3)
	c.start(3, 2)
	c.playOut()
	c.ann.Create(`{"game":"trashed","players":[{"email":"bo@example.org"}]}`)
	w.signInLater("ann").Open(w.url).Follow("The Bin Divers").Follow("Season 1").Expect(200)
	ran := w.data.Store.Statements()
	contains(t, strings.Join(ran, "\n"), "FROM club_games", "FROM seasons", "FROM club_members")
	for _, statement := range ran {
		if found := w.scans(statement); len(found) > 0 {
			t.Errorf("%q in:\n%s", found, statement)
		}
	}
}

func TestARestoreMailsOpenClubInvitationsAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.player("ann").Found("Bins", "bo@example.org")
	old := w.expectMail("invitation bo")[0].Link()
	w.backUp()()
	testkit.NewBrowser(t).Open(old).Expect(404)
	testkit.NewBrowser(t).Open(w.expectMail("invitation bo")[0].Link()).Expect(200, "Join the club")
}

func TestAMemberAcceptsByReply(t *testing.T) {
	t.Parallel()
	w := newWorld(t, takingReplies)
	ann := w.player("ann")
	id := ann.Found("Bins", "bo@example.org", "cy@example.org", "di@example.org", "ed@example.org").ID
	mail := w.expectMail("invitation bo", "invitation cy", "invitation di", "invitation ed")
	answer := func(to testkit.Mail, typed string, says ...string) testkit.Mail {
		t.Helper()
		w.writeBack(to, typed)
		got := w.expectMail("answer " + strings.TrimSuffix(to.To, "@example.org"))[0]
		contains(t, got.Text, says...)
		return got
	}

	welcome := answer(mail[0], "join as Bo Peep", "You have joined as Bo Peep")
	testkit.NewBrowser(t).Open(welcome.Link()).Expect(200, "You are Bo Peep")
	answer(mail[0], "join", "already joined")
	lacks(t, answer(mail[1], "No thanks, not for me", "You have declined").Text, "/c/")
	answer(mail[1], "join", "no longer open")
	asked := answer(mail[2], "Who else is in it?", "nothing was done", "Reply “join” or “decline”")
	answer(asked, "Yes please!", "You have joined")

	w.pass(14 * 24 * time.Hour)
	answer(mail[3], "join", "no longer open")
	testkit.NewBrowser(t).Open(mail[3].Link()).Expect(404)
	if got := ann.Club(id); len(got.Members) != 3 || len(got.Invited) != 0 {
		t.Errorf("%+v", got)
	}
}

func TestClubInvitationsAreCappedLikeAGames(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(1)
	c.ann.Create(`{"game":"trashed","players":[{"email":"new@example.org"}]}`)
	c.ann.Found("Second", "new@example.org")
	first := w.expectMail("invitation new", "invitation new")[1]
	for range 2 {
		c.ann.AtClub(c.id, "invite", `{"members":["new@example.org"]}`)
	}
	w.expectMail() // the third waits until they accept one
	testkit.NewBrowser(t).Open(first.Link()).Press("Join", "name", "Newt").Expect(200)
	contains(t, w.expectMail("invitation new")[0].Text, "The Bin Divers")

	c.ann.AtClub(c.id, "remove", `{"member":2}`)
	c.ann.AtClub(c.id, "invite", `{"members":["new@example.org"]}`)
	c.ann.AtClub(c.id, "remove", `{"member":2}`)
	w.expectMail()
	w.unchanged(func() {
		c.expectStatus(c.ann, 429, "POST", "/invite", `{"members":["other@example.org","new@example.org"]}`)
		c.expectStatus(c.ann, 422, "POST", "/invite", `{"members":["other@example.org","nonsense"]}`)
		c.expectStatus(c.ann, 422, "POST", "/invite", `{"members":[`+strings.Repeat(`"a@example.org",`, 40)+`"b@example.org"]}`)
	})
	w.pass(31 * 24 * time.Hour)
	c.ann.AtClub(c.id, "invite", `{"members":["new@example.org"]}`)
}

func TestOnlyMembersSeeAClubAndOnlyOrganisersRunIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(3)
	table := c.start(3, 2).Games[0].ID
	invited := w.player("zed")
	c.ann.AtClub(c.id, "invite", `{"members":["zed@example.org"]}`)
	for _, path := range []string{"", "/seasons/1", "/seasons/1/standings.csv", "/house"} {
		lacks(t, c.expectStatus(c.ann, 200, "GET", path, ""), "example.org", "Zed")
		c.expectStatus(w.player("stranger"), 404, "GET", path, "")
	}
	lacks(t, c.expectStatus(invited, 200, "GET", "", ""), "Bo", "seasons")
	c.expectStatus(invited, 404, "GET", "/seasons/1", "")
	c.expectStatus(invited, 404, "POST", "/games", `{"game":"trashed","members":[1]}`)

	bo := w.signInLater("bo")
	w.unchanged(func() {
		for path, body := range map[string]string{
			"/invite": `{"members":["x@example.org"]}`, "/remove": `{"member":3}`, "/appoint": `{"member":2,"organiser":true}`, "/rename": `{"name":"Mine"}`,
			"/house": `{"game":"trashed"}`, "/seasons": `{"game":"trashed","table_size":2,"rounds":1}`, "/seasons/1/sit-out": `{"member":3}`,
			"/seasons/1/enter": `{"member":3}`, "/seasons/1/replace": `{"member":1,"substitute":3}`, "/seasons/1/end-table": `{"game":"` + table + `"}`, "/seasons/1/end": "",
		} {
			c.expectStatus(c.members[1], 403, "POST", path, body)
		}
		for _, path := range []string{"/members", "/house", "/seasons/new"} {
			bo.Open(w.url+"/clubs/"+c.id+path).Expect(403, "Only an organiser")
		}
	})
}

// signInLater is signIn for someone who has other mail waiting.
func (w *world) signInLater(name string) *testkit.Browser {
	w.Helper()
	w.mail()
	return w.signIn(name)
}

func TestAClubAlwaysHasAnOrganiserAndGoesWithItsLastMember(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(3)
	c.expectStatus(c.ann, 409, "POST", "/appoint", `{"member":1,"organiser":false}`)
	c.expectStatus(c.ann, 204, "POST", "/leave", "")
	bo := c.members[1]
	if !bo.Club(c.id).Organiser {
		t.Error("the longest-standing member did not take over")
	}
	w.expectMail("news bo")
	bo.AtClub(c.id, "remove", `{"member":3}`)
	contains(t, w.expectMail("news cy")[0].Text, "no longer in The Bin Divers")
	c.expectStatus(c.members[2], 404, "GET", "", "")
	c.expectStatus(bo, 204, "POST", "/leave", "")
	lacks(t, w.dump("clubs", "club_members"), c.id)
}

func TestMembersPlayEachOtherWithNoInvitation(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(2)
	bo := c.members[1]
	if g := bo.Create(`{"game":"trashed","players":[{"email":"ann@example.org"},{"email":"stranger@example.org"}]}`); g.Status != "waiting" {
		t.Errorf("a game with an outsider is %s", g.Status)
	}
	w.expectMail("invitation ann", "invitation stranger")

	g := bo.Create(`{"game":"trashed","players":[{"email":"ann@example.org"}],"options":{"rounds":"1"}}`)
	w.pass(2 * time.Minute)
	if mail := w.mail(); g.Status != "playing" || len(mail) != 1 || !strings.Contains(mail[0].Text, "It counts for The Bin Divers.") {
		t.Fatalf("it is %s, with %d mails", g.Status, len(mail))
	}
	winner := c.finish(c.ann.Club(c.id).InPlay[0]).Winners[0]
	got := c.ann.Club(c.id)
	// Bo, who is member 2, has seat 1.
	won, lost := got.Members[2-winner], got.Members[winner-1]
	if len(got.Results) != 1 || won.Won != 1 || won.Rating != 1105 || lost.Won != 0 || lost.Played != 1 || lost.Rating != 895 {
		t.Errorf("seat %d won: %+v", winner, got)
	}
	contains(t, command(bo, g.ID, "rematch", "", 200), `"status":"playing"`)
	w.signInLater("ann").Open(w.url).Follow("The Bin Divers").Expect(200, won.Name+" won", "1105?", "Head to head: Ann", "In play")

	c.expectStatus(c.ann, 204, "POST", "/leave", "")
	if g := bo.Create(`{"game":"trashed","players":[{"email":"ann@example.org"}]}`); g.Status != "waiting" {
		t.Errorf("a game with a former member is %s", g.Status)
	}
	w.audit()
}

func TestAClubKeepsItsHouseOptionsAndDeck(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(3)
	path := w.url + "/clubs/" + c.id
	ann := w.signIn("ann")
	form := func() testkit.Page { return ann.Open(path + "/house?game=trashlords") }
	w.unchanged(func() { form().Attach("deck", "name\nNonsense").Press("Save").Expect(422, "nothing was saved") })
	deck := trashlords.Game.Info().Deck + "House Card,keeper,1,0,0,0,tithe,cancel,,\n"
	form().Attach("deck", deck).Press("Save", "turn_limit", "3d", "option.max_turns", "90").Expect(200, "3 days for each turn", "The club's own deck")
	form().Press("Save").Expect(200, "3 days for each turn", "The club's own deck", "90")

	casual := testkit.Must[testkit.Game](c.members[1], http.MethodPost, "/clubs/"+c.id+"/games", `{"game":"trashlords","members":[1],"bots":1}`)
	season := c.ann.StartSeason(c.id, `{"game":"trashlords","table_size":3,"rounds":2,"options":{"max_turns":"80"}}`)
	form().Press("Save", "cards", "default").Expect(200)
	c.order("end-table", `{"game":"`+season.Games[0].ID+`"}`)
	for id, turns := range map[string]string{casual.ID: "90", c.season().Games[1].ID: "80"} {
		g, err := w.service.Load().Referee.Games.Load(id)
		if w.must(err); !strings.Contains(g.Setup.Deck, "House Card") || g.Setup.Options["max_turns"] != turns || g.TurnLimit != 72*time.Hour {
			t.Errorf("%v, with %v for a turn", g.Setup.Options, g.TurnLimit)
		}
	}
	lacks(t, c.expectStatus(c.ann, 200, "GET", "/house", ""), "House Card")
}

func TestTwoTapsMakeOneClubAndOneSeason(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(2)
	ann := w.signIn("ann")
	founding, starting := ann.Open(w.url+"/clubs"), ann.Open(w.url+"/clubs/"+c.id+"/seasons/new")
	for range 2 {
		founding.Press("Start the club", "name", "Twins").Expect(200)
		starting.Press("Start the season").Expect(200, "Season 1: Trashed", "Round 1 of 4")
	}
	if dump := w.dump("clubs"); strings.Count(dump, "Twins") != 1 {
		t.Error(dump)
	}
	c.expectStatus(c.ann, 404, "GET", "/seasons/2", "")
}

func TestASeasonThatCannotBePlayedIsRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	c := w.club(3)
	c.ann.AtClub(c.id, "invite", `{"members":["zed@example.org"]}`)
	w.unchanged(func() {
		for change, says := range map[string]string{
			`"game":"chess"`: "chess", `"table_size":9`: "seats 2 to 4", `"table_size":0`: "seats 2 to 4", `"rounds":0`: "1 to 30", `"rounds":31`: "1 to 30",
			`"players":["bo@example.org","zed@example.org"]`: "yet to accept", `"players":["bo@example.org","BO@example.org"]`: "at least two",
			`"players":[]`: "at least two", `"members":[1,4]`: "no such member", `"options":{"colour":"red"}`: "colour", `"turn_limit":"soon"`: "turn limit",
		} {
			contains(t, c.expectStatus(c.ann, 422, "POST", "/seasons", fmt.Sprintf(`{"game":"trashed","table_size":2,"rounds":1,%s}`, change)), says)
		}
	})
	w.signInLater("ann").Open(w.url+"/clubs/"+c.id+"/seasons/new").Press("Start the season", "rounds", "99").Expect(422, "1 to 30")
}
