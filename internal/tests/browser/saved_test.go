package browser

import "testing"

func TestASentFormThatBackBringsUpSavesWhatItShows(t *testing.T) {
	w := newWorld(t)
	b := w.tab(phone).as(w.player("ann", "Ann")).open("/settings")
	name := first("#name")
	// The form is sent with the page left as it is, which is how a browser keeps it for Back.
	b.script(name + `.value = "Annie";
		addEventListener("submit", (event) => {
			event.preventDefault();
			window.sent = fetch("/settings", { method: "POST", body: new URLSearchParams(new FormData(event.target)) });
		}, { once: true });` + name + ".form.requestSubmit()")
	if !eval[bool](b, "sent.then((answer) => answer.text()).then(() => fetch('/settings')).then((answer) => answer.text()).then((page) => page.includes('Annie'))") {
		t.Fatal("the first name was not saved")
	}
	b.script(`dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));` + name + `.value = "Ann"`)
	b.press("Save").open("/settings").holds("#name", "Ann")
}
