// Passes over the second half of a double tap at a table, where the first may have put another move under the finger.

// tapAnswered tells the guard that what the last tap asked for has only now appeared.
const tapAnswered = (() => {
  // A button may be tapped again after `quick` ms. One that took its place must wait for `slow`.
  const quick = 500, slow = 1500, reach = 24;
  let last, hint;

  // meaning is the same for two taps on one move in one turn, and never for two whole turns.
  function meaning(button) {
    const when = button.name === "purpose" ? button.form.elements.prompt.value : document.getElementById("table").dataset.turn;
    return [when, button.closest("[popover]")?.id, button.getAttribute("formaction"), button.name, button.value].join();
  }

  // The hint takes no room and no tap, so the button stays where it is. As a popover it lies over any sheet.
  function explain(tap) {
    hint = Object.assign(document.createElement("p"), { id: "passed-over", popover: "manual" });
    announcer.textContent = hint.textContent = "That looked like a double tap. Tap again if you meant it.";
    hint.style.top = `${tap.y}px`;
    document.body.appendChild(hint).showPopover?.();
    setTimeout(hint.remove.bind(hint), 4000);
  }

  addEventListener("click", (event) => {
    if (event.detail === 0) return; // a key
    hint?.remove();
    const button = !event.defaultPrevented && event.target.closest("#table #screen button"), plays = button?.type === "submit";
    const tap = { x: event.x, y: event.y, at: event.timeStamp, shownAt: event.timeStamp, plays: plays && meaning(button) };
    const isNear = last && Math.hypot(tap.x - last.x, tap.y - last.y) < reach;
    const isQuick = isNear && last.plays && tap.at - last.at < quick;
    const isSwapped = isNear && tap.plays !== last.plays && tap.at - last.shownAt < slow;
    if (plays && (isQuick || isSwapped || event.detail > 1)) {
      event.preventDefault();
      if (!document.body.classList.contains("sending")) explain(tap);
    } else if (button && isQuick) event.preventDefault(); // a sheet would hide what the move did
    last = tap;
  });
  addEventListener("keydown", () => {
    hint?.remove();
    last = null;
  });

  // A tap may also bring a table by loading it.
  try {
    const storage = sessionStorage, spot = JSON.parse(storage.getItem("last-tap"));
    storage.removeItem("last-tap");
    last = spot && { ...spot, shownAt: performance.now() };
    addEventListener("pagehide", () => last?.at && storage.setItem("last-tap", JSON.stringify({ x: last.x, y: last.y })));
  } catch {
    // The browser allows this site no storage.
  }

  return () => last && (last.shownAt = performance.now());
})();
