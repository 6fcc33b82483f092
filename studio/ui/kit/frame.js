// Ties the studio's root box to the page: theme, height, keys, the dialog's focus, and downloads.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const STOPS = "button, input, select, textarea, summary, a[href], [tabindex='0']";
const shown = (element) => element.getClientRects().length > 0;

// The name of a key in `data-key`, or null for a combination that is the browser's.
function keyName(event) {
  const [, letter] = /^(?:Key|Digit)(.)$/.exec(event.code) ?? [];
  const latin = /^[ -~]+$/.test(event.key);
  const key = event.key === " " ? "space" : (latin ? event.key : (letter ?? event.key)).toLowerCase();
  // Many layouts type signs such as [ with AltGr, which Windows reports as Ctrl+Alt, or with a Mac's Option.
  if (event.altKey || event.getModifierState("AltGraph")) return latin && /^[^a-z]$/.test(key) ? key : null;
  return event.ctrlKey || event.metaKey ? `mod+${event.shiftKey ? "shift+" : ""}${key}` : key;
}

function attach(root, model, signal) {
  const dialog = () => root.querySelector(".ps-dialog");
  const find = (selector) => [...(dialog() ?? root).querySelectorAll(selector)].find(shown);
  const listen = (target, type, handle, capture) => target.addEventListener(type, handle, { signal, capture });
  const observe = (observer, target, options) => {
    observer.observe(target, options);
    listen(signal, "abort", () => observer.disconnect());
  };

  // With focus inside and propagation stopped, no key reaches the notebook.
  root.tabIndex = -1;
  // In a cell of the user's own notebook, saving and running are still the notebook's.
  const forNotebook = (event) =>
    root.matches(".ps-embedded") && (keyName(event) === "mod+s" || (keyName(event) === "enter" && event.shiftKey));
  // Notebook 7 acts on a key before the root hears it, unless the very element in focus has this attribute.
  const shield = (event) =>
    root.contains(event.target) && event.target.toggleAttribute("data-lm-suppress-shortcuts", !forNotebook(event));
  listen(window, "keydown", shield, true);
  listen(root, "keydown", (event) => {
    if (forNotebook(event)) return;
    const name = keyName(event);
    event.stopPropagation();
    const inField = event.target.matches(FIELDS) && name !== "escape" && name !== "mod+s";
    const presses = event.target.matches("button, a, summary, input") && (name === "enter" || name === "space");
    if (name === "tab" && dialog()) return keepInDialog(event);
    if (presses && event.repeat && event.target.matches("button:not([data-repeat])")) event.preventDefault();
    if (event.defaultPrevented || !name || inField || presses) return;
    const control = find(`[data-key~="${CSS.escape(name)}"]`);
    if (control || name === "mod+s") event.preventDefault();
    if (!event.repeat || control?.matches("[data-repeat]")) control?.click();
    if (!control && name.startsWith("arrow") && !event.target.closest(".ps-scroll")) {
      const board = find(".ps-board-input");
      if (board) event.preventDefault();
      board?.setAttribute("data-by", "keys");
      board?.focus({ preventScroll: true });
    }
  });
  function keepInDialog(event) {
    const stops = [...root.querySelectorAll(`:is(.ps-dialog, .ps-toast) :is(${STOPS}):not(:disabled)`)].filter(shown);
    if (event.shiftKey) stops.reverse();
    if (event.target !== stops.at(-1) && !(event.shiftKey && event.target === dialog())) return;
    event.preventDefault();
    stops[0].focus();
  }
  // A control that is hidden while it has the focus would take the keys away with it.
  const keepFocus = () => {
    let near = document.activeElement;
    if (!root.contains(near) || shown(near)) return;
    while (near !== root && !shown(near)) near = near.parentElement;
    near.tabIndex = -1;
    near.focus({ preventScroll: true });
  };
  observe(new MutationObserver(keepFocus), root, { attributeFilter: ["class"], subtree: true });
  listen(root, "paste", (event) => {
    event.stopPropagation();
    const detail = event.clipboardData.getData("text/plain").slice(0, 1_000_001);
    if (!event.target.matches?.(FIELDS)) {
      find("[data-paste]")?.dispatchEvent(new CustomEvent("ps-paste", { bubbles: true, detail }));
    }
  });

  // The second half of a double click must not paint the board that the first half uncovered.
  let pressed = null;
  const onBoard = (event) => event.target.closest(".ps-board-input");
  const ignoreEcho = (event) => {
    const near = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < 5;
    if (near && onBoard(event) && event.timeStamp - pressed.timeStamp < 500) event.stopPropagation();
    pressed = onBoard(event) ? null : event;
  };
  listen(root, "pointerdown", ignoreEcho, true);

  let opener = null;
  listen(root, "focusin", (event) => event.target.closest(".ps-body") && (opener = event.target));
  const followChildren = () => {
    // ipycanvas makes each canvas a stop for Tab, and then swallows every key.
    for (const canvas of root.querySelectorAll("canvas:not([inert])")) canvas.inert = true;
    const [body, open] = [root.querySelector(".ps-body"), dialog()];
    if (!body || body.inert === Boolean(open)) return;
    body.inert = Boolean(open);
    if (!open) (opener && shown(opener) && !opener.disabled ? opener : root).focus({ preventScroll: true });
    else if (!open.contains(document.activeElement)) open.focus({ preventScroll: true });
  };
  observe(new MutationObserver(followChildren), root, { childList: true, subtree: true });
  followChildren();

  const followTheme = () => {
    const dark = document.body.dataset.jpThemeLight === "false";
    root.dataset.theme = dark ? "dark" : "light";
    model.set("dark", dark);
    model.save_changes();
  };
  observe(new MutationObserver(followTheme), document.body, { attributeFilter: ["data-jp-theme-light"] });
  followTheme();

  const notebook = root.closest(".jp-NotebookPanel .jp-WindowedPanel-outer");
  if (notebook && !root.matches(".ps-embedded")) {
    const fit = () => notebook.clientHeight && root.style.setProperty("--height", `${notebook.clientHeight - 4}px`);
    observe(new ResizeObserver(fit), notebook);
  }

  // Several tabs may show one kernel. A download goes to the one that was used last, hidden or not.
  const viewer = Math.random().toString(36);
  const claim = () => {
    if (model.get("viewer") === viewer) return;
    model.set("viewer", viewer);
    model.set("browser", browserId());
    model.save_changes();
  };
  for (const type of ["pointerdown", "keydown"]) listen(root, type, claim, true);
  claim();
  model.on("msg:custom", ({ name }, [data]) => {
    if (signal.aborted || model.get("viewer") !== viewer) return;
    const link = Object.assign(document.createElement("a"), { download: name });
    link.href = URL.createObjectURL(new Blob([data]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

// People who share one server each sign with their own name, and only their browsers tell them apart.
function browserId() {
  try {
    localStorage["puzzle-studio-browser"] ||= Math.random().toString(36).slice(2);
    return localStorage["puzzle-studio-browser"];
  } catch {
    return ""; // storage is blocked, so the account's name is used
  }
}

function render({ model, el }) {
  const life = new AbortController();
  // A view is rendered before it joins the page.
  const wait = () => {
    const root = el.isConnected && el.closest(".ps-root");
    if (root) attach(root, model, life.signal);
    else if (!life.signal.aborted) setTimeout(wait, 20);
  };
  wait();
  return () => life.abort();
}
