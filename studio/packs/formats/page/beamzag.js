// Beamzag's rules of play. A browser test holds them to those of `studio.Play`.

import { counted } from "./elements.js";
import { framesOf, wholeFrame } from "./frames.js";
import { among, glyphAt, holding, inward, outside, overlaid, reflected, same, step, toward } from "./grid.js";
import { start } from "./main.js";

const SPRITES = { "*": "gem", "#": "wall", "/": "slash", "\\": "backslash" };
const AFTER_TAP = { ".": "/", "/": "\\", "\\": "." };
const MIRRORS = "/\\";

// `shape` tells twin beams apart in a sentence, and is empty for a lone beam.
function follow(grid, { laser, socket }, style, shape) {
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
    shape,
    name: `The ${shape}beam`,
    stopped: !home,
    end: next,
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

  constructor(puzzle, hints) {
    Object.assign(this, { puzzle, board: puzzle.board, hintsLeft: hints, taps: 0, card: "" });
    this.laid = []; // the player's own mirrors as [row, column, glyph], the one put down latest last
    this.hinted = [];
    this.reasons = {}; // the frames of each hinted cell
    this.history = []; // for each tap or Reset that can be undone, the cells that it changed with what they held before
  }

  get pieces() {
    return [...this.laid, ...this.hinted];
  }

  get trayIsEmpty() {
    return this.pieces.length >= this.board.mirrors;
  }

  get canUndo() {
    return this.history.some((change) => change.length);
  }

  get won() {
    const { rays, gems, lit } = this.trace(this.pieces);
    return lit === gems && !rays.some((ray) => ray.stopped);
  }

  trace(mirrors) {
    const grid = overlaid(this.board.grid, mirrors);
    const shapes = this.board.beams.length > 1 ? ["round ", "square "] : [""];
    const rays = this.board.beams.map((beam, style) => follow(grid, beam, style, shapes[style]));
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
    this.history = this.history.map((change) => change.filter((entry) => !same(entry, cell)));
  }

  tap(row, column) {
    const cell = [row, column];
    const before = this.held(cell)?.[2] ?? ".";
    const fixed = glyphAt(this.board.grid, cell) !== "." || this.hinted.some((mirror) => same(mirror, cell));
    if (fixed || (before === "." && this.trayIsEmpty)) return false;
    this.history.push([[row, column, before]]);
    this.put(cell, AFTER_TAP[before]);
    this.taps += 1;
    this.card += this.won ? "🟩" : this.trace(this.pieces).lit ? "🟨" : "⬛";
    return true;
  }

  // Takes back the last tap or Reset. A mirror whose place in the tray a hint has since taken stays off.
  undo() {
    const [before, couldUndo] = [`${this.laid}`, this.canUndo];
    this.changed = null;
    while (this.history.length && `${this.laid}` === before) {
      for (const entry of this.history.pop()) {
        if (this.held(entry) || !this.trayIsEmpty) this.put(entry, entry[2]);
        else this.forget(entry);
      }
    }
    // After a hint, taking a tap back can win. The last tap's square becomes the winning one.
    if (this.won) this.card = this.card.replace(/[⬛🟨](💡*)$/u, "$1🟩");
    return couldUndo;
  }

  // A `final` Reset cannot be undone.
  reset(final) {
    const cleared = this.laid;
    if (final) this.history = [];
    else if (cleared.length) this.history.push(cleared);
    Object.assign(this, { laid: [], changed: null });
    return cleared.length > 0;
  }

  // Puts down the most helpful mirror that is not yet right. A stored hint names the mirror that it put down.
  hint(...stored) {
    if (!this.hintsLeft) return false;
    const { hints, answer } = this.puzzle;
    const hint = hints.find(({ piece }) => (stored.length ? same(piece, stored) : !among(this.pieces, piece)));
    const cell = hint.piece.slice(0, 2);
    const wrong = this.laid.filter((mirror) => !among(answer, mirror));
    const takenBack = this.held(cell) ?? (this.trayIsEmpty ? wrong.at(-1) : null);
    const frames = framesOf(this.puzzle, hint);
    this.reasons[cell] = wrong.length ? [...this.ownTry(takenBack, wrong[0]), ...frames.filter((_, at) => !this.repeatsOwnTry(frames, at) && !this.repeatsOwnTry(frames, at + 1))] : frames;
    if (takenBack) this.forget(takenBack);
    this.forget(cell);
    this.hinted.push(hint.piece);
    this.changed = cell;
    this.hintsLeft -= 1;
    this.card += "💡";
    return true;
  }

  // Says whether a frame is the only try of its step, and is the very route that the player laid. They need not see it
  // fail twice, so it is left out, with the frame that introduces it.
  repeatsOwnTry(frames, at) {
    if (!frames[at]?.fault || frames[at - 1].fault || frames[at + 1]?.fault) return false;
    const tried = [...frames[at].placed, ...frames[at].ghosts];
    return tried.length === this.pieces.length && tried.every((mirror) => among(this.pieces, mirror));
  }

  // Returns the frames that open a hint for a player who has a wrong mirror down: their route, and how it fails.
  ownTry(takenBack, firstWrong) {
    const route = { ghosts: this.pieces.map((mirror) => [...mirror]), ghostRays: this.trace(this.pieces).rays };
    const text = takenBack ? "This mirror is wrong, so the hint takes it back." : "This mirror is wrong.";
    const opening = { text: `${text} Here is your route.`, lit: [(takenBack ?? firstWrong).slice(0, 2)] };
    return [opening, this.failure()].map((frame) => wholeFrame({ ...route, ...frame }));
  }

  // Says how the mirrors on the board fail.
  failure() {
    const { grid, rays, crossed } = this.trace(this.pieces);
    const astray = rays.find((ray) => ray.stopped);
    if (astray && glyphAt(grid, astray.end))
      return { text: `${astray.name} runs into this wall.`, fault: "wall", failing: [astray.end] };
    if (astray) {
      const inSocket = this.board.beams.some(({ socket }) => same(outside(grid, socket), astray.end));
      return { text: `${astray.name} ${inSocket ? "ends in the wrong socket" : "misses its socket and is lost"}.`, fault: "lost" };
    }
    const dark = holding(grid, "*").filter((gem) => !crossed(gem));
    const home = rays.length > 1 ? "Both beams get home" : "The beam gets home";
    return { text: `${home}, but ${dark.length > 1 ? "these gems stay" : "this gem stays"} dark.`, fault: "dark", failing: dark };
  }

  scene(focus, mirrors = this.pieces) {
    const { grid, rays, crossed, gems, lit } = this.trace(mirrors);
    const tiles = holding(grid, Object.keys(SPRITES)).map((cell) => {
      const hinted = this.hinted.some((mirror) => same(mirror, cell));
      const fixed = hinted || !MIRRORS.includes(glyphAt(grid, cell));
      return { cell, sprite: SPRITES[glyphAt(grid, cell)], lit: crossed(cell), hinted, fixed };
    });
    const badges = this.board.beams.flatMap(({ laser, socket }, style) => [
      { port: laser, sprite: "laser", style, shape: rays[style].shape, lit: true },
      { port: socket, sprite: "socket", style, shape: rays[style].shape, lit: !rays[style].stopped },
    ]);
    const supplies = [
      { glyph: "/", sprite: "slash", total: this.board.mirrors, left: this.board.mirrors - mirrors.length },
    ];
    const endings = rays.map((ray) => `${ray.name} ${ray.ending}.`);
    const advice = !this.taps ? "Tap a cell to put down a mirror." : this.trayIsEmpty ? "The tray is empty." : "";
    const status = [`${lit} of ${counted(gems, "gem")} lit.`, ...(this.taps ? endings : []), advice].join(" ");
    return { grid, tiles, badges, rays, crossed, supplies, status };
  }
}

start(BeamzagPlay);
