// Keeps a card's picture, lists and mistakes in step with what is chosen. The
// server draws them, as it does for the Preview button, and stores nothing.
(() => {
  const form = document.getElementById("card-form");
  if (!form) return;
  let edits = 0, timer;

  async function preview() {
    const asked = edits, body = new URLSearchParams(new FormData(form));
    body.set("preview", "on");
    const reply = await fetchPage(form.action, { method: "POST", body }).catch(() => null);
    const fresh = reply?.page.getElementById("card-form");
    // A later edit has its own preview on the way, and this one would undo it.
    if (!fresh || asked !== edits) return;
    const typingIn = document.activeElement.matches("input, textarea");
    Idiomorph.morph(form, fresh, {
      ignoreActiveValue: typingIn,
      callbacks: { beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove" },
    });
  }

  form.addEventListener("input", (event) => {
    edits++;
    clearTimeout(timer);
    timer = setTimeout(preview, event.target.matches("select") ? 0 : 300);
  });
  form.addEventListener("submit", () => {
    edits++;
    clearTimeout(timer);
  });
  // After Back or a reload, a browser may fill the fields in again with no event.
  addEventListener("pageshow", () => {
    const changed = (field) => (field.matches("option") ? field.selected !== field.defaultSelected && field.index > 0 : isUnsent(field));
    if ([...form.querySelectorAll("input, textarea, option")].some(changed)) preview();
  });
})();
