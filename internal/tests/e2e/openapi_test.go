package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

// described is the API beside its OpenAPI file.
type described struct {
	*world
	file *openapi3.T
	// untried are the file's operations that no call has succeeded at.
	untried []string
	// table is the id of a club game, for the paths that name one.
	table string
}

func newDescribed(t *testing.T) *described {
	t.Helper()
	d := &described{world: newWorld(t, func(w *world) { w.config.OpenSignUp = true })}
	var err error
	d.file, err = openapi3.NewLoader().LoadFromData([]byte(testkit.NewScanner(t).Open(d.url + "/api/v1/openapi.yaml").Expect(200).Body))
	d.must(err)
	d.must(d.file.Validate(t.Context()))
	for _, schema := range d.file.Components.Schemas {
		forbidExtras(schema)
	}
	for path, item := range d.file.Paths.Map() {
		for method := range item.Operations() {
			d.untried = append(d.untried, method+" "+path)
		}
	}
	slices.Sort(d.untried)
	return d
}

// forbidExtras makes a field that the file leaves out fail. The file itself allows for later ones.
func forbidExtras(ref *openapi3.SchemaRef) {
	if ref == nil {
		return
	}
	if schema := ref.Value; schema.Type.Is("object") && schema.AdditionalProperties == (openapi3.AdditionalProperties{}) {
		schema.WithoutAdditionalProperties()
	}
	forbidExtras(ref.Value.Items)
	for _, property := range ref.Value.Properties {
		forbidExtras(property)
	}
}

func (d *described) expectFits(content openapi3.Content, text, route string) {
	d.Helper()
	var value any
	d.must(json.Unmarshal([]byte(text), &value))
	if err := content.Get("application/json").Schema.Value.VisitJSON(value); err != nil {
		d.Errorf("%s: %.300v", route, err)
	}
}

// call checks a request and its answer against the file.
func (d *described) call(c testkit.Client, route, id, body string, want int) (g testkit.Game) {
	d.Helper()
	method, path, _ := strings.Cut(route, " ")
	operation := d.file.Paths.Value(path).GetOperation(method)
	if body != "" {
		d.expectFits(operation.RequestBody.Value.Content, body, route)
	}
	status, answer := c.Call(method, strings.NewReplacer("{id}", id, "{club}", id, "{deck}", id, "{season}", "1", "{table}", d.table).Replace(path), body)
	response := operation.Responses.Default()
	if status < http.StatusBadRequest {
		response, d.untried = operation.Responses.Status(status), slices.DeleteFunc(d.untried, func(r string) bool { return r == route })
	}
	if status != want || response == nil {
		d.Fatalf("%s: %d %s", route, status, answer)
	}
	if response.Value.Content.Get("application/json") != nil {
		d.expectFits(response.Value.Content, answer, route)
	}
	_ = json.Unmarshal([]byte(answer), &g) // not every answer is a game
	return g
}

func TestTheOpenAPIFileListsEveryRouteAndNoOther(t *testing.T) {
	t.Parallel()
	d := newDescribed(t)
	var served []string
	for _, route := range d.service.Load().Handler.Routes {
		if strings.Contains(route, " /api/") && !strings.HasPrefix(route, "HEAD") {
			served = append(served, strings.NewReplacer("/api/v1", "", ":id", "{id}", ":club", "{club}", ":deck", "{deck}", ":season", "{season}", ":table", "{table}").Replace(route))
		}
	}
	if slices.Sort(served); !slices.Equal(served, d.untried) {
		t.Errorf("served: %q\ndescribed: %q", served, d.untried)
	}
}

