// Follows a review or a trial that is being worked out, until it can be shown.
(async () => {
  const part = "#chances, article.summary";
  while (document.getElementById("working")) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const address = location.href;
    const { answer, page } = await fetchPage(address).catch(() => ({}));
    if (address !== location.href) continue; // the replay has moved on meanwhile
    if (page?.querySelector(part)) morph(document.querySelector(part), page.querySelector(part));
    else if (answer?.redirected) return location.reload(); // as when the deck has been deleted
  }
})();
