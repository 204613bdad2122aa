// Back may bring a form up as it was sent. What it says was saved is then out of date, so all that it shows is saved.
addEventListener("submit", ({ target: form }) => {
  const forget = () => form.querySelectorAll("[name^='was.']").forEach((field) => field.remove());
  addEventListener("pageshow", forget, { once: true });
});
