// Making elements. Text that is given as a child stays text, whatever it holds.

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

export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
