package e2e

import (
	"net/http"
	"testing"

	"github.com/turnpost/turnpost/internal/tests/testkit"
)

func chosenIn(page testkit.Page, name string) string {
	return page.Find(`[name="`+name+`"][checked], [name="`+name+`"] [selected]`).AttrOr("value", "")
}

func TestSettingsInAnOlderTabUndoNothing(t *testing.T) {
	t.Parallel()
	for name, path := range map[string]func(*world) string{
		"the account's": func(*world) string { return "/settings" },
		"a seat's":      func(w *world) string { return "/games/" + w.duel().id + "/me" },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ann := w.signIn("ann")
			address := w.url + path(w)
			first, second := ann.Open(address), ann.Open(address)
			first.Press("Save", "name", "Annie", "quiet_from", "3").Expect(200)
			refused := second.Press("Save", "zone", "Asia/Tokyo", "quiet_to", "99").Expect(422)
			refused.Press("Save", "quiet_to", "5").Expect(200)
			now := ann.Open(address)
			got := [...]string{field(now, "name"), chosenIn(now, "zone"), chosenIn(now, "quiet_from"), chosenIn(now, "quiet_to")}
			if got != [...]string{"Annie", "Asia/Tokyo", "3", "5"} {
				t.Errorf("the settings are %q", got)
			}
		})
	}
}

func TestAJoinLinkInAnOlderTabKeepsANewName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, bo := w.signIn("ann"), w.signIn("bo")
	id := w.player("bo").Create(`{"game":"trashed","players":[{"open":true}]}`).ID
	older := ann.Open(bo.Open(w.url+"/games/"+id).Find("[data-copy] input").AttrOr("value", ""))
	ann.Open(w.url+"/settings").Press("Save", "name", "Annie").Expect(200)
	older.Press("Join the game").Expect(200)
	if name := field(ann.Open(w.url+"/settings"), "name"); name != "Annie" {
		t.Errorf("the name is %q", name)
	}
}

func TestAFormThatDoesNotSayWhatItShowedSavesAllThatItSends(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	older := ann.Open(w.url + "/settings")
	older.Find(`[name^="was."]`).Remove()
	ann.Open(w.url+"/settings").Press("Save", "name", "Annie").Expect(200)
	older.Press("Save").Expect(200)
	if name := field(ann.Open(w.url+"/settings"), "name"); name != "Ann" {
		t.Errorf("the name is %q", name)
	}
}

// another is a value of a setting's radio buttons that is not chosen. It takes the nth setting that has one.
func another(page testkit.Page, n int) (name, value string) {
	radio := page.Find(`fieldset:has([type=radio])`).Eq(n).Find("[type=radio]:not([checked])").First()
	return radio.AttrOr("name", ""), radio.AttrOr("value", "")
}

func TestOrdersInAnOlderTabUndoNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.signIn("ann")
	address := w.url + "/games/" + w.gang().id + "/orders"
	tabs, changes := []testkit.Page{ann.Open(address), ann.Open(address)}, map[string]string{}
	for i, tab := range tabs {
		name, value := another(tab, i)
		changes[name] = value
		tab.Press("Save my orders", name, value).Expect(200)
	}
	for name, value := range changes {
		if got := chosenIn(ann.Open(address), name); got != value || got == "" {
			t.Errorf("%s is %q, want %q", name, got, value)
		}
	}
}

func TestHouseRulesInAnOlderTabUndoNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, c := w.signIn("ann"), w.club(2)
	address := w.url + "/clubs/" + c.id + "/house?game=trashlords"
	first, second := ann.Open(address), ann.Open(address)
	first.Press("Save the house rules", "weekends_off", "on", "option.vacant_lot", "on").Expect(200)
	second.Press("Save the house rules", "option.street_corner", "on").Expect(200)
	_, house := c.ann.Call(http.MethodGet, "/clubs/"+c.id+"/house", "")
	contains(t, house, `"weekends_off":true`, `"vacant_lot":"on"`, `"street_corner":"on"`)
}
