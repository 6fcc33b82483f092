// Reflection's rules of play. A browser test holds them to those of `studio.Play`.

import { SIDES, among, glyphAt, holding, inward, outside, overlaid, reflected, same, step, toward } from "./grid.js";
import { start } from "./main.js";

const SPRITES = {
  "/": "slash",
  "\\": "backslash",
  "|": "double_vertical",
  "=": "double_horizontal",
  "#": "square",
  O: "hole",
  W: "warp",
  L: "corner_up_right",
  F: "corner_down_right",
  7: "corner_left_down",
  J: "corner_left_up",
};
// A corner is an angled mirror for a beam that comes with one of these two headings.
const CORNERS = { L: ["\\", 1, -1], F: ["/", -1, -1], 7: ["\\", -1, 1], J: ["/", 1, 1] };

// The heading with which a beam goes on, if it does.
function onward(glyph, heading) {
  const [mirror, down, right] = CORNERS[glyph] ?? [];
  if (mirror) return (heading[0] === down || heading[1] === right) && reflected(heading, mirror);
  if (glyph === "/" || glyph === "\\") return reflected(heading, glyph);
  return { ".": true, W: true, "|": heading[0], "=": heading[1] }[glyph] && heading;
}

// A beam's clue, its cells, and the stretches to draw: a warp starts another.
function follow(grid, port, bounce, warps) {
  const [cells, stretches] = [[], [[outside(grid, port)]]];
  const ending = (colour, number, end) => {
    stretches.at(-1).push(end);
    const rays = stretches.map((points) => ({
      points,
      style: 0,
      stopped: colour === "yellow" && points === stretches.at(-1),
    }));
    return { clue: `${colour} ${number}`, cells, rays, end };
  };
  for (let [here, heading] = [outside(grid, port), inward(port)]; ;) {
    const next = step(here, heading);
    const glyph = glyphAt(grid, next);
    if (!glyph) return ending("green", cells.length, next);
    cells.push(next);
    if (glyph === "O") return ending("gray", cells.length, next);
    if (!(heading = onward(glyph, heading))) {
      return ending("yellow", 2 * cells.length - (bounce === "once"), toward(here, next, glyph === "#" ? 0.68 : 0.88));
    }
    if (!".|=".includes(glyph)) stretches.at(-1).push(next);
    here = glyph === "W" ? warps.find((warp) => !same(warp, next)) : next;
    if (glyph === "W") {
      cells.push(here);
      stretches.push([here]);
    }
  }
}

class ReflectionPlay {
  static choosesPieces = true;
  static offersGivingUp = true;
  static sprites = SPRITES;
  static keys = [["1–9", "choose a piece"], ["H", "hint"]];
  static controls =
    "Choose a piece from the stock and tap a cell to put it down. Tap a piece to pick it up. " +
    "A clue has a red outline until your layout gives it, and a tap on a clue shows its beam.";

  constructor({ board, reasons }, hints) {
    Object.assign(this, { board, reasons, stock: board.stock.split(" "), hintsLeft: hints, hintsUsed: 0, taps: 0 });
    Object.assign(this, { card: "", hinted: [] });
    this.clues = SIDES.flatMap((side) =>
      board.clues[side].map((clue, index) => ({ port: `${side} ${index + 1}`, clue })),
    );
    this.layouts = [[]]; // each a list of [row, column, glyph], the present one last
  }

  get laid() {
    return this.layouts.at(-1);
  }

  get canUndo() {
    return this.layouts.length > 1;
  }

  // Any layout that gives every clue wins, even with pieces left over.
  get won() {
    return this.trace(this.laid).beams.every((beam) => beam.met);
  }

  trace(pieces) {
    const grid = overlaid(this.board.grid, pieces);
    const warps = holding(grid, "W");
    const beams = this.clues.map(({ port, clue }) => {
      const path = follow(grid, port, this.board.bounce, warps);
      return { port, clue, path, met: path.clue === clue };
    });
    return { grid, beams };
  }

  supply(glyph, pieces) {
    const total = this.stock.filter((each) => each === glyph).length;
    return { glyph, sprite: SPRITES[glyph], total, left: total - pieces.filter((piece) => piece[2] === glyph).length };
  }

  tap(row, column, inHand) {
    const cell = [row, column];
    const there = this.laid.find((piece) => same(piece, cell));
    if (this.hinted.some((piece) => same(piece, cell))) return false;
    if (!there && (glyphAt(this.board.grid, cell) !== "." || !this.supply(inHand, this.laid).left)) return false;
    this.layouts.push(there ? this.laid.filter((piece) => piece !== there) : [...this.laid, [row, column, inHand]]);
    Object.assign(this, { changed: cell, lifted: there?.[2], taps: this.taps + 1 });
    return true;
  }

  undo() {
    Object.assign(this, {
      layouts: this.layouts.slice(0, Math.max(1, this.layouts.length - 1)),
      changed: null,
      lifted: null,
    });
  }

  reset() {
    Object.assign(this, { layouts: this.layouts.slice(0, 1), changed: null, lifted: null });
  }

  // The piece joins every earlier layout too, so that undo and reset leave it alone.
  hint() {
    if (!this.hintsLeft) return false;
    const [row, column, glyph, reason] = this.reasons.find((piece) => !among(this.laid, piece));
    const hinted = [row, column, glyph];
    const joined = (layout) => {
      const kept = layout.filter((piece) => !same(piece, hinted));
      const spent = !this.supply(glyph, kept).left;
      const wrong = spent && kept.findLast((piece) => piece[2] === glyph && !among(this.reasons, piece));
      return [hinted, ...kept.filter((piece) => piece !== wrong)];
    };
    this.layouts = this.layouts.map(joined).filter((each, index, all) => `${each}` !== `${all[index - 1]}`);
    this.hinted.push(hinted);
    Object.assign(this, { reason, changed: [row, column], lifted: null });
    this.hintsLeft -= 1;
    this.hintsUsed += 1;
    return true;
  }

  scene(focus, pieces = this.laid) {
    const { grid, beams } = this.trace(pieces);
    const shown = beams.find((beam) => beam.port === focus);
    // Until a green clue is met, any port that shows the same could be its partner.
    const partner = ({ port, clue }) =>
      shown?.clue.startsWith("green") && (shown.met ? same(outside(grid, port), shown.path.end) : clue === shown.clue);
    const tiles = holding(grid, Object.keys(SPRITES)).map((cell) => {
      const lit = Boolean(shown?.path.cells.some((each) => same(each, cell)));
      const hinted = this.hinted.some((piece) => same(piece, cell));
      return { cell, sprite: SPRITES[glyphAt(grid, cell)], lit, hinted, fixed: hinted || glyphAt(grid, cell) === "W" };
    });
    const badges = beams.map((beam) => {
      const [sprite, text] = beam.clue.split(" ");
      return { port: beam.port, sprite, text, lit: Boolean(beam === shown || partner(beam)), unmet: !beam.met };
    });
    const supplies = [...new Set(this.stock)].map((glyph) => this.supply(glyph, pieces));
    const advice = shown
      ? `This beam gives ${shown.path.clue}${shown.met ? "" : `, not ${shown.clue}`}.`
      : "Tap a clue to see its beam.";
    const status = `${beams.filter((beam) => beam.met).length} of ${beams.length} clues met. ${advice}`;
    return { grid, tiles, badges, rays: shown?.path.rays ?? [], supplies, status };
  }
}

start(ReflectionPlay);
