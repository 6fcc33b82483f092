// What each key does. A letter or digit acts only while the board has the focus, so that a stray one does no harm.

import { showHelp } from "./dialogs.js";
import { closeDialog, dialog } from "./elements.js";
import { step } from "./grid.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LETTERS = { u: "undo", r: "reset", h: "hint" };

// Returns what a key does on the board, if anything.
function boardAction(app, event) {
  // A layout with no Latin letters has the same keys in the same places.
  const letter = /^[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "");
  const move = LETTERS[letter.toLowerCase()];
  const kind = app.Play.choosesPieces && app.attempt.scene().supplies["1234567890".indexOf(event.key)];
  if (event.key === "?") return () => showHelp(app);
  // A key that is held down acts once, or H would spend both hints.
  if (move) return () => (event.repeat && move === "hint") || app.make(move);
  return kind && (() => app.take(kind.glyph));
}

function actionOf(app, event) {
  const { key, target } = event;
  if (dialog.open) return key === "Escape" && closeDialog;
  if (!app.attempt) return null;
  if (event.repeat && ["Enter", " "].includes(key)) return () => {};
  if (app.explained && key === "Escape") return () => app.closeHint();
  if (target.closest("#reason") && ARROWS[key]?.[1]) return () => app.turnFrame(ARROWS[key][1]);
  if (key in ARROWS && target === document.body) return () => app.focusBoard();
  if (key in ARROWS && target.closest("#squares")) return () => app.focusBoard(step(app.cursor, ARROWS[key]));
  return target.closest("#squares, #supply") && boardAction(app, event);
}

export function press(app, event) {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionOf(app, event);
  if (!action) return;
  event.preventDefault();
  action();
}
