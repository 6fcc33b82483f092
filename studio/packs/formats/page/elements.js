// Making elements and dialogs. Text that is given as a child stays text, whatever it holds.

export const byId = (id) => document.getElementById(id);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

// `make("p.muted", { id: "note" }, "text")`. The properties may be left out.
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  return fill(Object.assign(document.createElement(name), { className: classes.join(" ") }, properties), children);
}

export const button = (label, onclick, kind = "") => make(`button.${kind}`, { onclick }, label);
export const drawing = (svg) => Object.assign(make("span"), { innerHTML: svg }).firstChild;

export const dialog = byId("dialog");
export const closing = (label, then, kind) => button(label, () => (closeDialog(), then?.()), kind);
const behindDialog = () => [...document.body.children].filter((element) => element !== dialog);

export function closeDialog() {
  behindDialog().forEach((element) => (element.inert = false));
  dialog.close();
}

function fillDialog(title, body, ...buttons) {
  const close = make("button.close", { ariaLabel: "Close", onclick: closeDialog }, "×");
  const heading = make("div.title", make("h2", { id: "dialog-title" }, title), close);
  // The keyboard must be able to reach a body that scrolls.
  const section = make("section", { tabIndex: 0, role: "group", ariaLabel: title }, body);
  fill(dialog, heading, section, buttons.some(Boolean) && make("div.row.foot", buttons));
}

export function openDialog(...contents) {
  fillDialog(...contents);
  if (!dialog.open) dialog.showModal();
  dialog.focus();
}

// Shows the dialog and leaves the focus where it is, which `show` and `showModal` do not.
export function openDialogQuietly(...contents) {
  fillDialog(...contents);
  behindDialog().forEach((element) => (element.inert = true));
  dialog.setAttribute("open", "");
}

export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
