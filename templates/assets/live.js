// Keeps an open table current, and sends its forms without leaving it. The
// stream says only that something changed; the page then asks for itself again.
(() => {
  const table = () => document.getElementById("table");
  if (!table()) return;
  separateForms(document);
  keepDrafts(`drafts-${table().dataset.seat}`);

  const connection = Object.assign(document.createElement("p"), { id: "connection" });
  document.body.prepend(connection);
  connection.setAttribute("role", "status");
  const lost = "No connection. Trying again…", inDoubt = "That may not have arrived. Nothing is lost.";
  const firstRetry = 2000, lastRetry = 30_000;
  let stream, timer, retry = firstRetry;

  // Requests go one at a time, so that an older answer never replaces a newer.
  let queue = Promise.resolve();
  const inTurn = (request) => (queue = queue.then(request, request));

  // A link grows old when its seat's next turn begins. The pass that came with
  // the table while the link was good gets this page the next one.
  let pass = "";
  async function ask(address, request) {
    const reply = await fetchPage(address, { ...request, headers: { "Turnpost-Pass": pass } });
    pass = reply.answer.headers.get("Turnpost-Pass") ?? pass;
    return reply;
  }

  function show(page) {
    endCatchUp();
    const said = () => ["#latest", "h1", ".talk li:last-child", ".problem"].map((where) => document.querySelector(where)?.textContent ?? "");
    const before = said(), focused = document.activeElement, move = focused.closest("#play button")?.outerHTML;
    showPage(page);
    announcer.textContent = said().filter((text, i) => text !== before[i]).join(" ");
    // The focus must not rest on a button that now makes another move.
    if (move && (!focused.isConnected || focused.outerHTML !== move)) {
      focused.blur();
      document.getElementById("question")?.focus({ preventScroll: true });
    }
    if (!table() || (stream && !stream.url.endsWith(`${table().dataset.door}/live`))) listen();
  }

  // fetchTable keeps the move that a link asked for, unless that link's turn is over.
  async function fetchTable() {
    const { door } = table().dataset, query = new URLSearchParams(location.search);
    query.delete("notice");
    const { answer, page } = await ask(door + (String(query) && `?${query}`));
    if (answer.status >= 500 || answer.status === 429) throw new Error("try later");
    const next = page.getElementById("table")?.dataset.door;
    if (!next || next === door) return page;
    const current = String(query) ? (await ask(next)).page : page;
    history.replaceState(null, "", next);
    return current;
  }

  // refresh does nothing if the page has reached that revision by the time that its turn comes.
  const refresh = (revision = Infinity) =>
    inTurn(async () => {
      if (!table() || Number(table().dataset.revision) >= revision) return;
      const page = await fetchTable().catch(() => null), now = table().dataset, next = page?.getElementById("table")?.dataset;
      if (!page) return disconnected();
      connection.textContent = "";
      // A long message takes longer to read than others take to move.
      const unread = document.querySelector("main > .flash.long");
      if (unread) page.querySelector("main").prepend(unread.cloneNode(true));
      if (next?.revision !== now.revision || next.door !== now.door || next.names !== now.names) show(page);
      else if (document.querySelector(".problem")?.textContent === inDoubt) complain("You are connected, and the table is as it was. Try that again.");
    });

  function disconnected() {
    connection.textContent = lost;
    listenLater();
  }

  function hangUp() {
    stream?.close();
    stream = null;
    clearTimeout(timer);
  }

  function listenLater() {
    hangUp();
    timer = setTimeout(() => {
      retry = Math.min(retry * 2, lastRetry);
      reconnect();
    }, retry);
  }

  function reconnect() {
    listen();
    refresh();
  }

  // A browser allows six connections to a site, so tabs that are out of sight poll.
  function listen() {
    hangUp();
    if (!table()) return;
    if (document.hidden) return listenLater();
    stream = new EventSource(`${table().dataset.door}/live`);
    stream.onmessage = (event) => {
      retry = firstRetry;
      refresh(Number(event.data));
    };
    stream.onerror = () => {
      listenLater();
      refresh();
    };
  }

  function closeFlashes() {
    for (const flash of document.querySelectorAll("main > .flash")) flash.remove();
  }

  function complain(text) {
    const problem = Object.assign(document.createElement("p"), { className: "flash problem", textContent: text });
    problem.setAttribute("role", "alert");
    closeFlashes();
    document.querySelector("main").prepend(problem);
  }

  // send reports whether the answer leads away from this page.
  async function send(below, body, typed) {
    const { answer, page } = await ask(table().dataset.door + below, { method: "POST", body }).catch(() => ({}));
    if (!answer) {
      complain(inDoubt);
      return disconnected();
    }
    connection.textContent = "";
    if (answer.redirected) for (const [field, value] of typed) markSent(field, value, page);
    const stays = page.getElementById("table")?.dataset.seat === table()?.dataset.seat;
    if (!stays && answer.redirected) {
      location.assign(answer.url);
      return true;
    }
    if (!stays && !answer.ok) {
      complain([...page.querySelectorAll(".problem, h1 + p")].map((line) => line.textContent).join(" "));
      return void refresh();
    }
    if (stays) history.replaceState(null, "", page.getElementById("table").dataset.door);
    show(page);
  }

  const sending = new Set();
  addEventListener("submit", (event) => {
    const form = event.target, button = event.submitter;
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    if (event.defaultPrevented || !table() || form.method !== "post" || !address.startsWith(table().dataset.door)) return;
    event.preventDefault();
    if (sending.has(form)) return;
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.append(button.name, button.value);
    // The door may have changed by the time that this is sent.
    const below = address.slice(table().dataset.door.length);
    const typed = [...form.elements].filter(isUnsent).map((field) => [field, field.value]);
    button?.closest("[popover]")?.hidePopover?.();
    sending.add(form);
    document.body.classList.add("sending");
    inTurn(async () => {
      const leaving = table() && (await send(below, body, typed));
      tapAnswered();
      sending.delete(form);
      document.body.classList.toggle("sending", sending.size > 0 || leaving === true);
    });
  });

  // A flash stays in view, over whatever is scrolled under it, until a tap on it or Escape.
  addEventListener("click", ({ target }) => table() && target.matches("main > .flash") && getSelection().isCollapsed && closeFlashes());
  addEventListener("keydown", ({ key }) => table() && key === "Escape" && closeFlashes());
  if (table().dataset.door.startsWith("/t/")) refresh(); // for its pass
  addEventListener("offline", disconnected);
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", () => {
    document.body.classList.remove("sending");
    listen();
  });
})();