func TestEveryCallIsAsTheOpenAPIFileSays(t *testing.T) {
	t.Parallel()
	d := newDescribed(t)
	table := d.duel()
	ann, bo, id := table.ann, table.bo, table.id
	for _, path := range []string{"/openapi.yaml", "/me", "/games/{id}", "/games/{id}/hint", "/games/{id}/orders"} {
		d.call(ann, "GET "+path, id, "", 200)
	}
	for _, c := range [][2]string{
		{"PUT /me", `{"name":"Bo","time_zone":"Europe/Oslo","mail":"digest","digest_hour":9,"quiet_from":23,"quiet_to":7}`},
		{"POST /games/{id}/join"}, {"POST /games/{id}/nudge", `{"seat":1}`},
		{"POST /games/{id}/more-time", fmt.Sprintf(`{"seat":1,"deadline":%q}`, ann.Game(id).Deadline.Format(time.RFC3339))},
		{"PUT /games/{id}/orders", `{"orders":{"wild":"auto"}}`}, {"PUT /games/{id}/plan", `{"plan":"draw"}`},
		{"POST /games/{id}/away", `{"first":"2027-01-10","last":"2027-01-12"}`}, {"POST /games/{id}/back"},
		{"POST /games/{id}/pause"}, {"POST /games/{id}/resume"}, {"POST /games/{id}/chat", `{"text":"Hello"}`}, {"GET /games/{id}/chat"},
	} {
		d.call(bo, c[0], id, c[1], 200)
	}
	d.call(bo, "GET /games/{id}/export", id, "", 409)
	d.call(bo, "POST /games/{id}/leave", id, "", 204)
	d.call(ann, "POST /games/{id}/offer", id, `{"seat":2}`, 200)

	room := d.call(ann, "POST /games", "", `{"game":"trashed","players":[{"open":true}]}`, 201).ID
	testkit.NewBrowser(t).Open(ann.Game(room).JoinURL).Press("Join the game", "name", "Gus").Expect(200)
	d.call(ann, "POST /games/{id}/relink", room, `{"seat":2}`, 200)
	room = d.call(ann, "POST /games", "", `{"game":"trashed","players":[{"open":true}]}`, 201).ID
	for _, c := range [][2]string{
		{"add-seat", `{"seats":2}`}, {"invite", `{"seat":2,"ticket":0,"email":"cy@example.org"}`}, {"resend", `{"seat":2}`},
		{"withdraw", `{"seat":2}`}, {"seat-bot", `{"seat":3}`}, {"change-join-link"}, {"start"},
	} {
		d.call(ann, "POST /games/{id}/"+c[0], room, c[1], 200)
	}
	room = d.call(ann, "POST /games", "", `{"game":"trashed","players":[{"open":true}]}`, 201).ID
	d.call(ann, "POST /games/{id}/cancel", room, "", 200)
	d.call(ann, "POST /games/{id}/rematch", room, "", 200)

	d.call(ann, "POST /games", "", `{"game":"trashed","players":[{"open":true}],"weekends_off":true,"options":{"rounds":1}}`, 201)
	d.callForFriends(ann, bo)
	silent := d.call(ann, "POST /games", "", `{"game":"trashed","players":[{"email":"bo@example.org"}],"turn_limit":"none"}`, 201).ID
	bo.Join(silent)
	bo.PlayOn(silent)
	d.pass(8 * 24 * time.Hour)
	d.call(bo, "POST /games/{id}/caretaker", silent, `{"seat":1}`, 200)

	g := d.call(ann, "POST /games", "", `{"game":"trashlords","players":[{"bot":"normal"},{"bot":"normal"}]}`, 201)
	d.call(ann, "GET /games/{id}/orders", g.ID, "", 200)
	for g.Prompt != nil {
		if undo := "POST /games/{id}/undo"; g.Prompt.CanUndo && slices.Contains(d.untried, undo) {
			g = d.call(ann, undo, g.ID, fmt.Sprintf(`{"prompt":%q}`, g.Prompt.ID), 200)
		}
		g = d.call(ann, "POST /games/{id}/moves", g.ID, g.MoveBody(ann.Hint(g.ID)), 200)
	}
	for _, path := range []string{"/games", "/games/{id}/history", "/games/{id}/export"} {
		d.call(ann, "GET "+path, g.ID, "", 200)
	}
	d.tryClubCalls(ann, bo)
	d.tryDeckCalls(ann)
	for _, route := range []string{"POST /games/{id}/share", "GET /games/{id}/share", "POST /games/{id}/unshare"} {
		d.call(ann, route, g.ID, "", 200)
	}
	d.call(ann, "GET /games/{id}/review", g.ID, "", 202)
	d.workOutReviews()
	d.call(ann, "GET /games/{id}/review", g.ID, "", 200)
	d.call(ann, "POST /games/{id}/fork", g.ID, `{"step":5,"seat":2}`, 201)
	if len(d.untried) > 0 {
		t.Errorf("never tried: %q", d.untried)
	}
}
