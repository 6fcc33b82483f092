// Shows the kernel's markup by patching the page in place, and sends back the actions that controls name.

const CONTROLS = "input, select, textarea";

// What the markup says that a control holds, as opposed to what was typed into it since.
function stated(control) {
  if (control.type === "checkbox" || control.type === "radio") return control.defaultChecked;
  if (control.tagName !== "SELECT") return control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
}

function reset(control) {
  const value = stated(control);
  if (typeof value === "boolean") control.checked = value;
  else if (control.value !== value) control.value = value;
}

const held = (control) => (control.type === "checkbox" ? control.checked : control.value);
const typing = (control) => control === document.activeElement && control.matches("textarea, input:not([type=checkbox])");

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const control = old.matches(CONTROLS);
  const before = control && stated(old);
  const untouched = control && held(old) === before;
  const typed = control && typing(old) && !untouched ? old.value : null;
  for (const { name } of [...old.attributes]) {
    const ours = name === "open" ? old.tagName === "DETAILS" : name === "tabindex" && old === document.activeElement;
    if (!fresh.hasAttribute(name) && !ours) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
  if (control && stated(old) !== before && typed === null) reset(old);
}

function patchChildren(old, fresh) {
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((node, index) => (olds[index] ? patch(olds[index], node) : old.append(node)));
  olds.slice(freshes.length).forEach((node) => node.remove());
}

// An element and all that hold it, each with its place among its siblings.
function lineage(element) {
  const parent = element.parentElement;
  return parent ? [{ element, index: [...parent.children].indexOf(element) }, ...lineage(parent)] : [];
}

// The focused control is gone. Stay where it was: on a button in its place, or else on what held it.
function refocus(line) {
  const depth = line.findIndex(({ element }) => element.isConnected && element.getClientRects().length && !element.disabled);
  if (depth < 1) return;
  const [holder, heir] = [line[depth].element, line[depth].element.children[line[depth - 1].index]];
  const safe = "button:enabled:not(.ps-danger)";
  const next = (heir?.matches(safe) && heir) || heir?.querySelector(safe) || holder;
  if (next.tabIndex < 0) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

function render({ model, el }) {
  const send = (action, value) => model.send({ action, value });
  const on = (type, name, handle) =>
    el.addEventListener(type, (event) => {
      const target = event.target.closest?.(`[data-${name}]`);
      if (target) handle(target.dataset[name], target, event);
    });
  let changed = null;
  let dragged = null;

  function show() {
    const template = document.createElement("template");
    template.innerHTML = model.get("markup");
    const focused = el.contains(document.activeElement) && lineage(document.activeElement);
    const [wanted, current] = ["[autofocus]", "[aria-current=step]"].map((mark) => el.querySelector(mark));
    patchChildren(el, template.content);
    const wants = el.querySelector("[autofocus]");
    if (wants && wants !== wanted) {
      wants.focus({ preventScroll: true });
      wants.scrollIntoView({ block: "nearest" });
      wants.select?.();
    } else if (focused && (!focused[0].element.isConnected || focused[0].element.disabled)) {
      refocus(focused);
    }
    const step = el.querySelector("[aria-current=step]");
    if (step !== current) step?.scrollIntoView({ block: "nearest" });
  }

  on("click", "click", (action, target, event) => {
    if (event.detail < 2 || target.matches("[data-repeat]")) send(action);
  });
  el.addEventListener("click", (event) => event.detail > 1 && event.target.closest("[type=submit]") && event.preventDefault());
  el.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
  on("click", "copy", (text) => navigator.clipboard?.writeText(text).catch(() => {}));
  on("input", "input", (action, target) => send(action, target.value));
  on("ps-paste", "paste", (action, _, event) => send(action, event.detail));
  on("change", "change", async (action, target) => {
    if (target.type === "date" && target.value && target.value < "1000") return; // the year is still being typed
    if (target.type !== "file") {
      changed = target;
      return model.send({ action, value: held(target), settle: true });
    }
    for (const file of [...target.files]) {
      const fits = file.size <= model.get("upload_limit");
      model.send({ action, file: file.name }, undefined, fits ? [await file.arrayBuffer()] : []);
    }
    target.value = "";
  });
  on("submit", "submit", (action, form, event) => {
    event.preventDefault();
    const controls = (form.closest("[data-fields]") ?? form).querySelectorAll(CONTROLS);
    const named = [...controls].filter((c) => c.name && (c.type !== "radio" || c.checked));
    send(action, Object.fromEntries(named.map((control) => [control.name, held(control)])));
    if (form.matches("[data-entry]")) form.reset();
  });
  // An entry line takes one value after another without waiting for the kernel. Leaving it enters what it holds.
  on("focusout", "entry", (_, form) => form.elements[0].value && document.hasFocus() && form.requestSubmit());
  on("keydown", "entry", (_, form, event) => {
    if (event.key !== "Escape") return;
    form.reset();
    el.closest(".ps-root").querySelector(".ps-board-input")?.focus({ preventScroll: true });
  });
  on("dragstart", "drag", (text, _, event) => {
    dragged = text;
    event.dataTransfer.setData("text/x-studio", text);
  });
  on("dragover", "drop", (_, target, event) => {
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("ps-over");
  });
  on("dragleave", "drop", (_, target) => target.classList.remove("ps-over"));
  on("drop", "drop", (action, target, event) => {
    event.preventDefault();
    event.stopPropagation();
    target.classList.remove("ps-over");
    const text = event.dataTransfer.getData("text/x-studio") || dragged;
    if (text) send(action, text);
    dragged = null;
  });

  model.on("change:markup", show);
  // anywidget takes a widget's classes only when it is first shown.
  model.on("change:_dom_classes", () => el.classList.toggle("ps-hidden", model.get("_dom_classes").includes("ps-hidden")));
  // A refused change leaves the markup as it was, so the control must be put back.
  model.on("msg:custom", () => setTimeout(() => changed?.isConnected && !typing(changed) && reset(changed), 50));
  show();
}
