// Ties the studio's root box to the page: theme, height, keys, the dialog's focus, and downloads.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";

function keyName(event) {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey)) return key;
  return `mod+${event.shiftKey ? "shift+" : ""}${key}`;
}

function attach(root, model, signal) {
  const dialog = () => root.querySelector(".ps-dialog");
  const find = (selector) =>
    [...(dialog() ?? root).querySelectorAll(selector)].find((element) => element.checkVisibility());
  const listen = (target, type, handle) => target.addEventListener(type, handle, { signal });
  const observe = (observer, target, options) => {
    observer.observe(target, options);
    listen(signal, "abort", () => observer.disconnect());
  };

  // With focus inside and propagation stopped, no key reaches the notebook.
  root.tabIndex = -1;
  listen(root, "keydown", (event) => {
    event.stopPropagation();
    const name = keyName(event);
    const inField = event.target.matches(FIELDS) && name !== "escape" && name !== "mod+s";
    const presses = event.target.matches("button, a, summary, input") && (name === "enter" || name === "space");
    if (event.defaultPrevented || event.altKey || inField || presses) return;
    const control = find(`[data-key~="${CSS.escape(name)}"]`);
    if (control || name === "mod+s") event.preventDefault();
    control?.click();
    if (!control && name.startsWith("arrow") && !event.target.closest(".ps-scroll")) {
      const board = find(".ps-board-input");
      if (board) event.preventDefault();
      board?.setAttribute("data-by", "keys");
      board?.focus({ preventScroll: true });
    }
  });
  // A control that is hidden while it has the focus would take the keys away with it.
  const keepFocus = () => {
    const focused = document.activeElement;
    if (root.contains(focused) && !focused.checkVisibility()) root.focus({ preventScroll: true });
  };
  observe(new MutationObserver(keepFocus), root, { attributeFilter: ["class"], subtree: true });
  listen(root, "paste", (event) => {
    event.stopPropagation();
    const detail = event.clipboardData.getData("text/plain").slice(0, 1_000_001);
    if (!event.target.matches?.(FIELDS)) {
      find("[data-paste]")?.dispatchEvent(new CustomEvent("ps-paste", { bubbles: true, detail }));
    }
  });

  let opener = null;
  observe(
    new MutationObserver(() => {
      const [body, open] = [root.querySelector(".ps-body"), dialog()];
      if (!body || body.inert === Boolean(open)) return;
      if (open && body.contains(document.activeElement)) opener = document.activeElement;
      body.inert = Boolean(open);
      if (!open) (opener?.checkVisibility() ? opener : root).focus({ preventScroll: true });
      else if (!open.contains(document.activeElement)) open.focus({ preventScroll: true });
    }),
    root,
    { childList: true, subtree: true },
  );

  const followTheme = () => {
    const dark = document.body.dataset.jpThemeLight === "false";
    root.dataset.theme = dark ? "dark" : "light";
    model.set("dark", dark);
    model.save_changes();
  };
  observe(new MutationObserver(followTheme), document.body, { attributeFilter: ["data-jp-theme-light"] });
  followTheme();

  const notebook = root.closest(".jp-NotebookPanel .jp-WindowedPanel-outer");
  if (notebook) {
    const fit = () => notebook.clientHeight && root.style.setProperty("--height", `${notebook.clientHeight - 4}px`);
    observe(new ResizeObserver(fit), notebook);
  }

  model.on("msg:custom", ({ name }, [data]) => {
    if (document.hidden) return; // another tab on the same kernel asked for it
    const link = Object.assign(document.createElement("a"), { download: name });
    link.href = URL.createObjectURL(new Blob([data]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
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

export default { render };
