// Follows a review or a trial that is being worked out, until it can be shown.
(async () => {
  const part = "#chances, article.summary";
  while (document.getElementById("working")) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const address = location.href;
    const { page } = await fetchPage(address).catch(() => ({}));
    // The replay may have moved on meanwhile.
    if (page?.querySelector(part) && address === location.href) morph(document.querySelector(part), page.querySelector(part));
  }
})();
