// Sends one message for each square that a pointer or the keyboard cursor crosses.
// Where the kernel has described a brush, the painted piece shows here at once, until the kernel has drawn it.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const EMPTY = ".";
const RESTING = 200; // milliseconds after which a still pointer is pointing
const clamp = (value, high) => Math.max(0, Math.min(high, value));

// Lay an element over one square of the board.
function place(element, [row, column], [, , top, left, span]) {
  const share = (cells) => `${(100 * cells) / span}%`;
  const [y, x] = [share(row - 0.5 - top), share(column - 0.5 - left)];
  Object.assign(element.style, { top: y, left: x, width: share(1), height: share(1) });
}

// Returns a function from a square to the [cell, glyph] pairs that a stroke paints there.
// It follows `EditorModel._painting`, and the kernel's frame has the last word.
function painter(brush, grid, tool, start) {
  const held = ([row, column]) => grid[row - 1]?.[column - 1];
  const glyphs = brush.tools[tool];
  if (!glyphs || !held(start)) return () => [];
  const glyph = (glyphs + EMPTY)[glyphs.indexOf(held(start)) + 1];
  return (square) => {
    if (!held(square) || (glyph === EMPTY && tool !== brush.eraser && !glyphs.includes(held(square)))) return [];
    const image = brush.images[square];
    const lifted = image && glyph === EMPTY && held(square) in brush.mirrored && held(image) in brush.mirrored;
    const opposite = image && (lifted ? EMPTY : brush.mirrored[glyph]);
    return [...(opposite ? [[image, opposite]] : []), [square, glyph]];
  };
}

// The pieces that are painted here and that the kernel has not drawn yet.
function foresight(model, layer, signal) {
  const view = Math.random().toString(36).slice(2);
  let [waiting, count, paint] = [[], 0, () => []];
  let picked = null; // a tool that the kernel may not have heard of

  function grid() {
    const rows = model.get("brush").grid.map((row) => [...row]);
    for (const { cell, glyph } of waiting) rows[cell[0] - 1]?.splice(cell[1] - 1, 1, glyph);
    return rows;
  }

  function stamp(cell, glyph) {
    const [stamps, before] = [model.get("stamps"), grid()[cell[0] - 1]?.[cell[1] - 1]];
    if (before === glyph) return;
    const element = Object.assign(document.createElement("div"), { className: "ps-stamp", ariaHidden: true });
    element.innerHTML = (before === EMPTY ? "" : stamps[EMPTY]) + (glyph === EMPTY ? "" : stamps[glyph]);
    element.dataset.piece = [...cell, glyph];
    place(element, cell, model.get("geometry"));
    layer.append(element);
    waiting.push({ cell, glyph, element, number: count });
  }

  function notePick({ target }) {
    if (target.closest?.(".ps-root")?.contains(layer)) picked = target.closest("[data-tool]")?.dataset.tool ?? picked;
  }
  document.addEventListener("click", notePick, { capture: true, signal });
  model.on("change:brush", () => {
    const [before, now] = [layer.dataset.inHand, model.get("brush")?.tool];
    if (now !== before || now === picked) picked = null;
    layer.dataset.inHand = now;
  });
  layer.dataset.inHand = model.get("brush")?.tool;
  model.on("change:drawn", () => {
    const [whose, number] = model.get("drawn");
    if (whose !== view) return;
    for (const each of waiting) if (each.number <= number) each.element.remove();
    waiting = waiting.filter((each) => each.number > number);
  });

  // Show one touch. If that shows anything, returns the name under which the kernel must confirm it.
  return (phase, square, erase) => {
    const brush = model.get("brush");
    if (!brush || phase === "release") paint = () => [];
    else if (phase === "press") paint = painter(brush, grid(), erase ? brush.eraser : (picked ?? brush.tool), square);
    const before = waiting.length;
    count += 1;
    for (const [cell, glyph] of paint(square)) stamp(cell, glyph);
    return waiting.length > before ? [view, count] : null;
  };
}

function render({ model, el }) {
  const [stamps, cursor, speech, description] = ["ps-stamps", "ps-cursor", "ps-unseen", "ps-unseen"].map((className) =>
    el.appendChild(Object.assign(document.createElement("div"), { className })),
  );
  speech.ariaLive = "polite";
  description.id = `ps-board-${Math.random().toString(36).slice(2)}`;
  Object.assign(el, { tabIndex: 0, role: "application" });
  el.ariaLabel = "Board. Arrow keys move the cursor, and Enter or Space acts on its square.";
  el.setAttribute("aria-describedby", description.id);
  let at = [1, 1];
  let stroke = null;
  let pointed = null;
  let resting;

  const life = new AbortController();
  const foresee = foresight(model, stamps, life.signal);
  const send = (phase, erase) =>
    model.send({ phase, row: at[0], column: at[1], erase, foreseen: foresee(phase, at, erase) });

  // Tell the kernel of the cell on which the pointer or the cursor has come to rest, and of leaving it.
  function point(square) {
    clearTimeout(resting);
    if (pointed) model.send({ point: (pointed = null) });
    if (stroke || !model.get("pointable").some((cell) => `${cell}` === `${square}`)) return;
    resting = setTimeout(() => model.send({ point: (pointed = square) }), RESTING);
  }

  function moveTo(row, column) {
    const [rows, columns] = model.get("geometry");
    at = [clamp(row, rows + 1), clamp(column, columns + 1)];
    place(cursor, at, model.get("geometry"));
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
    clearTimeout(resting);
    pointed = null; // a press ends the pointing in the kernel too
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
    if (steps) point(at);
  });
  for (const type of ["pointerleave", "blur"]) el.addEventListener(type, () => point(null));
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
      point(at);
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
  return () => {
    clearTimeout(resting);
    sizes.disconnect();
    life.abort();
  };
}
