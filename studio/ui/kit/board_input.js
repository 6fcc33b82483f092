// Sends one message for each square that a pointer or the keyboard cursor crosses.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, high) => Math.max(0, Math.min(high, value));

function render({ model, el }) {
  const [cursor, speech, description] = ["ps-cursor", "ps-unseen", "ps-unseen"].map((className) =>
    el.appendChild(Object.assign(document.createElement("div"), { className })),
  );
  speech.ariaLive = "polite";
  description.id = `ps-board-${Math.random().toString(36).slice(2)}`;
  Object.assign(el, { tabIndex: 0, role: "application" });
  el.ariaLabel = "Board. Arrow keys move the cursor, and Enter or Space acts on its square.";
  el.setAttribute("aria-describedby", description.id);
  let at = [1, 1];
  let stroke = null;

  const send = (phase, erase) => model.send({ phase, row: at[0], column: at[1], erase });

  function moveTo(row, column) {
    const [rows, columns, top, left, span] = model.get("geometry");
    at = [clamp(row, rows + 1), clamp(column, columns + 1)];
    const share = (cells) => `${(100 * cells) / span}%`;
    const [y, x] = [share(at[0] - 0.5 - top), share(at[1] - 0.5 - left)];
    Object.assign(cursor.style, { top: y, left: x, width: share(1), height: share(1) });
  }

  function squareOf(event) {
    const [rows, columns, top, left, span] = model.get("geometry");
    const box = el.getBoundingClientRect();
    const row = Math.round(top + ((event.clientY - box.top) / box.height) * span);
    const column = Math.round(left + ((event.clientX - box.left) / box.width) * span);
    return [clamp(row, rows + 1), clamp(column, columns + 1)];
  }

  // Where the screen has an entry line, a press on the edge gives it the keys at once, so that none is lost.
  function press(erase) {
    const entry = el.closest(".ps-screen")?.querySelector("[data-entry] input");
    const [rows, columns] = model.get("geometry");
    const onEdge = (at[0] % (rows + 1) === 0) !== (at[1] % (columns + 1) === 0);
    el.focus({ preventScroll: true });
    stroke = { erase };
    send("press", erase);
    if (entry && onEdge && !erase) entry.focus({ preventScroll: true });
  }

  function release() {
    if (stroke) send("release", stroke.erase);
    stroke = null;
  }

  el.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button === 1) return;
    el.setPointerCapture(event.pointerId);
    el.dataset.by = event.pointerType;
    moveTo(...squareOf(event));
    press(event.button === 2 || event.ctrlKey); // a Mac's right click is Ctrl+click
  });
  el.addEventListener("mousedown", (event) => {
    // The notebook would take the focus, and scroll to the cell.
    event.preventDefault();
    event.stopPropagation();
  });
  el.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    el.dataset.by = event.pointerType;
    const [from, to] = [at, squareOf(event)];
    // A quick drag skips squares between two events.
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let step = 1; step <= steps; step++) {
      moveTo(...from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps)));
      if (stroke) send("drag", stroke.erase);
    }
  });
  for (const type of ["pointerup", "pointercancel", "blur"]) el.addEventListener(type, release);
  el.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });

  // Holding Enter or Space while moving is the keyboard's drag.
  el.addEventListener("keydown", (event) => {
    const erase = event.key === "Delete" || event.key === "Backspace";
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || !(arrow || erase || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    el.dataset.by = "keys";
    if (arrow) {
      moveTo(at[0] + arrow[0], at[1] + arrow[1]);
      speech.textContent = `Row ${at[0]}, column ${at[1]}`;
      if (stroke) send("drag", stroke.erase);
    } else if (!stroke) {
      press(erase);
    }
  });
  el.addEventListener("keyup", (event) => ARROWS[event.key] || el.dataset.by !== "keys" || release());

  // The canvas holds more pixels than the page gives it, so that lines stay sharp.
  let pixels = 0;
  let settling;
  const sizes = new ResizeObserver(() => {
    clearTimeout(settling);
    const wanted = Math.min(2000, Math.round(el.clientWidth * Math.max(1.5, devicePixelRatio)));
    if (wanted && wanted !== pixels) settling = setTimeout(() => model.send({ pixels: (pixels = wanted) }), pixels && 150);
  });
  sizes.observe(el);

  const update = () => {
    moveTo(...at);
    el.dataset.geometry = JSON.stringify(model.get("geometry"));
    description.textContent = model.get("description");
  };
  model.on("change:geometry", update);
  model.on("change:description", update);
  update();
  return () => sizes.disconnect();
}

export default { render };
