// Keeps the new-game form's estimate in step with what is chosen.
for (const form of document.querySelectorAll("form[data-length]")) {
  let asked = "";
  form.addEventListener("input", async () => {
    const fields = new FormData(form);
    // Addresses stay out of the URL: only their number matters.
    const query = new URLSearchParams([...fields].filter(([name]) => !["friends", "deck", "own_deck", "cards"].includes(name)));
    query.set("invited", (fields.get("friends") ?? "").split("@").length - 1);
    if (asked === String(query)) return;
    asked = String(query);
    const answer = await fetch(`${form.dataset.length}?${query}`).catch(() => null);
    const text = answer?.ok && !answer.redirected ? await answer.text() : null;
    if (text !== null && asked === String(query)) document.getElementById("length").textContent = text;
  });
}
