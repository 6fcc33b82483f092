// Beamzag's rules of play. A browser test holds them to those of `studio.Play`.

import { counted } from "./elements.js";
import { among, glyphAt, holding, inward, outside, overlaid, reflected, same, step, toward } from "./grid.js";
import { start } from "./main.js";

const SPRITES = { "*": "gem", "#": "wall", "/": "slash", "\\": "backslash" };
const AFTER_TAP = { ".": "/", "/": "\\", "\\": "." };
const MIRRORS = "/\\";

function follow(grid, { laser, socket }, style) {
  const cells = [outside(grid, laser)];
  let [heading, next] = [inward(laser), step(cells[0], inward(laser))];
  for (let glyph; (glyph = glyphAt(grid, next)) && glyph !== "#"; next = step(next, heading)) {
    cells.push(next);
    if (MIRRORS.includes(glyph)) heading = reflected(heading, glyph);
  }
  const [home, wall] = [same(next, outside(grid, socket)), Boolean(glyphAt(grid, next))];
  const turns = cells.filter((cell) => MIRRORS.includes(glyphAt(grid, cell)));
  // A beam that does not get home stops at the face of the wall, or at the edge.
  const points = [cells[0], ...turns, toward(cells.at(-1), next, home ? 1 : wall ? 0.56 : 0.52)];
  return {
    cells,
    points,
    style,
    stopped: !home,
    ending: home ? "is in its socket" : wall ? "stops at a wall" : "is lost",
  };
}

class BeamzagPlay {
  static choosesPieces = false;
  static offersGivingUp = false;
  static sprites = SPRITES;
  static keys = [["H", "hint"]];
  static controls =
    "Tap a cell to put down a mirror, again to flip it, and once more to pick it up. " +
    "Par is the fewest taps that can win. Win in par with no hint for a flawless solve.";

  constructor({ board, reasons }, hints) {
    Object.assign(this, { board, reasons, hintsLeft: hints, hintsUsed: 0, taps: 0, card: "" });
    this.laid = []; // the player's own mirrors as [row, column, glyph], the one put down latest last
    this.hinted = [];
    this.history = []; // for each tap that can be undone, its cell and what that held before
  }

  get mirrors() {
    return [...this.laid, ...this.hinted];
  }

  get trayIsEmpty() {
    return this.mirrors.length >= this.board.mirrors;
  }

  get canUndo() {
    return this.history.length > 0;
  }

  get won() {
    const { rays, gems, lit } = this.trace(this.mirrors);
    return lit === gems && !rays.some((ray) => ray.stopped);
  }

  trace(mirrors) {
    const grid = overlaid(this.board.grid, mirrors);
    const rays = this.board.beams.map((beam, style) => follow(grid, beam, style));
    const crossed = (cell) => rays.some((ray) => ray.cells.some((each) => same(each, cell)));
    const gems = holding(grid, "*");
    return { grid, rays, crossed, gems: gems.length, lit: gems.filter(crossed).length };
  }

  held(cell) {
    return this.laid.find((mirror) => same(mirror, cell));
  }

  put([row, column], glyph) {
    const mirror = this.held([row, column]);
    if (glyph === ".") this.laid = this.laid.filter((each) => each !== mirror);
    else if (mirror) mirror[2] = glyph;
    else this.laid.push([row, column, glyph]);
    this.changed = [row, column];
  }

  // Lifts the player's mirror from a cell, and puts its taps beyond undo.
  forget(cell) {
    this.laid = this.laid.filter((mirror) => !same(mirror, cell));
    this.history = this.history.filter((entry) => !same(entry, cell));
  }

  tap(row, column) {
    const cell = [row, column];
    const before = this.held(cell)?.[2] ?? ".";
    const fixed = glyphAt(this.board.grid, cell) !== "." || this.hinted.some((mirror) => same(mirror, cell));
    if (fixed || (before === "." && this.trayIsEmpty)) return false;
    this.history.push([row, column, before]);
    this.put(cell, AFTER_TAP[before]);
    this.taps += 1;
    this.card += this.won ? "🟩" : this.trace(this.mirrors).lit ? "🟨" : "⬛";
    return true;
  }

  // A tap whose mirror a hint has since taken from the tray is passed over.
  undo() {
    while (this.history.length) {
      const entry = this.history.pop();
      if (this.held(entry) || !this.trayIsEmpty) {
        this.put(entry, entry[2]);
        // After a hint, taking a tap back can win. The last tap's square becomes the winning one.
        if (this.won) this.card = this.card.replace(/[⬛🟨](💡*)$/u, "$1🟩");
        return;
      }
      this.forget(entry);
    }
  }

  reset() {
    Object.assign(this, { laid: [], history: [], changed: null });
  }

  hint() {
    if (!this.hintsLeft) return false;
    const [row, column, glyph, reason] = this.reasons.find((piece) => !among(this.mirrors, piece));
    this.forget([row, column]);
    if (this.trayIsEmpty) this.forget(this.laid.findLast((mirror) => !among(this.reasons, mirror)));
    this.hinted.push([row, column, glyph]);
    Object.assign(this, { reason, changed: [row, column] });
    this.hintsLeft -= 1;
    this.hintsUsed += 1;
    this.card += "💡";
    return true;
  }

  scene(focus, mirrors = this.mirrors) {
    const { grid, rays, crossed, gems, lit } = this.trace(mirrors);
    const tiles = holding(grid, Object.keys(SPRITES)).map((cell) => {
      const hinted = this.hinted.some((mirror) => same(mirror, cell));
      const fixed = hinted || !MIRRORS.includes(glyphAt(grid, cell));
      return { cell, sprite: SPRITES[glyphAt(grid, cell)], lit: crossed(cell), hinted, fixed };
    });
    const badges = this.board.beams.flatMap(({ laser, socket }, style) => [
      { port: laser, sprite: "laser", style, lit: true },
      { port: socket, sprite: "socket", style, lit: !rays[style].stopped },
    ]);
    const supplies = [
      { glyph: "/", sprite: "slash", total: this.board.mirrors, left: this.board.mirrors - mirrors.length },
    ];
    const endings = rays.map(
      (ray) => `The ${rays.length > 1 ? ["round ", "square "][ray.style] : ""}beam ${ray.ending}.`,
    );
    const advice = !this.taps ? "Tap a cell to put down a mirror." : this.trayIsEmpty ? "The tray is empty." : "";
    const status = [`${lit} of ${counted(gems, "gem")} lit.`, ...(this.taps ? endings : []), advice].join(" ");
    return { grid, tiles, badges, rays, supplies, status };
  }
}

start(BeamzagPlay);
