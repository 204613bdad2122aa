package browser

import (
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// labelled is JavaScript for the first control with these words.
func labelled(words string) string {
	return `[...document.querySelectorAll("main :is(a, button, summary, label)")].find((e) => e.textContent.includes(` + quoted(words) + `))`
}

// moveButton prefers the board's own pile, slot, card, player or venue to a plain button.
func moveButton(move string) string {
	return `[...document.querySelectorAll("button[name=move]")].find((e) => e.value === ` + quoted(move) + `)`
}

const aim = `((element) => {
	if (!element?.checkVisibility()) return { Problem: "is not shown" };
	for (const motion of document.getAnimations()) motion.finish();
	element.scrollIntoView({ block: "nearest", inline: "nearest" });
	const box = element.getClientRects()[0], X = box.x + box.width / 2, Y = box.y + box.height / 2;
	return { X, Y, Problem: element.contains(document.elementFromPoint(X, Y)) ? "" : "is covered" };
})`

// pointAt is a finger or the mouse on the middle of an element, which nothing may cover.
func (b *tab) pointAt(element string) chromedp.Action[chromedp.Void] {
	b.Helper()
	at := eval[struct {
		X, Y    float64
		Problem string
	}](b, aim+"("+element+")")
	if at.Problem != "" {
		b.Fatalf("%s %s on: %s", element, at.Problem, b.text("body"))
	}
	if b.screen.touch {
		return chromedp.TapXY(at.X, at.Y)
	}
	return chromedp.MouseClickXY(at.X, at.Y)
}

// click is for what stays on the page. Follow it with a wait for its effect.
func (b *tab) click(element string) *tab {
	b.Helper()
	run(b, b.pointAt(element))
	return b
}

// submit does something that loads a page or sends a form in place, and waits until its answer shows.
func (b *tab) submit(action chromedp.Action[chromedp.Void]) *tab {
	b.Helper()
	b.script(`window.awaited = true;
		if (window.Idiomorph) new MutationObserver((_, observer) => {
			if (document.body.classList.contains("sending")) return;
			observer.disconnect();
			window.awaited = false;
		}).observe(document.body, { attributeFilter: ["class"] });`)
	run(b, action)
	return b.until(`!window.awaited && document.readyState === "complete"`)
}

// press clicks the link or button with these words, and waits for the answer.
func (b *tab) press(words string) *tab {
	b.Helper()
	return b.submit(b.pointAt(b.reveal(labelled(words))))
}

// reveal opens the sheet that an element lies on, if it lies on one.
func (b *tab) reveal(element string) string {
	b.Helper()
	if sheet := eval[string](b, element+`?.closest("[popover]:not(:popover-open)")?.id ?? ""`); sheet != "" {
		b.click(first(`[popovertarget="` + sheet + `"]:not([popovertargetaction])`))
		b.until(first("#"+sheet+":popover-open") + "?.getAnimations().every((rise) => (rise.finish(), true))")
		b.click(first("#" + sheet + " h2")) // or a move that opened under the finger would be a double tap
	}
	return element
}

// play clicks a move.
func (b *tab) play(move string) *tab {
	b.Helper()
	b.click(first("h1")) // or two quick moves in one place would be a double tap
	return b.submit(b.pointAt(b.reveal(moveButton(move)))).check("!" + first(".problem"))
}

// fill clicks a field and types into it.
func (b *tab) fill(selector, text string) *tab {
	b.Helper()
	return b.click(first(selector)).until("document.activeElement === " + first(selector)).keys(text)
}

func (b *tab) keys(keys string) *tab {
	b.Helper()
	run(b, chromedp.KeyEvent(keys))
	return b
}

// tabTo presses Tab until an element has the focus, which must show at every stop.
func (b *tab) tabTo(element string) *tab {
	b.Helper()
	for range 80 {
		b.keys(kb.Tab).check(`document.activeElement === document.body || getComputedStyle(document.activeElement).outlineStyle !== "none"`)
		if eval[bool](b, fmt.Sprint("document.activeElement === ", element)) {
			return b
		}
	}
	b.Fatalf("Tab never reached %s", element)
	return b
}
