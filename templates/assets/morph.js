// Changes a page in place, so that typing, focus, scroll and open panels outlive the change.

// Outside main, since a screen reader ignores a region that has just been made.
const announcer = document.body.appendChild(Object.assign(document.createElement("p"), { id: "announce", className: "unseen" }));
announcer.setAttribute("role", "status");

// fetchPage throws unless Turnpost itself answers.
async function fetchPage(address, request = {}) {
  const answer = await fetch(address, { ...request, signal: AbortSignal.timeout?.(20_000) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!page.querySelector(".masthead + main")) throw new Error("not a page of ours");
  separateForms(page);
  return { answer, page };
}

// With no script, a table's buttons all send one form, which carries the drafts.
// Here drafts never leave the page, so each button sends only the form that it stands in.
function separateForms(page) {
  for (const control of page.querySelectorAll("[form=play]")) control.removeAttribute("form");
  page.getElementById("enter")?.remove();
}

function isUnsent(node) {
  return node.matches?.("textarea, input:not([type=hidden], [type=range], [readonly])") && node.value !== node.defaultValue;
}

function unsentFields() {
  return [...document.querySelectorAll("main [id]")].filter(isUnsent);
}

// shelter gives a field a place on a page that no longer has its form.
function shelter(page, id, tagName) {
  const panel = Object.assign(page.createElement("div"), { className: "panel callout unsent" });
  const label = Object.assign(page.createElement("label"), { htmlFor: id, textContent: "You typed this, and it was not sent" });
  const field = Object.assign(page.createElement(tagName), { id });
  const discard = Object.assign(page.createElement("button"), { type: "button", className: "link discard", textContent: "Throw it away" });
  panel.append(label, field, discard);
  if (page.getElementById("aside")) page.getElementById("aside").prepend(panel);
  else page.querySelector("main").lastElementChild.append(panel);
  return field;
}

addEventListener("click", ({ target }) => target.matches(".discard") && target.parentElement.remove());

// savedAs is the hidden field that tells the server which saved text a draft was begun from.
function savedAs(page, id) {
  return page.getElementById(`saved-${id}`);
}

// markSent stops a field from counting as a draft, but for what was typed while it was on its way.
function markSent(field, sent, page) {
  const emptied = page.getElementById(field.id)?.defaultValue === "";
  if (emptied && field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  field.defaultValue = emptied ? "" : sent;
  savedAs(document, field.id)?.remove();
}

// markPlace returns a function that scrolls whatever was being read back to where it was.
// A list at rest is left alone, so that it goes on showing its newest line.
function markPlace(scroller, landmarks) {
  const edge = () => (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top);
  const depth = (element) => element.getBoundingClientRect().top - edge();
  const inView = scroller.scrollTop ? [...scroller.querySelectorAll(landmarks)].filter((e) => e.offsetHeight && depth(e) >= 0) : [];
  const marks = inView.map((element) => [element, depth(element)]);
  return () => {
    const [element, before] = marks.find(([e]) => e.isConnected) ?? [];
    if (element) scroller.scrollTop += depth(element) - before;
  };
}

function morph(old, fresh) {
  const places = [...old.querySelectorAll(".scroll[id]")].map((list) => markPlace(list, "li"));
  places.push(markPlace(document.scrollingElement, "#screen, #aside > [id]"));
  withMotion(() =>
    Idiomorph.morph(old, fresh, {
      callbacks: {
        beforeNodeMorphed: (node) => !isUnsent(node),
        beforeAttributeUpdated: (name) => name !== "open",
        beforeNodeRemoved: (node) => !node.matches?.("[data-copy] > button"),
      },
    }),
  );
  for (const restore of places) restore();
  addCopyButtons();
}

function showPage(page) {
  for (const field of unsentFields()) {
    if (field.value && !page.getElementById(field.id)) shelter(page, field.id, field.tagName);
    const from = savedAs(document, field.id)?.value;
    if (from) savedAs(page, field.id)?.setAttribute("value", from);
  }
  document.title = page.title;
  morph(document.querySelector("main"), page.querySelector("main"));
}

// keepDrafts carries unsent text over a reload, or a visit to another page, in this tab.
function keepDrafts(key) {
  let storage;
  try {
    storage = sessionStorage;
  } catch {
    return; // the browser allows this site none
  }
  for (const [id, tagName, value, from] of JSON.parse(storage.getItem(key)) ?? []) {
    const field = document.getElementById(id) ?? shelter(document, id, tagName);
    field.value = value;
    if (from) savedAs(document, id)?.setAttribute("value", from);
    field.closest("details")?.setAttribute("open", "");
  }
  const draft = (field) => [field.id, field.tagName, field.value, savedAs(document, field.id)?.value];
  const save = () => storage.setItem(key, JSON.stringify(unsentFields().filter((field) => field.value).map(draft)));
  addEventListener("pagehide", save);
  // A phone may end a hidden tab with no warning.
  document.addEventListener("visibilitychange", save);
}
