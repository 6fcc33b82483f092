// Reflection's rules of play. A browser test holds them to those of `studio.Play`.

import { framesOf, wholeFrame } from "./frames.js";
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
const NAMES = {
  "/": "/ mirror",
  "\\": "\\ mirror",
  "|": "vertical double mirror",
  "=": "horizontal double mirror",
  "#": "square mirror",
  O: "black hole",
  L: "up-right corner",
  F: "down-right corner",
  7: "left-down corner",
  J: "left-up corner",
};
const ENDINGS = { green: "leaves the grid", yellow: "bounces back", gray: "is swallowed" };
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
    const rays = stretches.map((points, index) => ({
      points,
      name: index ? "Out of the other warp it" : "The beam",
      style: 0,
      stopped: colour === "yellow" && points === stretches.at(-1),
    }));
    return { clue: `${colour} ${number}`, colour, cells, rays, end };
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

// Returns the rays of a green beam, stopped at the edge of the grid so that a cross can stand there.
function stoppedAtEdge({ rays, cells, end }) {
  const last = rays.at(-1);
  return [...rays.slice(0, -1), { ...last, points: [...last.points.slice(0, -1), toward(cells.at(-1), end, 0.5)], stopped: true }];
}

// Pieces that one frame draws solid stay so in the frames after it. A case shows only those that its try has.
function withKnown(frame, known) {
  const solid = known.filter((piece) => !among(frame.placed, piece) && (!frame.fault || among(frame.ghosts, piece)));
  return { ...frame, placed: [...frame.placed, ...solid], ghosts: frame.ghosts.filter((piece) => !among(known, piece)) };
}

class ReflectionPlay {
  static choosesPieces = true;
  static offersGivingUp = true;
  static sprites = SPRITES;
  static keys = [["1–9", "choose a piece"], ["H", "hint"]];
  static controls =
    "Choose a piece from the stock and tap a cell to put it down. Tap a piece to pick it up. " +
    "A clue has a red outline until your layout gives it, and a tap on a clue shows its beam.";

  constructor(puzzle, hints) {
    const { board } = puzzle;
    Object.assign(this, { puzzle, board, stock: board.stock.split(" "), hintsLeft: hints, taps: 0, card: "", hinted: [] });
    this.reasons = {}; // the frames of each hinted cell
    this.clues = SIDES.flatMap((side) =>
      board.clues[side].map((clue, index) => ({ port: `${side} ${index + 1}`, clue })),
    );
    this.layouts = [[]]; // each a list of [row, column, glyph], the present one last
  }

  get pieces() {
    return this.layouts.at(-1);
  }

  get canUndo() {
    return this.layouts.length > 1;
  }

  // Any layout that gives every clue wins, even with pieces left over.
  get won() {
    return this.trace(this.pieces).beams.every((beam) => beam.met);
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
    const there = this.pieces.find((piece) => same(piece, cell));
    if (this.hinted.some((piece) => same(piece, cell))) return false;
    if (!there && (glyphAt(this.board.grid, cell) !== "." || !this.supply(inHand, this.pieces).left)) return false;
    this.layouts.push(there ? this.pieces.filter((piece) => piece !== there) : [...this.pieces, [row, column, inHand]]);
    Object.assign(this, { changed: cell, lifted: there?.[2], taps: this.taps + 1 });
    return true;
  }

  undo() {
    if (!this.canUndo) return false;
    this.layouts.pop();
    Object.assign(this, { changed: null, lifted: null });
    return true;
  }

  // A `final` Reset cannot be undone.
  reset(final) {
    const clears = this.pieces.length > this.hinted.length;
    if (final) this.layouts = this.layouts.slice(0, 1);
    else if (clears) this.layouts.push(this.layouts[0]);
    Object.assign(this, { changed: null, lifted: null });
    return clears;
  }

  // Puts down the most helpful piece that is not yet right. A stored hint names the piece that it put down.
  // The piece joins every earlier layout too, so that undo and reset leave it alone.
  hint(...stored) {
    if (!this.hintsLeft) return false;
    const { hints, answer } = this.puzzle;
    const hint = hints.find(({ piece }) => (stored.length ? same(piece, stored) : !among(this.pieces, piece)));
    const [hinted, [row, column, glyph]] = [hint.piece, hint.piece];
    const joined = (layout) => {
      const kept = layout.filter((piece) => !same(piece, hinted));
      const spent = !this.supply(glyph, kept).left;
      const wrong = spent && kept.findLast((piece) => piece[2] === glyph && !among(answer, piece));
      return [hinted, ...kept.filter((piece) => piece !== wrong)];
    };
    const mistakes = this.pieces.filter((piece) => !among(answer, piece));
    const taken = mistakes.filter((piece) => !among(joined(this.pieces), piece));
    const frames = framesOf(this.puzzle, hint);
    this.reasons[[row, column]] = mistakes.length
      ? [...this.mistakeFrames(mistakes, taken), ...frames.map((frame) => withKnown(frame, this.hinted))]
      : frames;
    this.layouts = this.layouts.map(joined).filter((each, index, all) => `${each}` !== `${all[index - 1]}`);
    this.hinted.push(hinted);
    Object.assign(this, { changed: [row, column], lifted: null });
    this.hintsLeft -= 1;
    return true;
  }

  // Returns the frames that show one clue failing on the player's own board, and any pieces that the hint takes back.
  // The clue is the unmet one whose beam soonest meets the last of those pieces, or else of the mistakes.
  mistakeFrames(mistakes, taken) {
    const suspect = (taken.length ? taken : mistakes).at(-1);
    const distance = ({ path }) => path.cells.findIndex((cell) => same(cell, suspect));
    const unmet = this.trace(this.pieces).beams.filter((beam) => !beam.met);
    const meeting = unmet.filter((beam) => distance(beam) >= 0).sort((one, other) => distance(one) - distance(other));
    const { port, clue, path } = meeting[0] ?? unmet[0];
    const green = path.colour === "green";
    const names = taken.map((piece) => `your ${NAMES[piece[2]]}`).join(" and ");
    const frames = [
      { text: `Your pieces do not give this ${clue}.`, ports: [port] },
      {
        text: `Its beam ${ENDINGS[path.colour]} at the cross, which makes it a ${path.clue}.`,
        ports: [port],
        ghostRays: green ? stoppedAtEdge(path) : path.rays,
        failing: green ? [] : [path.cells.at(-1)],
        fault: "clue",
      },
      taken.length && {
        text: `The hint takes back ${names}, which ${taken.length > 1 ? "are" : "is"} in the wrong place.`,
        lit: taken.map((piece) => piece.slice(0, 2)),
      },
    ];
    const own = { placed: [...this.hinted], ghosts: this.pieces.filter((piece) => !among(this.hinted, piece)) };
    return frames.filter(Boolean).map((frame) => wholeFrame({ ...own, ...frame }));
  }

  scene(focus, pieces = this.pieces) {
    const { grid, beams } = this.trace(pieces);
    const shown = beams.find((beam) => beam.port === focus);
    // Until a green clue is met, any port that shows the same could be its partner.
    const partner = ({ port, clue }) =>
      shown?.clue.startsWith("green") && (shown.met ? same(outside(grid, port), shown.path.end) : clue === shown.clue);
    const crossed = (cell) => Boolean(shown?.path.cells.some((each) => same(each, cell)));
    const tiles = holding(grid, Object.keys(SPRITES)).map((cell) => {
      const lit = crossed(cell);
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
    return { grid, tiles, badges, rays: shown?.path.rays ?? [], crossed, supplies, status };
  }
}

start(ReflectionPlay);
