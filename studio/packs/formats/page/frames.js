// The picture of one frame of a hint. A browser test holds it to the studio's `drawing/frames.py`.

import { along, drawn, placed, sceneSvg } from "./drawing.js";
import { outside, same, sizeOf } from "./grid.js";

const LISTS = ["placed", "rays", "lit", "ports", "lines", "possibleLines", "letters", "cleared", "ghosts", "ghostRays", "failing"];
const NO_MARKS = Object.fromEntries(LISTS.map((name) => [name, []]));

// Returns a frame with each of its lists, of which the pack leaves out the empty ones.
export const wholeFrame = (frame) => ({ ...NO_MARKS, ...frame });

// Returns a hint's frames from the pack, which holds each ray once and refers to it by its index.
export function framesOf({ rays }, hint) {
  const ray = (index) => {
    const [style, stopped, ...points] = rays[index];
    return { points, style, stopped: Boolean(stopped) };
  };
  return hint.frames.map(wholeFrame).map((frame) => ({ ...frame, rays: frame.rays.map(ray), ghostRays: frame.ghostRays.map(ray) }));
}

// Returns each straight leg of a line, with where it starts, its heading and its length.
function legsOf(points) {
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const [down, right] = [to[0] - from[0], to[1] - from[1]];
    return { from, heading: [Math.sign(down), Math.sign(right)], length: Math.abs(down) + Math.abs(right) };
  });
}

const pointOn = ({ from, heading }, distance) => from.map((start, axis) => start + heading[axis] * distance);
const includes = (cells, cell) => cells.some((each) => same(each, cell));

// Returns the squares whose centres the rays pass, each once, in the order that they are reached.
function crossedCells(rays) {
  const cellsOn = (leg) => {
    // A ray may begin part of a cell before its first centre.
    const past = (leg.from[0] + leg.from[1]) % 1;
    const first = past && leg.heading[0] + leg.heading[1] > 0 ? 1 - past : past;
    const count = Math.floor(leg.length - first) + 1;
    return Array.from({ length: count }, (_, index) => pointOn(leg, first + index));
  };
  const cells = rays.flatMap((ray) => legsOf(ray.points).flatMap(cellsOn));
  return cells.filter((cell, index) => !includes(cells.slice(0, index), cell));
}

// The beam of a try stops at the board's frame. Each leg has an arrowhead on the line between two cells.
function triedBeam(pack, grid, { points, style }) {
  const line = points.map((point) => point.map((at, axis) => Math.min(Math.max(at, 0.5), sizeOf(grid)[axis] + 0.5)));
  const arrowhead = (leg) => {
    const distance = (leg.from[0] + leg.from[1]) % 1 ? 1 : leg.length > 2 ? 1.5 : 0.5;
    return leg.length >= 1 && distance < leg.length ? placed(pointOn(leg, distance), drawn(pack, `arrow ${leg.heading}`)) : "";
  };
  return [along(pack, `tried beam ${style}`, line), legsOf(line).map(arrowhead)];
}

// Numbers the pieces of a try along its beams, if it fails only by having too many of them.
function countMarks(pack, frame, crossed, supplies) {
  if (!frame.fault || frame.failing.length || frame.ghostRays.some((ray) => ray.stopped)) return [];
  const supply = supplies.reduce((sum, kind) => sum + kind.total, 0);
  const holding = crossed.filter((cell) => includes([...frame.placed, ...frame.ghosts], cell));
  return holding.map((cell, index) => placed(cell, drawn(pack, `count ${+(index >= supply)}`).replace("@", index + 1)));
}

function frameMarks(pack, Play, scene, frame, crossed) {
  const { grid, tiles, supplies } = scene;
  const mark = (name) => (at) => placed(at, drawn(pack, name));
  const shade = (name) => ([first, last]) => {
    const corner = [Math.min(first[0], last[0]), Math.min(first[1], last[1])];
    return mark(`${name} ${Math.abs(last[0] - first[0])} ${Math.abs(last[1] - first[1])}`)(corner);
  };
  const ghost = (piece) => {
    const [sprite, held] = [Play.sprites[piece[2]], tiles.find((tile) => same(tile.cell, piece))?.sprite];
    return mark(`ghost ${sprite} ${+Boolean(held && held !== sprite)}`)(piece);
  };
  const pointedAt = [...frame.lit, ...frame.ports.map((port) => outside(grid, port))];
  const stops = frame.failing.length ? [] : frame.ghostRays.filter((ray) => ray.stopped);
  const taken = [...crossed, ...frame.ghosts, ...tiles.map((tile) => tile.cell)];
  return [
    frame.possibleLines.map(shade("possible line")),
    frame.lines.map(shade("line")),
    pointedAt.filter((cell, index) => !includes(pointedAt.slice(0, index), cell)).map(mark("lit")),
    frame.ghostRays.map((ray) => triedBeam(pack, grid, ray)),
    frame.ghosts.map(ghost),
    frame.failing.map(mark("failing")),
    stops.map((ray) => mark("cross")(ray.points.at(-1))),
    countMarks(pack, frame, crossed, supplies),
    frame.letters.map(([row, column, letter]) => placed([row, column], drawn(pack, "letter").replace("@", letter))),
    frame.cleared.filter((cell) => !includes(taken, cell)).map(mark("cleared")),
  ];
}

// Returns the board with only the frame's pieces and beams on it, and the frame's marks over that.
export function frameSvg(pack, Play, puzzle, frame) {
  const known = new Play(puzzle, 0).scene(null, frame.placed);
  const crossed = crossedCells([...frame.rays, ...frame.ghostRays]);
  const touched = (badge) => !badge.text && includes(crossed, outside(known.grid, badge.port));
  const scene = {
    ...known,
    rays: frame.rays,
    tiles: known.tiles.map((tile) => ({ ...tile, lit: includes(crossed, tile.cell) })),
    badges: known.badges.map((badge) => ({ ...badge, lit: touched(badge), unmet: false })),
  };
  return sceneSvg(pack, scene, null, frameMarks(pack, Play, scene, frame, crossed));
}
